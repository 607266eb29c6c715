// What a kernel moves and computes for one pixel, for the cost model to price.
#ifndef CEL_PLAN_COUNTS_H
#define CEL_PLAN_COUNTS_H

#include "plan/plan.h"

typedef struct {
    double frame_bytes;        // of the caller's planes
    double intermediate_bytes; // of the planes between kernels
    double stage_operations, unrepeated_operations;
    double format_operations; // decoding loads and encoding stores
    double shuffled_words;    // of pixels whose channels a CPU must pull apart or weave together
    double recomputed_taps;   // each channel's, whose places are clamped to the frame
    double memory_accesses;   // loads and stores: a stencil with no tile has one at each tap
    double local_accesses;    // floats read from and written to local tiles
    double image_accesses;
    double runs;        // stretches of a row that it starts on, in any plane
    double filled_rows; // turns that work-items take at filling a row of a tile
    double values;      // the most floats that one loop of the kernel reads for a pixel
} Counts;

Counts count_kernel(const Plan *plan, const Kernel *kernel);

#endif
