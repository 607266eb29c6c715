#include "raster/importing/gltf/draco.h"
#include "raster/importing/gltf/reader.h"
#include "raster/scenes/normals.h"

#include <stdio.h>

typedef enum { POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES, TRIANGLE_STRIP, FAN } Mode;

// A primitive that is being read.
typedef struct {
    Reader *reader;
    const json_t *attributes, *draco_ids;
    DracoMesh *draco;
    size_t count;      // of the file's vertices
    uint32_t *sources; // which of them each of the mesh's is
    Mesh *mesh;
    Arena scratch;
} Source;

// ---- Attributes ----

static cel_status unpack_attribute(Source *source, const char *name, Accessor *accessor,
                                   cel_error *error) {
    size_t stride = (size_t)accessor->width * sizeof(float);
    float *values = arena_alloc(&source->scratch, source->count, stride);
    if (!values)
        return FAIL_MEMORY(error);
    uint32_t id = (uint32_t)gltf_size(source->draco_ids, name, 0);
    if (!draco_attribute(source->draco, id, accessor->width, values))
        return FAIL_DAMAGED(error, "its Draco data lacks %s", name);
    accessor->data = (const unsigned char *)values;
    accessor->stride = stride;
    accessor->count = (int)source->count;
    accessor->type = GLTF_FLOAT;
    return CEL_OK;
}

// From the primitive's attributes, or from one of its morph targets.
static cel_status find_attribute(Source *source, const json_t *links, const char *name,
                                 Accessor *accessor, cel_error *error) {
    TRY(gltf_accessor(&source->reader->gltf, json_object_get(links, name), accessor, error));
    if (accessor->count && links == source->attributes && json_object_get(source->draco_ids, name))
        return unpack_attribute(source, name, accessor, error);
    if (accessor->count && (size_t)accessor->count < source->count)
        return FAIL_DAMAGED(error, "a mesh has too few values of %s", name);
    return CEL_OK;
}

static cel_status find_set(Source *source, const char *kind, uint64_t set, Accessor *accessor,
                           cel_error *error) {
    char name[32];
    snprintf(name, sizeof name, "%s_%u", kind, (unsigned)set);
    return find_attribute(source, source->attributes, name, accessor, error);
}

// ---- Indices ----

static int corners_of(Mode mode) {
    return mode == POINTS ? 1 : mode < TRIANGLES ? 2 : 3;
}

static size_t count_shapes(Mode mode, size_t listed) {
    size_t corners = (size_t)corners_of(mode);
    if (listed < corners)
        return 0;
    if (mode == LINES || mode == TRIANGLES)
        return listed / corners;
    return mode == LINE_LOOP ? listed : listed - corners + 1;
}

// Where in the file's list a corner of a point, line or triangle is.
static size_t place_of_corner(Mode mode, size_t shape, size_t corner, size_t listed) {
    switch (mode) {
    case LINES:
    case TRIANGLES:
        return shape * (size_t)corners_of(mode) + corner;
    case TRIANGLE_STRIP: // every other one is turned over
        return shape + (shape % 2 && corner ? 3 - corner : corner);
    case FAN:
        return corner == 2 ? 0 : shape + corner + 1;
    default:
        return (shape + corner) % listed;
    }
}

static cel_status read_indices(Source *source, Mode mode, const Accessor *list, cel_error *error) {
    Reader *reader = source->reader;
    Mesh *mesh = source->mesh;
    size_t listed = list->count ? (size_t)list->count : source->count;
    size_t corners = (size_t)(mesh->corners = corners_of(mode));
    size_t count = count_shapes(mode, listed) * corners;
    TRY(scene_check_size(source->count, reader->index_count += count, error));
    if (!(mesh->indices = scene_alloc(reader->scene, count, sizeof(uint32_t))))
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++) {
        size_t place = place_of_corner(mode, i / corners, i % corners, listed);
        double index = list->count ? accessor_value(list, place, 0) : (double)place;
        if (!(index >= 0 && index < (double)source->count))
            return FAIL_DAMAGED(error, "a mesh has an index past its last vertex");
        mesh->indices[i] = (uint32_t)index;
    }
    mesh->index_count = (int)count;
    return CEL_OK;
}

