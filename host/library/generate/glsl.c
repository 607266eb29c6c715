// GLSL's own part of a kernel: its units, and its planes in textures. kernels/glsl has the rest.
#include "generate/emit.h"
#include "style/embedded.h"

// ---- The prelude ----

// Of the kernel's tiles of one type that come before node `end`.
static int cells_before(const Plan *plan, const Kernel *kernel, int end, bool whole) {
    int cells = 0;
    for (int n = 0; n < end; n++) {
        const Use *use = &kernel->uses[n];
        if (use->local && plan->graph.nodes[n].whole == whole)
            cells += use->extent.x * use->extent.y * plan->graph.nodes[n].channels;
    }
    return cells;
}

static void emit_sizes(const Plan *plan, const Kernel *kernel, Text *out) {
    bool is_mean = kernel->mean != NO_NODE;
    int floats = is_mean && !kernel->totals ? 4 * MEAN_RUNS * MEAN_RUN
                                            : cells_before(plan, kernel, plan->graph.count, false);
    int wholes = cells_before(plan, kernel, plan->graph.count, true) + (int)list_length(kernel);
    text_printf(out,
                "layout(local_size_x = %d, local_size_y = %d) in;\n#define GLOBAL_ACCESS %s\n"
                "#define FLOAT_CELLS %d\n#define WHOLE_CELLS %d\n",
                kernel->group.x, kernel->group.y, is_mean ? "coherent" : "readonly",
                larger(floats, 1), larger(wholes, 1));
}

void emit_glsl_prelude(const Plan *plan, Text *out) {
    text_printf(out,
                "#version %s\n// One compute shader for each value of KERNEL.\n"
                "#ifndef KERNEL\n#define KERNEL %d\n#endif\n#define MARKS %d\n",
                plan->language == LANGUAGE_GLSL_ES ? "310 es" : "430 core", plan->kernel_count - 1,
                plan->lists);
    for (int k = 0; k < plan->kernel_count; k++) {
        text_printf(out, "#%s KERNEL == %d\n", k ? "elif" : "if", k);
        emit_sizes(plan, &plan->kernels[k], out);
    }
    text_printf(out, "#endif\n\n%s\n%s\n", embedded_find("kernels/glsl/basics.glsl")->data,
                embedded_find("kernels/glsl/memory.glsl")->data);
}

// ---- The frame ----

int means_before(const Plan *plan, int end) {
    int means = 0;
    for (int n = 0; n < end; n++)
        means += plan->graph.nodes[n].kind == NODE_MEAN;
    return means;
}

static const char *texel_prefix(PlaneLayout layout) {
    return !format_is_whole(layout.format) ? "" : layout.sampling == SAMPLING_SIGNED ? "i" : "u";
}

static void emit_image(const Emitter *e, int n, int unit) {
    cel_format format = image_format(plan_plane_layout(e->plan, n).format, e->plan->language);
    const char *kind = format_is_float(format) ? "f" : format_is_whole(format) ? "ui" : "";
    emit(e, "IMAGE(%d, %.*s%zu%s, %simage2D) %s_image;\n", unit, CEL_FORMAT_CHANNELS(format),
         "rgba", 8 * component_size(format), kind, format_is_whole(format) ? "u" : "", NAME(e, n));
}

// rewrite.c turns `frame->name` into the global `frame_name`.
static void emit_frame(const Emitter *e) {
    const Plan *plan = e->plan;
    emit(e,
         "#define $Frame int\nARGUMENTS;\nconst int frame_tables = %d, frame_marks = 0;\n"
         "int frame_left, frame_top;\n",
         MEAN_FLOATS * means_before(plan, plan->graph.count));
    for (int n = 0, textures = 0, images = 0; n < plan->graph.count; n++) {
        const Use *use = &e->kernel->uses[n];
        if (use->local)
            emit(e, "const int frame_%s_tile = %d;\n", NAME(e, n),
                 cells_before(plan, e->kernel, n, node_of(e, n)->whole));
        if (!kernel_takes(e->kernel, n))
            continue;
        if (node_of(e, n)->kind == NODE_MEAN)
            emit(e, "const int %s_memory = %d;\nvec4 frame_%s_mean;\n", NAME(e, n),
                 MEAN_FLOATS * means_before(plan, n), NAME(e, n));
        else if (use->stored)
            emit_image(e, n, images++);
        else
            emit(e, "TEXTURE(%d, %ssampler2D) %s_texture;\n", textures++,
                 texel_prefix(plan_plane_layout(plan, n)), NAME(e, n));
    }
    emit(e, "\n");
}

