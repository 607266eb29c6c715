#ifndef CEL_RASTER_SCENES_NORMALS_H
#define CEL_RASTER_SCENES_NORMALS_H

#include "raster/scenes/scene.h"

#define USUAL_CREASE_DEGREES 55.0F
// CAD tools facet a curve in steps of up to half a radian, and chamfer by 30 degrees or more.
#define MACHINED_CREASE_DEGREES 29.5F

// Gives a mesh of triangles normals that are smooth across gentle edges and split at sharp ones.
// They are weighted by corner angle, which assimp's are not: without that, the edges of bands
// wobble with the triangulation.
cel_status normals_generate(Mesh *mesh, float crease_degrees, cel_error *error);

#endif
