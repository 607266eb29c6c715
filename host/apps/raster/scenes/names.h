#ifndef CEL_RASTER_SCENES_NAMES_H
#define CEL_RASTER_SCENES_NAMES_H

#include "raster/scenes/scene.h"

// Lists the names that a style can select by. An object has its node's, and those of the groups and
// bones that hold it.
cel_status names_list(Scene *scene, cel_error *error);

#endif
