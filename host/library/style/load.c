// From a style file to a style; docs/styles.md gives the syntax.
#include "style/declare.h"
#include "style/entries.h"
#include "style/migrate.h"
#include "style/param.h"
#include "style/source.h"
#include "style/stage_list.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DEFAULT_STYLE "toon"

enum { MAX_EXTENDS_DEPTH = 16 };

typedef struct Loading {
    const char *label;   // names the file in messages
    const char *anchor;  // of its relative paths, or NULL
    const char *file;    // its absolute path, or NULL if it is not on disk
    const char *builtin; // its name, or NULL if it is a user's
    int format;
    const struct Loading *extended_by;
    cel_error *error;
    Entries entries;
    const Entry *style_entries[STYLE_KEYS]; // the first of each key of [style]
    cel_style *base, *style;
} Loading;

static cel_status load_source(Span source, const Loading *extended_by, cel_style **style,
                              cel_error *error);

static cel_status at_entry(cel_status status, const Loading *loading, const Entry *entry) {
    return at_line(status, loading->label, entry ? entry->line : 1, loading->error);
}

// Entries above the first section belong to [style] too, unless they spell out a whole key.
static bool is_style_entry(const Entry *entry) {
    return (!entry->section[0] || span_is(span_of(entry->section), "style")) &&
           !strchr(entry->name, '.');
}

static cel_status note_style_entry(Loading *loading, const Entry *entry) {
    Nearest nearest = {.word = span_of(entry->name)};
    StyleKey key = style_key_find(nearest.word);
    if (key == STYLE_KEYS) {
        for (int i = 0; i < STYLE_KEYS; i++)
            nearest_offer(&nearest, style_key_names[i]);
        return FAIL(loading->error, CEL_ERROR_STYLE,
                    "unknown key '%.*s' in [style]; the nearest is %s, and a parameter goes under "
                    "its [stage]",
                    SHOWN(nearest.word), nearest.best);
    }
    const Entry **first = &loading->style_entries[key];
    if (!*first)
        *first = entry;
    else if (key != KEY_INSERT && key != KEY_REMOVE)
        return FAIL(loading->error, CEL_ERROR_STYLE, "%s is on line %d too; keep one",
                    style_key_names[key], (*first)->line);
    return CEL_OK;
}

static cel_status read_format(Loading *loading, const Entry *entry) {
    if (!read_whole(span_unquote(span_of(entry->value)), MAX_MAGNITUDE, &loading->format) ||
        loading->format == 0)
        return FAIL(loading->error, CEL_ERROR_STYLE, "format takes a whole number, such as %d",
                    present_format);
    if (loading->format > present_format)
        return FAIL(loading->error, CEL_ERROR_STYLE,
                    "the style has format %d, and celfuse " CEL_VERSION
                    " reads up to %d; use a newer celfuse",
                    loading->format, present_format);
    return CEL_OK;
}

// The format is judged first: in a newer one, what looks like a mistake may be none.
static cel_status read_entries(Loading *loading, const char *text) {
    cel_status status = entries_parse(text, loading->label, &loading->entries, loading->error);
    loading->format = loading->builtin ? present_format : UNNUMBERED_FORMAT;
    for (int i = 0; status != CEL_ERROR_MEMORY && i < loading->entries.count; i++) {
        const Entry *entry = &loading->entries.items[i];
        if (is_style_entry(entry) && style_key_find(span_of(entry->name)) == KEY_FORMAT)
            TRY(at_entry(read_format(loading, entry), loading, entry));
    }
    return status;
}

static cel_status load_base(Loading *loading) {
    const Entry *extends = loading->style_entries[KEY_EXTENDS];
    if (!extends && loading->style_entries[KEY_STAGES])
        return CEL_OK;
    Span source = span_unquote(span_of(extends ? extends->value : DEFAULT_STYLE));
    return at_entry(load_source(source, loading, &loading->base, loading->error), loading, extends);
}

