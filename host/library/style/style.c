// Copying, destroying and asking about a style.
#include "style/param.h"
#include "style/source.h"
#include "style/stage_list.h"

#include <stdlib.h>
#include <string.h>

const char *cel_builtin_style(int index) {
    for (const EmbeddedFile *file = embedded_files; file->path; file++)
        if (shelf_name(&style_shelf, file->path).length && index-- == 0)
            return file->stem;
    return NULL;
}

static cel_status copy_stage(cel_style *style, const Stage *from, cel_error *error) {
    TRY(stage_list_add(style, from->name, from->path, from->source, error));
    Stage *stage = &style->stages[style->stage_count - 1];
    char *path = stage->path, *source = stage->source;
    *stage = *from;
    stage->path = path;
    stage->source = source;
    stage->description = strdup(from->description);
    return stage->description ? CEL_OK : FAIL_MEMORY(error);
}

static cel_status copy_into(cel_style *style, const cel_style *from, cel_error *error) {
    style->structure_revision = from->structure_revision;
    style->table_revision = from->table_revision;
    style->name = strdup(from->name);
    style->description = strdup(from->description);
    style->builtin = from->builtin;
    if (from->base_file && !(style->base_file = strdup(from->base_file)))
        return FAIL_MEMORY(error);
    style->params = calloc((size_t)from->param_count, sizeof *style->params);
    if (!style->name || !style->description || !style->params)
        return FAIL_MEMORY(error);
    for (int i = 0; i < from->param_count; i++)
        TRY(param_copy(&style->params[style->param_count++], &from->params[i], error));
    for (int i = 0; i < from->stage_count; i++)
        TRY(copy_stage(style, &from->stages[i], error));
    for (int i = 0; i < from->file_count; i++)
        TRY(style_add_file(style, from->files[i], error));
    return CEL_OK;
}

cel_status cel_style_copy(const cel_style *from, cel_style **style, cel_error *error) {
    if (!from || !style)
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "cel_style_copy needs a style and a place for its copy");
    *style = calloc(1, sizeof **style);
    cel_status status = *style ? copy_into(*style, from, error) : FAIL_MEMORY(error);
    if (status != CEL_OK)
        cel_style_destroy(style);
    return status;
}

static void free_style(cel_style *style) {
    stage_list_clear(style);
    for (int i = 0; i < style->param_count; i++)
        param_free(&style->params[i]);
    for (int i = 0; i < style->file_count; i++)
        free(style->files[i]);
    free(style->params);
    free(style->files);
    free(style->base_file);
    free(style->name);
    free(style->description);
    free(style);
}

void cel_style_destroy(cel_style **style) {
    if (style && *style) {
        free_style(*style);
        *style = NULL;
    }
}

bool has_width(const cel_style *style, const Stage *stage) {
    for (int i = 0; i < stage->param_count; i++)
        if (style->params[stage->params[i].param].type == CEL_PARAM_WIDTH)
            return true;
    return false;
}

const Stage *last_writer(const cel_style *style, const char *plane) {
    for (int i = style->stage_count - 1; plane && i >= 0; i--)
        if (strcmp(style->stages[i].output, plane) == 0)
            return &style->stages[i];
    return NULL;
}

const char *cel_style_name(const cel_style *style) {
    return style ? style->name : NULL;
}

const char *cel_style_description(const cel_style *style) {
    return style ? style->description : NULL;
}

bool cel_style_param(const cel_style *style, int index, cel_param_info *info) {
    if (!style || !info || index < 0 || index >= style->param_count)
        return false;
    const Param *param = &style->params[index];
    *info = (cel_param_info){.key = param->key,
                             .help = param->help,
                             .text = param->value.text,
                             .default_text = param->default_text,
                             .choices = param->choices,
                             .values = param->value.values,
                             .count = param->value.count,
                             .min = param->min,
                             .max = param->max,
                             .type = param->type};
    return true;
}

bool cel_style_has(const cel_style *style, const char *key) {
    Target target;
    return style && key && target_find(style, span_of(key), &target, NULL) == CEL_OK;
}

const char *cel_style_file(const cel_style *style, int index) {
    if (!style || index < 0)
        return NULL;
    if (index < style->file_count)
        return style->files[index];
    index -= style->file_count;
    for (int i = 0; i < style->param_count; i++) {
        const ParamValue *value = &style->params[i].value;
        if (value->image.texels && path_folder(value->text).length && index-- == 0)
            return value->text;
    }
    return NULL;
}
