// What a loader is asked for, before any file is opened.
#include "files/gbuffers/gbuffer.h"

#include "style/param.h"
#include "style/selector.h"

#include <stdio.h>
#include <string.h>

int gbuffer_find_slot(GBufferSource *source, const char *name) {
    int slot = cel_input_find(name);
    for (int i = 0; slot < 0 && i < CEL_MAX_NAMED; i++) {
        NamedInput *named = &source->named[i];
        if (!*named->name) {
            snprintf(named->name, sizeof named->name, "%s", name);
            named->meaning = MEANING_VALUE;
        }
        if (strcmp(named->name, name) == 0)
            slot = FIRST_NAMED_SLOT + i;
    }
    return slot;
}

static cel_status ask_for(GBufferSource *source, cel_named_input input, cel_error *error) {
    int slot = gbuffer_find_slot(source, input.name);
    if (slot < 0)
        return FAIL(error, CEL_ERROR_LIMIT,
                    "a frame has at most %d named inputs, and '%s' is one too many", CEL_MAX_NAMED,
                    input.name);
    NamedInput *named = &source->named[slot - FIRST_NAMED_SLOT];
    named->channels = input.channels;
    named->meaning = input.whole ? MEANING_INDEX : MEANING_VALUE;
    return CEL_OK;
}

static cel_status ask_for_numbers(GBufferSource *source, OverrideKind kind, cel_error *error) {
    return ask_for(source, (cel_named_input){numbers_plane(kind), 1, true}, error);
}

cel_status gbuffer_ask_for_named(GBufferSource *source, const cel_style *style, cel_error *error) {
    cel_named_input input;
    for (int i = 0; cel_style_named_input(style, i, &input); i++)
        TRY(ask_for(source, input, error));
    for (OverrideKind kind = 0; style && kind < OVERRIDE_KINDS; kind++) {
        if (!style_has_overrides(style, kind))
            continue;
        source->selections |= 1U << kind;
        if (selects_by_name(kind))
            TRY(ask_for_numbers(source, kind, error));
    }
    return CEL_OK;
}

cel_status gbuffer_ask_for_names(GBufferSource *source, cel_error *error) {
    TRY(ask_for_numbers(source, BY_OBJECT_NAME, error));
    return ask_for_numbers(source, BY_MATERIAL_NAME, error);
}

const char *gbuffer_first_file(const GBufferSource *source) {
    const char *file = source->file;
    for (int i = 0; !file && i < COUNT_OF(source->planes); i++)
        file = source->planes[i];
    return file;
}
