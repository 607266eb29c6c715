// Writing a style as what it extends and what differs from that.
#include "base/file.h"
#include "style/entries.h"
#include "style/migrate.h"
#include "style/param.h"
#include "style/source.h"
#include "style/value.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const cel_style *style;
    const char *path;
    char *folder;   // that the file goes to, absolute
    char *replaced; // the file that is there now, absolute, or NULL
    Text text;
    const char *unwritable; // a path that the syntax cannot hold
    cel_style *inherited;   // what the file gives before its values; NULL if it extends nothing
} Saving;

// A path under the file's folder is written relative to it, so that the two can move together.
static void print_path(Saving *saving, const char *path) {
    size_t length = strlen(saving->folder);
    bool is_inside = strncmp(path, saving->folder, length) == 0 && path[length] == '/';
    const char *written = is_inside ? path + length + 1 : path;
    if (strpbrk(written, "\"\n\r") || strstr(written, NO_BREAK_SPACE))
        saving->unwritable = path;
    const char *quote = strpbrk(written, " \t;#=,[") ? "\"" : "";
    // Without a dot or a slash it could pass for a built-in name.
    text_printf(&saving->text, "%s%s%s%s", quote, strpbrk(written, "./") ? "" : "./", written,
                quote);
}

static void print_entry(Saving *saving, const char *name, const char *value, bool is_path) {
    text_printf(&saving->text, "%s = %s", name, is_path ? "" : value);
    if (is_path)
        print_path(saving, value);
    text_printf(&saving->text, "\n");
}

static void print_description(Text *text, const char *description) {
    const char *quote = value_has_comment(span_of(description)) ? "\"" : "";
    text_printf(text, "description = %s", quote);
    for (const char *c = description; *c; c++)
        text_append(text, *quote && *c == '"' ? "'" : c, 1);
    text_printf(text, "%s\n", quote);
}

static void print_stage(Saving *saving, const Stage *stage) {
    Span builtin = shelf_name(&stage_shelf, stage->path);
    if (!span_is(path_stem(span_of(stage->path)), stage->name))
        text_printf(&saving->text, "%s=", stage->name);
    if (builtin.length)
        text_append(&saving->text, builtin.start, builtin.length);
    else
        print_path(saving, stage->path);
}

static bool is_same_stage(const Stage *a, const Stage *b) {
    return strcmp(a->name, b->name) == 0 && strcmp(a->path, b->path) == 0;
}

// Keeps the most stages that both lists have in the same order; false if they share none.
static bool print_stage_edits(Saving *saving, const cel_style *base) {
    const Stage *old = base->stages, *new = saving->style->stages;
    int old_count = base->stage_count, new_count = saving->style->stage_count;
    int common[MAX_STAGES + 1][MAX_STAGES + 1] = {0}; // to old[i...] and new[j...]
    for (int i = old_count - 1; i >= 0; i--)
        for (int j = new_count - 1; j >= 0; j--) {
            int skipping =
                common[i + 1][j] > common[i][j + 1] ? common[i + 1][j] : common[i][j + 1];
            common[i][j] = is_same_stage(&old[i], &new[j]) ? common[i + 1][j + 1] + 1 : skipping;
        }
    if (common[0][0] == 0)
        return false;
    bool kept[MAX_STAGES] = {0};
    const char *first_kept = NULL;
    for (int i = 0, j = 0; i < old_count;)
        if (j < new_count && is_same_stage(&old[i], &new[j])) {
            first_kept = first_kept ? first_kept : old[i].name;
            kept[j++] = true;
            i++;
        } else if (common[i + 1][j] == common[i][j]) {
            text_printf(&saving->text, "remove = %s\n", old[i++].name);
        } else {
            j++;
        }
    for (int j = 0; j < new_count; j++) {
        if (kept[j])
            continue;
        text_printf(&saving->text, "insert = ");
        print_stage(saving, &new[j]);
        text_printf(&saving->text, " %s %s\n", j ? "after" : "before",
                    j ? new[j - 1].name : first_kept);
    }
    return true;
}

// `base` is what `extends` loads to; both may be NULL.
static void print_header(Saving *saving, const char *extends, const cel_style *base) {
    const cel_style *style = saving->style;
    Text *text = &saving->text;
    text->length = 0;
    saving->unwritable = NULL;
    text_printf(text, "[style]\nformat = %d\n", present_format);
    if (strcmp(style->description, base ? base->description : "") != 0)
        print_description(text, style->description);
    if (extends)
        print_entry(saving, "extends", extends, extends == style->base_file);
    if (base && print_stage_edits(saving, base))
        return;
    text_printf(text, "stages =\n");
    for (int i = 0; i < style->stage_count; i++) {
        text_printf(text, "    ");
        print_stage(saving, &style->stages[i]);
        text_printf(text, "\n");
    }
}

