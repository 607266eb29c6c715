#include "style/stage_list.h"

#include "style/entries.h"
#include "style/migrate.h"
#include "style/source.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

cel_status style_add_file(cel_style *style, const char *path, cel_error *error) {
    for (int i = 0; i < style->file_count; i++)
        if (strcmp(style->files[i], path) == 0)
            return CEL_OK;
    char **grown = realloc(style->files, (size_t)(style->file_count + 1) * sizeof *grown);
    if (!grown)
        return FAIL_MEMORY(error);
    style->files = grown;
    if (!(grown[style->file_count] = strdup(path)))
        return FAIL_MEMORY(error);
    style->file_count++;
    return CEL_OK;
}

static int find_stage(const cel_style *style, Span name) {
    for (int i = 0; i < style->stage_count; i++)
        if (span_is(name, style->stages[i].name))
            return i;
    return -1;
}

cel_status stage_list_add(cel_style *style, const char *name, const char *path, const char *source,
                          cel_error *error) {
    if (find_stage(style, span_of(name)) >= 0)
        return FAIL(error, CEL_ERROR_STYLE, "two stages are named %s; write other-name=%s for one",
                    name, name);
    if (style->stage_count == MAX_STAGES)
        return FAIL(error, CEL_ERROR_LIMIT, "a style has at most %d stages", MAX_STAGES);
    Stage *grown = realloc(style->stages, (size_t)(style->stage_count + 1) * sizeof *grown);
    if (!grown)
        return FAIL_MEMORY(error);
    style->stages = grown;
    Stage *stage = &grown[style->stage_count++];
    *stage = (Stage){.path = strdup(path), .source = strdup(source)};
    snprintf(stage->name, sizeof stage->name, "%s", name);
    return stage->path && stage->source ? CEL_OK : FAIL_MEMORY(error);
}

Span list_unquote(Span value) {
    Span inside = span_trim(span_unquote(value));
    bool is_file = span_ends_with(inside, stage_shelf.extension) ||
                   span_ends_with(inside, group_shelf.extension);
    return is_file ? value : inside;
}

Span take_item(Span *list) {
    Span word = take_word(list);
    word.length -= span_ends_with(word, ",");
    return word;
}

bool is_group(Span word) {
    word = span_unquote(word);
    return span_ends_with(word, group_shelf.extension) || shelf_find(&group_shelf, word);
}

static cel_status add_list(const ListEdit *edit, Span list);

static cel_status add_group(const ListEdit *outer, const char *path, const char *text) {
    for (const ListEdit *edit = outer; edit->outer; edit = edit->outer)
        if (strcmp(edit->anchor, path) == 0)
            return FAIL(outer->error, CEL_ERROR_STYLE, "the group %s holds itself", path);
    ListEdit edit = {outer->style, path, outer->format, outer, outer->error};
    Entries entries;
    cel_status status = entries_parse(text, path, &entries, edit.error);
    const Entry *entry = entries.items;
    if (status == CEL_OK &&
        (entries.count != 1 || style_key_find(span_of(entry->name)) != KEY_STAGES))
        status = FAIL(edit.error, CEL_ERROR_STYLE,
                      "%s: a group holds stages = STAGE... and nothing else", path);
    if (status == CEL_OK)
        status = at_line(add_list(&edit, span_of(entry->value)), path, entry->line, edit.error);
    entries_free(&entries);
    return status;
}

// Adds a stage under `name`, or a group if that is NULL.
static cel_status add_text(const ListEdit *edit, const char *name, const char *path,
                           const char *text) {
    return name ? stage_list_add(edit->style, name, path, text, edit->error)
                : add_group(edit, path, text);
}

