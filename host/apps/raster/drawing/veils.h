// Blending needs what is far before what is near.
#ifndef CEL_RASTER_DRAWING_VEILS_H
#define CEL_RASTER_DRAWING_VEILS_H

#include "raster/drawing/meshes.h"

typedef struct {
    float z; // in view space
    int index;
} Ranked;

// Sorts the triangles within each veil of the bound meshes, and ranks all objects by their centres.
// The caller frees `*order`.
cel_status veils_sort(const Meshes *meshes, mat4s view, Ranked **order, cel_error *error);

#endif
