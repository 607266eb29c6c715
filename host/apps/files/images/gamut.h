// A wide gamut's purest colours are negative in Rec. 709, and the kernels clip them. What they lose
// is set aside, and given back to a picture that returns to that gamut.
#ifndef CEL_FILES_IMAGES_GAMUT_H
#define CEL_FILES_IMAGES_GAMUT_H

#include "base/error.h"

typedef struct {
    float *parts; // each pixel's negative RGB over its largest; NULL if nothing is lost. Free it
    int width, height;
} GamutLoss;

// `color` is a host plane of floats, in Rec. 709.
cel_status gamut_set_aside(const cel_plane *color, int width, int height, GamutLoss *loss,
                           cel_error *error);
// `picture` has interleaved floats, and may be smaller.
void gamut_give_back(const GamutLoss *loss, const cel_plane *picture, int width, int height);

#endif
