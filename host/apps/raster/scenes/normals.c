#include "raster/scenes/normals.h"

#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

// Vertices in one place are compared in pairs, so a fan of thousands is taken in pieces.
enum { MOST_IN_ONE_PLACE = 256 };

enum { NO_VERTEX = -1 };

// A value of each for every vertex.
typedef struct {
    vec3s *vectors;  // positions while places are found, then weighted normals
    unsigned *twins; // the place, then the first vertex that is equal
    int *next;       // the next vertex in its place
    int *firsts;     // of each place
} Work;

// Returns how many there are.
static size_t find_places(const Mesh *mesh, Work *work) {
    size_t count = (size_t)mesh->vertex_count;
    for (size_t i = 0; i < count; i++) {
        vec3s position = mesh->vertices[i].position; // compared by its bits, so no zero is negative
        work->vectors[i] =
            glms_vec3_isvalid(position) ? glms_vec3_adds(position, 0) : glms_vec3_zero();
    }
    size_t places =
        meshopt_generateVertexRemap(work->twins, NULL, count, work->vectors, count, sizeof(vec3s));
    for (size_t place = 0; place < places; place++)
        work->firsts[place] = NO_VERTEX;
    for (int i = mesh->vertex_count - 1; i >= 0; i--) {
        work->next[i] = work->firsts[work->twins[i]];
        work->firsts[work->twins[i]] = i;
    }
    return places;
}

static void add_triangle(const Mesh *mesh, const uint32_t *indices, bool by_area, vec3s *weighted) {
    for (int c = 0; c < 3; c++) {
        vec3s here = mesh->vertices[indices[c]].position;
        vec3s next = glms_vec3_sub(mesh->vertices[indices[(c + 1) % 3]].position, here);
        vec3s last = glms_vec3_sub(mesh->vertices[indices[(c + 2) % 3]].position, here);
        vec3s normal = glms_cross(next, last);
        float angle = atan2f(glms_vec3_norm(normal), glms_vec3_dot(next, last));
        if (isfinite(angle))
            glm_vec3_muladds((by_area ? normal : glms_normalize(normal)).raw, angle,
                             weighted[indices[c]].raw);
    }
}

static void smooth_place(Mesh *mesh, const vec3s *weighted, const int *vertices, int count,
                         float least_cosine) {
    float least[MOST_IN_ONE_PLACE];
    for (int i = 0; i < count; i++)
        least[i] = least_cosine * glms_vec3_norm(weighted[vertices[i]]);
    for (int i = 0; i < count; i++) {
        vec3s own = glms_normalize(weighted[vertices[i]]);
        vec3s sum = glms_vec3_zero();
        for (int j = 0; j < count; j++)
            if (glms_vec3_dot(own, weighted[vertices[j]]) >= least[j])
                sum = glms_vec3_add(sum, weighted[vertices[j]]);
        mesh->vertices[vertices[i]].normal = glms_normalize(sum);
    }
}

static void find_twins(const Mesh *mesh, const int *vertices, int count, unsigned *twins) {
    const unsigned char *bytes = (const unsigned char *)mesh->vertices;
    for (int i = 0; i < count; i++) {
        const int *twin = vertices;
        while (memcmp(bytes + (size_t)*twin * sizeof(Vertex),
                      bytes + (size_t)vertices[i] * sizeof(Vertex), sizeof(Vertex)) != 0)
            twin++;
        twins[vertices[i]] = (unsigned)*twin;
    }
}

// Every corner had a vertex of its own, six times as many as a smooth mesh needs.
static void merge_twins(Mesh *mesh, unsigned *twins) {
    unsigned kept = 0;
    for (unsigned i = 0; i < (unsigned)mesh->vertex_count; i++) {
        if (twins[i] == i)
            mesh->vertices[kept] = mesh->vertices[i];
        twins[i] = twins[i] == i ? kept++ : twins[twins[i]];
    }
    mesh->vertex_count = (int)kept;
    for (int i = 0; i < mesh->index_count; i++)
        mesh->indices[i] = twins[mesh->indices[i]];
}

static void generate(Mesh *mesh, Smoothing smoothing, Work *work) {
    size_t places = find_places(mesh, work);
    memset(work->vectors, 0, (size_t)mesh->vertex_count * sizeof *work->vectors);
    for (int i = 0; i < mesh->index_count; i += 3)
        add_triangle(mesh, mesh->indices + i, smoothing.by_area, work->vectors);
    float least_cosine = cosf(glm_rad(smoothing.crease_degrees));
    for (size_t place = 0; place < places; place++)
        for (int vertex = work->firsts[place]; vertex != NO_VERTEX;) {
            int vertices[MOST_IN_ONE_PLACE], count = 0;
            for (; vertex != NO_VERTEX && count < MOST_IN_ONE_PLACE; vertex = work->next[vertex])
                vertices[count++] = vertex;
            smooth_place(mesh, work->vectors, vertices, count, least_cosine);
            find_twins(mesh, vertices, count, work->twins);
        }
    if (!mesh->morph_count && !mesh->influence_count)
        merge_twins(mesh, work->twins);
}

cel_status normals_generate(Mesh *mesh, Smoothing smoothing, cel_error *error) {
    size_t count = (size_t)mesh->vertex_count + 1;
    Work work = {calloc(count, sizeof *work.vectors), calloc(count, sizeof *work.twins),
                 calloc(count, sizeof *work.next), calloc(count, sizeof *work.firsts)};
    bool fits = work.vectors && work.twins && work.next && work.firsts;
    if (fits)
        generate(mesh, smoothing, &work);
    free(work.vectors);
    free(work.twins);
    free(work.next);
    free(work.firsts);
    return fits ? CEL_OK : FAIL_MEMORY(error);
}
