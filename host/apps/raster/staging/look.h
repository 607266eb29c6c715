// What a scene tells a style: where the sun is, and how its materials ask to be shaded.
#ifndef CEL_RASTER_STAGING_LOOK_H
#define CEL_RASTER_STAGING_LOOK_H

#include "raster/scenes/scene.h"

// The planes that a style may come to need through the hints, as in cel_style_inputs.
uint32_t look_inputs(const Scene *scene);
// Whether some MToon material's shade is no multiple of its albedo, and so needs a plane of its
// own.
bool look_needs_shade_base(const Scene *scene);
// Writes the text of setup/hints.h, which the caller frees. A sun of zero is left out.
cel_status look_hints(const Scene *scene, vec3s to_sun, char **hints, cel_error *error);

#endif
