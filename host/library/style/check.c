#include "style/check.h"

#include "style/inputs.h"
#include "style/param.h"
#include "style/value.h"

#include <string.h>

static Text *next_fault(Text *faults) {
    text_append(faults, ". ", faults->length ? 2 : 0);
    return faults;
}

static bool falls(const ParamValue *value) {
    for (int i = 1; i < value->count; i++)
        if (value->values[i] < value->values[i - 1])
            return true;
    return false;
}

static void check_order(const Param *param, Text *faults) {
    const ParamValue *value = &param->value;
    for (int i = 0; i < param->override_count && !falls(value); i++)
        value = &param->overrides[i].value;
    if (falls(value))
        text_printf(next_fault(faults), "%s falls in '%s'; list it from low to high", param->key,
                    value->text);
}

static int item_count(const Param *param) {
    return param->value.count / param_types[param->type].item_size;
}

static void check_length(const Param *param, const Param *leader, Text *faults) {
    if (item_count(param) != item_count(leader) && param_is_set(param))
        text_printf(next_fault(faults), "%s is unused: it needs as many items as %s, %d and not %d",
                    param->key, leader->key, item_count(leader), item_count(param));
}

static void check_plane(const cel_style *style, OverrideKind kind, Text *faults) {
    for (const Param *param = style->params; param < style->params + style->param_count; param++)
        FOR_OVERRIDES(own, param, kind) {
            text_printf(next_fault(faults), "%s@%s is unused: the frame lacks the %s plane",
                        param->key, selector_text(&own->selector, false).text,
                        kind == BY_ID ? "id" : "material");
            return;
        }
}

static void check_sleeper(const cel_style *style, const Stage *stage, Text *faults) {
    const StageParam *end = stage->params + stage->param_count, *waker = stage->params;
    while (waker < end && !waker->wakes)
        waker++;
    for (const StageParam *own = stage->params; waker < end && own < end; own++)
        if (param_is_set(&style->params[own->param]))
            text_printf(next_fault(faults), "%s is unused until %s is set",
                        style->params[own->param].key, style->params[waker->param].key);
}

static cel_status report(Text *faults, cel_error *error) {
    cel_status status = faults->length ? FAIL(error, CEL_ERROR_STYLE, "%s", faults->data) : CEL_OK;
    text_free(faults);
    return status;
}

cel_status style_check_lists(const cel_style *style, cel_error *error) {
    Text faults = {0};
    for (const Param *param = style->params; param < style->params + style->param_count; param++) {
        if (param->rising)
            check_order(param, &faults);
        if (param->per != NO_PARAM)
            check_length(param, &style->params[param->per], &faults);
    }
    return report(&faults, error);
}

cel_status style_check_overrides(const cel_style *style, const cel_frame *frame, cel_error *error) {
    Text faults = {0};
    if (frame->id.memory == CEL_MEMORY_NONE)
        check_plane(style, BY_ID, &faults);
    if (frame->material.memory == CEL_MEMORY_NONE)
        check_plane(style, BY_MATERIAL, &faults);
    for (const Stage *stage = style->stages; stage < style->stages + style->stage_count; stage++)
        if (is_asleep(style, stage))
            check_sleeper(style, stage, &faults);
    return report(&faults, error);
}

// ---- Names ----

static const cel_name *first_match(cel_names names, const char *pattern, uint32_t least_id) {
    for (int i = 0; i < names.count; i++)
        if (names.items[i].id >= least_id && name_matches(pattern, names.items[i].name))
            return &names.items[i];
    return NULL;
}

static bool has_numbers(const cel_frame *frame, OverrideKind kind) {
    for (const cel_named_plane *named = frame->named; named < frame->named + CEL_MAX_NAMED; named++)
        if (named->plane.memory && strcmp(named->name, numbers_plane(kind)) == 0)
            return true;
    return (selects_materials(kind) ? frame->material : frame->id).memory;
}

static cel_status check_name(const Param *param, const Selector *selector, const cel_frame *frame,
                             cel_error *error) {
    bool materials = selects_materials(selector->kind);
    const char *noun = materials ? "material" : "object", *pattern = selector->name;
    cel_names names = names_in_frame(frame, selector->kind);
    const cel_name *found = first_match(names, pattern, CEL_MAX_OVERRIDE_ID + 1);
    if (found)
        return FAIL(error, CEL_ERROR_LIMIT, "%s: the %s '%s' is number %u, and overrides end at %d",
                    param->key, noun, found->name, (unsigned)found->id, CEL_MAX_OVERRIDE_ID);
    if (first_match(names, pattern, 0))
        return has_numbers(frame, selector->kind)
                   ? CEL_OK
                   : FAIL(error, CEL_ERROR_MISSING_PLANE, "%s: the %s '%s' needs the %s plane",
                          param->key, noun, pattern, materials ? "material" : "id");
    if (!materials && first_match(frame->material_names, pattern, 0))
        return FAIL(error, CEL_ERROR_STYLE,
                    "%s: no object is named '%s'; for the material, write @material:%s", param->key,
                    pattern, pattern);
    Nearest nearest = {.word = span_of(pattern)};
    for (int i = 0; i < names.count; i++)
        nearest_offer(&nearest, names.items[i].name);
    return FAIL(error, CEL_ERROR_STYLE,
                "%s: no %s is named '%s'; %s%s ('celfuse info' lists a file's names)", param->key,
                noun, pattern, nearest.best ? "the nearest is " : "the frame has no names for them",
                nearest.best ? nearest.best : "");
}

cel_status style_check_names(const cel_style *style, const cel_frame *frame, cel_error *error) {
    for (const Param *param = style->params; param < style->params + style->param_count; param++)
        for (int i = 0; i < param->override_count; i++)
            if (selects_by_name(param->overrides[i].selector.kind))
                TRY(check_name(param, &param->overrides[i].selector, frame, error));
    return CEL_OK;
}
