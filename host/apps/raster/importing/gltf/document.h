// A glTF file as it is: its JSON, and the bytes of its buffers.
#ifndef CEL_RASTER_IMPORTING_GLTF_DOCUMENT_H
#define CEL_RASTER_IMPORTING_GLTF_DOCUMENT_H

#include "raster/scenes/scene.h"

#include <jansson.h>

#define FAIL_DAMAGED(error, ...) FAIL(error, CEL_ERROR_FILE, "its glTF is damaged: " __VA_ARGS__)

typedef struct {
    const unsigned char *data;
    size_t size;
} Bytes;

typedef struct {
    Scene *scene;
    json_t *json;
    Bytes binary; // a GLB's own buffer
    // By the file's indices, each read when it is first needed.
    Bytes *buffers, *views;
    struct Accessor *accessors;
    Arena scratch; // lasts until gltf_close
} Gltf;

// `file` must outlast the document. Refuses one that requires an extension that we lack.
cel_status gltf_open(Gltf *gltf, Scene *scene, Bytes file, cel_error *error);
void gltf_close(Gltf *gltf);

// The part of a buffer that `range` names by its buffer, byteOffset and byteLength.
cel_status gltf_range(Gltf *gltf, const json_t *range, Bytes *bytes, cel_error *error);
// Decodes a data: URI. False if it is another kind, or there is no memory.
bool gltf_inline_data(Gltf *gltf, const char *uri, Bytes *bytes);

// ---- Lookups. They take NULL for an object, so that they chain. ----

// Of a top-level array, such as "nodes".
int gltf_count(const Gltf *gltf, const char *array);
// NULL for an index of -1.
json_t *gltf_element(const Gltf *gltf, const char *array, int index);
// The index into a top-level array that `link` holds, or -1 if it is NULL. Refuses any other.
cel_status gltf_follow(const Gltf *gltf, const json_t *link, const char *array, int *index,
                       cel_error *error);
json_t *gltf_extension(const json_t *object, const char *name);

// "" if there is none.
const char *gltf_string(const json_t *object, const char *key);
float gltf_number(const json_t *object, const char *key, float fallback);
// What is no whole number comes out larger than any buffer, yet safe to add to others.
uint64_t gltf_size(const json_t *object, const char *key, uint64_t fallback);
// Replaces as many of the values as the array has.
void gltf_numbers(const json_t *object, const char *key, float *values, int count);
vec3s gltf_vector(const json_t *object, const char *key, vec3s fallback);

#endif
