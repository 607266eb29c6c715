// The generator: from a plan to OpenCL C or GLSL. It writes accessors, tile fills, barriers, calls
// and stores around the stages' own text, and none of their maths.
#ifndef CEL_GENERATE_GENERATE_H
#define CEL_GENERATE_GENERATE_H

#include "plan/plan.h"

// Every kernel takes the Arguments, the tables, the marks if the plan has lists, and then the
// memory of each node for which kernel_takes is true, in order. In GLSL those are a uniform block,
// a storage buffer that starts with the means, a second one, and texture and image units from 0 up;
// KERNEL says which kernel to compile.
// The caller frees `*source`.
cel_status generate_program(const Plan *plan, char **source, cel_error *error);
bool kernel_takes(const Kernel *kernel, int n);

// GLSL has no names for files, and Mesa forgets their numbers. So each gets this many lines, and
// its path follows its #line as a comment.
enum { GLSL_FILE_LINES = 100000 };

// Rewrites `error`, which holds the compiler's first complaint, if a stage of the style caused it.
void blame_stage(const cel_style *style, cel_error *error);

// A mean's memory: its value, then sums, as kernels/common/mean.cl lays them out.
enum { MEAN_FLOATS = 4 * (1 + MEAN_RUN + MEAN_ROWS * MEAN_RUN) };
// How many of the nodes before `end` are means.
int means_before(const Plan *plan, int end);

#endif
