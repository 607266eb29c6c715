// What nodes hold: meshes with their skins, morph weights and instances, and cameras.
#include "raster/importing/gltf/reader.h"

// ---- Skins ----

static cel_status read_skin(Reader *reader, int index, cel_error *error) {
    Gltf *gltf = &reader->gltf;
    const json_t *from = gltf_element(gltf, "skins", index);
    const json_t *links = json_object_get(from, "joints");
    size_t count = json_array_size(links);
    Accessor offsets;
    TRY(gltf_accessor(gltf, json_object_get(from, "inverseBindMatrices"), &offsets, error));
    if (offsets.count && (offsets.width != 16 || (size_t)offsets.count < count))
        return FAIL_DAMAGED(error, "skins[%d] has too few matrices", index);
    Joint *joints = scene_alloc(reader->scene, count, sizeof *joints);
    if (!joints)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++) {
        int node = 0;
        TRY(gltf_follow(gltf, json_array_get(links, i), "nodes", &node, error));
        joints[i] = (Joint){.node = reader->nodes[node], .offset = GLMS_MAT4_IDENTITY_INIT};
        accessor_read(&offsets, i, (float *)&joints[i].offset, 16);
    }
    reader->skins[index] = (Skin){joints, (int)count};
    return CEL_OK;
}

static cel_status find_skin(Reader *reader, const json_t *node, Skin *skin, cel_error *error) {
    int index = 0;
    TRY(gltf_follow(&reader->gltf, json_object_get(node, "skin"), "skins", &index, error));
    if (index >= 0 && !reader->skins[index].joints)
        TRY(read_skin(reader, index, error));
    *skin = index >= 0 ? reader->skins[index] : (Skin){0};
    return CEL_OK;
}

// ---- EXT_mesh_gpu_instancing ----

typedef struct {
    Accessor translations, rotations, scales;
    int count; // 0 if the node has none
} Instances;

static cel_status find_instances(Gltf *gltf, const json_t *node, Instances *instances,
                                 cel_error *error) {
    static const char *const names[] = {"TRANSLATION", "ROTATION", "SCALE"};
    Accessor *parts[] = {&instances->translations, &instances->rotations, &instances->scales};
    const json_t *links =
        json_object_get(gltf_extension(node, "EXT_mesh_gpu_instancing"), "attributes");
    instances->count = 0;
    for (int i = 0; i < COUNT_OF(names); i++) {
        TRY(gltf_accessor(gltf, json_object_get(links, names[i]), parts[i], error));
        if (parts[i]->count && instances->count && parts[i]->count != instances->count)
            return FAIL_DAMAGED(error, "the lists of a node's instances differ in length");
        instances->count = parts[i]->count ? parts[i]->count : instances->count;
    }
    return CEL_OK;
}

static mat4s instance_matrix(const Instances *instances, size_t index) {
    vec3s translation = GLMS_VEC3_ZERO_INIT;
    versors rotation = GLMS_QUAT_IDENTITY_INIT;
    vec3s scale = GLMS_VEC3_ONE_INIT;
    accessor_read(&instances->translations, index, translation.raw, 3);
    accessor_read(&instances->rotations, index, rotation.raw, 4);
    accessor_read(&instances->scales, index, scale.raw, 3);
    return transform_matrix(transform_axes(glms_quat_normalize(rotation), scale), translation);
}

// ---- Meshes at nodes ----

// The walk over the nodes has checked the index. -1 if there is none.
static int mesh_of(const json_t *node) {
    const json_t *link = json_object_get(node, "mesh");
    return link ? (int)json_number_value(link) : -1;
}

static cel_status read_weights(Reader *reader, const json_t *node, Object *object,
                               cel_error *error) {
    int count = object->mesh->morph_count;
    if (count == 0)
        return CEL_OK;
    float *weights = scene_alloc(reader->scene, (size_t)count, sizeof *weights);
    if (!weights)
        return FAIL_MEMORY(error);
    gltf_numbers(gltf_element(&reader->gltf, "meshes", mesh_of(node)), "weights", weights, count);
    gltf_numbers(node, "weights", weights, count);
    object->weights = weights;
    return CEL_OK;
}

