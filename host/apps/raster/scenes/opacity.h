// A G-buffer holds one surface a pixel, so a blended mesh must either be that surface or tint it.
// The choice is made for the whole mesh: made by each pixel's alpha, it would draw a ring round
// every fade.
#ifndef CEL_RASTER_SCENES_OPACITY_H
#define CEL_RASTER_SCENES_OPACITY_H

#include "raster/scenes/scene.h"

// Sets `veil` on the blended objects that are largely see-through, like glass or a blush. The
// others are shapes with soft edges, like leaves or hair.
void opacity_find_veils(Scene *scene);

#endif
