// A run of the benchmark: the same line-up of candidates on each of a number of workloads.
#ifndef CEL_BENCH_BENCHMARK_H
#define CEL_BENCH_BENCHMARK_H

#include "bench/records/record.h"
#include "bench/report/html.h"

enum { SWEEP_PARTITIONS = 1, SWEEP_TILES = 2, SWEEP_OPTIONS = 4, SWEEP_PLANES = 8 };
enum { CACHE_COLD = 1, CACHE_WARM = 2 };
enum { MAX_PICTURES = 12 };
// Candidates are interleaved in heats of as many as memory allows.
enum { MAX_HEAT = 64 };

typedef struct {
    const char *const *schedules; // at least one; the planner must accept them if `insist` is set
    int schedule_count;
    bool insist;
    unsigned sweeps;
    int partition_limit;
    unsigned interfaces; // bits ENTRY_HOST to ENTRY_APPLY: the first schedule also runs so
    bool peers;
    unsigned caches;
    int rounds;
    double seconds; // see RaceRules
    bool keep_pictures;
    // Is told of each step, such as "preparing" and a candidate's name.
    void (*progress)(const char *doing, const char *what);
} Lineup;

typedef struct Measurement Measurement;

typedef struct {
    BenchDevice device;
    const Lineup *lineup;
    Evictor evictor;
    double epoch_ms;
    json_t *record;
    int wrong; // candidates of ours whose picture was wrong
    ReportPicture pictures[MAX_PICTURES];
    int picture_count;
    Measurement *rivals[MAX_HEAT]; // of styles on one frame, until they are timed side by side
    int rival_count;
} Benchmark;

cel_status benchmark_open(Benchmark *benchmark, const BenchDevice *device, const Lineup *lineup,
                          cel_error *error);
// Adds a case to the record for each state of the cache.
cel_status benchmark_measure(Benchmark *benchmark, const WorkloadSpec *spec, cel_error *error);
// Times the first schedule of the workloads since the last call side by side, if they are several.
cel_status benchmark_compare(Benchmark *benchmark, cel_error *error);
// Also needed after a failure.
void benchmark_close(Benchmark *benchmark);

#endif