static cel_status name_style(Loading *loading) {
    const Entry *entry = loading->style_entries[KEY_DESCRIPTION];
    const cel_style *base = loading->base;
    const char *inherited = base ? base->description : "";
    cel_style *style = loading->style;
    style->builtin = loading->builtin || !base ? loading->builtin : base->builtin;
    if (base && base->file_count && !(style->base_file = strdup(base->files[0])))
        return FAIL_MEMORY(loading->error);
    style->name = span_copy(path_stem(span_of(loading->label)));
    style->description =
        span_copy(span_trim(span_unquote(span_of(entry ? entry->value : inherited))));
    if (!style->name || !style->description)
        return FAIL_MEMORY(loading->error);
    return loading->file ? style_add_file(style, loading->file, loading->error) : CEL_OK;
}

static cel_status find_target(const Loading *loading, const cel_style *style, Span key,
                              Target *target) {
    char renamed[MIGRATED_SIZE];
    if (target_find(style, key, target, NULL) == CEL_OK)
        return CEL_OK;
    return target_find(style, migrate(key, loading->format, renamed), target, loading->error);
}

// An override is taken from the base, before that hands anything down.
static cel_status remove_item(Loading *loading, const ListEdit *edit, Span item) {
    if (!loading->base || !span_has(item, '@') || is_group(item))
        return stage_list_remove(edit, item);
    Target target;
    TRY(find_target(loading, loading->base, item, &target));
    return target_remove_override(&target, loading->error);
}

static cel_status edit_stages(Loading *loading, const ListEdit *edit, const Entry *entry) {
    Span value = list_unquote(span_of(entry->value));
    StyleKey key = style_key_find(span_of(entry->name));
    if (key != KEY_REMOVE)
        return key == KEY_INSERT ? stage_list_insert(edit, value) : CEL_OK;
    do
        TRY(remove_item(loading, edit, take_item(&value)));
    while (value.length);
    return CEL_OK;
}

static cel_status list_stages(Loading *loading) {
    const cel_style *base = loading->base;
    for (int i = 0; base && i < base->file_count; i++)
        TRY(style_add_file(loading->style, base->files[i], loading->error));
    for (int i = 0; base && i < base->stage_count; i++)
        TRY(stage_list_add(loading->style, base->stages[i].name, base->stages[i].path,
                           base->stages[i].source, loading->error));
    ListEdit edit = {loading->style, loading->anchor, loading->format, NULL, loading->error};
    const Entry *stages = loading->style_entries[KEY_STAGES];
    if (stages)
        TRY(at_entry(stage_list_replace(&edit, span_of(stages->value)), loading, stages));
    for (int i = 0; i < loading->entries.count; i++) {
        const Entry *entry = &loading->entries.items[i];
        if (is_style_entry(entry))
            TRY(at_entry(edit_stages(loading, &edit, entry), loading, entry));
    }
    return CEL_OK;
}

// What the base style has set carries over to the parameters that still exist.
static cel_status inherit(cel_style *style, const Param *from, cel_error *error) {
    int index = param_find(style, span_of(from->key));
    if (index == NO_PARAM || style->params[index].type != from->type)
        return CEL_OK;
    Target target = {.param = &style->params[index]};
    if (!param_is_default(from))
        TRY(target_set(style, &target, span_of(from->value.text), NULL, error));
    for (int i = 0; i < from->override_count; i++) {
        const Override *override = &from->overrides[i];
        target = (Target){target.param, true, override->selector};
        TRY(target_set(style, &target, span_of(override->value.text), NULL, error));
    }
    return CEL_OK;
}

// [id 3] and [object Hair*], as against a stage's section.
static bool is_override_section(const Entry *entry) {
    return is_selector_section(span_of(entry->section), strchr(entry->name, '.'));
}

static cel_status set_entry(Loading *loading, const Entry *entry) {
    bool is_override = is_override_section(entry);
    bool is_whole = is_override || !entry->section[0] || span_is(span_of(entry->section), "style");
    char key[2 * (KEY_SIZE + PATTERN_SIZE)];
    snprintf(key, sizeof key, "%s%s%s", is_whole ? "" : entry->section, is_whole ? "" : ".",
             entry->name);
    Target target;
    TRY(find_target(loading, loading->style, span_of(key), &target));
    if (is_override)
        TRY(target_narrow(&target, span_of(entry->section), loading->error));
    const char *value = target.param->type == CEL_PARAM_COLORS ? entry->colors : entry->value;
    return target_set(loading->style, &target, span_of(value), loading->anchor, loading->error);
}

