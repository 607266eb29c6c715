// Giving kernels their memory for one strip of a frame.
#include "generate/generate.h"
#include "opencl/executable.h"

#include <stdlib.h>
#include <string.h>

// ---- Memory of our own ----

// A new buffer each time, as frames still in the queue read the old one.
cel_status opencl_load_tables(Executable *executable, const float *tables, size_t length,
                              cel_error *error) {
    release_memory(&executable->tables);
    cl_int code = CL_SUCCESS;
    executable->tables =
        clCreateBuffer(executable->context->cl, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                       length * sizeof *tables, (void *)tables, &code);
    return opencl_status(code, "to create a buffer", error);
}

// A new buffer starts as `contents`, unless that is NULL.
static cel_status reserve_buffer(cl_context cl, Allocation *kept, size_t size, void *contents,
                                 cel_error *error) {
    if (kept->memory && kept->size >= size)
        return CEL_OK;
    release_memory(&kept->memory);
    cl_int code = CL_SUCCESS;
    cl_mem_flags flags = CL_MEM_READ_WRITE | (contents ? CL_MEM_COPY_HOST_PTR : 0);
    kept->memory = clCreateBuffer(cl, flags, size, contents, &code);
    kept->size = kept->memory ? size : 0;
    return opencl_status(code, "to create a buffer", error);
}

static cel_status reserve_image(cl_context cl, Allocation *kept, Size size, cel_format format,
                                cel_error *error) {
    if (kept->memory && kept->pixels.x >= size.x && kept->pixels.y >= size.y)
        return CEL_OK;
    cel_component component = CEL_FORMAT_COMPONENT(format);
    cl_image_format texel = {CL_RGBA, component == CEL_FLOAT    ? CL_FLOAT
                                      : component == CEL_HALF   ? CL_HALF_FLOAT
                                      : component == CEL_UINT32 ? CL_UNSIGNED_INT32
                                                                : CL_UNORM_INT8};
    cl_image_desc desc = {.image_type = CL_MEM_OBJECT_IMAGE2D,
                          .image_width = (size_t)size.x,
                          .image_height = (size_t)size.y};
    release_memory(&kept->memory);
    cl_int code = CL_SUCCESS;
    kept->memory = clCreateImage(cl, CL_MEM_READ_WRITE, &texel, &desc, NULL, &code);
    kept->pixels = size;
    return opencl_status(code, "to create an image", error);
}

static cel_status reserve_shares(Executable *executable, const Plan *plan, cel_error *error) {
    size_t size = (size_t)plan_shares(plan) * SHARE_WORDS * sizeof(cl_uint);
    if (size <= executable->shares.size)
        return CEL_OK;
    void *empty = calloc(1, size);
    if (!empty)
        return FAIL_MEMORY(error);
    cel_status status =
        reserve_buffer(executable->context->cl, &executable->shares, size, empty, error);
    free(empty);
    return status;
}

static cel_status reserve_intermediate(Executable *executable, const Strip *strip, int n,
                                       cel_error *error) {
    const Plan *plan = strip->plan;
    cl_context cl = executable->context->cl;
    Allocation *kept = &executable->intermediates[n];
    Size size = {strip->view.width, strip->view.height};
    if (plan->graph.nodes[n].kind == NODE_MEAN)
        return reserve_buffer(cl, kept, MEAN_FLOATS * sizeof(float), NULL, error);
    return plan->image_intermediates
               ? reserve_image(cl, kept, size, plan_plane_layout(plan, n).format, error)
               : reserve_buffer(cl, kept, intermediate_size(plan, n, size.y), NULL, error);
}

void copies_release(Copies *copies) {
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        release_memory(&copies->planes[slot].memory);
}

// ---- The frame's planes ----

