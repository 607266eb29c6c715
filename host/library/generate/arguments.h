// What changes without recompiling: the struct that every kernel takes, and the tables behind it.
#ifndef CEL_GENERATE_ARGUMENTS_H
#define CEL_GENERATE_ARGUMENTS_H

#include "plan/plan.h"
#include "style/value.h"

// A ramp with more runs of equal colour than this is gathered from rather than selected from.
enum { MAX_SELECTED_RUNS = 8, MAX_ARGUMENT_BYTES = 3072 };

// As in kernels/opencl/memory.cl and kernels/glsl/memory.glsl.
typedef struct {
    int64_t top, pitch;
    int64_t channel_pitch; // of a buffer
    int32_t left;          // in a GL texture
} Rows;

// As in kernels/common/frame.cl.
typedef struct {
    int32_t width, height;
    int32_t top, full_height;
    int32_t first_row, end_row;
    int32_t window_x, window_y, picture_width, picture_height;
    float pixel_scale, pixel_size;
    float depth_scale, depth_bias;
    float axis_x, axis_y, ray_dx, ray_dy;
    float rotation[9];
    float origin_depth, origin_distance;
    int32_t number;
} View;

// For the whole frame as one strip.
View view_of_frame(const cel_frame *frame, const Layout *layout);

// Whether node `n` has memory of its own that kernels are given: a plane, or a mean's sums.
bool has_memory(const Plan *plan, int n);

typedef struct {
    unsigned char bytes[4 * MAX_ARGUMENT_BYTES]; // GLSL gives 16 bytes to each float of an array
    size_t size;
} Arguments;

cel_status arguments_declare(const Plan *plan, Text *source, cel_error *error);
// `rows` has an entry for each node.
void arguments_pack(const Plan *plan, const View *view, const Rows *rows, Arguments *arguments);

// Whether a live stage has style parameter `p`.
bool param_is_live(const Plan *plan, int p);

// tables.c: the floats of a parameter's image, or of its overrides of one kind.
size_t image_table_length(const Param *param);
size_t override_table_length(const Plan *plan, const Param *param, OverrideKind kind);
// All the tables, in the order that the arguments point into, for names that have passed
// style_check_names. It sets the plan's `named_ids`. The caller frees them.
cel_status tables_build(Plan *plan, const cel_frame *frame, float **tables, size_t *length,
                        cel_error *error);

#endif
