#include "style/selector.h"

#include <stdio.h>
#include <string.h>

static const char *const kind_words[OVERRIDE_KINDS] = {[BY_MATERIAL_NAME] = "material",
                                                       [BY_MATERIAL] = "material",
                                                       [BY_OBJECT_NAME] = "object",
                                                       [BY_ID] = "id",
                                                       [BY_PLANE] = "plane"};

// ---- Patterns ----

// Past one plain character, or one that stands for any or for a set. NULL if that is left open.
static const char *after_item(const char *pattern) {
    if (*pattern != '[')
        return *pattern != '\\' ? pattern + 1 : pattern[1] ? pattern + 2 : NULL;
    size_t length = strcspn(pattern + 1, "[]\\");
    return length && pattern[1 + length] == ']' ? pattern + length + 2 : NULL;
}

static bool item_matches(const char *item, char c) {
    c = to_lower(c);
    if (*item != '[')
        return *item == '?' || to_lower(item[*item == '\\']) == c;
    bool negated = item[1] == '!', found = false;
    for (const char *at = item + 1 + negated; *at != ']'; at++) {
        char low = to_lower(*at);
        at += at[1] == '-' && at[2] != ']' ? 2 : 0;
        found |= low <= c && c <= to_lower(*at);
    }
    return found != negated;
}

// In UTF-8.
static const char *after_character(const char *name) {
    do
        name++;
    while ((*name & 0xC0) == 0x80);
    return name;
}

// Only the last star ever has to take more, so no pattern is slow.
bool name_matches(const char *pattern, const char *name) {
    const char *after_star = NULL, *taken = NULL;
    while (*name) {
        if (*pattern == '*') {
            after_star = ++pattern;
            taken = name;
        } else if (*pattern && item_matches(pattern, *name)) {
            name = *pattern == '?' || *pattern == '[' ? after_character(name) : name + 1;
            pattern = after_item(pattern);
        } else if (after_star) {
            pattern = after_star;
            name = taken = after_character(taken);
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

// How much of a name the pattern pins down: a set counts for less than a letter, and a star
// against.
static int narrowness(const char *pattern) {
    int sum = 0;
    for (; *pattern; pattern = after_item(pattern))
        sum += *pattern == '*' ? -1 : *pattern == '?' ? 2 : *pattern == '[' ? 3 : 4;
    return sum;
}

// ---- Text ----

static cel_status read_pattern(Span text, Selector *selector, cel_error *error) {
    text = span_unquote(span_trim(text));
    if (text.length == 0 || text.length >= PATTERN_SIZE)
        return FAIL(error, CEL_ERROR_STYLE, "write a name of 1 to %d bytes, such as Knight_*",
                    PATTERN_SIZE - 1);
    memcpy(selector->name, text.start, text.length);
    const char *at = selector->name;
    while (at && *at)
        at = *at == ']' ? NULL : after_item(at);
    for (size_t i = 0; at && i < text.length; i++)
        at = (unsigned char)text.start[i] < ' ' || strchr("\"=", text.start[i]) ? NULL : at;
    if (!at)
        return FAIL(
            error, CEL_ERROR_STYLE,
            "'%.*s' is no name: write \\[ and \\] for plain brackets, and ? for a quote or =",
            SHOWN(text));
    return CEL_OK;
}

static cel_status read_numbers(Span text, Span whole, Selector *selector, cel_error *error) {
    bool is_range = span_has(text, '-');
    Span first = take_until(&text, '-');
    if (!read_whole(first, CEL_MAX_OVERRIDE_ID, &selector->first) ||
        !read_whole(is_range ? text : first, CEL_MAX_OVERRIDE_ID, &selector->last) ||
        selector->last < selector->first)
        return FAIL(
            error, CEL_ERROR_STYLE,
            "'%.*s' names no object or material; write id or material and a number up to %d, "
            "or a range such as 3-7",
            SHOWN(whole), CEL_MAX_OVERRIDE_ID);
    return CEL_OK;
}

static bool is_numbers(Span text) {
    size_t length = 0;
    while (length < text.length && text.start[length] &&
           strchr("0123456789- \t", text.start[length]))
        length++;
    return length == text.length;
}

// Removes the kind's word, and the space or colon that ends it.
static bool skip_word(Span *text, OverrideKind kind) {
    Span rest = *text;
    if (!span_skip(&rest, kind_words[kind]) || !rest.length ||
        !(is_space(rest.start[0]) || rest.start[0] == ':'))
        return false;
    *text = span_trim(span_from(rest, 1));
    return true;
}

cel_status selector_parse(Span text, Selector *selector, cel_error *error) {
    text = span_trim(text);
    Span rest = text;
    bool is_material = span_skip(&rest, kind_words[BY_MATERIAL]);
    *selector = (Selector){.kind = is_material ? BY_MATERIAL : BY_ID};
    if ((is_material || span_skip(&rest, kind_words[BY_ID])) && rest.length && is_numbers(rest))
        return read_numbers(rest, text, selector, error);
    rest = text;
    if (skip_word(&rest, BY_ID))
        return read_numbers(rest, text, selector, error);
    if (skip_word(&text, BY_PLANE)) {
        selector->kind = BY_PLANE;
        return read_name(text, selector->name)
                   ? CEL_OK
                   : FAIL(error, CEL_ERROR_STYLE, "'%.*s' is no plane: " NAME_RULE, SHOWN(text));
    }
    selector->kind = skip_word(&text, BY_MATERIAL_NAME) ? BY_MATERIAL_NAME : BY_OBJECT_NAME;
    if (selector->kind == BY_OBJECT_NAME)
        skip_word(&text, BY_OBJECT_NAME);
    return read_pattern(text, selector, error);
}

bool is_selector_section(Span title, bool has_keys) {
    for (int kind = 0; kind < OVERRIDE_KINDS; kind++) {
        Span rest = title;
        if (skip_word(&rest, (OverrideKind)kind) ||
            (has_keys && span_skip(&rest, kind_words[kind]) && rest.length))
            return true;
    }
    return false;
}

SelectorText selector_text(const Selector *selector, bool as_section) {
    SelectorText made;
    const char *word = kind_words[selector->kind], *gap = as_section ? " " : "";
    const char *quote = !as_section && strpbrk(selector->name, " ;#,") ? "\"" : "";
    if (selector->name[0])
        snprintf(made.text, sizeof made.text, "%s%s%s%s%s", word,
                 as_section && !is_numbers(span_of(selector->name)) ? " " : ":", quote,
                 selector->name, quote);
    else if (selector->first == selector->last)
        snprintf(made.text, sizeof made.text, "%s%s%d", word, gap, selector->first);
    else
        snprintf(made.text, sizeof made.text, "%s%s%d-%d", word, gap, selector->first,
                 selector->last);
    return made;
}

// ---- Order ----

int selector_compare(const Selector *a, const Selector *b) {
    if (a->kind != b->kind)
        return (int)a->kind - (int)b->kind;
    int order = selects_by_name(a->kind) ? narrowness(a->name) - narrowness(b->name)
                                         : (b->last - b->first) - (a->last - a->first);
    order = order ? order : a->first - b->first;
    for (size_t i = 0; !order && (a->name[i] || b->name[i]); i++)
        order = to_lower(a->name[i]) - to_lower(b->name[i]);
    return order;
}
