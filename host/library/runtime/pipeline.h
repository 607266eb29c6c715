#ifndef CEL_RUNTIME_PIPELINE_H
#define CEL_RUNTIME_PIPELINE_H

#include "runtime/background.h"

// A plan with the texts that describe it.
typedef struct {
    Plan plan;
    char *source, *schedule, *stages;
    char *kernel_stages[CEL_MAX_KERNELS];
    uint64_t source_hash;
    bool tuned;
    Size tuned_on;               // 0x0 if the result does not say
    unsigned structure_revision; // of the style that it was made from
} Planned;

struct cel_pipeline {
    cel_context *home;    // that it was made in
    cel_context *context; // that has its plan and kernels: the same, or its spare
    bool needs_spare;     // home has refused its style or schedule
    cel_style *style;
    char *schedule, *show;
    bool strict, ignore_tuning;
    bool resizable;
    bool rigid; // the style or the schedule has refused elastic stages on this context

    Planned *planned; // NULL before the first plan, and after a failed one

    Executable *executable; // NULL until the first compiling
    uint64_t compiled_hash; // of its source; 0 if it cannot run
    Background *compiling;
    uint64_t compiling_hash; // of the source that is being compiled, a share at a time or behind us
    double compiling_since;
    bool tables_current;
    uint64_t tables_hash; // of the style's table_revision and the frame's names

    cel_timings timings;
    KernelTime kernel_times[CEL_MAX_KERNELS]; // summed over the latest frame's strips
};

// planning.c. `frame` has no GL planes left.
cel_status pipeline_plan(cel_pipeline *pipeline, const cel_frame *frame, cel_error *error);
void planned_free(Planned **handle);
// Whether the caller left the whole schedule to the library.
bool pipeline_is_auto(const cel_pipeline *pipeline);

// How far to bring a pipeline.
typedef enum { GOAL_PLANNED, GOAL_COMPILING, GOAL_READY } Goal;

// prepare.c. Plans, compiles and uploads tables, each only if what it depends on has changed.
cel_status pipeline_prepare(cel_pipeline *pipeline, const cel_frame *frame, Goal goal,
                            cel_error *error);
// The same for the caller's own frame, on whichever context can run it. `resolved` is that frame
// with its GL planes replaced.
cel_status pipeline_take(cel_pipeline *pipeline, const cel_frame *frame, Goal goal,
                         cel_frame *resolved, cel_error *error);
// Whether that found nothing to draw, and so did nothing.
static inline bool is_blank(const cel_frame *resolved) {
    return !resolved->width && !resolved->height && frame_has(resolved, CEL_MEMORY_GL);
}
// Frees the plan and the kernels.
void pipeline_unload(cel_pipeline *pipeline);

#endif
