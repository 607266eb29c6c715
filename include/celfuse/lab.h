// Looking inside a pipeline: its plan, its generated source, its timings and its tuning.
#ifndef CELFUSE_LAB_H
#define CELFUSE_LAB_H

#include "celfuse.h"

#ifdef __cplusplus
extern "C" {
#endif

// Plans for frames laid out like this one without compiling. The functions below describe the plan
// of the latest cel_plan, cel_prepare or cel_run, and their pointers last until the next.
CEL_API cel_status cel_plan(cel_pipeline *pipeline, const cel_frame *frame, cel_error *error);

typedef struct cel_plan_info {
    const char *schedule; // in full; parses back to the same plan
    const char *source;   // OpenCL C or GLSL that compiles on its own
    const char *stages;   // the live stages in order, separated by spaces
    uint64_t source_hash;
    uint64_t intermediate_bytes; // of full-frame planes between kernels
    uint32_t inputs;             // bit i: input i is read; then the frame's `named` ones
    int kernel_count;
    int lanes;
    double bytes_per_pixel; // modelled, like the two below
    double operations_per_pixel;
    double predicted_ms;
    bool glsl;  // it runs as GL compute shaders
    bool tuned; // the schedule is a stored tuning result
} cel_plan_info;

typedef struct cel_kernel_info {
    const char *name;
    const char *stages; // separated by spaces
    int halo_x, halo_y;
    size_t local_bytes;
    size_t private_bytes; // as the driver reports it; 0 before compiling
    double bytes_per_pixel;
    double operations_per_pixel;
    double recomputed; // the work done, over the work of running each stage once a pixel
    double predicted_ms;
} cel_kernel_info;

// False if there is no plan yet, or past the last kernel.
CEL_API bool cel_pipeline_plan(const cel_pipeline *pipeline, cel_plan_info *info);
CEL_API bool cel_pipeline_kernel(const cel_pipeline *pipeline, int index, cel_kernel_info *info);

typedef enum cel_explain_format { CEL_EXPLAIN_TEXT, CEL_EXPLAIN_GRAPHVIZ } cel_explain_format;
CEL_API cel_status cel_explain(const cel_pipeline *pipeline, cel_explain_format format, char **text,
                               cel_error *error);

#define CEL_MAX_KERNELS 64

// Of the latest frame. All but the first two need a context created with `profile`.
typedef struct cel_timings {
    double compile_ms; // of the present program, whether from source or from the cache
    bool compiled;     // it came from source
    double upload_ms, download_ms;
    double handover_ms; // between GL and OpenCL, both ways
    double kernels_ms;
    int kernel_count;
    struct {
        double start_ms, duration_ms; // from the start of the first kernel
    } kernels[CEL_MAX_KERNELS];
} cel_timings;

// Waits for the frame.
CEL_API cel_status cel_pipeline_timings(cel_pipeline *pipeline, cel_timings *timings,
                                        cel_error *error);

// Stores the present plan's schedule as what "auto" means for this device, driver and style, on
// frames of about this size whose planes are laid out alike.
CEL_API cel_status cel_pipeline_remember(cel_pipeline *pipeline, cel_error *error);
// Makes "auto" ignore stored results in this pipeline, leaving the choice to the cost model.
CEL_API void cel_pipeline_ignore_tuning(cel_pipeline *pipeline);

#ifdef __cplusplus
}
#endif
#endif
