// Cameras as matrices, positions for depth, and single channels, as shaders and as OpenCL.
#include "app.h"

#include "bench/reference/pixels.h"

#include <math.h>

enum { WIDTH = 21, HEIGHT = 9, PIXELS = WIDTH * HEIGHT };

static const char probe[] = "//!INPUT depth\n//!NEEDS view\n//!OUTPUT picture float3\n"
                            "INLINE vec3 stage(PIXEL) {\n"
                            "    return make3(to_eye().x, to_eye().y, depth(0, 0));\n}\n";

typedef struct {
    const char *name;
    float x_scale, y_scale, x_shift, y_shift;
    float z_scale, z_shift, w_of_z; // w_of_z is 0 if it is orthographic
    bool zero_to_one;
} Projection;

// Each holds the distances from 2 to 6.
static const Projection projections[] = {
    {"plain", 1.2F, 2.8F, 0, 0, -1.25F, -2.25F, -1, false},
    {"off-axis", 1.2F, 2.8F, 0.4F, -0.7F, -1.25F, -2.25F, -1, false},
    {"jittered, with oblong pixels", 0.9F, 1.1F, 0.013F, 0.021F, -1.25F, -2.25F, -1, false},
    {"infinite", 1.2F, 2.8F, 0, 0, -1, -0.2F, -1, false},
    {"reversed", 1.2F, 2.8F, 0, 0, 1.25F, 2.25F, -1, false},
    {"reversed and infinite", 1.2F, 2.8F, 0.1F, 0, 0, 0.1F, -1, true},
    {"zero to one", 1.2F, 2.8F, 0, 0, -1.125F, -1.125F, -1, true},
    {"upside down", 1.2F, -2.8F, 0, 0.2F, -1.25F, -2.25F, -1, false},
    {"left-handed", 1.2F, 2.8F, 0.3F, 0.2F, 1.25F, -2.25F, 1, false},
    {"orthographic", 0.2F, 0.5F, 0, 0, -0.25F, -1.25F, 0, false},
    {"orthographic and left-handed", 0.2F, 0.5F, 0, 0, 0.25F, -1.25F, 0, false},
    {"orthographic and reversed", 0.2F, 0.5F, 0, 0, 0.125F, 1.125F, 0, true},
};

static cel_camera camera_of(const Projection *p) {
    return (cel_camera){.clip = {[0] = p->x_scale,
                                 [5] = p->y_scale,
                                 [8] = p->x_shift,
                                 [9] = p->y_shift,
                                 [10] = p->z_scale,
                                 [11] = p->w_of_z,
                                 [14] = p->z_shift,
                                 [15] = p->w_of_z == 0 ? 1 : 0},
                        .clip_zero_to_one = p->zero_to_one,
                        .depth_encoding = CEL_DEPTH_GL};
}

static float distance_at(int pixel) {
    return 2 + (float)(pixel * 7 % 40) / 10;
}

// The point that the pixel shows, in view space, and its window depth in the fourth place.
static void unproject(const Projection *p, int pixel, float point[4]) {
    int column = pixel % WIDTH, row = pixel / WIDTH;
    float z = distance_at(pixel) * (strstr(p->name, "left-handed") ? 1.0F : -1.0F),
          w = p->w_of_z == 0 ? 1 : p->w_of_z * z;
    float x = ((float)column + 0.5F) * 2 / WIDTH - 1, y = 1 - ((float)row + 0.5F) * 2 / HEIGHT;
    point[0] = (x * w - p->x_shift * z) / p->x_scale;
    point[1] = (y * w - p->y_shift * z) / p->y_scale;
    point[2] = z;
    point[3] = (p->z_scale * z + p->z_shift) / w;
    point[3] = p->zero_to_one ? point[3] : point[3] / 2 + 0.5F;
}

static float points[PIXELS][4], seen[PIXELS][3];

