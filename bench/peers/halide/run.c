// The Halide peer: runs the pipelines that were compiled ahead of time.
#include "bench/peers/values.h"
#include "bench/peers/variant.h"
#include "bench/workloads/packing.h"

#include <CL/cl.h>
#include <HalideRuntimeOpenCL.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_BUFFERS = 9 };

// Halide's uniform entry point: the user context's address, then each buffer.
typedef int Entry(void **arguments);
#define VARIANT(style, api, name, entry) Entry entry;
#include "halide_variants.inc"
#undef VARIANT

typedef struct {
    const char *style, *api, *name;
    Entry *entry;
} Schedule;

static const Schedule schedules[] = {
#define VARIANT(style, api, name, entry) {style, api, name, entry},
#include "halide_variants.inc"
};

// This is the user context of every call into Halide.
typedef struct {
    Entry *entry;
    cel_context *context;
    PeerValues values;
    halide_buffer_t buffers[MAX_BUFFERS], *output; // which is the last in use
    halide_dimension_t plane_shape[2], color_shape[3], bytes_shape[2], params_shape;
    cel_error failure;
} HalidePeer;

// ---- Replacements for weak functions of Halide's runtime ----

int halide_acquire_cl_context(void *user, cl_context *context, cl_command_queue *queue,
                              bool create);
int halide_release_cl_context(void *user);

// Halide's OpenCL runs on the very device and queue that our kernels use. At exit there is none.
int halide_acquire_cl_context(void *user, cl_context *context, cl_command_queue *queue,
                              bool create) {
    (void)create;
    const HalidePeer *peer = user;
    *context = peer ? cel_context_cl(peer->context) : NULL;
    *queue = peer ? cel_context_queue(peer->context) : NULL;
    return 0;
}

int halide_release_cl_context(void *user) {
    (void)user;
    return 0;
}

// The default prints and aborts.
static void keep_error(void *user, const char *message) {
    HalidePeer *peer = user;
    if (peer)
        error_set(&peer->failure, CEL_ERROR_ARGUMENT, "%s", message);
}

// ---- The candidate ----

static cel_status check(const HalidePeer *peer, int code, cel_error *error) {
    if (code != 0)
        return FAIL(error, CEL_ERROR_ARGUMENT, "Halide error %d: %s", code, peer->failure.message);
    return CEL_OK;
}

// The first run copies the planes to a GPU, and they stay there.
static cel_status run(void *state, cel_error *error) {
    HalidePeer *peer = state;
    void *arguments[1 + MAX_BUFFERS] = {&state};
    for (int i = 0; i < MAX_BUFFERS; i++)
        arguments[1 + i] = &peer->buffers[i];
    TRY(check(peer, peer->entry(arguments), error));
    return peer->output->device ? check(peer, halide_device_sync(peer, peer->output), error)
                                : CEL_OK;
}

static size_t picture_bytes(const HalidePeer *peer) {
    return (size_t)peer->plane_shape[0].extent * (size_t)peer->plane_shape[1].extent * 4;
}

static cel_status read_picture(void *state, uint8_t *pixels, cel_error *error) {
    HalidePeer *peer = state;
    TRY(check(peer, halide_copy_to_host(peer, peer->output), error));
    memcpy(pixels, peer->output->host, picture_bytes(peer));
    return CEL_OK;
}

static void destroy(void *state) {
    HalidePeer *peer = state;
    const struct halide_device_interface_t *device = peer->output->device_interface;
    for (halide_buffer_t *buffer = peer->buffers; buffer <= peer->output; buffer++)
        halide_device_free(peer, buffer);
    // Halide keeps compiled kernels by cl_context, and ours may be destroyed before its next run.
    if (device == halide_opencl_device_interface())
        halide_device_release(peer, device);
    free(peer->output->host);
    free(peer);
}

static halide_buffer_t input(void *data, halide_type_code_t code, uint8_t bits,
                             halide_dimension_t *shape, int dimensions) {
    return (halide_buffer_t){.host = data,
                             .flags = halide_buffer_flag_host_dirty,
                             .type = {.code = (uint8_t)code, .bits = bits, .lanes = 1},
                             .dimensions = dimensions,
                             .dim = shape};
}

