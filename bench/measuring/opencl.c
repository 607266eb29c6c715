// Planes as buffers, and probes in OpenCL C.
#include "bench/measuring/device.h"
#include "bench/reference/pixels.h"
#include "opencl/status.h"

#include <stdlib.h>

static cl_command_queue queue_of(const BenchDevice *device) {
    return cel_context_queue(device->context);
}

// ---- Planes ----

static cel_status clear(const Traffic *traffic, cl_mem buffer, size_t size, cel_error *error) {
    static const cl_uint zero = 0;
    return opencl_status(clEnqueueFillBuffer(queue_of(traffic->device), buffer, &zero, sizeof zero,
                                             0, size, 0, NULL, NULL),
                         "to clear a buffer", error);
}

static cel_status upload(const Traffic *traffic, cel_plane *plane, cel_error *error) {
    const cel_context *context = traffic->device->context;
    const void *data = plane->data;
    size_t size =
        texel_plane_bytes(&(cel_frame){.width = traffic->width, .height = traffic->height}, plane);
    size_t moved = cel_format_size(plane->format) * traffic->pixels;
    size_t capacity = size > moved ? (size + 3) / 4 * 4 : moved;
    if (capacity > cel_context_device(context)->max_allocation)
        return FAIL(error, CEL_ERROR_LIMIT,
                    "a plane of %zu MB does not fit in the device; use a smaller --size",
                    capacity >> 20);
    cl_int code;
    cl_mem buffer =
        clCreateBuffer(cel_context_cl(context), CL_MEM_READ_WRITE, capacity, NULL, &code);
    CL_TRY(code, "to create a buffer");
    plane->memory = CEL_MEMORY_CL_BUFFER;
    plane->data = buffer;
    TRY(clear(traffic, buffer, capacity, error));
    if (data)
        code = clEnqueueWriteBuffer(queue_of(traffic->device), buffer, CL_TRUE, 0, size, data, 0,
                                    NULL, NULL);
    return opencl_status(code, "to fill a buffer", error);
}

static void release(const Traffic *traffic, cel_plane *plane) {
    (void)traffic;
    clReleaseMemObject(plane->data);
}

static cel_status clear_output(const Traffic *traffic, cel_error *error) {
    return clear(traffic, traffic->output.data, 4 * traffic->pixels, error);
}

static cel_status read_plane(const Traffic *traffic, const cel_plane *plane, void *data,
                             size_t size, cel_error *error) {
    return opencl_status(clEnqueueReadBuffer(queue_of(traffic->device), plane->data, CL_TRUE, 0,
                                             size, data, 0, NULL, NULL),
                         "to read a buffer", error);
}

// ---- Probes ----

static void define_vector(Text *source, const char *name, const char *type, int length) {
    text_printf(source, length > 1 ? "#define %s %s%d\n" : "#define %s %s\n", name, type, length);
}

// Builds the kernel `name` of `source`, which it frees.
static cel_status build(Probe *probe, Text *source, const char *name, cel_error *error) {
    char *text;
    TRY(text_finish(source, &text, error));
    cl_int code;
    cl_program program = clCreateProgramWithSource(cel_context_cl(probe->device->context), 1,
                                                   (const char *[]){text}, NULL, &code);
    free(text);
    CL_TRY(code, "to create a probe");
    if ((code = clBuildProgram(program, 0, NULL, "-w", NULL, NULL)) == CL_SUCCESS)
        probe->kernel = clCreateKernel(program, name, &code);
    clReleaseProgram(program);
    return opencl_status(code, "to compile a probe", error);
}

static const MoverVariant *mover_variants(const cel_device_info *device) {
    static const MoverVariant cpu[] = {
        {"long runs, streaming stores", 1, 512, .words = 16, .stream = 1},
        {"long runs", 1, 512, .words = 16},
        {0}};
    static const MoverVariant gpu[] = {
        {"16-byte vectors", 128, 1, .words = 4}, {"4-byte words", 256, 1, .words = 1}, {0}};
    return device->type == CEL_DEVICE_CPU ? cpu : gpu;
}

static cel_status build_mover(const MoverVariant *variant, const Traffic *traffic, Probe *mover,
                              cel_error *error) {
    Text source = {0};
    define_vector(&source, "WORDS", "uint", variant->words);
    text_printf(&source, "#define GROUP %d\n#define RUN %d\n#define STREAM %d\n", variant->group,
                variant->run, variant->stream);
    text_printf(&source, "#define INPUTS(X)");
    for (int i = 0; i < traffic->input_count; i++)
        text_printf(&source, " X(input%d, %zu)", i, traffic->input_bytes[i]);
    text_printf(&source, "\n%s", probe_source("mover.cl"));
    TRY(build(mover, &source, "move", error));

    cl_uint steps = (cl_uint)(traffic->pixels / (size_t)(4 * variant->words * variant->group));
    mover->group = (size_t)variant->group;
    mover->items = (steps + (size_t)variant->run - 1) / (size_t)variant->run * mover->group;
    cl_int code = clSetKernelArg(mover->kernel, 0, sizeof steps, &steps);
    for (int i = -1; i < traffic->input_count && code == CL_SUCCESS; i++)
        code = clSetKernelArg(mover->kernel, (cl_uint)(i + 2), sizeof(cl_mem),
                              i < 0 ? &traffic->output.data : &traffic->inputs[i].data);
    return opencl_status(code, "to set a probe's arguments", error);
}

static cel_status build_arithmetic(const Traffic *traffic, Probe *probe, size_t *lanes,
                                   cel_error *error) {
    const cel_device_info *device = cel_context_device(probe->device->context);
    bool cpu = device->type == CEL_DEVICE_CPU;
    int width = !cpu ? 1 : device->vector_width >= 16 ? 16 : device->vector_width >= 8 ? 8 : 4;
    size_t groups = (size_t)device->compute_units * (cpu ? 256 : 32);
    probe->group = cpu ? 1 : 128;
    size_t most = traffic->pixels / (size_t)width / probe->group;
    probe->items = (groups < most ? groups : most) * probe->group;
    *lanes = probe->items * (size_t)width;
    Text source = {0};
    define_vector(&source, "FLOATS", "float", width);
    text_printf(&source, "#define CHAINS %d\n#define ROUNDS %d\n%s", PROBE_CHAINS, PROBE_ROUNDS,
                probe_source("arithmetic.cl"));
    TRY(build(probe, &source, "arithmetic", error));
    cl_int code = clSetKernelArg(probe->kernel, 0, sizeof(cl_mem), &traffic->output.data);
    if (code == CL_SUCCESS)
        code = clSetKernelArg(probe->kernel, 1, sizeof(float), &(float){0.5F});
    return opencl_status(code, "to set a probe's arguments", error);
}

static cel_status run_probe(const Probe *probe, cel_error *error) {
    TRY(opencl_status(clEnqueueNDRangeKernel(queue_of(probe->device), probe->kernel, 1, NULL,
                                             &probe->items, &probe->group, 0, NULL, NULL),
                      "to run a probe", error));
    return cel_finish(probe->device->context, error);
}

static void release_probe(const Probe *probe) {
    clReleaseKernel(probe->kernel);
}

const DeviceApi opencl_api = {.upload = upload,
                              .release = release,
                              .clear_output = clear_output,
                              .read = read_plane,
                              .mover_variants = mover_variants,
                              .build_mover = build_mover,
                              .build_arithmetic = build_arithmetic,
                              .run_probe = run_probe,
                              .release_probe = release_probe};