static cel_status add_source(const ListEdit *edit, const char *name, Span word) {
    const Shelf *shelf = name ? &stage_shelf : &group_shelf;
    if (!span_ends_with(word, shelf->extension)) {
        const EmbeddedFile *builtin = shelf_find(shelf, word);
        if (!builtin)
            shelf_refuse(shelf, word, edit->error);
        return builtin ? add_text(edit, name, builtin->path, builtin->data) : CEL_ERROR_STYLE;
    }
    char *path = NULL, *text = NULL;
    TRY(path_resolve(word, edit->anchor, &path, edit->error));
    cel_status status = source_read(path, &text, edit->error);
    if (status == CEL_OK)
        status = add_text(edit, name, path, text);
    if (status == CEL_OK)
        status = style_add_file(edit->style, path, edit->error);
    free(text);
    free(path);
    return status;
}

// A built-in stage that is newer than the file gives up its name to one of the file's own.
static void give_way(const ListEdit *edit, const char *name) {
    for (int i = 0; edit->style->stages && i < edit->style->stage_count; i++) {
        Stage *stage = &edit->style->stages[i];
        if (span_is(span_of(name), stage->name) &&
            is_newer(shelf_name(&stage_shelf, stage->path), edit->format))
            snprintf(stage->name, sizeof stage->name, "added-%.30s", name);
    }
}

// `word` is "stage", "alias=stage" or "group".
static cel_status add_reference(const ListEdit *edit, Span word) {
    bool has_alias = span_has(word, '=') && word.start[0] != '"';
    Span alias = has_alias ? take_until(&word, '=') : word;
    word = span_unquote(word);
    char renamed[MIGRATED_SIZE], name[NAME_SIZE];
    if (!span_has(word, '.') && !shelf_find(&stage_shelf, word))
        word = migrate(word, edit->format, renamed);
    if (is_group(word) && has_alias)
        return FAIL(edit->error, CEL_ERROR_STYLE, "%.*s is a group, and takes no other name",
                    SHOWN(word));
    if (is_group(word))
        return add_source(edit, NULL, word);
    if (!has_alias)
        alias = path_stem(word);
    if (!read_name(alias, name))
        return FAIL(edit->error, CEL_ERROR_STYLE,
                    "'%.*s' cannot name a stage: " NAME_RULE "; write name=%.*s", SHOWN(alias),
                    SHOWN(word));
    if (style_key_find(span_of(name)) < KEY_FORMAT)
        return FAIL(edit->error, CEL_ERROR_STYLE, "%s is a key of [style]; write other-name=%.*s",
                    name, SHOWN(word));
    if (span_has(word, '.') || has_alias)
        give_way(edit, name);
    return add_source(edit, name, word);
}

static cel_status add_list(const ListEdit *edit, Span list) {
    list = list_unquote(list);
    if (list.length == 0)
        return FAIL(edit->error, CEL_ERROR_STYLE, "list at least one stage");
    while (list.length)
        TRY(add_reference(edit, take_item(&list)));
    return CEL_OK;
}

static const Stage *find_builtin(const cel_style *style, const char *word) {
    const char *path = shelf_find(&stage_shelf, span_of(word))->path;
    for (int i = 0; i < style->stage_count; i++)
        if (strcmp(style->stages[i].path, path) == 0)
            return &style->stages[i];
    return NULL;
}

// A user's stage may have the added one's name, and keeps it.
static cel_status add_since(const ListEdit *edit, const Addition *row) {
    const cel_style *style = edit->style;
    const Stage *anchor = find_builtin(style, row->anchor);
    if (edit->format >= row->format || !anchor || find_builtin(style, row->stage) ||
        (row->beside && !find_builtin(style, row->beside)))
        return CEL_OK;
    Span name = path_stem(span_of(row->stage));
    char text[MIGRATED_SIZE];
    snprintf(text, sizeof text, "%s%.*s=%s after %s", find_stage(style, name) < 0 ? "" : "added-",
             SHOWN(name), row->stage, anchor->name);
    return stage_list_insert(edit, span_of(text));
}

