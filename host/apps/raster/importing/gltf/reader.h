// glTF, GLB and VRM. Whatever the file joins by index is joined by index: names are only labels.
#ifndef CEL_RASTER_IMPORTING_GLTF_READER_H
#define CEL_RASTER_IMPORTING_GLTF_READER_H

#include "raster/importing/gltf/accessors.h"

// Fills a scene that has nothing but its model's path.
cel_status gltf_read(Scene *scene, Bytes file, cel_error *error);

// ---- Its parts ----

typedef struct {
    Material *material;
    // A vertex has room for two sets of texture coordinates: which of the file's they are.
    uint64_t uv_sets[2];
    int uv_set_count;
} GltfMaterial;

typedef struct {
    Mesh mesh;
    const Material *material; // NULL for the default
    int joint_count;          // that a skin must have for it
} GltfPrimitive;

typedef struct {
    GltfPrimitive *primitives;
    int count;
} GltfMesh;

typedef struct {
    Gltf gltf;
    Scene *scene;
    // By the file's indices.
    int *nodes; // the scene's
    GltfMaterial *materials;
    GltfMesh *meshes;
    Skin *skins;
    size_t vertex_count, index_count; // of the meshes so far
} Reader;

// These read the element unless it has been read.
cel_status gltf_read_material(Reader *reader, int index, cel_error *error);
cel_status gltf_read_mesh(Reader *reader, int index, cel_error *error);
// `info` is a textureInfo, or NULL.
cel_status gltf_read_map(Reader *reader, const json_t *info, GltfMaterial *to, MapKind kind,
                         cel_error *error);

// Adds the nodes, and reads the meshes that they show. `shown` gets those of the default scene,
// parents first.
cel_status gltf_read_nodes(Reader *reader, int *shown, int *shown_count, cel_error *error);
cel_status gltf_read_objects(Reader *reader, const int *shown, int shown_count, cel_error *error);
cel_status gltf_read_clips(Reader *reader, cel_error *error);

// Makes the material MToon if the file says so.
cel_status vrm_read_material(Reader *reader, int index, cel_error *error);
// Turns an avatar to the front, and adds a clip, "relaxed", that lowers its arms from the T-pose.
cel_status vrm_pose(Reader *reader, cel_error *error);

#endif