static cel_status check_size(const cel_frame *frame, int slot, cel_error *error) {
    const cel_plane *plane = frame_plane(frame, slot);
    const char *doing = "to examine a plane", *name = slot_name(frame, slot);
    size_t size = 0, width = 0, height = 0;
    if (plane->memory == CEL_MEMORY_CL_BUFFER) {
        size_t needed =
            plane->offset + shape_extent(plane_shape(plane, frame->width), frame->height);
        CL_TRY(clGetMemObjectInfo(plane->data, CL_MEM_SIZE, sizeof size, &size, NULL), doing);
        if (size < needed)
            return FAIL(error, CEL_ERROR_ARGUMENT,
                        "the %s plane's buffer has %zu bytes, and a %dx%d frame needs %zu", name,
                        size, frame->width, frame->height, needed);
    } else {
        CL_TRY(clGetImageInfo(plane->data, CL_IMAGE_WIDTH, sizeof width, &width, NULL), doing);
        CL_TRY(clGetImageInfo(plane->data, CL_IMAGE_HEIGHT, sizeof height, &height, NULL), doing);
        if (width < (size_t)frame->width || height < (size_t)frame->height)
            return FAIL(error, CEL_ERROR_ARGUMENT, "the %s plane is %zux%zu, and the frame %dx%d",
                        name, width, height, frame->width, frame->height);
    }
    return CEL_OK;
}

// Between rows in host memory and the same rows, tightly packed, from row `first` of `buffer` on.
// Drivers promise their fastest path for plain copies alone, so only padded rows get the others.
static cl_int copy_rows(cl_command_queue queue, bool download, cl_mem buffer, size_t first,
                        Stretch stretch, char *host) {
    size_t row = stretch.shape.row_bytes, pitch = stretch.shape.pitch,
           count = (size_t)stretch.count;
    if (pitch == row)
        return download ? clEnqueueReadBuffer(queue, buffer, CL_FALSE, first * row, count * row,
                                              host, 0, NULL, NULL)
                        : clEnqueueWriteBuffer(queue, buffer, CL_FALSE, first * row, count * row,
                                               host, 0, NULL, NULL);
    size_t origin[3] = {0, first, 0}, zero[3] = {0}, region[3] = {row, count, 1};
    return download ? clEnqueueReadBufferRect(queue, buffer, CL_FALSE, origin, zero, region, row, 0,
                                              pitch, 0, host, 0, NULL, NULL)
                    : clEnqueueWriteBufferRect(queue, buffer, CL_FALSE, origin, zero, region, row,
                                               0, pitch, 0, host, 0, NULL, NULL);
}

// Between a host plane and its copy, a channel at a time if they lie apart.
static cel_status transfer(cl_command_queue queue, const Strip *strip, int slot, cl_mem copy,
                           cel_error *error) {
    Stretch stretch = stretch_of(strip, slot);
    char *host = (char *)frame_plane(strip->frame, slot)->data + stretch.start;
    for (size_t layer = 0; layer < (size_t)stretch.shape.layers; layer++)
        CL_TRY(copy_rows(queue, is_output_slot(slot), copy, layer * (size_t)stretch.count, stretch,
                         host + layer * stretch.shape.channel_pitch),
               "to copy a plane");
    return CEL_OK;
}

static cel_status bind_plane(Executable *executable, const Strip *strip, int slot, Allocation *copy,
                             cl_command_queue queue, cel_error *error) {
    const OpenclContext *context = executable->context;
    const cel_plane *plane = frame_plane(strip->frame, slot);
    BoundPlane *bound = &executable->planes[slot];
    Stretch stretch = stretch_of(strip, slot);
    PlaneShape shape = stretch.shape;
    if (plane->memory != CEL_MEMORY_HOST) {
        bound->memory = plane->data;
        bound->rows = plane->memory == CEL_MEMORY_CL_IMAGE
                          ? rows_of(stretch, (size_t)stretch.first_stored, 1, 0)
                          : rows_of(stretch, stretch.start, shape.pitch, shape.channel_pitch);
        return check_size(strip->frame, slot, error);
    }
    size_t extent = shape_extent(shape, stretch.count);
    if (!context_copies(&context->base) && extent <= context->base.info.max_allocation) {
        cl_int code = CL_SUCCESS;
        cl_mem_flags access = is_output_slot(slot) ? CL_MEM_READ_WRITE : CL_MEM_READ_ONLY;
        bound->memory = clCreateBuffer(context->cl, access | CL_MEM_USE_HOST_PTR, extent,
                                       (char *)plane->data + stretch.start, &code);
        bound->rows = rows_of(stretch, 0, shape.pitch, shape.channel_pitch);
        bound->wraps_host = true;
        return opencl_status(code, "to wrap a plane", error);
    }
    size_t layer = shape.row_bytes * (size_t)stretch.count;
    TRY(reserve_buffer(context->cl, copy, layer * (size_t)shape.layers, NULL, error));
    bound->memory = copy->memory;
    bound->rows = rows_of(stretch, 0, shape.row_bytes, layer);
    return is_output_slot(slot) ? CEL_OK : transfer(queue, strip, slot, copy->memory, error);
}

