#include "style/migrate.h"

#include "style/source.h"

#include <stdio.h>
#include <string.h>

// `from` is the whole word, the stage of a key, or the key of an override.
static bool replace_start(Span *word, const char *from, const char *to, char *buffer) {
    Span rest = *word;
    if (!span_skip(&rest, from) || (rest.length && !strchr(".@", rest.start[0])))
        return false;
    char replaced[MIGRATED_SIZE];
    snprintf(replaced, sizeof replaced, "%s%.*s", to, SHOWN(rest));
    *word = span_of(memcpy(buffer, replaced, sizeof replaced));
    return true;
}

Span migrate(Span word, int format, char buffer[MIGRATED_SIZE]) {
    for (const Migration *row = migrations; row->format; row++)
        if (format < row->format && !replace_start(&word, row->from, row->to, buffer))
            replace_start(&word, row->from + path_folder(row->from).length,
                          row->to + path_folder(row->to).length, buffer);
    return word;
}

bool is_newer(Span path, int format) {
    bool newer = false;
    for (const Migration *row = migrations; row->format; row++)
        newer |= format < row->format && span_is(path, row->to);
    for (const Addition *row = additions; row->format; row++)
        newer |= format < row->format && span_is(path, row->stage);
    return newer;
}