cel_status stage_list_replace(const ListEdit *edit, Span list) {
    stage_list_clear(edit->style);
    TRY(add_list(edit, list));
    for (const Addition *row = additions; row->format; row++)
        TRY(add_since(edit, row));
    return CEL_OK;
}

// The stages of a style that one word names, in order.
typedef struct {
    int indices[MAX_STAGES], count;
} Selection;

// Members are found by name, so a group also fits a style that lists them one by one or replaces
// some with its own.
static cel_status select_group(const ListEdit *edit, Span word, Selection *selection) {
    ListEdit group = *edit;
    if (!(group.style = calloc(1, sizeof *group.style)))
        return FAIL_MEMORY(edit->error);
    cel_status status = add_source(&group, NULL, span_unquote(word));
    for (int i = 0; i < edit->style->stage_count; i++)
        if (find_stage(group.style, span_of(edit->style->stages[i].name)) >= 0)
            selection->indices[selection->count++] = i;
    cel_style_destroy(&group.style);
    if (status == CEL_OK && selection->count == 0)
        return FAIL(edit->error, CEL_ERROR_STYLE, "the style has no stage of the group %.*s",
                    SHOWN(word));
    return status;
}

// A stage wins over a group of the same name.
static cel_status select_stages(const ListEdit *edit, Span word, Selection *selection) {
    const cel_style *style = edit->style;
    char renamed[MIGRATED_SIZE];
    Span name = find_stage(style, word) < 0 ? migrate(word, edit->format, renamed) : word;
    int index = find_stage(style, name);
    *selection = (Selection){{index}, index >= 0};
    if (index >= 0)
        return CEL_OK;
    if (is_group(name))
        return select_group(edit, name, selection);
    Nearest nearest = {.word = word};
    for (int i = 0; i < style->stage_count; i++)
        nearest_offer(&nearest, style->stages[i].name);
    for (const EmbeddedFile *file = embedded_files; file->path; file++)
        if (shelf_name(&group_shelf, file->path).length)
            nearest_offer(&nearest, file->stem);
    return FAIL(edit->error, CEL_ERROR_STYLE, "the style has no stage '%.*s'; the nearest is %s",
                SHOWN(word), nearest.best);
}

cel_status stage_list_insert(const ListEdit *edit, Span text) {
    Span reference = take_word(&text), side = take_word(&text);
    if ((!span_is(side, "after") && !span_is(side, "before")) || text.length == 0)
        return FAIL(edit->error, CEL_ERROR_STYLE,
                    "write insert = STAGE after NAME, or before NAME");
    Selection beside;
    TRY(select_stages(edit, text, &beside));
    int to = span_is(side, "after") ? beside.indices[beside.count - 1] + 1 : beside.indices[0];
    int from = edit->style->stage_count;
    TRY(add_reference(edit, reference));
    for (Stage *stages = edit->style->stages; from < edit->style->stage_count; from++, to++) {
        Stage added = stages[from];
        memmove(stages + to + 1, stages + to, (size_t)(from - to) * sizeof added);
        stages[to] = added;
    }
    return CEL_OK;
}

static void free_stage(Stage *stage) {
    free(stage->path);
    free(stage->source);
    free(stage->description);
}

cel_status stage_list_remove(const ListEdit *edit, Span name) {
    cel_style *style = edit->style;
    Selection removed;
    TRY(select_stages(edit, name, &removed));
    if (removed.count == style->stage_count)
        return FAIL(edit->error, CEL_ERROR_STYLE, "a style keeps at least one stage");
    while (removed.count > 0) {
        int index = removed.indices[--removed.count];
        Stage *slot = &style->stages[index];
        free_stage(slot);
        memmove(slot, slot + 1, (size_t)(--style->stage_count - index) * sizeof *slot);
    }
    return CEL_OK;
}

void stage_list_clear(cel_style *style) {
    for (int i = 0; i < style->stage_count; i++)
        free_stage(&style->stages[i]);
    free(style->stages);
    style->stages = NULL;
    style->stage_count = 0;
}
