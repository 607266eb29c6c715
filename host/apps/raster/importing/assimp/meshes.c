#include "raster/importing/assimp/reader.h"
#include "raster/importing/paths.h"
#include "raster/scenes/normals.h"

#include <assimp/mesh.h>

static Vertex read_vertex(const struct aiMesh *from, unsigned index) {
    Vertex vertex = {.position = import_vector(from->mVertices[index]), .color = {1, 1, 1, 1}};
    if (from->mNormals)
        vertex.normal = import_vector(from->mNormals[index]);
    for (int set = 0; set < COUNT_OF(vertex.uv); set++) {
        const struct aiVector3D *uv = from->mTextureCoords[set];
        if (uv) // assimp counts from the bottom
            vertex.uv[set] = (vec2s){{uv[index].x, 1 - uv[index].y}};
    }
    if (from->mColors[0]) {
        struct aiColor4D color = from->mColors[0][index];
        vec3s rgb = {{color.r, color.g, color.b}};
        glm_vec3_copy(decode_color(rgb).raw, vertex.color);
        vertex.color[3] = color.a;
    }
    return vertex;
}

// With `separate`, each corner gets a vertex of its own, and so can have its own normal.
static cel_status read_faces(const Import *import, const struct aiMesh *from, bool separate,
                             Mesh *mesh, cel_error *error) {
    size_t corners = (size_t)from->mNumFaces * (size_t)mesh->corners;
    size_t vertices = separate ? corners : from->mNumVertices;
    TRY(scene_check_size(vertices, corners, error));
    mesh->vertices = scene_alloc(import->scene, vertices, sizeof(Vertex));
    mesh->indices = scene_alloc(import->scene, corners, sizeof(uint32_t));
    if (!mesh->vertices || !mesh->indices)
        return FAIL_MEMORY(error);
    for (unsigned f = 0; f < from->mNumFaces; f++)
        for (int c = 0; c < mesh->corners && from->mFaces[f].mNumIndices == (unsigned)mesh->corners;
             c++)
            mesh->indices[mesh->index_count++] = from->mFaces[f].mIndices[c];
    mesh->vertex_count = separate ? mesh->index_count : (int)vertices;
    for (unsigned i = 0; i < (unsigned)mesh->vertex_count; i++) {
        mesh->vertices[i] = read_vertex(from, separate ? mesh->indices[i] : i);
        if (separate)
            mesh->indices[i] = i;
    }
    return CEL_OK;
}

// A mesh's joints are its bones, in their order.
static cel_status read_influences(Scene *scene, const struct aiMesh *from, Mesh *mesh,
                                  cel_error *error) {
    size_t count = 0;
    for (unsigned b = 0; b < from->mNumBones; b++)
        count += from->mBones[b]->mNumWeights;
    if (!(mesh->influences = scene_alloc(scene, count, sizeof(Influence))))
        return FAIL_MEMORY(error);
    for (unsigned b = 0; b < from->mNumBones; b++)
        for (unsigned i = 0; i < from->mBones[b]->mNumWeights; i++) {
            struct aiVertexWeight weight = from->mBones[b]->mWeights[i];
            mesh->influences[mesh->influence_count++] =
                (Influence){(int)weight.mVertexId, (int)b, weight.mWeight};
        }
    return CEL_OK;
}

cel_status import_skin(const Import *import, const struct aiMesh *from, Object *object,
                       cel_error *error) {
    Joint *joints = scene_alloc(import->scene, from->mNumBones, sizeof *joints);
    if (!joints)
        return FAIL_MEMORY(error);
    for (unsigned b = 0; b < from->mNumBones; b++) {
        int node = import_find_node(import->scene, from->mBones[b]->mName.data);
        // What hangs on a missing bone stays with the mesh.
        joints[b].node = node < 0 ? object->node : node;
        joints[b].offset =
            node < 0 ? glms_mat4_identity() : import_matrix(&from->mBones[b]->mOffsetMatrix);
    }
    object->skin = (Skin){joints, (int)from->mNumBones};
    return CEL_OK;
}

static cel_status read_offsets(Scene *scene, const struct aiVector3D *target,
                               const struct aiVector3D *base, unsigned count, vec3s **offsets,
                               cel_error *error) {
    if (!target || !base)
        return CEL_OK;
    if (!(*offsets = scene_alloc(scene, count, sizeof(vec3s))))
        return FAIL_MEMORY(error);
    for (unsigned i = 0; i < count; i++)
        (*offsets)[i] = glms_vec3_sub(import_vector(target[i]), import_vector(base[i]));
    return CEL_OK;
}

static cel_status read_morphs(const Import *import, const struct aiMesh *from, Mesh *mesh,
                              cel_error *error) {
    Scene *scene = import->scene;
    mesh->morph_count = (int)from->mNumAnimMeshes;
    mesh->morphs = scene_alloc(scene, from->mNumAnimMeshes, sizeof(Morph));
    if (!mesh->morphs)
        return FAIL_MEMORY(error);
    for (int m = 0; m < mesh->morph_count; m++) {
        const struct aiAnimMesh *target = from->mAnimMeshes[m];
        Morph *morph = &mesh->morphs[m];
        unsigned count = from->mNumVertices;
        if (target->mNumVertices != count)
            continue;
        TRY(read_offsets(scene, target->mVertices, from->mVertices, count, &morph->positions,
                         error));
        TRY(read_offsets(scene, target->mNormals, from->mNormals, count, &morph->normals, error));
    }
    return CEL_OK;
}

cel_status import_mesh(const Import *import, const struct aiMesh *from, Mesh *mesh,
                       cel_error *error) {
    unsigned corners = from->mNumFaces ? from->mFaces[0].mNumIndices : 3;
    mesh->corners = corners >= 1 && corners <= 3 ? (int)corners : 3;
    // STL has one normal a facet, which would turn every curve into steps.
    bool machined = path_has_extension(import->scene->model, "stl");
    bool needs_normals = mesh->corners == 3 && (machined || !from->mNormals);
    bool deforms = from->mNumBones > 0 || from->mNumAnimMeshes > 0;
    TRY(read_faces(import, from, needs_normals && !deforms, mesh, error));
    TRY(read_influences(import->scene, from, mesh, error));
    TRY(read_morphs(import, from, mesh, error));
    Smoothing smoothing = machined ? MACHINED_SMOOTHING : USUAL_SMOOTHING;
    return needs_normals ? normals_generate(mesh, smoothing, error) : CEL_OK;
}
