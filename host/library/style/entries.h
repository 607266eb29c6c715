// The `name = value` entries of a style file.
#ifndef CEL_STYLE_ENTRIES_H
#define CEL_STYLE_ENTRIES_H

#include "style/words.h"

// The keys of the [style] section.
typedef enum {
    KEY_DESCRIPTION,
    KEY_EXTENDS,
    KEY_STAGES,
    KEY_INSERT,
    KEY_REMOVE,
    KEY_FORMAT, // came after format 1, so unlike the keys above it can also name a stage
    STYLE_KEYS
} StyleKey;

extern const char *const style_key_names[STYLE_KEYS];

// STYLE_KEYS if `name` is none of them.
StyleKey style_key_find(Span name);

// Trimmed and without comments. A value that continues over several lines is joined.
typedef struct {
    char *section, *name, *value;
    char *colors; // the value if it is a list of colours, in which #ffcc00 is never a comment
    int line;
} Entry;

typedef struct {
    Entry *items;
    int count, capacity;
} Entries;

// `text` is as source_clean leaves it. Free `entries` after a failure too.
cel_status entries_parse(const char *text, const char *label, Entries *entries, cel_error *error);
void entries_free(Entries *entries);

// Whether a part of `value` would be read as a comment.
bool value_has_comment(Span value);

#endif