// Primitives often share one list of vertices, so each takes only the stretch that it uses. With
// `separate`, each corner gets a vertex of its own, and so can have its own normal.
static cel_status choose_vertices(Source *source, bool separate, cel_error *error) {
    Mesh *mesh = source->mesh;
    uint32_t first = UINT32_MAX;
    uint32_t last = 0;
    for (int i = 0; i < mesh->index_count; i++) {
        first = mesh->indices[i] < first ? mesh->indices[i] : first;
        last = mesh->indices[i] > last ? mesh->indices[i] : last;
    }
    uint32_t count = separate ? (uint32_t)mesh->index_count : last - first + 1;
    TRY(scene_check_size(source->reader->vertex_count += count, 0, error));
    if (!(source->sources = arena_alloc(&source->scratch, count, sizeof(uint32_t))))
        return FAIL_MEMORY(error);
    for (uint32_t i = 0; i < count; i++)
        source->sources[i] = separate ? mesh->indices[i] : first + i;
    for (uint32_t i = 0; i < (uint32_t)mesh->index_count; i++)
        mesh->indices[i] = separate ? i : mesh->indices[i] - first;
    mesh->vertex_count = (int)count;
    return CEL_OK;
}

// ---- Vertices ----

static cel_status read_vertices(Source *source, const Accessor *positions, const Accessor *normals,
                                const GltfMaterial *material, cel_error *error) {
    Mesh *mesh = source->mesh;
    Accessor colors = {0};
    Accessor uvs[2] = {0};
    if (!material->material || !material->material->mtoon.present) // MToon ignores them
        TRY(find_set(source, "COLOR", 0, &colors, error));
    for (int set = 0; set < material->uv_set_count; set++)
        TRY(find_set(source, "TEXCOORD", material->uv_sets[set], &uvs[set], error));
    mesh->vertices = scene_alloc(source->reader->scene, (size_t)mesh->vertex_count, sizeof(Vertex));
    if (!mesh->vertices)
        return FAIL_MEMORY(error);
    for (int i = 0; i < mesh->vertex_count; i++) {
        Vertex *vertex = &mesh->vertices[i];
        *vertex = (Vertex){.color = {1, 1, 1, 1}};
        accessor_read(positions, source->sources[i], vertex->position.raw, 3);
        accessor_read(normals, source->sources[i], vertex->normal.raw, 3);
        accessor_read(&colors, source->sources[i], vertex->color, 4);
        for (int set = 0; set < COUNT_OF(uvs); set++)
            accessor_read(&uvs[set], source->sources[i], vertex->uv[set].raw, 2);
    }
    return CEL_OK;
}

static cel_status add_influences(Source *source, uint64_t set, int *joint_count, cel_error *error) {
    Mesh *mesh = source->mesh;
    Accessor joints;
    Accessor weights;
    TRY(find_set(source, "JOINTS", set, &joints, error));
    TRY(find_set(source, "WEIGHTS", set, &weights, error));
    if (joints.width != 4 || weights.width != 4)
        return FAIL_DAMAGED(error, "a mesh's joints and weights do not come in fours");
    for (int i = 0; i < 4 * mesh->vertex_count; i++) {
        double joint = accessor_value(&joints, source->sources[i / 4], i % 4);
        float weight = (float)accessor_value(&weights, source->sources[i / 4], i % 4);
        if (!(weight > 0))
            continue;
        if (!(joint >= 0 && joint < INT32_MAX))
            return FAIL_DAMAGED(error, "a mesh has a joint that is no index");
        mesh->influences[mesh->influence_count++] = (Influence){i / 4, (int)joint, weight};
        *joint_count = joint < *joint_count ? *joint_count : (int)joint + 1;
    }
    return CEL_OK;
}

static cel_status read_influences(Source *source, int *joint_count, cel_error *error) {
    size_t sets = 0;
    for (char name[32] = "JOINTS_0"; json_object_get(source->attributes, name);)
        snprintf(name, sizeof name, "JOINTS_%zu", ++sets);
    size_t most = 4 * sets * (size_t)source->mesh->vertex_count;
    TRY(scene_check_size(0, most, error));
    if (!(source->mesh->influences = scene_alloc(source->reader->scene, most, sizeof(Influence))))
        return FAIL_MEMORY(error);
    for (size_t set = 0; set < sets; set++)
        TRY(add_influences(source, set, joint_count, error));
    return CEL_OK;
}

static cel_status read_offsets(Source *source, const json_t *target, const char *name,
                               vec3s **offsets, cel_error *error) {
    Accessor accessor;
    TRY(find_attribute(source, target, name, &accessor, error));
    if (!accessor.data)
        return CEL_OK;
    size_t count = (size_t)source->mesh->vertex_count;
    if (!(*offsets = scene_alloc(source->reader->scene, count, sizeof(vec3s))))
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++)
        accessor_read(&accessor, source->sources[i], (*offsets)[i].raw, 3);
    return CEL_OK;
}

