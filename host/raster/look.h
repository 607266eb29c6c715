// What a scene tells a style: where the sun is, and how its materials ask to be shaded.
#ifndef CEL_RASTER_LOOK_H
#define CEL_RASTER_LOOK_H

#include "raster/scene.h"

// Writes the text of cli/hints.h, which the caller frees. A sun of zero is left out.
cel_status look_hints(const Scene *scene, vec3s to_sun, char **hints, cel_error *error);

#endif
