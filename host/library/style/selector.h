// Where an override applies: to numbers, to names, or as far as a plane says.
#ifndef CEL_STYLE_SELECTOR_H
#define CEL_STYLE_SELECTOR_H

#include "style/words.h"

cel_status selector_parse(Span text, Selector *selector, cel_error *error);
// Whether a section's title starts as a selector does. `has_keys` if its entry spells a whole key.
bool is_selector_section(Span title, bool has_keys);

typedef struct {
    char text[PATTERN_SIZE + 16];
} SelectorText;

// As a key has it after its @, or as a section's title.
SelectorText selector_text(const Selector *selector, bool as_section);

// Like strcmp. Where two apply, the later wins: the later kind, then the narrower.
int selector_compare(const Selector *a, const Selector *b);

static inline bool selects_by_name(OverrideKind kind) {
    return kind == BY_MATERIAL_NAME || kind == BY_OBJECT_NAME;
}

static inline bool selects_materials(OverrideKind kind) {
    return kind == BY_MATERIAL_NAME || kind == BY_MATERIAL;
}

static inline cel_names names_in_frame(const cel_frame *frame, OverrideKind kind) {
    return selects_materials(kind) ? frame->material_names : frame->object_names;
}

// The named input whose numbers the names are of, if a frame has it.
static inline const char *numbers_plane(OverrideKind kind) {
    return selects_materials(kind) ? "material-number" : "object-number";
}

// `*` is any text, `?` any character, `[a-f]` and `[!0-9]` one of a set, and `\` makes the next
// character plain. Letter case makes no difference.
bool name_matches(const char *pattern, const char *name);

#endif
