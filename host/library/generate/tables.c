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

// One more than the largest index needs, for all other indices; 0 with no overrides.
static size_t override_rows(const Param *param, OverrideKind kind) {
    int rows = 0;
    for (int i = 0; i < param->override_count; i++)
        if (param->overrides[i].kind == kind)
            rows = larger(rows, param->overrides[i].index + 2);
    return (size_t)rows;
}

size_t override_table_length(const Param *param, OverrideKind kind) {
    size_t rows = override_rows(param, kind);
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

static void write_overrides(const Param *param, OverrideKind kind, float *table) {
    size_t stride = (size_t)param->value.count;
    table[0] = (float)override_rows(param, kind);
    for (size_t i = override_table_length(param, kind) - 1; i > 0; i--)
        table[i] = NAN;
    for (const Override *o = param->overrides; o < param->overrides + param->override_count; o++)
        if (o->kind == kind)
            memcpy(table + 1 + (size_t)o->index * stride, o->value.values, stride * sizeof(float));
}

// Measures the tables, and writes them too unless `tables` is NULL.
static size_t lay_out(const Plan *plan, float *tables) {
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
                write_overrides(param, (OverrideKind)kind, tables + length);
            length += override_table_length(param, (OverrideKind)kind);
        }
    }
    return length;
}

cel_status tables_build(const Plan *plan, float **tables, size_t *length, cel_error *error) {
    *length = lay_out(plan, NULL) + 1; // a buffer cannot be empty
    *tables = calloc(*length, sizeof(float));
    if (!*tables)
        return FAIL_MEMORY(error);
    lay_out(plan, *tables);
    return CEL_OK;
}
