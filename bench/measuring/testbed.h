// One workload made ready for candidates: its planes on the device, and its right picture.
#ifndef CEL_BENCH_MEASURING_TESTBED_H
#define CEL_BENCH_MEASURING_TESTBED_H

#include "bench/measuring/oracle.h"
#include "bench/measuring/probes.h"

// What is measured.
typedef struct {
    const cel_style *style;
    const char *style_name; // in the record
    const char *scene;      // a built-in scene, or the name of `file`
    const cel_frame *file;  // host planes, or NULL
    bool keep_planes;       // run on the file's own planes, at its size, rather than packed ones
    uint32_t dropped;       // a bit for each input that the frame is to go without
    int width, height;
    bool strict;
} WorkloadSpec;

typedef struct {
    bool ready;
    const char *plane;
    float *values; // RGB
} ExpectedFloats;

typedef struct {
    BenchDevice device;
    PackedFrame packed;
    Workload workload;
    cel_frame buffers; // the planes that the style reads, and the output, on the device
    Traffic traffic;   // the same planes
    uint32_t inputs;   // a bit for each
    char *stages;      // the live ones in order, separated by spaces
    Oracle oracle;
    ExpectedFloats floats; // made for the first candidate that needs them
    uint8_t *picture;      // that was checked last
} Testbed;

// The formats and size of the workload's frame, with no pixels and no output.
cel_frame workload_layout(const WorkloadSpec *spec);

cel_status testbed_open(Testbed *testbed, const BenchDevice *device, const WorkloadSpec *spec,
                        cel_error *error);
// Frees what only starting and checking candidates needs. Those on buffers can still be timed.
void testbed_trim(Testbed *testbed);
// Also needed after a failure.
void testbed_close(Testbed *testbed);

size_t testbed_pixels(const Testbed *testbed);
// Of the planes that the style reads, and the picture.
size_t testbed_bytes_per_pixel(const Testbed *testbed);

// A pipeline for the workload. `schedule` may be UNTUNED, the cost model's own choice.
#define UNTUNED "untuned"
cel_status testbed_pipeline(const Testbed *testbed, const BenchDevice *device, const char *schedule,
                            cel_pipeline **pipeline, cel_error *error);
// One that is planned for the device's planes but not compiled.
cel_status testbed_plan(const Testbed *testbed, const char *schedule, cel_pipeline **pipeline,
                        cel_plan_info *plan, cel_error *error);

#endif