static cel_status add_objects(Reader *reader, int index, const Material *plain, cel_error *error) {
    Scene *scene = reader->scene;
    const json_t *node = gltf_element(&reader->gltf, "nodes", index);
    if (mesh_of(node) < 0 || reader->meshes[mesh_of(node)].count == 0)
        return CEL_OK;
    const GltfMesh *mesh = &reader->meshes[mesh_of(node)];
    Skin skin;
    Instances instances;
    TRY(find_skin(reader, node, &skin, error));
    TRY(find_instances(&reader->gltf, node, &instances, error));
    mat4s *matrices = scene_alloc(scene, (size_t)instances.count, sizeof *matrices);
    if (!matrices)
        return FAIL_MEMORY(error);
    for (int i = 0; i < instances.count; i++)
        matrices[i] = instance_matrix(&instances, (size_t)i);
    int id = scene_next_id(scene);
    for (int p = 0; p < mesh->count; p++) {
        const GltfPrimitive *primitive = &mesh->primitives[p];
        if (skin.joints && primitive->joint_count > skin.joint_count)
            return FAIL_DAMAGED(error, "the skin of nodes[%d] has too few joints", index);
        Object object = {.node = reader->nodes[index],
                         .mesh = &primitive->mesh,
                         .material = primitive->material ? primitive->material : plain,
                         .skin = skin,
                         .id = id};
        TRY(read_weights(reader, node, &object, error));
        for (int i = 0; i == 0 || i < instances.count; i++) {
            object.instance = instances.count ? &matrices[i] : NULL;
            scene->objects[scene->object_count++] = object;
        }
    }
    return CEL_OK;
}

static cel_status reserve_objects(Reader *reader, const int *shown, int shown_count,
                                  cel_error *error) {
    size_t count = 0;
    for (int i = 0; i < shown_count && count <= SCENE_MAX_OBJECTS; i++) {
        const json_t *node = gltf_element(&reader->gltf, "nodes", shown[i]);
        if (mesh_of(node) < 0)
            continue;
        Instances instances;
        TRY(find_instances(&reader->gltf, node, &instances, error));
        count += (size_t)reader->meshes[mesh_of(node)].count *
                 (size_t)(instances.count ? instances.count : 1);
    }
    return scene_reserve_objects(reader->scene, count, error);
}

// ---- Cameras ----

static cel_status add_camera(Reader *reader, int node, cel_error *error) {
    Scene *scene = reader->scene;
    const Gltf *gltf = &reader->gltf;
    const json_t *link = json_object_get(gltf_element(gltf, "nodes", node), "camera");
    int index = 0;
    TRY(gltf_follow(gltf, link, "cameras", &index, error));
    const json_t *from = gltf_element(gltf, "cameras", index);
    float fov_y = gltf_number(json_object_get(from, "perspective"), "yfov", 0);
    float half_height = gltf_number(json_object_get(from, "orthographic"), "ymag", 0);
    if (from)
        scene->cameras[scene->camera_count++] =
            (SceneCamera){.name = scene->nodes[reader->nodes[node]].name,
                          .node = reader->nodes[node],
                          .local = GLMS_MAT4_IDENTITY_INIT,
                          .fov_y = glm_deg(fov_y),
                          .ortho_height = 2 * fabsf(half_height)};
    return CEL_OK;
}

cel_status gltf_read_objects(Reader *reader, const int *shown, int shown_count, cel_error *error) {
    Scene *scene = reader->scene;
    TRY(reserve_objects(reader, shown, shown_count, error));
    if (!(scene->cameras = scene_alloc(scene, (size_t)shown_count, sizeof(SceneCamera))))
        return FAIL_MEMORY(error);
    const Material *plain = scene_add_material(scene, "");
    for (int i = 0; i < shown_count; i++) {
        TRY(add_objects(reader, shown[i], plain, error));
        TRY(add_camera(reader, shown[i], error));
    }
    return CEL_OK;
}