static cel_status read_morphs(Source *source, const json_t *targets, cel_error *error) {
    Mesh *mesh = source->mesh;
    size_t count = json_array_size(targets);
    TRY(scene_check_size(0, source->reader->index_count += count * (size_t)mesh->vertex_count,
                         error));
    if (!(mesh->morphs = scene_alloc(source->reader->scene, count, sizeof(Morph))))
        return FAIL_MEMORY(error);
    mesh->morph_count = (int)count;
    for (size_t i = 0; i < count; i++) {
        const json_t *target = json_array_get(targets, i);
        TRY(read_offsets(source, target, "POSITION", &mesh->morphs[i].positions, error));
        TRY(read_offsets(source, target, "NORMAL", &mesh->morphs[i].normals, error));
    }
    return CEL_OK;
}

// ---- Primitives ----

static cel_status unpack_draco(Source *source, const json_t *packing, Accessor *list,
                               cel_error *error) {
    Bytes bytes;
    size_t triangles = 0;
    TRY(gltf_view(&source->reader->gltf, packing, &bytes, error));
    source->draco_ids = json_object_get(packing, "attributes");
    source->draco = draco_decode(bytes.data, bytes.size, &source->count, &triangles);
    if (!source->draco || triangles == 0)
        return FAIL_DAMAGED(error, "its Draco data does not unpack");
    TRY(scene_check_size(source->count, 3 * triangles, error));
    uint32_t *indices = arena_alloc(&source->scratch, 3 * triangles, sizeof *indices);
    if (!indices)
        return FAIL_MEMORY(error);
    draco_indices(source->draco, indices);
    *list = (Accessor){.data = (const unsigned char *)indices,
                       .stride = sizeof *indices,
                       .count = 3 * (int)triangles,
                       .width = 1,
                       .type = GLTF_UNSIGNED_INT};
    return CEL_OK;
}

// Leaves the mesh without indices if it has nothing to draw.
static cel_status read_primitive(Source *source, const json_t *from, GltfPrimitive *primitive,
                                 cel_error *error) {
    Reader *reader = source->reader;
    int index = 0;
    TRY(gltf_follow(&reader->gltf, json_object_get(from, "material"), "materials", &index, error));
    if (index >= 0)
        TRY(gltf_read_material(reader, index, error));
    const GltfMaterial material = index >= 0 ? reader->materials[index] : (GltfMaterial){0};
    primitive->material = material.material;

    const json_t *packing = gltf_extension(from, "KHR_draco_mesh_compression");
    const json_t *indices = json_object_get(from, "indices");
    uint64_t mode = packing ? TRIANGLES : gltf_size(from, "mode", TRIANGLES);
    if (mode > FAN)
        return FAIL_DAMAGED(error, "a mesh has an unknown mode");
    Accessor list;
    Accessor positions;
    Accessor normals;
    TRY(packing ? unpack_draco(source, packing, &list, error)
                : gltf_accessor(&reader->gltf, indices, &list, error));
    TRY(find_attribute(source, source->attributes, "POSITION", &positions, error));
    if (!positions.data || (indices && !list.data))
        return CEL_OK;
    source->count = packing ? source->count : (size_t)positions.count;
    TRY(find_attribute(source, source->attributes, "NORMAL", &normals, error));
    TRY(read_indices(source, (Mode)mode, &list, error));
    if (source->mesh->index_count == 0)
        return CEL_OK;

    bool needs_normals = source->mesh->corners == 3 && !normals.data;
    TRY(choose_vertices(source, needs_normals, error));
    TRY(read_vertices(source, &positions, &normals, &material, error));
    TRY(read_influences(source, &primitive->joint_count, error));
    TRY(read_morphs(source, json_object_get(from, "targets"), error));
    return needs_normals ? normals_generate(source->mesh, USUAL_SMOOTHING, error) : CEL_OK;
}

cel_status gltf_read_mesh(Reader *reader, int index, cel_error *error) {
    GltfMesh *mesh = &reader->meshes[index];
    if (mesh->primitives)
        return CEL_OK;
    const json_t *all = json_object_get(gltf_element(&reader->gltf, "meshes", index), "primitives");
    mesh->primitives = scene_alloc(reader->scene, json_array_size(all), sizeof(GltfPrimitive));
    if (!mesh->primitives)
        return FAIL_MEMORY(error);
    for (size_t i = 0; i < json_array_size(all); i++) {
        const json_t *from = json_array_get(all, i);
        GltfPrimitive *primitive = &mesh->primitives[mesh->count];
        Source source = {.reader = reader,
                         .attributes = json_object_get(from, "attributes"),
                         .mesh = &primitive->mesh};
        cel_status status = read_primitive(&source, from, primitive, error);
        draco_free(source.draco);
        arena_free(&source.scratch);
        TRY(status);
        mesh->count += primitive->mesh.index_count > 0;
    }
    return CEL_OK;
}
