// OpenCL C's own part of a kernel: its arguments, and its planes in buffers and images.
#include "generate/emit.h"

// ---- The frame ----

// Images cannot be members of a struct, so they follow the frame from call to call.
static void emit_image_lists(const Emitter *e) {
    for (int declaring = 1; declaring >= 0; declaring--) {
        emit(e, "#define %s", declaring ? "WITH_IMAGES" : "IMAGES");
        for (int n = 0; n < e->plan->graph.count; n++)
            if (kernel_takes(e->kernel, n) && in_image(e->plan, n))
                emit(e, " , %s%s_memory",
                     !declaring                  ? ""
                     : e->kernel->uses[n].stored ? "write_only image2d_t "
                                                 : "read_only image2d_t ",
                     NAME(e, n));
        emit(e, "\n");
    }
}

static void emit_frame(const Emitter *e) {
    emit(e, "typedef struct {\n    Arguments arguments;\n    __global const float *tables;\n"
            "    int left, top; // of this work-group's tile\n");
    if (e->plan->lists)
        emit(e, "    __global uint *marks;\n");
    if (e->kernel->walk == WALK_RUN)
        emit(e, "    Place start; // of this work-item's run\n");
    for (int n = 0; n < e->plan->graph.count; n++) {
        if (e->kernel->uses[n].source == SOURCE_MEAN)
            emit(e, "    float4 %s_mean;\n", NAME(e, n));
        else if (kernel_takes(e->kernel, n) && n != e->kernel->mean)
            emit(e, "    %s %s_plane;\n", in_image(e->plan, n) ? "Rows" : "Buffer", NAME(e, n));
        if (e->kernel->uses[n].local)
            emit(e, "    __local %s *%s_tile;\n", cell_type(node_of(e, n)), NAME(e, n));
        if (e->kernel->uses[n].flagged)
            emit(e, "    __local uint *%s_flags;\n", NAME(e, n));
        if (e->kernel->uses[n].in_runs)
            emit_run_members(e, n);
    }
    emit(e, "} $Frame;\n\n");
    emit_image_lists(e);
}

static void emit_signature(const Emitter *e) {
    const Kernel *kernel = e->kernel;
    emit(e, "__kernel __attribute__((reqd_work_group_size(%d, %d, 1)))\n", kernel->group.x,
         kernel->group.y);
    // Without the hint, Intel's runtime vectorizes the lanes again, which takes it most of a
    // minute.
    if (e->plan->lanes > 1)
        emit(e, "__attribute__((vec_type_hint(lane)))\n");
    emit(e, "void %s(Arguments arguments, __global const float *restrict tables%s%s", kernel->name,
         e->plan->lists ? ", __global uint *restrict marks" : "", e->walker->parameters);
    for (int n = 0; n < e->plan->graph.count; n++) {
        bool writes = kernel->uses[n].stored;
        if (!kernel_takes(kernel, n))
            continue;
        if (node_of(e, n)->kind == NODE_MEAN)
            emit(e, ",\n    __global float *");
        else if (plan_plane_layout(e->plan, n).image)
            emit(e, ",\n    %s_only image2d_t ", writes ? "write" : "read");
        else
            emit(e, ",\n    __global %suchar *restrict ", writes ? "" : "const ");
        emit(e, "%s_memory", NAME(e, n));
    }
    emit(e, ") {\n");
}

static void emit_plane_binding(const Emitter *e, int n) {
    PlaneLayout layout = plan_plane_layout(e->plan, n);
    emit(e, "    frame->%s_plane = ", NAME(e, n));
    if (!layout.image)
        emit(e, "buffer_of(%s_memory, ", NAME(e, n));
    if (is_frame_plane(node_of(e, n)))
        emit(e, "arguments.%s_rows", NAME(e, n));
    else if (layout.image)
        emit(e, "image_rows()");
    else
        emit(e, "intermediate_rows(width, %d, %zu, %d)", ROW_ALIGNMENT,
             component_size(layout.format), CEL_FORMAT_CHANNELS(layout.format));
    emit(e, "%s;\n", layout.image ? "" : ")");
}