static void emit_signature(const Emitter *e) {
    emit(e, "#define arguments frame_arguments\nvoid main() {\n");
}

static void emit_bindings(const Emitter *e) {
    emit(e, "    $Frame frame = 0;\n");
    for (int n = 0; n < e->plan->graph.count; n++)
        for (int c = 0; c < node_of(e, n)->channels && e->kernel->uses[n].source == SOURCE_MEAN;
             c++)
            emit(e, "    frame_%s_mean[%d] = float_at(%s_memory, %d);\n", NAME(e, n), c, NAME(e, n),
                 c);
}

// ---- Planes ----

static void emit_texel(const Emitter *e, int n, const char *place) {
    if (is_frame_plane(node_of(e, n)))
        emit(e, "texel_at(frame_arguments.%s_rows, %s)", NAME(e, n), place);
    else
        emit(e, "own_texel(%s)", place);
}

static void emit_texel_fetch(const Emitter *e, int n, const char *place) {
    emit(e, "texelFetch(%s_texture, ", NAME(e, n));
    emit_texel(e, n, place);
    emit(e, ", 0)");
}

static void emit_read(const Emitter *e, int n, cel_component component, bool exact) {
    PlaneLayout layout = plan_plane_layout(e->plan, n);
    if (format_is_whole(layout.format)) {
        emit(e, "%s(uvec4(", value_type(4, exact));
        emit_texel_fetch(e, n, "place");
        emit(e, ") & %#xu)", UINT32_MAX >> (32 - 8 * component_size(layout.format)));
        return;
    }
    bool decoded = layout.sampling == SAMPLING_DECODES;
    emit(e, "%s(",
         decoded == (component == CEL_SRGB8) ? ""
         : decoded                           ? "to_display"
                                             : "from_display");
    emit_texel_fetch(e, n, "place");
    emit(e, ")");
}

// Bytes are rounded here, which leaves the driver nothing to round in its own way.
static void emit_texel_value(const Emitter *e, cel_component component, bool whole) {
    if (component == CEL_SRGB8)
        emit(e,
             "    w = clamp(w, 0.0, 1.0);\n"
             "    w.rgb = vec3(linear_to_srgb8(w.r), linear_to_srgb8(w.g), linear_to_srgb8(w.b));\n"
             "    w = floor(vec4(w.rgb, w.a * 255.0 + 0.5))");
    else if (component == CEL_UNORM8)
        emit(e, "    w = floor(clamp(w, 0.0, 1.0) * 255.0 + 0.5)");
    else if (whole)
        emit(e, "    w = clamp(w, 0.0, %s) + 0.5",
             component == CEL_UINT8    ? "255.0"
             : component == CEL_UINT16 ? "65535.0"
                                       : "2e9");
    else if (component == CEL_HALF || component == CEL_PACKED_RG11B10F)
        emit(e, "    w = clamp(w, -65504.0, 65504.0)");
    emit(e, "%s;\n", component <= CEL_SRGB8 && !whole ? " * (1.0 / 255.0)" : "");
}

static void emit_write(const Emitter *e, int n, const Node *type, cel_component component) {
    bool whole = format_is_whole(plan_plane_layout(e->plan, n).format);
    emit(e, "    %s w = ", value_type(4, type->whole));
    emit_widened(e, type);
    emit(e, ";\n");
    if (!type->whole)
        emit_texel_value(e, component, whole);
    emit(e, "    imageStore(%s_image, ", NAME(e, n));
    emit_texel(e, n, "place");
    emit(e, ", %s(w));\n", whole ? "uvec4" : "");
}

static void emit_differing_bits(const Emitter *e, int n, int channels) {
    emit(e, "uint(");
    emit_texel_fetch(e, n, "place");
    emit(e, ".%.*s != ", channels, "xyzw");
    emit_texel_fetch(e, n, "other");
    emit(e, ".%.*s)", channels, "xyzw");
}

const Dialect glsl_dialect = {emit_frame, emit_signature, emit_bindings,
                              emit_read,  emit_write,     emit_differing_bits};
