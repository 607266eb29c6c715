// What a scene tells a style: where the sun is, and how its materials ask to be shaded.
#ifndef CEL_RASTER_LOOK_H
#define CEL_RASTER_LOOK_H

#include "raster/scene.h"

#define SUN_KEY "light.direction"

// Sets SUN_KEY, if the style has it.
cel_status look_set_sun(cel_style *style, vec3s to_sun, cel_error *error);

// Whether the style has a direction of its own for the light.
bool look_has_own_sun(const cel_style *style);

// Whether the style shades like MToon, and the scene has such materials.
bool look_takes_materials(const cel_style *style, const Scene *scene);
// If the style shades like MToon, gives each MToon material its own values for every key that
// `keeps` does not claim.
cel_status look_set_materials(cel_style *style, const Scene *scene,
                              bool (*keeps)(const void *user, const char *key), const void *user,
                              cel_error *error);

// False if the style has no such parameter.
bool look_find_param(const cel_style *style, const char *key, cel_param_info *info);

#endif
