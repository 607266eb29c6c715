// Families of schedules, as text.
#ifndef CEL_BENCH_TUNING_SWEEPS_H
#define CEL_BENCH_TUNING_SWEEPS_H

#include "bench/measuring/testbed.h"

// Starts zeroed, and owns its strings.
typedef struct {
    char **items;
    int count;
} Schedules;

bool schedules_have(const Schedules *list, const char *schedule);
// Takes the text's string, unless the list has it already.
cel_status schedules_take(Schedules *list, Text *text, cel_error *error);
void schedules_free(Schedules *list);

// `stages` are separated by spaces.
int stage_count(const char *stages);
// Kernels of neighbouring stages: bit i of `cuts` ends one after stage i.
void append_partition(Text *text, const char *stages, uint64_t cuts);
// The stages of a schedule in full, in its own order. In that order its kernels are contiguous.
void append_scheduled_stages(Text *text, const char *schedule);
// The reverse of append_partition, for a schedule in full: it cuts where neighbours are in
// different kernels.
uint64_t partition_cuts(const char *schedule, const char *stages);

// Each adds schedules that the planner accepts and whose plans are not in the list yet.
// All contiguous partitions if there are at most `limit`, and else a seeded sample.
cel_status sweep_partitions(const Testbed *testbed, int limit, Schedules *list, cel_error *error);
// A seeded sample of the choices of planes that `fused` keeps in local memory.
cel_status sweep_planes(const Testbed *testbed, int limit, Schedules *list, cel_error *error);
// The shapes of tile and work-group that suit the device, for `fused`.
cel_status sweep_tiles(const Testbed *testbed, Schedules *list, cel_error *error);
// Lanes, lists, precision and the memory of intermediates.
cel_status sweep_options(const Testbed *testbed, Schedules *list, cel_error *error);

// Words for a schedule that set a tile's shape, or NULL past the last.
const char *tile_shape(const cel_device_info *device, int index);

#endif
