// A model's textures. The importer makes room for them in scene->images.
#ifndef CEL_RASTER_IMPORTING_IMAGES_H
#define CEL_RASTER_IMPORTING_IMAGES_H

#include "raster/scenes/scene.h"

// These leave an image that cannot be read without pixels, and add a warning.
void image_decode(Scene *scene, Image *image, const void *bytes, size_t size);
// From the file that the model calls image->source.
void image_read_linked(Scene *scene, Image *image);

#endif
