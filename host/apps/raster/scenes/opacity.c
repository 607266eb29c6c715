#include "raster/scenes/opacity.h"

enum { SAMPLES = 4096 };

static const float least_seen = 0.02F, least_solid = 0.95F;
// Alpha that changes by more than this over this distance on its map is an edge, not a fade.
static const float edge_change = 0.25F, edge_reach = 1.0F / 256;

// ---- Alpha, as the shaders find it ----

static size_t wrap_texel(float texel, int size, Wrap wrap) {
    float last = (float)size - 1;
    float period = (float)size * (wrap == WRAP_MIRROR ? 2.0F : 1.0F);
    if (wrap != WRAP_CLAMP)
        texel -= period * floorf(texel / period);
    if (wrap == WRAP_MIRROR)
        texel = fminf(texel, period - 1 - texel);
    return (size_t)fminf(fmaxf(texel, 0), last);
}

static float sample_map(const Map *map, int channel, const Vertex *at, vec2s nudge) {
    const Image *image = map->image;
    if (!image)
        return 1;
    vec2s own = at->uv[map->uv_set];
    vec3s uv = glms_mat3_mulv(map->transform, (vec3s){{own.x, own.y, 1}});
    float x = (uv.x + nudge.x) * (float)image->width - 0.5F;
    float y = (uv.y + nudge.y) * (float)image->height - 0.5F;
    x = map->nearest ? roundf(x) : x;
    y = map->nearest ? roundf(y) : y;
    float sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        float column = floorf(x) + (float)(corner & 1);
        float row = floorf(y) + (float)(corner >> 1);
        size_t texel = wrap_texel(row, image->height, map->wrap[1]) * (size_t)image->width +
                       wrap_texel(column, image->width, map->wrap[0]);
        sum += (1 - fabsf(x - column)) * (1 - fabsf(y - row)) *
               (float)image->pixels[4 * texel + (size_t)channel];
    }
    return sum / 255;
}

static float alpha_at(const Material *material, const Vertex *at, vec2s nudge) {
    return material->alpha * at->color[3] * sample_map(&material->maps[MAP_COLOR], 3, at, nudge) *
           sample_map(&material->maps[MAP_OPACITY], 1, at, nudge);
}

// ---- Samples spread evenly over a mesh ----

typedef struct {
    int seen, fading;
} Tally;

static void tally_sample(const Material *material, const Vertex *at, Tally *tally) {
    float alpha = alpha_at(material, at, (vec2s){{0, 0}});
    float change = fmaxf(fabsf(alpha_at(material, at, (vec2s){{edge_reach, 0}}) - alpha),
                         fabsf(alpha_at(material, at, (vec2s){{0, edge_reach}}) - alpha));
    tally->seen += alpha > least_seen;
    tally->fading += alpha > least_seen && alpha < least_solid && change < edge_change;
}

static float triangle_area(const Mesh *mesh, const uint32_t *corners) {
    vec3s first = mesh->vertices[corners[0]].position;
    float area =
        glms_vec3_norm(glms_cross(glms_vec3_sub(mesh->vertices[corners[1]].position, first),
                                  glms_vec3_sub(mesh->vertices[corners[2]].position, first)));
    return isfinite(area) ? area / 2 : 0;
}

// Roberts's R2 sequence, folded into the triangle.
static Vertex point_within(const Mesh *mesh, const uint32_t *corners, int sample) {
    float u = fmodf(0.7548777F * (float)sample, 1);
    float v = fmodf(0.5698403F * (float)sample, 1);
    const float weights[] = {fabsf(1 - u - v), u + v > 1 ? 1 - u : u, u + v > 1 ? 1 - v : v};
    Vertex point = {0};
    for (int c = 0; c < 3; c++) {
        Vertex corner = mesh->vertices[corners[c]];
        point.color[3] += weights[c] * corner.color[3];
        for (int set = 0; set < COUNT_OF(point.uv); set++)
            glm_vec2_muladds(corner.uv[set].raw, weights[c], point.uv[set].raw);
    }
    return point;
}

static bool is_veil(const Mesh *mesh, const Material *material) {
    if (material->alpha_mode != ALPHA_BLEND)
        return false;
    if (material->alpha < least_solid || mesh->corners < 3)
        return material->alpha < least_solid;
    double total = 0;
    for (int i = 0; i < mesh->index_count; i += 3)
        total += triangle_area(mesh, mesh->indices + i);
    Tally tally = {0};
    double passed = 0;
    for (int i = 0, sample = 0; i < mesh->index_count; i += 3) {
        passed += triangle_area(mesh, mesh->indices + i);
        for (; (sample + 0.5) * total < passed * SAMPLES; sample++) {
            Vertex point = point_within(mesh, mesh->indices + i, sample);
            tally_sample(material, &point, &tally);
        }
    }
    return 3 * tally.fading >= tally.seen;
}

void opacity_find_veils(Scene *scene) {
    for (int i = 0; i < scene->object_count; i++) {
        Object *object = &scene->objects[i];
        bool repeats =
            i > 0 && object[-1].mesh == object->mesh && object[-1].material == object->material;
        object->veil = repeats ? object[-1].veil : is_veil(object->mesh, object->material);
    }
}
