// A schedule's text, parsed. docs/schedules.md gives the syntax. Zero is "left to the planner".
#ifndef CEL_PLAN_SCHEDULE_H
#define CEL_PLAN_SCHEDULE_H

#include "style/words.h"

#include <celfuse/lab.h>

typedef enum { PARTITION_AUTO, PARTITION_FUSED, PARTITION_PER_PASS, PARTITION_LISTED } Partition;
typedef enum { READS_AUTO, READS_DIRECT, READS_TILED } Reads;
typedef enum { WALK_AUTO, WALK_TILE, WALK_ROWS, WALK_LIST, WALK_RUN } Walk;

typedef struct {
    int x, y;
} Size;

typedef struct {
    Span words; // between the kernel's brackets: its stages and its options
    Span local, recompute;
    Reads reads;
    Walk walk;
    Size tile, group;
} KernelSchedule;

// It points into the text that it was parsed from.
typedef struct {
    Partition partition;
    KernelSchedule all; // the options outside brackets
    KernelSchedule kernels[CEL_MAX_KERNELS];
    int kernel_count;
    int lanes;
    bool float_intermediates, image_intermediates, planar_intermediates;
} Schedule;

cel_status schedule_parse(const char *text, Schedule *schedule, cel_error *error);
extern const char *const walk_names[WALK_RUN + 1];

bool schedule_has_walk(const Schedule *schedule, Walk walk);

// Takes the next name off a list of stages or planes, passing over options. False at the end.
bool next_name(Span *list, Span *name);

#endif
