#include "files/images/color.h"

#include "base/srgb.h"
#include "files/images/parallel.h"
#include "files/images/pixels.h"

#include <cglm/cglm.h>
#include <stdio.h>
#include <strings.h>

#define D65 0.3127F, 0.3290F
#define ACES_WHITE 0.32168F, 0.33767F

static const struct {
    const char *name;
    float xy[8];
} gamuts[] = {
    {"rec709", {0.64F, 0.33F, 0.30F, 0.60F, 0.15F, 0.06F, D65}},
    {"ciexyzd65", {1, 0, 0, 1, 0, 0, 1 / 3.0F, 1 / 3.0F}},
    {"ap1", {0.713F, 0.293F, 0.165F, 0.830F, 0.128F, 0.044F, ACES_WHITE}},
    {"ap0", {0.7347F, 0.2653F, 0, 1, 0.0001F, -0.0770F, ACES_WHITE}},
    {"p3d65", {0.680F, 0.320F, 0.265F, 0.690F, 0.150F, 0.060F, D65}},
    {"rec2020", {0.708F, 0.292F, 0.170F, 0.797F, 0.131F, 0.046F, D65}},
    {"adobergb", {0.64F, 0.33F, 0.21F, 0.71F, 0.15F, 0.06F, D65}},
};
enum { REC709, XYZ };

static const struct {
    const char *name;
    float gamma;
} curves[] = {{"lin", 1},    {"srgb", SRGB_CURVE}, {"g18", 1.8F},
              {"g22", 2.2F}, {"g24", 2.4F},        {"g26", 2.6F}};

// ---- Names ----

static int find_gamut(const float xy[8]) {
    for (int gamut = 0; gamut < COUNT_OF(gamuts); gamut++) {
        bool near = true; // files round them
        for (int i = 0; i < 8; i++)
            near &= fabsf(xy[i] - gamuts[gamut].xy[i]) < 0.0006F;
        if (near)
            return gamut;
    }
    return -1;
}

bool color_space_named(const char *name, ColorSpace *space) {
    static const char *const aliases[][2] = {
        {"linear", "lin_rec709"},        {"rec709", "lin_rec709"},     {"srgb", "srgb_rec709"},
        {"acescg", "lin_ap1"},           {"aces - acescg", "lin_ap1"}, {"aces2065-1", "lin_ap0"},
        {"aces - aces2065-1", "lin_ap0"}};
    if (strrchr(name, ':')) // a namespace
        name = strrchr(name, ':') + 1;
    for (int i = 0; i < COUNT_OF(aliases); i++)
        if (strcasecmp(name, aliases[i][0]) == 0)
            name = aliases[i][1];
    for (int curve = 0; curve < COUNT_OF(curves); curve++)
        for (int gamut = 0; gamut < COUNT_OF(gamuts); gamut++) {
            char id[32];
            size_t length =
                (size_t)snprintf(id, sizeof id, "%s_%s", curves[curve].name, gamuts[gamut].name);
            if (strncasecmp(name, id, length) != 0)
                continue;
            const char *state = name + length;
            if (*state && strcasecmp(state, "_scene") != 0 && strcasecmp(state, "_display") != 0)
                continue;
            memcpy(space->xy, gamuts[gamut].xy, sizeof space->xy);
            space->gamma = curves[curve].gamma;
            return true;
        }
    return false;
}

ColorSpaceId color_space_id(const ColorSpace *space) {
    ColorSpaceId id = {""};
    int gamut = find_gamut(space->xy);
    for (int curve = 0; gamut >= 0 && curve < COUNT_OF(curves); curve++)
        if (curves[curve].gamma == space->gamma)
            snprintf(id.text, sizeof id.text, "%s_%s_scene", curves[curve].name,
                     gamuts[gamut].name);
    return id;
}

bool color_space_has_rec709(const ColorSpace *space) {
    return !color_space_is_known(space) || find_gamut(space->xy) == REC709;
}

bool color_space_is_working(const ColorSpace *space) {
    return !color_space_is_known(space) || (space->gamma == 1 && color_space_has_rec709(space));
}

// ---- Matrices ----

static void white_of(const float xy[8], vec3 white) {
    glm_vec3_divs((vec3){xy[6], xy[7], 1 - xy[6] - xy[7]}, xy[7], white);
}

