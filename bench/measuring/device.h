// The device that the benchmark measures, and the little that it asks of OpenCL or OpenGL itself:
// planes that stay on the device, and kernels that probe it.
#ifndef CEL_BENCH_MEASURING_DEVICE_H
#define CEL_BENCH_MEASURING_DEVICE_H

#include "base/text.h"
#include "glkit/glkit.h"
#include "style/inputs.h"

typedef struct {
    cel_context *context;
    Headless gl;                   // zeroed unless its planes are textures
    cel_context_desc context_desc; // that it was made from, to make others like it
    const char *oracle_schedule;   // see oracle_create
} BenchDevice;

// Candidates have GL contexts of their own, so this goes before any use of the device.
static inline cel_status bench_enter(const BenchDevice *device, cel_error *error) {
    return device->gl.context ? headless_use(&device->gl, error) : CEL_OK;
}

// Fills a zeroed device with a GL context of its own, and a context for it on `path`.
// any_context_close is needed after a failure too.
cel_status bench_open_gl(const BenchDevice *like, cel_gl_path path, BenchDevice *own,
                         cel_error *error);

// A mover takes whole steps, so buffers hold a multiple of this many pixels.
enum { MOVER_PIXELS = 4096 };

// A frame's planes on the device.
typedef struct {
    const BenchDevice *device;
    int width, height;
    size_t pixels; // rounded up for the mover
    cel_plane inputs[OUTPUT_SLOT];
    size_t input_bytes[OUTPUT_SLOT]; // a pixel
    int input_count;
    cel_plane output; // sRGB8 with alpha
} Traffic;

typedef struct {
    const BenchDevice *device;
    void *kernel; // NULL until it is built
    size_t items, group;
} Probe;

typedef struct {
    const char *name;  // NULL past the last
    int group, run;    // see mover.cl and mover.glsl
    int words, stream; // in OpenCL
    int width;         // of a group, in GLSL
} MoverVariant;

// Independent chains of multiply-adds in each lane of the arithmetic probe, and their length.
enum { PROBE_CHAINS = 10, PROBE_ROUNDS = 8192 };

// Each function enters the device itself.
typedef struct {
    // Replaces a host plane by a copy on the device; by zeros if it has no data.
    cel_status (*upload)(const Traffic *traffic, cel_plane *plane, cel_error *error);
    void (*release)(const Traffic *traffic, cel_plane *plane);
    cel_status (*clear_output)(const Traffic *traffic, cel_error *error);
    // `size` covers at least the frame. What lies beyond that may be left as it is.
    cel_status (*read)(const Traffic *traffic, const cel_plane *plane, void *data, size_t size,
                       cel_error *error);

    const MoverVariant *(*mover_variants)(const cel_device_info *device);
    cel_status (*build_mover)(const MoverVariant *variant, const Traffic *traffic, Probe *mover,
                              cel_error *error);
    // It runs `*lanes` in all, and writes the traffic's output, which it must not overrun.
    cel_status (*build_arithmetic)(const Traffic *traffic, Probe *probe, size_t *lanes,
                                   cel_error *error);
    // Returns when the kernel has finished.
    cel_status (*run_probe)(const Probe *probe, cel_error *error);
    void (*release_probe)(const Probe *probe);
} DeviceApi;

extern const DeviceApi opencl_api, opengl_api;

static inline const DeviceApi *bench_api(const BenchDevice *device) {
    return device->gl.context ? &opengl_api : &opencl_api;
}

// The text of one of the probes' files.
const char *probe_source(const char *name);

#endif