static void assert_near(float got, float wanted, const char *what, int pixel) {
    if (!(fabsf(got - wanted) <= 2e-4F * fmaxf(1, fabsf(wanted))))
        fail_with("%s: pixel %d has %g and not %g", what, pixel, (double)got, (double)wanted);
}

// The window depth is the points' fourth channel.
static cel_frame frame_of(const Projection *projection) {
    cel_frame frame = {.width = WIDTH,
                       .height = HEIGHT,
                       .camera = camera_of(projection),
                       .depth = cel_host(points, CEL_RGBA32F),
                       .output = cel_host(seen, CEL_RGB32F)};
    frame.depth.channel = CEL_CHANNEL_ALPHA;
    for (int i = 0; i < PIXELS; i++)
        unproject(projection, i, points[i]);
    return frame;
}

static cel_pipeline *probe_of(void **state) {
    return own_pipeline(rig_of(state)->context, (cel_pipeline_desc){0}, probe, NULL);
}

static void a_matrix_gives_the_distance_and_the_way_to_the_eye(void **state) {
    cel_pipeline *pipeline = probe_of(state);
    for (const Projection *p = projections; p < projections + COUNT_OF(projections); p++) {
        cel_frame frame = frame_of(p);
        assert_ok(cel_run(pipeline, &frame, &error));
        for (int i = 0; i < PIXELS; i++) {
            float length = hypotf(hypotf(points[i][0], points[i][1]), points[i][2]);
            for (int c = 0; c < 2; c++)
                assert_near(seen[i][c], p->w_of_z == 0 ? 0 : -points[i][c] / length, p->name, i);
            assert_near(seen[i][2], distance_at(i), p->name, i);
        }
    }
    cel_pipeline_destroy(&pipeline);
}

static void an_orthographic_range_may_start_behind_the_camera(void **state) {
    cel_pipeline *pipeline = probe_of(state);
    cel_frame frame = frame_of(&(Projection){"", 1, 1, 0, 0, -0.1F, 0, 0, false});
    for (int i = 0; i < PIXELS; i++)
        points[i][3] -= 0.2F; // 4 nearer, so that some are behind it
    assert_ok(cel_run(pipeline, &frame, &error));
    for (int i = 0; i < PIXELS; i++)
        assert_near(seen[i][2] - seen[0][2], distance_at(i) - distance_at(0), "the difference", i);
    cel_pipeline_destroy(&pipeline);
}

static void positions_stand_in_for_depth(void **state) {
    cel_pipeline *pipeline = probe_of(state);
    for (int world = 0; world < 2; world++) {
        cel_frame frame = frame_of(&projections[1]);
        frame.position = cel_host(points, CEL_RGBA32F);
        frame.depth = (cel_plane){0};
        frame.camera.space = world ? CEL_SPACE_WORLD : CEL_SPACE_VIEW;
        if (world) {
            assert_refused(cel_run(pipeline, &frame, &error), CEL_ERROR_MISSING_CAMERA,
                           "view matrix");
            // At (10, 20, 30), looking along +x.
            static const float view[16] = {0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, -30, -20, 10, 1};
            memcpy(frame.camera.view, view, sizeof view);
            for (float(*p)[4] = points; p < points + PIXELS; p++)
                memcpy(*p, (float[]){10 - (*p)[2], 20 + (*p)[1], 30 + (*p)[0]}, 3 * sizeof(float));
        }
        memset(points[0], 0, 3 * sizeof(float));
        assert_ok(cel_run(pipeline, &frame, &error));
        assert_true(seen[0][2] >= 1e30F);
        for (int i = 1; i < PIXELS; i++)
            assert_near(seen[i][2], distance_at(i), "the distance", i);
    }
    cel_pipeline_destroy(&pipeline);
}

