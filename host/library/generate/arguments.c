#include "generate/arguments.h"

#include "generate/emit.h"
#include "plan/lens.h"

#include <math.h>
#include <string.h>

// With no view matrix, only the default light asks for view space. Tilting it lights a world from
// above whether its up is y or z.
static void set_rotation(View *view, const cel_camera *camera, const Layout *layout) {
    static const float unknown[16] = {1, 0, 0, 0, 0, 0.866F, -0.5F, 0, 0, 0.5F, 0.866F};
    static const float identity[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    const float *matrix = camera->space == CEL_SPACE_VIEW ? identity
                          : layout->has_orientation       ? camera->view
                                                          : unknown;
    for (int row = 0; row < 3; row++) {
        const float *m = matrix + row;
        float length = fmaxf(sqrtf(m[0] * m[0] + m[4] * m[4] + m[8] * m[8]), 1e-30F);
        for (int column = 0; column < 3; column++)
            view->rotation[3 * row + column] = matrix[4 * column + row] / length;
        view->origin_depth = -m[12] / length; // the last row's stays
        view->origin_distance = hypotf(view->origin_distance, view->origin_depth);
    }
}

View view_of_frame(const cel_frame *frame, const Layout *layout) {
    Lens lens = lens_of_camera(&frame->camera, layout->picture_width, layout->picture_height);
    View view = {.width = frame->width,
                 .height = frame->height,
                 .full_height = frame->height,
                 .end_row = frame->height,
                 .window_x = frame->window.x,
                 .window_y = frame->window.y,
                 .picture_width = layout->picture_width,
                 .picture_height = layout->picture_height,
                 .pixel_scale = (float)layout->supersampling,
                 .pixel_size = lens.pixel_size,
                 .depth_scale = lens.depth_scale,
                 .depth_bias = lens.depth_bias + lens.depth_shift,
                 .axis_x = lens.axis_x - (float)frame->window.x,
                 .axis_y = lens.axis_y - (float)frame->window.y,
                 .ray_dx = lens.ray_dx,
                 .ray_dy = lens.ray_dy,
                 .number = frame->number};
    set_rotation(&view, &frame->camera, layout);
    float *back = view.rotation + 6;
    if (lens.left_handed) {
        view.origin_depth *= -1;
        back[0] *= -1, back[1] *= -1, back[2] *= -1;
    }
    view.origin_depth += lens.depth_shift;
    return view;
}

bool has_memory(const Plan *plan, int n) {
    return plan->graph.nodes[n].kind != NODE_STAGE || plan_stores(plan, n);
}

bool param_is_live(const Plan *plan, int p) {
    for (int n = 0; n < plan->graph.count; n++) {
        const Stage *stage = plan->graph.nodes[n].stage;
        for (int i = 0; stage && i < stage->param_count; i++)
            if (stage->params[i].param == p)
                return true;
    }
    return false;
}

// One walk over the fields serves to declare them and to pack them, so the two cannot disagree.
typedef struct {
    Text *source; // NULL when packing
    Arguments *arguments;
    bool std140; // GLSL's layout, in which a struct or an array's element starts every 16 bytes
} Fields;

static void declare(Fields fields, const char *type, const char *name, const char *suffix,
                    int count) {
    if (fields.source)
        text_printf(fields.source, count ? "    %s %s_%s[%d];\n" : "    %s %s_%s;\n", type,
                    identifier(name).text, suffix, count);
}

// It takes a multiple of its alignment.
static void pack(Fields fields, const void *value, size_t size, int alignment) {
    Arguments *arguments = fields.arguments;
    size_t start = (size_t)round_up((int)arguments->size, alignment);
    if (start + size <= sizeof arguments->bytes)
        memcpy(arguments->bytes + start, value, size);
    arguments->size = (size_t)round_up((int)(start + size), alignment);
}

static void int_field(Fields fields, const char *name, const char *suffix, int32_t value) {
    declare(fields, "int", name, suffix, 0);
    pack(fields, &value, sizeof value, sizeof value);
}

static void rows_field(Fields fields, const char *name, Rows rows) {
    const int32_t in_texture[] = {(int32_t)rows.top, (int32_t)rows.pitch, rows.left};
    const int64_t in_memory[] = {rows.top, rows.pitch, rows.channel_pitch};
    declare(fields, "Rows", name, "rows", 0);
    if (fields.std140)
        pack(fields, in_texture, sizeof in_texture, 16);
    else
        pack(fields, in_memory, sizeof in_memory, sizeof *in_memory);
}

static void extent_fields(Fields fields, const char *name, Extent extent) {
    int_field(fields, name, "REACH", extent.reach);
    int_field(fields, name, "TAPS_X", extent.round.taps_x);
    int_field(fields, name, "TAPS_Y", extent.round.taps_y);
    int_field(fields, name, "STEP", extent.round.step);
}

static void value_field(Fields fields, const Param *param) {
    declare(fields, "float", param->key, "value", param->value.count);
    for (int i = 0; i < param->value.count; i++)
        pack(fields, &param->value.values[i], sizeof(float), fields.std140 ? 16 : sizeof(float));
}

static void table_field(Fields fields, const Param *param, const char *suffix, size_t length,
                        int32_t *offset) {
    if (length)
        int_field(fields, param->key, suffix, *offset);
    *offset += (int32_t)length;
}

static void walk_fields(const Plan *plan, const View *view, const Rows *rows, Text *source,
                        Arguments *arguments) {
    Fields fields = {source, arguments, plan->language != LANGUAGE_OPENCL};
    int alignment = fields.std140 ? 16 : sizeof(int64_t);
    arguments->size = 0;
    pack(fields, view, sizeof *view, alignment);
    for (int n = 0; n < plan->graph.count; n++)
        if (is_frame_plane(&plan->graph.nodes[n]))
            rows_field(fields, plan->graph.nodes[n].name, rows[n]);

    for (int n = 0; n < plan->graph.count; n++)
        if (plan->graph.nodes[n].elastic)
            extent_fields(fields, plan->graph.nodes[n].name, plan->graph.nodes[n].present);

    for (int n = 0; n < plan->graph.count; n++)
        if (plan->marked[n] && plan_stores(plan, n))
            int_field(
                fields, plan->graph.nodes[n].name, "marks",
                (int32_t)mark_words_before(plan, graph_holder(&plan->graph, n), view->height));

    int32_t offset = 0;
    for (int p = 0; p < plan->graph.style->param_count; p++) {
        const Param *param = &plan->graph.style->params[p];
        if (!param_is_live(plan, p))
            continue;
        if (param->type <= CEL_PARAM_COLORS && param->value.count > 0)
            value_field(fields, param);
        table_field(fields, param, "table", image_table_length(param), &offset);
        for (int kind = 0; kind < OVERRIDE_KINDS; kind++)
            table_field(fields, param, override_suffixes[kind],
                        override_table_length(plan, param, (OverrideKind)kind), &offset);
    }
    arguments->size = (size_t)round_up((int)arguments->size, alignment);
}

cel_status arguments_declare(const Plan *plan, Text *source, cel_error *error) {
    Arguments arguments;
    Rows rows[MAX_NODES] = {0};
    text_printf(source, "typedef struct {\n    View view;\n");
    walk_fields(plan, &(View){0}, rows, source, &arguments);
    text_printf(source, "} Arguments;\n\n");
    size_t limit = plan->language == LANGUAGE_OPENCL ? MAX_ARGUMENT_BYTES : sizeof arguments.bytes;
    if (arguments.size > limit)
        return FAIL(error, CEL_ERROR_LIMIT,
                    "the style's parameters take %zu bytes, and the limit is %zu", arguments.size,
                    limit);
    return CEL_OK;
}

void arguments_pack(const Plan *plan, const View *view, const Rows *rows, Arguments *arguments) {
    walk_fields(plan, view, rows, NULL, arguments);
}
