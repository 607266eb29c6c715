// No INI library reads these files: lines have any length, an indented line need not continue a
// value, and `#` starts both comments and colours.
#include "style/entries.h"

#include "style/source.h"

#include <stdlib.h>
#include <string.h>

const char *const style_key_names[STYLE_KEYS] = {"description", "extends", "stages",
                                                 "insert",      "remove",  "format"};

typedef struct {
    const char *next;
    int lines_read;
    Span section;
    Entries *entries;
    bool out_of_memory;
} Reader;

StyleKey style_key_find(Span name) {
    StyleKey key = 0;
    while (key < STYLE_KEYS && !span_is(name, style_key_names[key]))
        key++;
    return key;
}

// "#rrggbb" or "#rgb", unless it starts a sentence such as "#add more".
static bool starts_with_color(Span text) {
    size_t digits = strspn(text.start + 1, "0123456789abcdefABCDEF");
    Span after = span_trim(span_from(text, 1 + digits));
    return digits == 6 ? !is_letter(text.start[7])
                       : digits == 3 && (after.length == 0 || !is_letter(after.start[0]));
}

// A comment starts with `;` or `#` after a space, outside quotes. Where an item is due, or before
// a digit, `#` is text.
static Span without_comment(Span text, bool item_due, bool colors) {
    for (size_t i = 0; i < text.length; i++) {
        char c = text.start[i];
        const char *closing = c == '"' ? memchr(text.start + i + 1, c, text.length - i - 1) : NULL;
        bool after_space = i == 0 || is_space(text.start[i - 1]);
        bool is_alone = i + 1 == text.length || is_space(text.start[i + 1]);
        bool is_color = colors && c == '#' && starts_with_color(span_from(text, i));
        if (closing)
            i = (size_t)(closing - text.start);
        else if (after_space && !is_color &&
                 (c == ';' ||
                  (c == '#' && (is_alone || !(item_due || is_digit(text.start[i + 1]))))))
            text.length = i;
        if (!is_space(c))
            item_due = c == ',';
    }
    return span_trim(text);
}

bool value_has_comment(Span value) {
    return without_comment(value, true, false).length != value.length;
}

static Span peek_line(const Reader *reader) {
    return (Span){reader->next, strcspn(reader->next, "\n")};
}

static void skip_line(Reader *reader) {
    reader->next += peek_line(reader).length;
    reader->next += *reader->next == '\n';
    reader->lines_read++;
}

// An indented line continues the value of `name`, unless it is a section or an entry that has
// stray spaces before it. In a list of stages, `alias=stage` is no entry.
static bool continues(Span line, Span text, Span name) {
    if (text.start == line.start || text.start[0] == '[')
        return false;
    if (!span_has(text, '='))
        return true;
    StyleKey key = style_key_find(take_until(&text, '='));
    int number = 0;
    return span_is(name, "stages") &&
           (key == STYLE_KEYS || (key == KEY_FORMAT && !read_whole(text, MAX_MAGNITUDE, &number)));
}

// NULL if memory runs out.
static char *read_value(Reader *reader, Span name, Span first, bool colors) {
    Text value = {0};
    Span text = without_comment(first, true, colors);
    text_append(&value, text.start, text.length);
    for (; *reader->next && !value.failed; skip_line(reader)) {
        Span line = peek_line(reader);
        bool item_due = value.length == 0 || value.data[value.length - 1] == ',';
        text = span_trim(line);
        if (text.length && text.start[0] == '#' &&
            (text.start == line.start || !(item_due || (colors && starts_with_color(text)))))
            continue;
        text = without_comment(text, item_due, colors);
        if (text.length == 0)
            continue;
        if (!continues(line, text, name))
            break;
        text_append(&value, " ", value.length > 0);
        text_append(&value, text.start, text.length);
    }
    char *joined = NULL;
    text_finish(&value, &joined, NULL);
    return joined;
}

static void add_entry(Reader *reader, Span name, Span first) {
    Entries *entries = reader->entries;
    if (entries->count == entries->capacity) {
        int capacity = 2 * entries->capacity + 16;
        Entry *grown = realloc(entries->items, (size_t)capacity * sizeof *grown);
        reader->out_of_memory |= !grown;
        if (!grown)
            return;
        entries->items = grown;
        entries->capacity = capacity;
    }
    Entry entry = {span_copy(reader->section), span_copy(name), .line = reader->lines_read};
    entry.colors = read_value(&(Reader){.next = reader->next}, name, first, true);
    entry.value = read_value(reader, name, first, false);
    entries->items[entries->count++] = entry;
    reader->out_of_memory |= !entry.section || !entry.name || !entry.value || !entry.colors;
}

static bool is_blank_or_comment(Span text) {
    return text.length == 0 || text.start[0] == ';' || text.start[0] == '#';
}

// A section's title may have brackets of its own, as in [object rail[0-4]].
static size_t title_length(Span text) {
    size_t i = 0;
    for (int depth = 1;
         i < text.length && (depth += (text.start[i] == '[') - (text.start[i] == ']'));)
        i += text.start[i] == '\\' ? 2 : 1;
    return i;
}

// A colon does for =, unless it is part of a key, as in outline.width@plane:weight.
static size_t name_length(Span text) {
    size_t length = strcspn(text.start, "=:\n"), to_equals = strcspn(text.start, "=\n");
    return memchr(text.start, '@', length) && to_equals < text.length ? to_equals : length;
}

// Reads a line and those that continue it. False if it is no section, entry or comment.
static bool read_line(Reader *reader) {
    Span text = span_trim(peek_line(reader));
    skip_line(reader);
    if (is_blank_or_comment(text))
        return true;
    bool is_section = span_skip(&text, "[");
    size_t length = is_section ? title_length(text) : name_length(text);
    if (length >= text.length)
        return false;
    Span name = span_trim((Span){text.start, length}), rest = span_from(text, length + 1);
    if (is_section) {
        reader->section = name;
        return is_blank_or_comment(span_trim(rest));
    }
    add_entry(reader, name, rest);
    return true;
}

cel_status entries_parse(const char *text, const char *label, Entries *entries, cel_error *error) {
    *entries = (Entries){0};
    Reader reader = {.next = text, .section = span_of(""), .entries = entries};
    int first_bad_line = 0;
    while (*reader.next && !reader.out_of_memory)
        if (!read_line(&reader) && !first_bad_line)
            first_bad_line = reader.lines_read;
    if (reader.out_of_memory)
        return FAIL_MEMORY(error);
    if (first_bad_line)
        return FAIL(error, CEL_ERROR_STYLE,
                    "%s:%d: write [section] or name = value; indent a line that continues a value",
                    label, first_bad_line);
    return CEL_OK;
}

void entries_free(Entries *entries) {
    for (int i = 0; i < entries->count; i++) {
        free(entries->items[i].section);
        free(entries->items[i].name);
        free(entries->items[i].value);
        free(entries->items[i].colors);
    }
    free(entries->items);
    *entries = (Entries){0};
}
