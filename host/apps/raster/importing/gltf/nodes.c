// The tree of nodes. It is walked without recursion, as it may be of any depth.
#include "raster/importing/gltf/reader.h"

#include <stdio.h>

typedef struct {
    int parent; // the file's index, or -1
    size_t children_done;
    bool shown;
} Branch;

static Transform read_node_transform(const json_t *node) {
    mat4s matrix = GLMS_MAT4_IDENTITY_INIT;
    gltf_numbers(node, "matrix", (float *)&matrix, 16);
    Transform transform = transform_of_matrix(matrix);
    const json_t *translation = json_object_get(node, "matrix");
    size_t first = translation ? 12 : 0;
    if (!translation) {
        translation = json_object_get(node, "translation");
        gltf_numbers(node, "rotation", transform.rotation.raw, 4);
        transform.rotation = glms_quat_normalize(transform.rotation);
        transform.scale = gltf_vector(node, "scale", GLMS_VEC3_ONE);
        transform.axes = transform_axes(transform.rotation, transform.scale);
    }
    for (size_t axis = 0; axis < 3; axis++)
        transform.translation.raw[axis] =
            json_number_value(json_array_get(translation, first + axis));
    return transform;
}

static void add_node(Reader *reader, int index, int parent) {
    Scene *scene = reader->scene;
    const json_t *from = gltf_element(&reader->gltf, "nodes", index);
    const char *name = gltf_string(from, "name");
    char unnamed[32];
    snprintf(unnamed, sizeof unnamed, "nodes[%d]", index);
    reader->nodes[index] =
        scene_add_node(scene, scene_string(scene, *name ? name : unnamed),
                       parent < 0 ? 0 : reader->nodes[parent], GLMS_MAT4_IDENTITY);
    scene->nodes[reader->nodes[index]].rest = read_node_transform(from);
}

static cel_status find_parents(const Gltf *gltf, Branch *branches, cel_error *error) {
    for (int i = 0; i < gltf_count(gltf, "nodes"); i++)
        branches[i].parent = -1;
    for (int i = 0; i < gltf_count(gltf, "nodes"); i++) {
        const json_t *children = json_object_get(gltf_element(gltf, "nodes", i), "children");
        for (size_t c = 0; c < json_array_size(children); c++) {
            int child = 0;
            TRY(gltf_follow(gltf, json_array_get(children, c), "nodes", &child, error));
            if (branches[child].parent >= 0)
                return FAIL_DAMAGED(error, "nodes[%d] has two parents", child);
            branches[child].parent = i;
        }
    }
    return CEL_OK;
}

typedef struct {
    Reader *reader;
    Branch *branches;
    int *shown, *shown_count;
} Walk;

static void enter(const Walk *walk, int index) {
    Branch *branch = &walk->branches[index];
    const json_t *node = gltf_element(&walk->reader->gltf, "nodes", index);
    add_node(walk->reader, index, branch->parent);
    branch->shown |= branch->parent >= 0 && walk->branches[branch->parent].shown;
    if (json_is_false(json_object_get(gltf_extension(node, "KHR_node_visibility"), "visible")))
        branch->shown = false;
    if (branch->shown)
        walk->shown[(*walk->shown_count)++] = index;
}

// A node's mesh is read after its children's. That order numbers the materials, and users' styles
// hold those numbers.
static cel_status add_tree(const Walk *walk, int root, cel_error *error) {
    Gltf *gltf = &walk->reader->gltf;
    if (walk->branches[root].parent >= 0 || walk->reader->nodes[root])
        return CEL_OK;
    enter(walk, root);
    for (int index = root; index >= 0;) {
        Branch *branch = &walk->branches[index];
        const json_t *node = gltf_element(gltf, "nodes", index);
        const json_t *child =
            json_array_get(json_object_get(node, "children"), branch->children_done++);
        if (child) {
            enter(walk, index = (int)json_number_value(child));
            continue;
        }
        int mesh = 0;
        TRY(gltf_follow(gltf, json_object_get(node, "mesh"), "meshes", &mesh, error));
        if (mesh >= 0 && branch->shown)
            TRY(gltf_read_mesh(walk->reader, mesh, error));
        index = branch->parent;
    }
    return CEL_OK;
}

cel_status gltf_read_nodes(Reader *reader, int *shown, int *shown_count, cel_error *error) {
    Gltf *gltf = &reader->gltf;
    int count = gltf_count(gltf, "nodes");
    Branch *branches = arena_alloc(&gltf->scratch, (size_t)count, sizeof *branches);
    if (!branches)
        return FAIL_MEMORY(error);
    TRY(find_parents(gltf, branches, error));
    int chosen = 0;
    TRY(gltf_follow(gltf, json_object_get(gltf->json, "scene"), "scenes", &chosen, error));
    const json_t *scene = gltf_element(gltf, "scenes", chosen < 0 ? 0 : chosen);
    const json_t *roots = json_object_get(scene, "nodes");
    const Walk walk = {reader, branches, shown, shown_count};
    for (size_t i = 0; i < json_array_size(roots); i++) {
        int root = 0;
        TRY(gltf_follow(gltf, json_array_get(roots, i), "nodes", &root, error));
        branches[root].shown = true;
        TRY(add_tree(&walk, root, error));
    }
    // The others may still be joints. A file with no scene shows all that it has.
    for (int i = 0; i < count; i++) {
        branches[i].shown |= !scene && branches[i].parent < 0;
        TRY(add_tree(&walk, i, error));
    }
    if (reader->scene->node_count <= count)
        return FAIL_DAMAGED(error, "a node is its own ancestor");
    return CEL_OK;
}
