// The names of a plane's numbers, in memory of their own.
#ifndef CEL_FILES_GBUFFERS_NAME_LIST_H
#define CEL_FILES_GBUFFERS_NAME_LIST_H

#include "base/text.h"

// Starts zeroed.
typedef struct {
    cel_name *items;
    int count, capacity;
} NameList;

cel_status name_list_add(NameList *list, const char *name, size_t length, uint32_t number,
                         cel_error *error);
void name_list_free(NameList *list);

static inline cel_names name_list_view(const NameList *list) {
    return (cel_names){list->items, list->count};
}

// Appends a line for each: `prefix`, the number and a tab if `numbered`, and the name, with ? for
// control characters.
void names_print(cel_names names, const char *prefix, bool numbered, Text *text);
// Adds what names_print wrote with numbers and no prefix.
cel_status name_list_parse(NameList *list, const char *lines, cel_error *error);

#endif
