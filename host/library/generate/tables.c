// Images and overrides, laid out as kernels/common/frame.cl reads them.
#include "generate/arguments.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

size_t image_table_length(const Param *param) {
    const ParamImage *image = &param->value.image;
    if (!is_image(param) || !image->texels)
        return 0;
    size_t texels = (size_t)image->width * (size_t)image->height;
    return 2 + texels * (param->type == CEL_PARAM_LUT ? 4 : 3);
}

// One more than the largest number needs, for all others; 0 with no overrides. Planes have one
// each.
static size_t override_rows(const Plan *plan, const Param *param, OverrideKind kind) {
    int rows = 0;
    FOR_OVERRIDES(own, param, kind) {
        rows = kind == BY_PLANE        ? rows + 1
               : selects_by_name(kind) ? plan->named_ids + 1
                                       : larger(rows, own->selector.last + 2);
    }
    return (size_t)rows;
}

size_t override_table_length(const Plan *plan, const Param *param, OverrideKind kind) {
    size_t rows = override_rows(plan, param, kind);
    return rows ? 1 + rows * (size_t)param->value.count : 0;
}

static int write_runs(const ParamImage *lut, bool merge, float *runs) {
    int count = 0;
    for (int x = 0; x < lut->width; x++) {
        const float *texel = lut->texels + 3 * (size_t)x;
        if (merge && x > 0 && texel[0] == texel[-3] && texel[1] == texel[-2] &&
            texel[2] == texel[-1])
            continue;
        float *run = runs + 4 * (size_t)count++;
        run[0] = (float)x;
        memcpy(run + 1, texel, 3 * sizeof(float));
    }
    return count;
}

static void write_image(const Param *param, float *table) {
    const ParamImage *image = &param->value.image;
    table[0] = (float)image->width;
    if (param->type == CEL_PARAM_IMAGE) {
        table[1] = (float)image->height;
        memcpy(table + 2, image->texels, (image_table_length(param) - 2) * sizeof(float));
        return;
    }
    int runs = write_runs(image, true, table + 2);
    table[1] = (float)(runs > MAX_SELECTED_RUNS ? write_runs(image, false, table + 2) : runs);
}

static void write_row(float *table, size_t row, const ParamValue *value) {
    memcpy(table + 1 + row * (size_t)value->count, value->values,
           (size_t)value->count * sizeof(float));
}

// The narrower of two overrides comes later.
static void write_overrides(const Plan *plan, const cel_frame *frame, const Param *param,
                            OverrideKind kind, float *table) {
    table[0] = (float)override_rows(plan, param, kind);
    for (size_t i = override_table_length(plan, param, kind) - 1; i > 0; i--)
        table[i] = NAN;
    cel_names names = names_in_frame(frame, kind);
    size_t planes = 0;
    FOR_OVERRIDES(own, param, kind) {
        if (kind == BY_PLANE)
            write_row(table, planes++, &own->value);
        else if (!selects_by_name(kind))
            for (int id = own->selector.first; id <= own->selector.last; id++)
                write_row(table, (size_t)id, &own->value);
        else
            for (int i = 0; i < names.count; i++)
                if (name_matches(own->selector.name, names.items[i].name))
                    write_row(table, names.items[i].id, &own->value);
    }
}

// Measures the tables, and writes them too unless `tables` is NULL.
static size_t lay_out(const Plan *plan, const cel_frame *frame, float *tables) {
    size_t length = 0;
    for (int p = 0; p < plan->graph.style->param_count; p++) {
        const Param *param = &plan->graph.style->params[p];
        if (!param_is_live(plan, p))
            continue;
        if (tables && image_table_length(param))
            write_image(param, tables + length);
        length += image_table_length(param);
        for (int kind = 0; kind < OVERRIDE_KINDS; kind++) {
            if (tables && has_overrides(param, (OverrideKind)kind))
                write_overrides(plan, frame, param, (OverrideKind)kind, tables + length);
            length += override_table_length(plan, param, (OverrideKind)kind);
        }
    }
    return length;
}

static int ids_of(cel_names names) {
    int ids = 0;
    for (int i = 0; i < names.count; i++)
        if (names.items[i].id <= CEL_MAX_OVERRIDE_ID)
            ids = larger(ids, (int)names.items[i].id + 1);
    return ids;
}

cel_status tables_build(Plan *plan, const cel_frame *frame, float **tables, size_t *length,
                        cel_error *error) {
    plan->named_ids = larger(ids_of(frame->object_names), ids_of(frame->material_names));
    *length = lay_out(plan, frame, NULL) + 1; // a buffer cannot be empty
    *tables = calloc(*length, sizeof(float));
    if (!*tables)
        return FAIL_MEMORY(error);
    lay_out(plan, frame, *tables);
    return CEL_OK;
}
