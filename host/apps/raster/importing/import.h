// Model files.
#ifndef CEL_RASTER_IMPORTING_IMPORT_H
#define CEL_RASTER_IMPORTING_IMPORT_H

#include "raster/scenes/scene.h"

typedef enum { UP_AUTO, UP_Y, UP_Z } UpAxis;

// By the extension.
bool is_model_name(const char *path);
// Fills a zeroed scene. Messages leave out the path.
cel_status import_model(Scene *scene, const char *path, UpAxis up, cel_error *error);

#endif