// The base is read anew, since it may have changed, and the loader itself says what the header
// inherits. A base that needs the file being replaced, or no longer loads, cannot be extended.
static bool try_extending(Saving *saving, const char *extends) {
    cel_style *base = NULL;
    bool usable = extends && cel_style_load(extends, &base, NULL) == CEL_OK;
    for (int i = 0; usable && saving->replaced && i < base->file_count; i++)
        usable = strcmp(base->files[i], saving->replaced) != 0;
    if (usable)
        print_header(saving, extends, base);
    cel_style_destroy(&base);
    return usable && !saving->unwritable &&
           cel_style_parse(saving->text.data, saving->path, &saving->inherited, NULL) == CEL_OK;
}

// The parameter of `style` that has the key of `param`, or NULL.
static const Param *counterpart(const cel_style *style, const Param *param) {
    int index = style ? param_find(style, span_of(param->key)) : NO_PARAM;
    return index == NO_PARAM ? NULL : &style->params[index];
}

static const Override *counterpart_override(const Param *param, const Override *override) {
    return param ? param_override(param, &override->selector) : NULL;
}

// An override of another length has to go too, or its list could not be resized.
static void print_removed_overrides(Saving *saving) {
    for (int i = 0; saving->inherited && i < saving->inherited->param_count; i++) {
        const Param *old = &saving->inherited->params[i], *new = counterpart(saving->style, old);
        for (int k = 0; k < old->override_count; k++) {
            const Override *override = &old->overrides[k];
            if (!counterpart_override(new, override) || new->value.count != old->value.count)
                text_printf(&saving->text, "remove = %s@%s\n", old->key,
                            selector_text(&override->selector, false).text);
        }
    }
}

static void print_values(Saving *saving) {
    char section[KEY_SIZE] = "";
    for (int i = 0; i < saving->style->param_count; i++) {
        const Param *param = &saving->style->params[i],
                    *old = counterpart(saving->inherited, param);
        if (old ? value_equals(&old->value, &param->value) : param_is_default(param))
            continue;
        Span name = span_of(param->key), stage = take_until(&name, '.');
        if (!span_is(stage, section)) {
            snprintf(section, sizeof section, "%.*s", (int)stage.length, stage.start);
            text_printf(&saving->text, "\n[%s]\n", section);
        }
        print_entry(saving, name.start, param->value.text,
                    is_image(param) && path_folder(param->value.text).length);
    }
}

// Merges the parameters' sorted overrides into one section for each selector.
static void print_overrides(Saving *saving) {
    const cel_style *style = saving->style;
    Text *text = &saving->text;
    int *written = calloc((size_t)style->param_count, sizeof *written);
    text->failed |= !written;
    for (const Selector *section = NULL; written;) {
        const Override *next = NULL;
        int owner = 0;
        for (int i = 0; i < style->param_count; i++) {
            const Param *param = &style->params[i];
            if (written[i] < param->override_count &&
                (!next ||
                 selector_compare(&param->overrides[written[i]].selector, &next->selector) < 0)) {
                next = &param->overrides[written[i]];
                owner = i;
            }
        }
        if (!next)
            break;
        written[owner]++;
        const Override *old =
            counterpart_override(counterpart(saving->inherited, &style->params[owner]), next);
        if (old && value_equals(&old->value, &next->value))
            continue;
        if (!section || selector_compare(section, &next->selector) != 0)
            text_printf(text, "\n[%s]\n", selector_text(&next->selector, true).text);
        section = &next->selector;
        text_printf(text, "%s = %s\n", style->params[owner].key, next->value.text);
    }
    free(written);
}

cel_status cel_style_save(const cel_style *style, const char *path, cel_error *error) {
    if (!style || !path)
        return FAIL(error, CEL_ERROR_ARGUMENT, "cel_style_save needs a style and a path");
    Saving saving = {.style = style, .path = path};
    if (path_resolve(span_of("."), path, &saving.folder, NULL) != CEL_OK)
        return FAIL(error, CEL_ERROR_FILE, "cannot write %s: its folder cannot be opened", path);
    path_resolve(span_of(path), NULL, &saving.replaced, NULL);
    if (!try_extending(&saving, style->base_file) && !try_extending(&saving, style->builtin))
        print_header(&saving, NULL, NULL);
    print_removed_overrides(&saving);
    print_values(&saving);
    print_overrides(&saving);
    cel_style_destroy(&saving.inherited);
    free(saving.replaced);
    free(saving.folder);
    char *text = NULL;
    TRY(text_finish(&saving.text, &text, error));
    cel_status status =
        saving.unwritable
            ? FAIL(error, CEL_ERROR_STYLE,
                   "cannot write %s: rename %s, whose name has a quote or an unusual space", path,
                   saving.unwritable)
            : file_write(path, text, strlen(text), error);
    free(text);
    return status;
}
