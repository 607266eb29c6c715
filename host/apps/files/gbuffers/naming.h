// Gives a G-buffer's objects and materials their numbers and names: from Cryptomatte, or from the
// lists that a saved G-buffer has.
#ifndef CEL_FILES_GBUFFERS_NAMING_H
#define CEL_FILES_GBUFFERS_NAMING_H

#include "files/gbuffers/exr_planes.h"

// The Cryptomatte that a file of its own gives that slot, if any.
Pass naming_recognize(const ExrPlanes *load, int slot);
// Once the multilayer file's passes are chosen: takes its Cryptomatte for what they leave open.
void naming_choose(ExrPlanes *load);
// Once they are decoded: whether it chose Cryptomatte for `slot`, in place of a blank index pass.
bool naming_replace_blank(ExrPlanes *load, int slot);
// Once the depth is settled: turns hashes into numbers, and reads their names.
cel_status naming_finish(ExrPlanes *load, cel_error *error);
// In place of decoding: the names alone, of the layers that have any.
void naming_peek(ExrPlanes *load);

#endif
