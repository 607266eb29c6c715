#include "raster/scenes/normals.h"

#include <stdlib.h>

// Vertices in one place are compared in pairs, so a fan of thousands is taken in pieces.
enum { MOST_IN_ONE_PLACE = 256 };

typedef struct {
    vec3s position, weighted_normal;
    int vertex;
} Corner;

static int compare_places(const void *left, const void *right) {
    const Corner *a = left;
    const Corner *b = right;
    for (int axis = 0; axis < 3; axis++)
        if (a->position.raw[axis] != b->position.raw[axis])
            return a->position.raw[axis] < b->position.raw[axis] ? -1 : 1;
    return 0;
}

static void add_triangle(const Mesh *mesh, const uint32_t *indices, bool by_area, Corner *corners) {
    for (int c = 0; c < 3; c++) {
        vec3s here = mesh->vertices[indices[c]].position;
        vec3s next = glms_vec3_sub(mesh->vertices[indices[(c + 1) % 3]].position, here);
        vec3s last = glms_vec3_sub(mesh->vertices[indices[(c + 2) % 3]].position, here);
        vec3s normal = glms_cross(next, last);
        float angle = atan2f(glms_vec3_norm(normal), glms_vec3_dot(next, last));
        if (isfinite(angle))
            glm_vec3_muladds((by_area ? normal : glms_normalize(normal)).raw, angle,
                             corners[indices[c]].weighted_normal.raw);
    }
}

static void smooth_place(Mesh *mesh, const Corner *corners, int count, float least_cosine) {
    for (int i = 0; i < count; i++) {
        vec3s own = glms_normalize(corners[i].weighted_normal);
        vec3s sum = glms_vec3_zero();
        for (int j = 0; j < count; j++) {
            vec3s other = corners[j].weighted_normal;
            if (glms_vec3_dot(own, other) >= least_cosine * glms_vec3_norm(other))
                sum = glms_vec3_add(sum, other);
        }
        mesh->vertices[corners[i].vertex].normal = glms_normalize(sum);
    }
}

cel_status normals_generate(Mesh *mesh, Smoothing smoothing, cel_error *error) {
    int count = mesh->vertex_count;
    Corner *corners = calloc((size_t)count + 1, sizeof *corners);
    if (!corners)
        return FAIL_MEMORY(error);
    for (int i = 0; i < count; i++) {
        vec3s position = mesh->vertices[i].position;
        corners[i].position = glms_vec3_isvalid(position) ? position : glms_vec3_zero();
        corners[i].vertex = i;
    }
    for (int i = 0; i < mesh->index_count; i += 3)
        add_triangle(mesh, mesh->indices + i, smoothing.by_area, corners);
    qsort(corners, (size_t)count, sizeof *corners, compare_places);
    for (int first = 0, end = 1; first < count; first = end++) {
        while (end < count && end - first < MOST_IN_ONE_PLACE &&
               compare_places(&corners[first], &corners[end]) == 0)
            end++;
        smooth_place(mesh, corners + first, end - first, cosf(glm_rad(smoothing.crease_degrees)));
    }
    free(corners);
    return CEL_OK;
}
