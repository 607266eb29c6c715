#ifndef CEL_RASTER_SCENES_NORMALS_H
#define CEL_RASTER_SCENES_NORMALS_H

#include "raster/scenes/scene.h"

typedef struct {
    float crease_degrees;
    bool by_area; // large faces outweigh small ones, so a plane stays flat up to its fillet
} Smoothing;

#define USUAL_SMOOTHING ((Smoothing){55, false})
// CAD tools facet a curve in steps of about 15 degrees, and chamfer by 30 or more.
#define MACHINED_SMOOTHING ((Smoothing){25, true})

// Gives a mesh of triangles normals that are smooth across gentle edges and split at sharp ones.
// They are weighted by corner angle, which assimp's are not: without that, the edges of bands
// wobble with the triangulation. Unless the mesh deforms, vertices that end up equal become one.
cel_status normals_generate(Mesh *mesh, Smoothing smoothing, cel_error *error);

#endif