static cel_status set_entries(Loading *loading, bool overrides) {
    for (int i = 0; i < loading->entries.count; i++) {
        const Entry *entry = &loading->entries.items[i];
        bool is_override = is_override_section(entry) || strchr(entry->name, '@');
        if (!is_style_entry(entry) && is_override == overrides)
            TRY(at_entry(set_entry(loading, entry), loading, entry));
    }
    return CEL_OK;
}

static cel_status build(Loading *loading, const char *text) {
    TRY(read_entries(loading, text));
    for (int i = 0; i < loading->entries.count; i++) {
        const Entry *entry = &loading->entries.items[i];
        if (is_style_entry(entry))
            TRY(at_entry(note_style_entry(loading, entry), loading, entry));
    }
    TRY(load_base(loading));
    if (!(loading->style = calloc(1, sizeof *loading->style)))
        return FAIL_MEMORY(loading->error);
    TRY(name_style(loading));
    TRY(list_stages(loading));
    TRY(declare_stages(loading->style, loading->error));
    for (int i = 0; loading->base && i < loading->base->param_count; i++)
        TRY(at_entry(inherit(loading->style, &loading->base->params[i], loading->error), loading,
                     loading->style_entries[KEY_EXTENDS]));
    // Overrides come last, as they take their length from the plain value.
    TRY(set_entries(loading, false));
    return set_entries(loading, true);
}

static cel_status load_text(Loading *loading, const char *text, cel_style **style) {
    cel_status status = build(loading, text);
    if (status != CEL_OK)
        cel_style_destroy(&loading->style);
    *style = loading->style;
    cel_style_destroy(&loading->base);
    entries_free(&loading->entries);
    return status;
}

static cel_status refuse_cycle(const Loading *loading) {
    int depth = 0;
    for (const Loading *child = loading->extended_by; child; child = child->extended_by) {
        if (child->file && loading->file && strcmp(child->file, loading->file) == 0)
            return FAIL(loading->error, CEL_ERROR_STYLE,
                        "%s extends itself; extend a built-in style or another file",
                        loading->label);
        if (++depth == MAX_EXTENDS_DEPTH)
            return FAIL(loading->error, CEL_ERROR_LIMIT, "styles extend each other over %d deep",
                        MAX_EXTENDS_DEPTH);
    }
    return CEL_OK;
}

static cel_status load_file(Loading *loading, cel_style **style) {
    char *text = NULL;
    TRY(refuse_cycle(loading));
    TRY(source_read(loading->label, &text, loading->error));
    cel_status status = load_text(loading, text, style);
    free(text);
    return status;
}

static cel_status load_source(Span source, const Loading *extended_by, cel_style **style,
                              cel_error *error) {
    Loading loading = {.extended_by = extended_by, .error = error};
    const EmbeddedFile *builtin = shelf_find(&style_shelf, source);
    if (builtin) {
        loading.label = builtin->path;
        loading.builtin = builtin->stem;
        TRY(refuse_cycle(&loading));
        return load_text(&loading, builtin->data, style);
    }
    char *path = NULL;
    cel_status status =
        path_resolve(source, extended_by ? extended_by->anchor : NULL, &path, error);
    if (source.length == 0 ||
        (status == CEL_ERROR_FILE && path_stem(source).length == source.length)) {
        free(path);
        shelf_refuse(&style_shelf, source, error);
        return CEL_ERROR_STYLE;
    }
    TRY(status);
    loading.anchor = loading.file = path;
    loading.label = extended_by ? path : source.start;
    status = load_file(&loading, style);
    free(path);
    return status;
}

cel_status cel_style_load(const char *source, cel_style **style, cel_error *error) {
    if (!style)
        return FAIL(error, CEL_ERROR_ARGUMENT, "cel_style_load needs a place for the style");
    *style = NULL;
    return load_source(span_of(source ? source : DEFAULT_STYLE), NULL, style, error);
}

cel_status cel_style_parse(const char *text, const char *path, cel_style **style,
                           cel_error *error) {
    if (style)
        *style = NULL;
    if (!text || !style)
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "cel_style_parse needs text and a place for the style");
    Loading loading = {.label = path ? path : "custom", .anchor = path, .error = error};
    char *clean = NULL;
    TRY(source_clean(span_of(text), loading.label, &clean, error));
    cel_status status = load_text(&loading, clean, style);
    free(clean);
    return status;
}