static cel_status download(const BoundPlane *bound, const Strip *strip, int slot,
                           cl_command_queue queue, cel_error *error) {
    if (!bound->wraps_host)
        return transfer(queue, strip, slot, bound->memory, error);
    // Only a mapping obliges the driver to bring the host's bytes up to date.
    Stretch stretch = stretch_of(strip, slot);
    cl_int code = CL_SUCCESS;
    void *mapped =
        clEnqueueMapBuffer(queue, bound->memory, CL_FALSE, CL_MAP_READ, 0,
                           shape_extent(stretch.shape, stretch.count), 0, NULL, NULL, &code);
    CL_TRY(code, "to map an output");
    return opencl_status(clEnqueueUnmapMemObject(queue, bound->memory, mapped, 0, NULL, NULL),
                         "to unmap an output", error);
}

// ---- Strips ----

cel_status bind_strip(Executable *executable, const Strip *strip, Copies *copies,
                      cl_command_queue queue, cel_error *error) {
    const Plan *plan = strip->plan;
    memset(executable->planes, 0, sizeof executable->planes);
    for (int n = 0; n < plan->graph.count; n++) {
        const Node *node = &plan->graph.nodes[n];
        bool taken = strip_takes(strip, n);
        if (taken && !is_frame_plane(node))
            TRY(reserve_intermediate(executable, strip, n, error));
        else if (taken && !executable->planes[node->slot].memory)
            TRY(bind_plane(executable, strip, node->slot, &copies->planes[node->slot], queue,
                           error));
    }
    if (plan->lists)
        TRY(reserve_buffer(executable->context->cl, &executable->marks,
                           marks_size(plan, strip->view.height), NULL, error));
    return reserve_shares(executable, plan, error);
}

cel_status download_outputs(const Executable *executable, const Strip *strip,
                            cl_command_queue queue, cel_error *error) {
    for (int slot = OUTPUT_SLOT; slot < SLOT_COUNT; slot++)
        if (executable->planes[slot].memory &&
            frame_plane(strip->frame, slot)->memory == CEL_MEMORY_HOST)
            TRY(download(&executable->planes[slot], strip, slot, queue, error));
    return CEL_OK;
}

// Takes the first set of copies back from submitted frames, and the others' room if it is needed.
cel_status opencl_bind(Executable *executable, const Strip *strip, cel_error *error) {
    bool on_host = frame_has(strip->frame, CEL_MEMORY_HOST);
    for (int set = 0; set < COPY_SETS && on_host; set++) {
        TRY(overlap_end(&executable->copies[set], error));
        if (set > 0 && strip->crowded)
            copies_release(&executable->copies[set]);
    }
    return bind_strip(executable, strip, executable->copies, executable->context->queue, error);
}

cel_status opencl_unbind(Executable *executable, const Strip *strip, bool ran, cel_error *error) {
    cl_command_queue queue = executable->context->queue;
    cel_status status = ran ? download_outputs(executable, strip, queue, error) : CEL_OK;
    // Read or not: whether cel_run waits must not depend on the style.
    cl_int code = frame_has(strip->frame, CEL_MEMORY_HOST) ? finish_surely(queue) : clFlush(queue);
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        if (executable->planes[slot].wraps_host)
            release_memory(&executable->planes[slot].memory);
    return status == CEL_OK ? opencl_status(code, "to run a frame", error) : status;
}
