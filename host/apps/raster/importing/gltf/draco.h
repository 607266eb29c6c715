// Draco's decoder, for C.
#ifndef CEL_RASTER_IMPORTING_GLTF_DRACO_H
#define CEL_RASTER_IMPORTING_GLTF_DRACO_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct DracoMesh DracoMesh;

// NULL if the bytes are damaged.
DracoMesh *draco_decode(const void *bytes, size_t size, size_t *vertices, size_t *triangles);
void draco_free(DracoMesh *mesh);

// Writes three indices for each triangle.
void draco_indices(const DracoMesh *mesh, uint32_t *indices);
// Writes `width` values for each vertex, not normalized. False if there is no such attribute.
bool draco_attribute(DracoMesh *mesh, uint32_t id, int width, float *values);

#ifdef __cplusplus
}
#endif

#endif
