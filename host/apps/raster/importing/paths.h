// Files that a model refers to.
#ifndef CEL_RASTER_IMPORTING_PATHS_H
#define CEL_RASTER_IMPORTING_PATHS_H

#include "raster/scenes/scene.h"

// What follows the last slash or backslash.
const char *path_name(const char *path);
// In any case. `extension` has no dot.
bool path_has_extension(const char *path, const char *extension);
// `name` in the folder of `path`. The caller frees it. NULL if there is no memory.
char *path_beside(const char *path, const char *name);

// Reads the file that the model calls `link`, and adds it to the scene's files. The link may be
// percent-encoded, have backslashes, or lead into its author's disk with the file now beside the
// model. The caller frees `*bytes`.
bool path_read_linked(Scene *scene, const char *link, char **bytes, size_t *size);

#endif
