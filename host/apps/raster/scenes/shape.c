#include "raster/scenes/shape.h"

#include "raster/scenes/normals.h"

#include <stb_perlin.h>

static const float ring_thickness = 0.07F;

static int ring_count(const Shape *shape) {
    if (shape->profile == PROFILE_DISC)
        return 1;
    return shape->profile == PROFILE_DRUM ? 3 : shape->rings;
}

// The radius and height of one ring, counted from the bottom.
static vec2s profile_point(const Shape *shape, int ring) {
    static const vec2s drum[] = {{{0, -1}}, {{1, -1}}, {{1, 1}}, {{0, 1}}};
    static const vec2s disc[] = {{{1, 0}}, {{0, 0}}};
    int rings = ring_count(shape);
    float angle = GLM_PIf * (float)ring / (float)rings;
    bool pole = ring == 0 || ring == rings;
    switch (shape->profile) {
    case PROFILE_DRUM:
        return drum[ring];
    case PROFILE_DISC:
        return disc[ring];
    case PROFILE_RING:
        angle = pole ? 0 : 2 * angle;
        return (vec2s){{1 - ring_thickness * (1 + cosf(angle)), -sinf(angle)}};
    case PROFILE_BOWL: // half a ball, with a lid
        angle = GLM_PI_2f * (float)ring / (float)(rings - 1);
        return pole ? (vec2s){{0, ring ? 1 : -1}} : (vec2s){{sinf(angle), 1 - 2 * cosf(angle)}};
    default:
        return (vec2s){{pole ? 0 : sinf(angle), -cosf(angle)}};
    }
}

// Pushes a point of the unit ball out towards the box around it.
static vec3s square_off(vec3s point, float squareness) {
    float power = 2 / (1 - squareness);
    float sum = 0;
    for (int axis = 0; axis < 3; axis++)
        sum += powf(fabsf(point.raw[axis]), power);
    return glms_vec3_scale(point, glms_vec3_norm(point) / powf(sum, 1 / power));
}

static Vertex grid_vertex(const Shape *shape, int segment, int ring) {
    vec2s profile = profile_point(shape, ring);
    float half_step = GLM_PIf / (float)shape->segments;
    float angle = half_step * (float)(2 * (segment % shape->segments) + shape->faceted);
    float radius = shape->faceted ? profile.x / cosf(half_step) : profile.x;
    vec3s point = {{radius * sinf(angle), profile.y, radius * cosf(angle)}};
    if (shape->squareness > 0)
        point = square_off(point, shape->squareness);
    float swell = 1 + shape->wobble * stb_perlin_noise3(1.7F * point.x, 1.3F * point.y,
                                                        1.7F * point.z, 0, 0, 0);
    float height = (point.y + 1) / 2;
    point.x *= swell * (1 - shape->taper_x * height);
    point.z *= swell * (1 - shape->taper_z * height);
    return (Vertex){.position = point,
                    .normal = point,
                    .uv = {{{(float)segment / (float)shape->segments, height}}},
                    .color = {1, 1, 1, 1}};
}

static bool is_sphere(const Shape *shape) {
    return shape->profile == PROFILE_BALL && !shape->faceted && shape->taper_x == 0 &&
           shape->taper_z == 0 && shape->squareness == 0 && shape->wobble == 0;
}

cel_status shape_build(Scene *scene, const Shape *shape, Mesh *mesh, cel_error *error) {
    static const int quad[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    int count = shape->segments * ring_count(shape) * COUNT_OF(quad);
    *mesh = (Mesh){.corners = 3,
                   .vertices = scene_alloc(scene, (size_t)count, sizeof(Vertex)),
                   .indices = scene_alloc(scene, (size_t)count, sizeof(uint32_t)),
                   .vertex_count = count,
                   .index_count = count};
    if (!mesh->vertices || !mesh->indices)
        return FAIL_MEMORY(error);
    for (int i = 0; i < count; i++) {
        int cell = i / COUNT_OF(quad);
        const int *corner = quad[i % COUNT_OF(quad)];
        mesh->vertices[i] = grid_vertex(shape, cell % shape->segments + corner[0],
                                        cell / shape->segments + corner[1]);
        mesh->indices[i] = (uint32_t)i;
    }
    if (is_sphere(shape)) // its normals are its positions
        return CEL_OK;
    return normals_generate(mesh, shape->faceted ? (Smoothing){20, false} : USUAL_SMOOTHING, error);
}
