// A scene's vertices, images and materials in OpenGL.
#ifndef CEL_RASTER_DRAWING_MESHES_H
#define CEL_RASTER_DRAWING_MESHES_H

#include "raster/drawing/programs.h"

// Starts zeroed.
typedef struct {
    const Scene *scene;
    GLuint vertex_array, vertices, indices;
    GLuint samplers[MAP_COUNT];
    GLuint *textures;      // two an image: as data, and as sRGB colour; made on first use
    size_t *index_offsets; // by object, in bytes
    unsigned pose_serial;
} Meshes;

cel_status meshes_create(Meshes *meshes, const Scene *scene, cel_error *error);
void meshes_destroy(Meshes *meshes);
// Binds the vertices, in the scene's present pose.
void meshes_bind(Meshes *meshes);
// Frees the texture units for other passes.
void meshes_unbind(void);

// Makes the pass's program for the object's material current, and hands it the material.
cel_status meshes_use_material(Meshes *meshes, Programs *programs, Pass pass, const Object *object,
                               cel_error *error);
// Replaces the order of the object's triangles, or of its lines or points.
void meshes_reorder(const Meshes *meshes, int object, const uint32_t *indices);
void meshes_draw(const Meshes *meshes, int object);

#endif
