// Reading style files of earlier formats.
#ifndef CEL_STYLE_MIGRATE_H
#define CEL_STYLE_MIGRATE_H

#include "style/words.h"

enum { UNNUMBERED_FORMAT = 1, MIGRATED_SIZE = 256 };

// A built-in stage, a group or a key that files before `format` know by another name.
typedef struct {
    int format;
    const char *from, *to;
} Migration;

// A built-in stage that took over part of another's job. A file before `format` that lists its
// stages gets it after `anchor`, if it also lists `beside`. All three are paths; `beside` may be
// NULL.
typedef struct {
    int format;
    const char *stage, *anchor, *beside;
} Addition;

extern const int present_format;
extern const Migration migrations[]; // oldest first, and ended by a row of zeros

extern const Addition additions[]; // likewise

// Today's word for a stage's path, a stage's name or a key in a file of `format`. Ask only after
// `word` itself was not found, so that users' own stages keep their names.
Span migrate(Span word, int format, char buffer[MIGRATED_SIZE]);

// Whether the built-in stage at `path` was added, or got that name, after `format`.
bool is_newer(Span path, int format);

#endif
