// A PNG, JPEG, Radiance HDR or PFM file as one plane.
#ifndef CEL_FILES_IMAGE_H
#define CEL_FILES_IMAGE_H

#include "base/error.h"

typedef enum { IMAGE_EXR, IMAGE_PFM, IMAGE_PNG, IMAGE_JPEG, IMAGE_HDR } ImageType;

// By the file's first bytes, whatever its name.
cel_status image_type(const char *path, ImageType *type, cel_error *error);

typedef struct {
    cel_plane plane; // free its data
    int width, height;
} Image;

// Not for EXR. `input` says what the values mean: only colours are sRGB.
cel_status image_load(const char *path, int input, Image *image, cel_error *error);
// Multiplies a colour by its straight alpha, if it has one.
cel_status image_premultiply(Image *image, cel_error *error);

#endif