static void emit_bindings(const Emitter *e) {
    const Kernel *kernel = e->kernel;
    emit(e, "    $Frame whole;\n    $Frame *frame = &whole;\n"
            "    frame->arguments = arguments;\n    frame->tables = tables;\n");
    if (e->plan->lists)
        emit(e, "    frame->marks = marks;\n");
    for (int n = 0; n < e->plan->graph.count; n++) {
        const Use *use = &kernel->uses[n];
        if (use->source == SOURCE_MEAN)
            emit(e, "    frame->%s_mean = vload4(0, %s_memory);\n", NAME(e, n), NAME(e, n));
        else if (kernel_takes(kernel, n) && n != kernel->mean)
            emit_plane_binding(e, n);
        if (!use->local)
            continue;
        // Lanes that nobody needs may read up to one vector before or after the tile.
        emit(e, "    __local %s %s_cells[%d] __attribute__((aligned(4 * LANES)));\n",
             cell_type(node_of(e, n)), NAME(e, n),
             use->extent.x * use->extent.y * node_of(e, n)->channels + 2 * e->plan->lanes);
        emit(e, "    frame->%s_tile = %s_cells + LANES;\n", NAME(e, n), NAME(e, n));
        if (e->walker->emit_setup)
            e->walker->emit_setup(e, n);
    }
}

// ---- Planes ----

static const char *component_name(cel_component component) {
    static const char *const names[] = {"",        "UNORM8",  "SRGB8",    "SNORM8", "UINT8",
                                        "UNORM16", "SNORM16", "UINT16",   "HALF",   "UINT32",
                                        "FLOAT",   "RGB10A2", "RG11B10F", "DEPTH24"};
    return names[component];
}

static int stored_components(cel_format format) {
    return format_is_packed(format) ? 1 : CEL_FORMAT_CHANNELS(format);
}

void emit_packing(const Emitter *e, int n) {
    PlaneLayout layout = plan_plane_layout(e->plan, n);
    emit(e, "packing(%zu, %d, %d, %d, %d)", component_size(layout.format),
         stored_components(layout.format), layout.planar, layout.aligned,
         layout.vast || e->plan->lanes > 1);
}

// Opens a call of read_buffer, write_image or their kin, up to the place.
static void emit_access(const Emitter *e, int n, const char *verb, cel_component component) {
    PlaneLayout layout = plan_plane_layout(e->plan, n);
    if (layout.image) {
        emit(e, "%s_image(%s_memory, frame->%s_plane, %s, place", verb, NAME(e, n), NAME(e, n),
             component_name(component));
        return;
    }
    emit(e, "%s_buffer(frame->%s_plane, %s, ", verb, NAME(e, n), component_name(component));
    emit_packing(e, n);
    emit(e, ", place");
}

static void emit_read(const Emitter *e, int n, cel_component component, bool exact) {
    if (e->kernel->uses[n].in_runs) {
        emit(e, "decode_words(");
        emit_run_pixel(e, n, "place");
        emit(e, ", %s, ", component_name(component));
        emit_packing(e, n);
    } else {
        emit_access(e, n, exact ? "read_whole" : "read", component);
    }
    emit(e, ")");
}

static void emit_write(const Emitter *e, int n, const Node *type, cel_component component) {
    emit(e, "    ");
    if (e->kernel->uses[n].in_runs) {
        emit(e, "encode_into((uint8 *)&frame->%s_run, place.x - frame->start.x, %s, ", NAME(e, n),
             component_name(component));
        emit_packing(e, n);
    } else {
        emit_access(e, n, type->whole ? "write_whole" : "write", component);
    }
    emit(e, ", ");
    emit_widened(e, type);
    emit(e, ");\n");
}

// Comparing an image's texels would cost as much as the work that it could save.
static void emit_differing_bits(const Emitter *e, int n, int channels) {
    PlaneLayout layout = plan_plane_layout(e->plan, n);
    if (layout.image) {
        emit(e, "1u");
        return;
    }
    channels = smaller(stored_components(layout.format), channels);
    if (e->kernel->uses[n].in_runs) {
        emit(e, "differing_words(");
        emit_run_pixel(e, n, "place");
        emit(e, ", ");
        emit_run_pixel(e, n, "other");
        emit(e, ", ");
        emit_packing(e, n);
        emit(e, ", %d)", channels);
        return;
    }
    emit(e, "differing_bits(frame->%s_plane, ", NAME(e, n));
    emit_packing(e, n);
    emit(e, ", %d, place, other)", channels);
}

const Dialect opencl_dialect = {emit_frame, emit_signature, emit_bindings,
                                emit_read,  emit_write,     emit_differing_bits};