static void describe_buffers(HalidePeer *peer, const PackedFrame *packed) {
    int width = packed->width, height = packed->height;
    halide_dimension_t *plane = peer->plane_shape, *color = peer->color_shape;
    plane[0] = (halide_dimension_t){.extent = width, .stride = 1};
    plane[1] = (halide_dimension_t){.extent = height, .stride = width};
    color[0] = (halide_dimension_t){.extent = 2, .stride = 1};
    color[1] = (halide_dimension_t){.extent = width, .stride = 2};
    color[2] = (halide_dimension_t){.extent = height, .stride = 2 * width};
    peer->bytes_shape[0] = (halide_dimension_t){.extent = 8 * width, .stride = 1};
    peer->bytes_shape[1] = (halide_dimension_t){.extent = height, .stride = 8 * width};
    peer->params_shape =
        (halide_dimension_t){.extent = sizeof(PeerParams) / (sizeof(float)), .stride = 1};

    halide_buffer_t *next = peer->buffers;
    *next++ = input(packed->color, halide_type_uint, 32, color, 3);
    *next++ = input(packed->color, halide_type_uint, 8, peer->bytes_shape, 2);
    if (strcmp(peer->values.style, "classic") == 0) {
        *next++ = input(packed->albedo, halide_type_uint, 32, plane, 2);
        *next++ = input(packed->normal, halide_type_uint, 32, plane, 2);
        *next++ = input(packed->depth, halide_type_float, 32, plane, 2);
        *next++ = input(packed->custom_depth, halide_type_float, 32, plane, 2);
        *next++ = input(packed->stencil, halide_type_uint, 8, plane, 2);
    }
    *next++ = input(peer->values.floats, halide_type_float, 32, &peer->params_shape, 1);
    *next = input(plane_allocate(picture_bytes(peer)), halide_type_uint, 32, plane, 2);
    next->flags = 0;
    peer->output = next;
}

static cel_status create(const Workload *workload, const PeerValues *values,
                         const Schedule *schedule, Candidate *candidate, cel_error *error) {
    HalidePeer *peer = malloc(sizeof *peer);
    if (!peer)
        return FAIL_MEMORY(error);
    *peer = (HalidePeer){.entry = schedule->entry, .context = workload->context, .values = *values};
    describe_buffers(peer, workload->packed);
    if (!peer->output->host) {
        free(peer);
        return FAIL_MEMORY(error);
    }
    halide_set_error_handler(keep_error);
    *candidate = (Candidate){.state = peer, .run = run, .read = read_picture, .destroy = destroy};
    snprintf(candidate->detail, sizeof candidate->detail, "%s, for %s; Halide %d.%d.%d",
             schedule->name, schedule->api, HALIDE_VERSION_MAJOR, HALIDE_VERSION_MINOR,
             HALIDE_VERSION_PATCH);
    return CEL_OK;
}

static cel_status create_nth(const Workload *workload, bool for_gpu, int variant,
                             Candidate *candidate, cel_error *error) {
    PeerValues values;
    TRY(peer_values(workload, &values, error));
    bool has_cuda = strstr(cel_context_device(workload->context)->platform, "NVIDIA");
    for (const Schedule *it = schedules; it < schedules + COUNT_OF(schedules); it++) {
        bool suits = strcmp(it->api, for_gpu ? "OpenCL" : "CPU") == 0 ||
                     (for_gpu && has_cuda && strcmp(it->api, "CUDA") == 0);
        if (suits && strcmp(it->style, values.style) == 0 && variant-- == 0)
            return create(workload, &values, it, candidate, error);
    }
    return FAIL(error, CEL_ERROR_NO_DEVICE, "Halide has no more schedules for this device");
}

cel_status halide_cpu_variant(const Workload *workload, int variant, Candidate *candidate,
                              cel_error *error) {
    return create_nth(workload, false, variant, candidate, error);
}

cel_status halide_gpu_variant(const Workload *workload, int variant, Candidate *candidate,
                              cel_error *error) {
    return create_nth(workload, true, variant, candidate, error);
}
