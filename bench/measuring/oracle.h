// The right picture of a workload, against which every candidate is checked before it is timed.
#ifndef CEL_BENCH_MEASURING_ORACLE_H
#define CEL_BENCH_MEASURING_ORACLE_H

#include "bench/reference/compare.h"
#include "bench/workloads/candidate.h"

typedef struct Oracle {
    ReferencePicture picture;
    bool independent; // the plain-C reference made it, rather than a strict schedule
    bool exact;       // candidates are strict too, and must match bit for bit
} Oracle;

// The plain-C reference where it covers the workload, and else `schedule` in strict mode.
cel_status oracle_create(const Workload *workload, const char *schedule, Oracle *oracle,
                         cel_error *error);
// The second kind alone.
cel_status oracle_from_schedule(const Workload *workload, const char *schedule, Oracle *oracle,
                                cel_error *error);
// Also needed after a failure.
void oracle_destroy(Oracle *oracle);

// Fails, saying how, if `rgba` is wrong. `comparison` is filled either way.
cel_status oracle_check(const Oracle *oracle, const uint8_t *rgba, ReferenceComparison *comparison,
                        cel_error *error);

// The nearest that the workload's device has to strict mode: compute shaders have none, and are
// only kept from rounding between kernels.
cel_status oracle_pipeline(const Workload *workload, const char *schedule, cel_pipeline **pipeline,
                           cel_error *error);
bool has_strict_mode(const Workload *workload);

#endif
