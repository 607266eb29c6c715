// What the device can do at best: moving bytes, and arithmetic.
#ifndef CEL_BENCH_MEASURING_PROBES_H
#define CEL_BENCH_MEASURING_PROBES_H

#include "bench/measuring/traffic.h"

// Returns when the kernel has finished.
cel_status probe_run(const Probe *probe, cel_error *error);
void probe_release(Probe *probe);

// A kernel that moves these bytes and computes nothing. Of the variants that suit the device it
// keeps the fastest, whose name goes in `variant`.
cel_status mover_create(const Traffic *traffic, Probe *mover, const char **variant,
                        cel_error *error);
// Fails unless every word of the inputs reaches the output.
cel_status mover_verify(const Probe *mover, const Traffic *traffic, cel_error *error);

// Reads more memory than any cache holds.
typedef struct {
    Probe probe;
    Traffic traffic;
} Evictor;

cel_status evictor_create(const BenchDevice *device, Evictor *evictor, cel_error *error);
// Also needed after a failure.
void evictor_destroy(Evictor *evictor);

// Bytes read plus bytes written, between planes larger than any cache.
cel_status measure_copy_rate(const BenchDevice *device, double *gb_per_s, cel_error *error);
// A multiply-add counts as two.
cel_status measure_arithmetic(const BenchDevice *device, double *gops, cel_error *error);

#endif
