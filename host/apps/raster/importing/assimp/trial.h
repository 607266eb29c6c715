// On damaged files assimp can crash, abort, loop or take all memory, and no check of ours could
// foresee that for every format.
#ifndef CEL_RASTER_IMPORTING_ASSIMP_TRIAL_H
#define CEL_RASTER_IMPORTING_ASSIMP_TRIAL_H

#include "base/error.h"

// Runs `attempt` in a child process, with time and memory in proportion to a file of that size.
// Returns its failure, or one for its death. Nothing else of it comes back.
cel_status trial_run(cel_status (*attempt)(void *user, cel_error *error), void *user,
                     size_t file_size, cel_error *error);

#endif
