#include "raster/drawing/veils.h"

#include <stdlib.h>
#include <string.h>

static int compare_ranks(const void *left, const void *right) {
    const Ranked *a = left;
    const Ranked *b = right;
    return a->z == b->z ? a->index - b->index : a->z < b->z ? -1 : 1;
}

static float mean_z(const Vertex *vertices, const uint32_t *indices, int count, mat4s view) {
    vec3s axis = {{view.m02, view.m12, view.m22}};
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += glms_vec3_dot(axis, vertices[indices[i]].position);
    return count > 0 && isfinite(sum) ? (float)(sum / count) : 0;
}

static bool sort_triangles(const Meshes *meshes, int index, mat4s view) {
    const Object *object = &meshes->scene->objects[index];
    const Vertex *vertices = meshes->scene->posed + object->first_vertex;
    const uint32_t *indices = object->mesh->indices;
    size_t count = (size_t)object->mesh->index_count / 3;
    Ranked *ranks = malloc(count * sizeof *ranks);
    uint32_t *sorted = malloc(3 * count * sizeof *sorted);
    bool fits = ranks && sorted;
    if (fits) {
        for (size_t i = 0; i < count; i++)
            ranks[i] = (Ranked){mean_z(vertices, indices + 3 * i, 3, view), 3 * (int)i};
        qsort(ranks, count, sizeof *ranks, compare_ranks);
        for (size_t i = 0; i < count; i++)
            memcpy(sorted + 3 * i, indices + ranks[i].index, 3 * sizeof *sorted);
        meshes_reorder(meshes, index, sorted);
    }
    free(ranks);
    free(sorted);
    return fits;
}

cel_status veils_sort(const Meshes *meshes, mat4s view, Ranked **order, cel_error *error) {
    const Scene *scene = meshes->scene;
    for (int i = 0; i < scene->object_count; i++) {
        const Object *object = &scene->objects[i];
        bool has_triangles = object->mesh->corners == 3 && object->mesh->index_count > 0;
        if (object->veil && !object->hidden && has_triangles && !sort_triangles(meshes, i, view))
            return FAIL_MEMORY(error);
    }
    if (!(*order = calloc((size_t)scene->object_count + 1, sizeof **order)))
        return FAIL_MEMORY(error);
    for (int i = 0; i < scene->object_count; i++) {
        const Object *object = &scene->objects[i];
        const Mesh *mesh = object->mesh;
        int count = object->material->alpha_mode == ALPHA_BLEND ? mesh->index_count : 0;
        (*order)[i] =
            (Ranked){mean_z(scene->posed + object->first_vertex, mesh->indices, count, view), i};
    }
    qsort(*order, (size_t)scene->object_count, sizeof **order, compare_ranks);
    return CEL_OK;
}
