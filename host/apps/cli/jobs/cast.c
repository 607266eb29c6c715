#include "cli/jobs/cast.h"

#include "files/pattern.h"
#include "style/selector.h"

#include <string.h>

static const char *match_in(cel_names names, const Selector *selector) {
    for (int i = 0; i < names.count; i++)
        if (name_matches(selector->name, names.items[i].name))
            return names.items[i].name;
    return NULL;
}

// A frame that cannot be read has its own turn to say so.
static cel_status search(const Cast *cast, const char *pattern, const Selector *selector,
                         NameList *found, cel_error *error) {
    FrameList frames = {0};
    GBuffer other = {0};
    const char *name = NULL;
    frames_find(pattern, &frames, NULL);
    for (int i = 0; i < frames.count && !name; i++)
        if (cast->peek(cast->user, frames.numbers[i], &other) == CEL_OK)
            name = match_in(names_in_frame(&other.frame, selector->kind), selector);
    cel_status status = name ? name_list_add(found, name, strlen(name), 0, error) : CEL_OK;
    gbuffer_free(&other);
    frames_free(&frames);
    return status;
}

static cel_status supply(Cast *cast, const char *pattern, const Selector *selector,
                         GBuffer *gbuffer, cel_error *error) {
    NameList *found = &cast->found[selects_materials(selector->kind)];
    if (!match_in(name_list_view(found), selector))
        TRY(search(cast, pattern, selector, found, error));
    const char *name = match_in(name_list_view(found), selector);
    return name ? gbuffer_add_absent(gbuffer, selector->kind, name, error) : CEL_OK;
}

cel_status cast_complete(Cast *cast, const char *pattern, GBuffer *gbuffer, cel_error *error) {
    const cel_style *style = cast->style;
    for (const Param *param = style->params; param < style->params + style->param_count; param++)
        for (int i = 0; i < param->override_count; i++) {
            const Selector *selector = &param->overrides[i].selector;
            if (selects_by_name(selector->kind) &&
                !match_in(names_in_frame(&gbuffer->frame, selector->kind), selector))
                TRY(supply(cast, pattern, selector, gbuffer, error));
        }
    return CEL_OK;
}

void cast_free(Cast *cast) {
    for (int i = 0; i < COUNT_OF(cast->found); i++)
        name_list_free(&cast->found[i]);
}
