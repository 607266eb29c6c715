// Some rows of a frame for some of a plan's kernels, and where those rows lie in each plane.
#ifndef CEL_RUNTIME_STRIP_H
#define CEL_RUNTIME_STRIP_H

#include "generate/arguments.h"

// So many frames' copies of the host planes can be on the device at once.
enum { COPY_SETS = 2 };

typedef struct {
    const Plan *plan;
    const cel_frame *frame;
    View view; // says which rows it holds and which it writes
    int first_kernel, end_kernel;
    bool crowded; // the device has no room for another frame's copies
} Strip;

// The rows that kernels touch in one plane: all of the strip's in an input, its own in an output.
typedef struct {
    PlaneShape shape;
    int first_stored, count; // in the plane's own order
    size_t start;            // of the first of them, in bytes from the plane's `data`
    int first_in_strip;      // the strip's row that is stored first
    int direction;
} Stretch;

Stretch stretch_of(const Strip *strip, int slot);
// `start` is where the stretch's first stored row lies in the memory that kernels get.
Rows rows_of(Stretch stretch, size_t start, size_t pitch, size_t channel_pitch);
// Whether any of the strip's kernels needs node `n` to have memory of its own.
bool strip_takes(const Strip *strip, int n);
// The work-groups of kernel `k`.
Size strip_groups(const Strip *strip, int k);

// Whether any plane, read or not, is in this kind of memory.
bool frame_has(const cel_frame *frame, cel_memory memory);

#endif
