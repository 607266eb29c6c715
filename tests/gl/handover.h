// What the kernels would be given for a frame of textures, and what becomes of what they write.
// These stand in for the kernels, so that many formats are tested with nothing to compile.
#ifndef CEL_TESTS_GL_HANDOVER_H
#define CEL_TESTS_GL_HANDOVER_H

#include "rig.h"

// Returns the frame as the runtime sees it.
cel_frame handover_begin(const Rig *rig, const cel_frame *frame);
void handover_end(const Rig *rig);

// A copy of a plane in host memory, whose data the caller frees.
cel_plane handover_read(const Rig *rig, const cel_frame *frame, const cel_plane *plane);
// Fills the output with `pixels`, which have its format and its bottom row first.
void handover_write(const Rig *rig, const cel_frame *frame, const void *pixels);

#endif
