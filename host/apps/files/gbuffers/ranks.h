// Cryptomatte ranks what a pixel holds by coverage, while its depth is one sample's. Along an edge
// the two often differ, and a line that starts there would take the wrong object's values.
#ifndef CEL_FILES_GBUFFERS_RANKS_H
#define CEL_FILES_GBUFFERS_RANKS_H

#include "base/error.h"

// `matte` has four channels apart: a hash and its coverage, for each of two ranks. Leaves in the
// first the hash of the one that the frame's depth is of.
cel_status ranks_choose(const cel_frame *frame, const cel_plane *matte, cel_error *error);

#endif