static void a_matrix_that_is_no_projection_is_refused(void **state) {
    cel_pipeline *pipeline = probe_of(state);
    cel_frame frame = frame_of(&projections[0]);
    frame.camera.clip[11] = frame.camera.clip[14], frame.camera.clip[14] = -1;
    assert_refused(cel_run(pipeline, &frame, &error), CEL_ERROR_ARGUMENT, "column by column");
    static const struct {
        int entry;
        float value;
        const char *words;
    } faults[] = {{3, 0.5F, "without the view"},
                  {0, NAN, "no projection"},
                  {5, 0, "no projection"},
                  {6, 0.3F, "oblique"}};
    for (int i = 0; i < COUNT_OF(faults); i++) {
        frame = frame_of(&projections[0]);
        frame.camera.clip[faults[i].entry] = faults[i].value;
        assert_refused(cel_run(pipeline, &frame, &error), CEL_ERROR_ARGUMENT, faults[i].words);
    }
    cel_pipeline_destroy(&pipeline);
}

// Gloss is albedo's alpha, and both are a viewport of a texture that is sampled in an odd way.
static void a_texture_serves_as_two_planes(void **state) {
    static const char both[] =
        "//!INPUT albedo\n//!INPUT gloss\n//!OUTPUT picture float3\n"
        "INLINE vec3 stage(PIXEL) {\n"
        "    return make3(albedo(0, 0).x, albedo(0, 0).z, gloss(0, 0));\n}\n";
    Rig *rig = rig_of(state);
    cel_pipeline *pipeline = own_pipeline(rig->context, (cel_pipeline_desc){0}, both, NULL);
    static uint8_t texels[HEIGHT + 5][WIDTH + 4][4];
    for (int i = 0; i < (int)sizeof texels; i++)
        ((uint8_t *)texels)[i] = (uint8_t)(i * 37 % 251);
    GLuint texture =
        texture_create(GL_RGBA8, WIDTH + 4, HEIGHT + 5, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_A, GL_ONE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 1);
    cel_frame frame = {.width = WIDTH,
                       .height = HEIGHT,
                       .viewport_x = 3,
                       .viewport_y = 2,
                       .albedo = cel_gl(texture),
                       .gloss = cel_gl(texture),
                       .output = cel_host(seen, CEL_RGB32F)};
    frame.gloss.channel = CEL_CHANNEL_ALPHA;
    for (int linear = 0; linear < 2; linear++) {
        frame.albedo.format = linear ? CEL_RGBA8 : 0;
        assert_ok(cel_run(pipeline, &frame, &error));
        for (int i = 0; i < PIXELS; i++) {
            const uint8_t *texel = texels[2 + HEIGHT - 1 - i / WIDTH][3 + i % WIDTH];
            for (size_t c = 0; c < 2; c++) {
                double stored = texel[2 * c] / 255.0;
                assert_near(seen[i][c], (float)(linear ? stored : texel_decode_srgb(stored)),
                            "albedo", i);
            }
            assert_near(seen[i][2], (float)texel[3] / 255, "gloss", i);
        }
    }
    GLint swizzle = 0, base = 0;
    glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_A, &swizzle);
    glGetTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, &base);
    assert_true(swizzle == GL_ONE && base == 1);
    cel_pipeline_destroy(&pipeline);
    glDeleteTextures(1, &texture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ROUTE(a_matrix_gives_the_distance_and_the_way_to_the_eye, compute),
        ON_ROUTE(a_matrix_gives_the_distance_and_the_way_to_the_eye, copy),
        ON_ROUTE(an_orthographic_range_may_start_behind_the_camera, compute),
        ON_ROUTE(positions_stand_in_for_depth, compute),
        ON_ROUTE(positions_stand_in_for_depth, copy),
        ON_ROUTE(a_matrix_that_is_no_projection_is_refused, compute),
        ON_ROUTE(a_texture_serves_as_two_planes, compute),
        ON_ROUTE(a_texture_serves_as_two_planes, copy),
        ON_ROUTE(a_texture_serves_as_two_planes, share),
    };
    return cmocka_run_group_tests(tests, open_gl, close_gl);
}
