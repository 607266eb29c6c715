#include "files/gbuffers/name_list.h"

#include <stdlib.h>
#include <string.h>

cel_status name_list_add(NameList *list, const char *name, size_t length, uint32_t number,
                         cel_error *error) {
    if (list->count == list->capacity) {
        int capacity = 2 * list->capacity + 16;
        cel_name *items = realloc(list->items, (size_t)capacity * sizeof *items);
        if (!items)
            return FAIL_MEMORY(error);
        list->items = items;
        list->capacity = capacity;
    }
    char *copy = strndup(name, length);
    if (!copy)
        return FAIL_MEMORY(error);
    list->items[list->count++] = (cel_name){copy, number};
    return CEL_OK;
}

void name_list_free(NameList *list) {
    for (int i = 0; i < list->count; i++)
        free((char *)list->items[i].name);
    free(list->items);
    *list = (NameList){0};
}

void names_print(cel_names names, const char *prefix, bool numbered, Text *text) {
    for (int i = 0; i < names.count; i++) {
        text_printf(text, numbered ? "%s%u\t" : "%s", prefix, (unsigned)names.items[i].id);
        for (const char *c = names.items[i].name; *c; c++)
            text_append(text, (unsigned char)*c < ' ' ? "?" : c, 1);
        text_append(text, "\n", 1);
    }
}

cel_status name_list_parse(NameList *list, const char *lines, cel_error *error) {
    while (*lines) {
        size_t length = strcspn(lines, "\n"), digits = strspn(lines, "0123456789");
        if (digits > 0 && lines[digits] == '\t')
            TRY(name_list_add(list, lines + digits + 1, length - digits - 1,
                              (uint32_t)strtoul(lines, NULL, 10), error));
        lines += length + (lines[length] == '\n');
    }
    return CEL_OK;
}
