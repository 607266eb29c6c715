// Every model but glTF, through assimp.
#ifndef CEL_RASTER_IMPORTING_ASSIMP_READER_H
#define CEL_RASTER_IMPORTING_ASSIMP_READER_H

#include "raster/scenes/scene.h"

#include <assimp/scene.h>

// Fills a scene that has nothing but its model's path. It may change `file`.
cel_status assimp_read(Scene *scene, Text *file, bool *z_is_up, cel_error *error);

// ---- Its parts ----

typedef struct {
    Scene *scene;
    const struct aiScene *from;
} Import;

// Runs assimp on the model's bytes. The caller releases import->from.
cel_status import_parse(Import *import, const Text *file, cel_error *error);

static inline vec3s import_vector(struct aiVector3D vector) {
    return (vec3s){{vector.x, vector.y, vector.z}};
}

mat4s import_matrix(const struct aiMatrix4x4 *matrix);
// assimp knows nodes only by name, and exporters often give a mesh and a bone the same one. This
// prefers the node that holds no mesh. -1 if there is none.
int import_find_node(const Scene *scene, const char *name);

cel_status import_mesh(const Import *import, const struct aiMesh *from, Mesh *mesh,
                       cel_error *error);
cel_status import_skin(const Import *import, const struct aiMesh *from, Object *object,
                       cel_error *error);
cel_status import_materials(const Import *import, cel_error *error);
cel_status import_clips(const Import *import, cel_error *error);

// The image that a material calls `name`, loaded once. NULL, with a warning, if that fails.
const Image *import_image(const Import *import, const char *name);
// The one image beside the model that is named like its texture: cow_texture.png for cow_low.obj.
const Image *import_image_beside(const Import *import);

#endif