static void rgb_to_xyz(const float xy[8], mat3 matrix) {
    for (size_t c = 0; c < 3; c++)
        glm_vec3_copy((vec3){xy[2 * c], xy[2 * c + 1], 1 - xy[2 * c] - xy[2 * c + 1]}, matrix[c]);
    mat3 inverse;
    vec3 weights;
    glm_mat3_inv(matrix, inverse);
    white_of(xy, weights);
    glm_mat3_mulv(inverse, weights, weights);
    for (int c = 0; c < 3; c++)
        glm_vec3_scale(matrix[c], weights[c], matrix[c]);
}

// Moves the white of `xy` to D65 by Bradford's transform, as ACES and OpenColorIO do.
static void adapt_white(const float xy[8], mat3 to_xyz) {
    mat3 to_cones = {
        {0.8951F, -0.7502F, 0.0389F}, {0.2664F, 1.7135F, -0.0685F}, {-0.1614F, 0.0367F, 1.0296F}};
    mat3 from_cones;
    vec3 from, to;
    glm_mat3_inv(to_cones, from_cones);
    white_of(xy, from);
    white_of(gamuts[REC709].xy, to);
    glm_mat3_mulv(to_cones, from, from);
    glm_mat3_mulv(to_cones, to, to);
    for (int c = 0; c < 3; c++)
        glm_vec3_scale(from_cones[c], to[c] / from[c], from_cones[c]);
    glm_mat3_mul(to_cones, to_xyz, to_xyz);
    glm_mat3_mul(from_cones, to_xyz, to_xyz);
}

static void matrix_to_working(const float xy[8], mat3 matrix) {
    mat3 from_xyz;
    rgb_to_xyz(gamuts[REC709].xy, from_xyz);
    glm_mat3_inv(from_xyz, from_xyz);
    rgb_to_xyz(xy, matrix);
    if (find_gamut(xy) != XYZ) // whose "white" only makes the matrix come out as the identity
        adapt_white(xy, matrix);
    glm_mat3_mul(from_xyz, matrix, matrix);
}

bool color_space_set_primaries(ColorSpace *space, const float xy[8]) {
    mat3 matrix;
    matrix_to_working(xy, matrix);
    float volume = fabsf(glm_mat3_det(matrix));
    if (!(volume > 1e-3F && volume < 1e3F))
        return false;
    memcpy(space->xy, xy, sizeof space->xy);
    return true;
}

// ---- Pixels ----

float color_decode(const ColorSpace *space, float stored) {
    if (space->gamma == SRGB_CURVE)
        return (float)srgb_to_linear(stored);
    return space->gamma == 1 || stored <= 0 ? stored : powf(stored, space->gamma);
}

typedef struct {
    const ColorSpace *curve; // NULL if the values are linear
    mat3 matrix;
    const cel_plane *plane;
    int width, height;
} Conversion;

static cel_status convert_row(void *user, int y, int worker, cel_error *error) {
    (void)worker;
    (void)error;
    Conversion *job = user;
    const cel_plane *plane = job->plane;
    int channels = CEL_FORMAT_CHANNELS(plane->format), colors = channels < 3 ? 1 : 3;
    size_t step = plane->channel_pitch ? 1 : (size_t)channels;
    size_t apart = plane->channel_pitch ? plane->channel_pitch / sizeof(float) : 1;
    float *pixel = (void *)pixel_address(plane, job->width, job->height, 0, y, 0);
    for (int x = 0; x < job->width; x++, pixel += step) {
        vec3 color = {0};
        for (int c = 0; c < colors; c++) {
            float value = pixel[(size_t)c * apart];
            value = value > 1e30F ? 1e30F : value; // infinities would cancel to NaN
            color[c] = job->curve ? color_decode(job->curve, value) : value;
        }
        if (colors == 3)
            glm_mat3_mulv(job->matrix, color, color);
        for (int c = 0; c < colors; c++)
            pixel[(size_t)c * apart] = color[c];
    }
    return CEL_OK;
}

void color_to_working(const ColorSpace *from, const cel_plane *plane, int width, int height) {
    if (color_space_is_working(from))
        return;
    Conversion job = {from->gamma == 1 ? NULL : from, GLM_MAT3_IDENTITY_INIT, plane, width, height};
    if (!color_space_has_rec709(from))
        matrix_to_working(from->xy, job.matrix);
    parallel_run(height, convert_row, &job, NULL);
}

void color_from_working(const ColorSpace *to, const cel_plane *plane, int width, int height) {
    if (color_space_has_rec709(to))
        return;
    Conversion job = {.plane = plane, .width = width, .height = height};
    matrix_to_working(to->xy, job.matrix);
    glm_mat3_inv(job.matrix, job.matrix);
    parallel_run(height, convert_row, &job, NULL);
}
