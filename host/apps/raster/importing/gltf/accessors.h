// Typed arrays within a glTF's buffers. Every range is checked here, before anything is read.
#ifndef CEL_RASTER_IMPORTING_GLTF_ACCESSORS_H
#define CEL_RASTER_IMPORTING_GLTF_ACCESSORS_H

#include "raster/importing/gltf/document.h"

typedef enum {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE,
    GLTF_SHORT,
    GLTF_UNSIGNED_SHORT,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT
} ComponentType;

typedef struct Accessor {
    const unsigned char *data; // NULL if all are zero
    size_t stride;
    int count, width; // a count of 0 if the file has no such accessor
    ComponentType type;
    double full_scale; // the value that stands for 1 if it is normalized, and otherwise 0
} Accessor;

// The bytes of the view that `object` names in its bufferView, unpacked if meshopt packed them.
cel_status gltf_view(Gltf *gltf, const json_t *object, Bytes *bytes, cel_error *error);
// `link` holds its index, or is NULL. Sparse values are in place.
cel_status gltf_accessor(Gltf *gltf, const json_t *link, Accessor *accessor, cel_error *error);

double accessor_value(const Accessor *accessor, size_t element, int component);
// Replaces as many of the values as an element has, which is none if there is no such accessor.
void accessor_read(const Accessor *accessor, size_t element, float *values, int count);

#endif
