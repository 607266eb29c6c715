#include "raster/importing/assimp/reader.h"

#include "raster/importing/assimp/screening.h"
#include "raster/importing/paths.h"

#include <assimp/cimport.h>
#include <assimp/version.h>
#include <string.h>

enum { MOST_DEPTH = 2000 };

mat4s import_matrix(const struct aiMatrix4x4 *matrix) {
    mat4s rows;
    memcpy(&rows, matrix, sizeof rows);
    return glms_mat4_transpose(rows);
}

// ---- The node tree ----

static bool holds_mesh(const Scene *scene, int node) {
    for (int i = 0; i < scene->object_count; i++)
        if (scene->objects[i].node == node)
            return true;
    return false;
}

int import_find_node(const Scene *scene, const char *name) {
    int found = -1;
    for (int i = 1; i < scene->node_count; i++)
        if (strcmp(scene->nodes[i].name, name) == 0 && (found < 0 || holds_mesh(scene, found)))
            found = i;
    return found;
}

static cel_status count_tree(const struct aiNode *node, int depth, int *nodes, int *objects,
                             cel_error *error) {
    if (depth > MOST_DEPTH)
        return FAIL(error, CEL_ERROR_LIMIT, "its nodes nest over %d deep", MOST_DEPTH);
    ++*nodes;
    *objects += (int)node->mNumMeshes;
    for (unsigned i = 0; i < node->mNumChildren; i++)
        TRY(count_tree(node->mChildren[i], depth + 1, nodes, objects, error));
    return CEL_OK;
}

static void add_tree(const Import *import, const struct aiNode *from, int parent, Mesh *meshes) {
    Scene *scene = import->scene;
    int node = scene_add_node(scene, scene_string(scene, from->mName.data), parent,
                              import_matrix(&from->mTransformation));
    int id = scene_next_id(scene);
    for (unsigned i = 0; i < from->mNumMeshes; i++) {
        unsigned material = import->from->mMeshes[from->mMeshes[i]]->mMaterialIndex;
        scene->objects[scene->object_count++] = (Object){.node = node,
                                                         .mesh = &meshes[from->mMeshes[i]],
                                                         .material = &scene->materials[material],
                                                         .id = id};
    }
    for (unsigned i = 0; i < from->mNumChildren; i++)
        add_tree(import, from->mChildren[i], node, meshes);
}

// ---- Cameras ----

// assimp gives the whole angle, except for FBX from its version 5.3 on.
static float half_fov_x(const Import *import, const struct aiCamera *camera) {
    bool halved = path_has_extension(import->scene->model, "fbx") &&
                  (aiGetVersionMajor() > 5 || aiGetVersionMinor() >= 3);
    return halved ? camera->mHorizontalFOV : camera->mHorizontalFOV / 2;
}

static cel_status import_cameras(const Import *import, cel_error *error) {
    Scene *scene = import->scene;
    scene->cameras = scene_alloc(scene, import->from->mNumCameras, sizeof(SceneCamera));
    if (!scene->cameras)
        return FAIL_MEMORY(error);
    for (unsigned i = 0; i < import->from->mNumCameras; i++) {
        const struct aiCamera *from = import->from->mCameras[i];
        int node = import_find_node(scene, from->mName.data);
        if (node < 0)
            continue;
        float aspect = from->mAspect > 0 ? from->mAspect : 1;
        mat4s view =
            glms_look(glms_vec3_zero(), import_vector(from->mLookAt), import_vector(from->mUp));
        scene->cameras[scene->camera_count++] = (SceneCamera){
            .name = scene->nodes[node].name,
            .node = node,
            .local = glms_mat4_inv(view),
            .fov_y = glm_deg(2 * atanf(tanf(half_fov_x(import, from)) / aspect)),
        };
    }
    return CEL_OK;
}

// ---- The whole ----

// STL comes from tools whose z is up. FBX says so itself, and only newer assimps then turn the
// root.
static bool stands_on_z(const Import *import) {
    const struct aiMetadata *data = import->from->mMetaData;
    for (unsigned i = 0; data && i < data->mNumProperties; i++)
        if (strcmp(data->mKeys[i].data, "UpAxis") == 0 && data->mValues[i].mType == AI_INT32)
            return *(const int32_t *)data->mValues[i].mData == 2 &&
                   import->from->mRootNode->mTransformation.b3 == 0;
    return path_has_extension(import->scene->model, "stl");
}

static cel_status convert(const Import *import, Point origin, cel_error *error) {
    Scene *scene = import->scene;
    const struct aiScene *from = import->from;
    int nodes = 0;
    int objects = 0;
    TRY(count_tree(from->mRootNode, 0, &nodes, &objects, error));
    TRY(scene_begin(scene, nodes, objects, (int)from->mNumMaterials, error));
    Mesh *meshes = scene_alloc(scene, from->mNumMeshes, sizeof(Mesh));
    if (!meshes)
        return FAIL_MEMORY(error);
    add_tree(import, from->mRootNode, 0, meshes);
    for (int axis = 0; axis < 3; axis++)
        scene->nodes[1].rest.translation.raw[axis] += origin.raw[axis];
    for (unsigned i = 0; i < from->mNumMeshes; i++)
        TRY(import_mesh(import, from->mMeshes[i], &meshes[i], error));
    for (Object *object = scene->objects; object < scene->objects + objects; object++)
        TRY(import_skin(import, from->mMeshes[object->mesh - meshes], object, error));
    TRY(import_materials(import, error));
    TRY(import_clips(import, error));
    return import_cameras(import, error);
}

cel_status assimp_read(Scene *scene, Text *file, bool *z_is_up, cel_error *error) {
    Import import = {.scene = scene};
    Point origin;
    TRY(screen_model(scene->model, file, &origin, error));
    TRY(import_parse(&import, file, error));
    *z_is_up = stands_on_z(&import);
    cel_status status = convert(&import, origin, error);
    aiReleaseImport(import.from);
    return status;
}
