// Cameras recovered from a ray-cast ball on a floor, and from real renders.
#include "tests/files/fixtures.h"

#include "plan/lens.h"
#include "style/inputs.h"

#include <cglm/cglm.h>

enum { WIDTH = 96, HEIGHT = 64 };

typedef struct {
    float fov_y, ortho_width;
    float shift[2];
    float stretch; // pixels are wider than high by this much
    bool radial;
    bool filtered;
    bool left_handed;  // the world's y is flipped
    bool camera_space; // as pbrt has it, with +z forward
    bool floor_only;
    bool unsigned_normals;
} Scene;

static void view_matrix(mat4 view) {
    glm_lookat((vec3){3, -7, 2.5F}, (vec3){0, 0, 0.8F}, GLM_ZUP, view);
}

// Channels: normal, position, depth.
static float cast_at(const Scene *scene, int channel, float x, float y) {
    mat4 view, to_world;
    view_matrix(view);
    glm_mat4_inv(view, to_world);
    float unit = scene->ortho_width > 0 ? scene->ortho_width / WIDTH
                                        : 2 * tanf(glm_rad(scene->fov_y) / 2) / HEIGHT;
    vec3 origin = {0}, ray = {0, 0, -1}, point, normal = {0, 0, 1}, centre = {0, 0, 1}, offset;
    float *spread = scene->ortho_width > 0 ? origin : ray;
    float aspect = 1 + scene->stretch;
    spread[0] = (x - WIDTH / 2.0F + scene->shift[0] * WIDTH) * aspect * unit;
    spread[1] = (HEIGHT / 2.0F - y + scene->shift[1] * WIDTH * aspect) * unit;
    glm_mat4_mulv3(to_world, origin, 1, origin);
    glm_mat4_mulv3(to_world, ray, 0, ray);

    glm_vec3_sub(origin, centre, offset);
    float a = glm_vec3_norm2(ray), b = glm_vec3_dot(offset, ray);
    float root = b * b - a * (glm_vec3_norm2(offset) - 2.25F);
    float depth = -origin[2] / ray[2], ball = root > 0 ? (-b - sqrtf(root)) / a : INFINITY;
    bool on_ball = !scene->floor_only && root > 0 && (depth < 0 || ball < depth);
    depth = on_ball ? ball : depth;
    if (depth < 0)
        return 0;
    glm_vec3_copy(origin, point);
    glm_vec3_muladds(ray, depth, point);
    if (on_ball) {
        glm_vec3_sub(point, centre, normal);
        glm_vec3_normalize(normal);
    }
    if (channel == 6)
        return scene->radial ? depth * sqrtf(a) : depth;
    float *vector = channel < 3 ? normal : point;
    if (scene->camera_space)
        glm_mat4_mulv3(view, vector, channel >= 3, vector);
    vector[1] *= scene->left_handed ? -1 : 1;
    vector[2] *= scene->camera_space ? -1 : 1;
    return scene->unsigned_normals && channel < 3 ? vector[channel] / 2 + 0.5F
                                                  : vector[channel % 3];
}

// Mitsuba averages a few random samples from around each pixel, the sky's zeros among them.
static float cast_ray(const void *user, int channel, int x, int y) {
    const Scene *scene = user;
    int samples = scene->filtered ? 16 : 1;
    float sum = 0, reach = scene->filtered ? 2 : 0;
    for (int i = 0; i < samples; i++)
        sum += cast_at(scene, channel, (float)x + 0.5F + reach * (noise(2 * i, x, y) - 0.5F),
                       (float)y + 0.5F + reach * (noise(2 * i + 1, x, y) - 0.5F));
    return sum / (float)samples;
}

static const char all_passes[] = "N.X|N.Y|N.Z|P.X|P.Y|P.Z|Z",
                  no_depth[] = "N.X|N.Y|N.Z|P.X|P.Y|P.Z", no_positions[] = "N.X|N.Y|N.Z|a|b|c|Z";

// As a style does that has no use for positions.
static GBuffer load_scene(const Scene *scene, const char *channels, cel_camera given,
                          ExrAttribute attribute) {
    write_exr("scene.exr",
              (ExrFixture){channels, WIDTH, HEIGHT, cast_ray, scene, .attribute = attribute});
    return load((GBufferSource){"scene.exr", .unwanted = 1U << INPUT_POSITION,
                                .conventions.camera = given});
}

static void check_view(const cel_camera *camera, int columns, float y_sign, float tolerance) {
    mat4 view;
    view_matrix(view);
    for (int column = 0; column < columns; column++)
        for (int row = 0; row < 4; row++)
            assert_float_equal(camera->view[column * 4 + row],
                               view[column][row] * (column == 1 ? y_sign : 1), tolerance);
}

static void positions_give_the_whole_camera(void **state) {
    (void)state;
    static const Scene scenes[] = {{.fov_y = 40},
                                   {.fov_y = 12},
                                   {.fov_y = 110},
                                   {.ortho_width = 6},
                                   {.fov_y = 50, .radial = true},
                                   {.fov_y = 40, .shift = {0, 0.2F}},
                                   {.fov_y = 25, .shift = {-0.02F, 0}},
                                   {.fov_y = 60, .shift = {0.3F, -0.15F}, .radial = true},
                                   {.fov_y = 40, .left_handed = true},
                                   {.fov_y = 40, .floor_only = true},
                                   {.ortho_width = 6, .floor_only = true}};
    for (const Scene *scene = scenes; scene < scenes + COUNT_OF(scenes); scene++) {
        GBuffer gbuffer = load_scene(scene, all_passes, (cel_camera){0}, (ExrAttribute){0});
        const cel_camera *camera = &gbuffer.frame.camera;
        for (int axis = 0; axis < 2; axis++)
            assert_float_equal(gbuffer.shot.shift[axis], scene->shift[axis], 2e-4F);
        if (scene->shift[0] != 0 || scene->shift[1] != 0) {
            assert_float_equal(glm_deg(2 * atanf(1 / camera->clip[5])), scene->fov_y, 0.01F);
        } else {
            assert_int_equal(camera->projection,
                             scene->fov_y > 0 ? CEL_PERSPECTIVE : CEL_ORTHOGRAPHIC);
            assert_float_equal(camera->fov_y, scene->fov_y, 0.01F);
        }
        assert_float_equal(camera->ortho_width, scene->ortho_width, 0.001F);
        assert_int_equal(camera->depth_encoding,
                         scene->radial ? CEL_DEPTH_RADIAL : CEL_DEPTH_LINEAR);
        assert_int_equal(camera->space, CEL_SPACE_WORLD);
        check_view(camera, 4, scene->left_handed ? -1 : 1, 0.002F);
        gbuffer_free(&gbuffer);
    }
}

static void filtered_positions_still_fit(void **state) {
    (void)state;
    Scene scene = {.fov_y = 40, .radial = true, .filtered = true};
    GBuffer gbuffer = load_scene(&scene, all_passes, (cel_camera){0}, (ExrAttribute){0});
    assert_float_equal(gbuffer.frame.camera.fov_y, 40, 0.3F);
    assert_int_equal(gbuffer.frame.camera.depth_encoding, CEL_DEPTH_RADIAL);
    check_view(&gbuffer.frame.camera, 3, 1, 0.01F);
    gbuffer_free(&gbuffer);
    gbuffer = load_file(real_file("production/mitsuba.exr"));
    assert_float_equal(gbuffer.frame.camera.fov_y, 39.3F, 0.1F);
    gbuffer_free(&gbuffer);
}

static void crops_and_wide_pixels_keep_the_camera(void **state) {
    (void)state;
    Scene scene = {.fov_y = 40, .stretch = 1, .shift = {0.1F, 0}};
    write_exr("wide.exr",
              (ExrFixture){all_passes, WIDTH, HEIGHT, cast_ray, &scene, .attribute = {0}});
    oiiotool("wide.exr --attrib PixelAspectRatio 2.0 --crop 50x32+11+25 -o crop.exr");
    GBuffer gbuffer = load_file("crop.exr");
    check_view(&gbuffer.frame.camera, 4, 1, 0.002F);
    assert_float_equal(gbuffer.shot.shift[0], 0.1F, 2e-4F);
    // The camera takes a point of the scene to the pixel of the picture that shows it.
    mat4 view, clip;
    memcpy(view, gbuffer.frame.camera.view, sizeof view);
    memcpy(clip, gbuffer.frame.camera.clip, sizeof clip);
    vec4 point = {0, 0, 0, 1};
    for (int c = 0; c < 3; c++)
        point[c] = cast_ray(&scene, 3 + c, 20, 50);
    glm_mat4_mulv(view, point, point);
    glm_mat4_mulv(clip, point, point);
    assert_float_equal((1 + point[0] / point[3]) * WIDTH / 2, 20.5F, 0.05F);
    assert_float_equal((1 - point[1] / point[3]) * HEIGHT / 2, 50.5F, 0.05F);
    gbuffer_free(&gbuffer);
}

// Arnold's matrices are those of a camera at (0, 0, -5), shifted by a quarter of the width.
static void headers_state_a_lens_shift(void **state) {
    (void)state;
    write_exr("plain.exr", (ExrFixture){"Z", .width = 8, .height = 4});
    oiiotool("plain.exr --attrib:type=float[2] screenWindowCenter 0.5,0.25 "
             "--attrib screenWindowWidth 2.0 -o window.exr "
             "plain.exr --attrib arnold/version 7 "
             "--attrib:type=matrix worldToCamera 1,0,0,0,0,1,0,0,0,0,1,0,0,0,5,1 "
             "--attrib:type=matrix worldToNDC 2,0,0,0,0,4,0,0,-0.5,-0.5,1,1,-2.5,-2.5,5,5 -o "
             "arnold.exr");
    for (int i = 0; i < 2; i++) {
        GBuffer gbuffer = load_file(i ? "arnold.exr" : "window.exr");
        assert_float_equal(gbuffer.shot.shift[0], 0.25F, 1e-6F);
        assert_float_equal(gbuffer.shot.shift[1], 0.125F, 1e-6F);
        gbuffer_free(&gbuffer);
    }
}

static void a_shifted_lens_keeps_its_window_depth(void **state) {
    (void)state;
    write_exr("plain.exr", (ExrFixture){"Z", .width = 8, .height = 4});
    for (int i = 0; i < 4; i++) {
        cel_camera given = {.fov_y = 50,
                            .near_plane = 0.5F,
                            .far_plane = i / 2 ? INFINITY : 40,
                            .depth_encoding = i % 2 ? CEL_DEPTH_REVERSED : CEL_DEPTH_GL};
        GBuffer gbuffer = load(
            (GBufferSource){"plain.exr", .conventions = {given, .has_depth_encoding = true,
                                                         .has_shift = true, .shift = {0.1F, 0}}});
        assert_ok(gbuffer_save(&gbuffer.frame, NULL, "saved.exr", &error));
        assert_ok(gbuffer_load(&gbuffer, &(GBufferSource){.file = "saved.exr"}, &error));
        assert_ok(camera_check(&gbuffer.frame.camera, &error));
        Lens found = lens_of_camera(&gbuffer.frame.camera, 8, 4),
             plain = lens_of_camera(&given, 8, 4);
        assert_int_equal(found.depth_encoding, given.depth_encoding);
        assert_float_equal(found.depth_scale, plain.depth_scale, 1e-5F);
        assert_float_equal(found.depth_bias, plain.depth_bias, 1e-5F);
        assert_float_equal(found.axis_x, plain.axis_x - 0.8F, 1e-5F);
        gbuffer_free(&gbuffer);
    }
}

static float nonsense(const void *user, int channel, int x, int y) {
    (void)user;
    return 1 + noise(channel, x, y);
}

static void nothing_is_guessed(void **state) {
    (void)state;
    write_exr("noise.exr", (ExrFixture){all_passes, WIDTH, HEIGHT, .paint = nonsense});
    GBuffer gbuffer = load_file("noise.exr");
    assert_memory_equal(&gbuffer.frame.camera, &(cel_camera){.space = CEL_SPACE_WORLD},
                        sizeof(cel_camera));
    gbuffer_free(&gbuffer);
    write_exr("noise.exr", (ExrFixture){no_depth, WIDTH, HEIGHT, .paint = nonsense});
    assert_load_refused(CEL_ERROR_MISSING_CAMERA, "--view-matrix", .file = "noise.exr");
}

static void a_lens_and_normals_give_the_rotation(void **state) {
    (void)state;
    GBuffer gbuffer = load_scene(&(Scene){.fov_y = 30}, no_positions, (cel_camera){.fov_y = 30},
                                 (ExrAttribute){0});
    check_view(&gbuffer.frame.camera, 3, 1, 0.02F);
    gbuffer_free(&gbuffer);
}

static void check_depth(const GBuffer *gbuffer, const Scene *scene) {
    assert_float_equal(gbuffer->frame.camera.fov_y, scene->fov_y, 0.01F);
    for (int y = 0; y < HEIGHT; y += 7) {
        float depth = cast_ray(scene, 6, 40, y);
        assert_float_equal(value_at(gbuffer, &gbuffer->frame.depth, 40, y, 0), depth,
                           1e-4F * depth);
    }
}

static void depth_comes_from_positions(void **state) {
    (void)state;
    Scene scene = {.fov_y = 40, .camera_space = true};
    GBuffer gbuffer = load_scene(&scene, no_depth, (cel_camera){0}, (ExrAttribute){0});
    check_depth(&gbuffer, &scene);
    assert_int_equal(gbuffer.frame.camera.space, CEL_SPACE_VIEW);
    for (int c = 0; c < 3; c++)
        assert_float_equal(value_at(&gbuffer, &gbuffer.frame.normal, 44, 28, c),
                           cast_ray(&scene, c, 44, 28) * (c == 2 ? -1 : 1), 0.001F);
    gbuffer_free(&gbuffer);

    mat4 to_camera;
    view_matrix(to_camera);
    for (int column = 0; column < 4; column++)
        to_camera[column][2] *= -1;
    scene.camera_space = false;
    for (int as_pbrt = 0; as_pbrt < 2; as_pbrt++) {
        gbuffer = load_scene(&scene, no_depth, (cel_camera){0},
                             (ExrAttribute){"worldToCamera", (float *)to_camera, 16});
        check_depth(&gbuffer, &scene);
        check_view(&gbuffer.frame.camera, 4, 1, 0.002F);
        gbuffer_free(&gbuffer);
        glm_mat4_transpose(to_camera);
    }
}

static void the_user_overrules_the_file(void **state) {
    (void)state;
    float fov_x = 90;
    ExrAttribute arnold = {"CameraFov", &fov_x, 1};
    GBuffer gbuffer = load_scene(&(Scene){.fov_y = 40}, no_positions, (cel_camera){0}, arnold);
    assert_float_equal(gbuffer.frame.camera.fov_y, 67.38F, 0.01F);
    gbuffer_free(&gbuffer);
    gbuffer = load_scene(&(Scene){.fov_y = 40}, all_passes, (cel_camera){.ortho_width = 3}, arnold);
    assert_int_equal(gbuffer.frame.camera.projection, CEL_ORTHOGRAPHIC);
    assert_true(gbuffer.frame.camera.ortho_width == 3 && gbuffer.frame.camera.fov_y == 0);
    gbuffer_free(&gbuffer);
}

static void float_normals_may_be_unsigned(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        Scene scene = {.fov_y = 40, .unsigned_normals = i % 2, .floor_only = i / 2};
        GBuffer gbuffer = load_scene(&scene, no_positions, (cel_camera){0}, (ExrAttribute){0});
        assert_int_equal(gbuffer.frame.normal_encoding,
                         i % 2 ? CEL_NORMAL_UNSIGNED : CEL_NORMAL_AUTO);
        gbuffer_free(&gbuffer);
    }
}

// The figures are those that Blender reports for these renders.
static void blenders_cameras(void **state) {
    (void)state;
    static const struct {
        const char *name;
        float fov_y, ortho_width, eye[3];
    } renders[] = {
        {"blender/cycles_f32_zip.exr", 33.17F, 0, {2.6F, -7.2F, 2.3F}},
        {"blender/cycles_ortho.exr", 0, 8.5F, {5, -9, 6}},
        {"blender/cycles_transparent.exr", 33.17F, 0, {2.6F, -7.2F, 2.3F}},
        {"blender/wall_cycles.exr", 33.17F, 0, {3, -4, 1}},
    };
    for (int i = 0; i < COUNT_OF(renders); i++) {
        GBuffer gbuffer =
            load((GBufferSource){real_file(renders[i].name), .unwanted = 1U << INPUT_POSITION});
        const cel_camera *camera = &gbuffer.frame.camera;
        assert_float_equal(camera->fov_y, renders[i].fov_y, 0.05F);
        assert_float_equal(camera->ortho_width, renders[i].ortho_width, 0.01F);
        for (int row = 0; row < 3; row++) {
            float seen = camera->view[12 + row];
            for (int column = 0; column < 3; column++)
                seen += camera->view[column * 4 + row] * renders[i].eye[column];
            // An orthographic camera's depth may start at its near plane.
            assert_float_equal(seen, 0, renders[i].fov_y > 0 ? 0.02F : 0.11F);
        }
        gbuffer_free(&gbuffer);
    }
}

static void with_no_lens_blender_is_lit_from_its_front(void **state) {
    (void)state;
    GBuffer gbuffer = load((GBufferSource){.file = real_file("blender/eevee.exr")});
    const cel_camera *camera = &gbuffer.frame.camera;
    assert_true(camera->view[6] < -0.9F && camera->view[9] > 0.9F); // from -y, with +z up
    assert_true(camera->fov_y == 0 && camera->ortho_width == 0);
    gbuffer_free(&gbuffer);
}

static void renders_without_positions_need_only_their_lens(void **state) {
    (void)state;
    static const float to_eye[] = {0.3352F, -0.9283F, 0.1612F};
    static const char *const names[] = {"blender/eevee.exr", "blender/cycles_half_dwaa.exr"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        GBuffer gbuffer =
            load((GBufferSource){real_file(names[i]), .conventions.camera.fov_y = 33.17F});
        for (int column = 0; column < 3; column++)
            assert_float_equal(gbuffer.frame.camera.view[column * 4 + 2], to_eye[column], 0.03F);
        gbuffer_free(&gbuffer);
    }
}

static void vrays_flat_wall_gets_one_normal(void **state) {
    (void)state;
    GBuffer gbuffer = load_file(real_file("other/vray_cornellBox.0001.exr"));
    assert_int_equal(gbuffer.frame.camera.space, CEL_SPACE_VIEW);
    int left = gbuffer.shot.data.x;
    for (int x = 330 - left; x < 640 - left; x += 100)
        for (int c = 0; c < 3; c++)
            assert_float_equal(value_at(&gbuffer, &gbuffer.frame.normal, x, 120, c), c == 2, 0.01F);
    assert_float_equal(value_at(&gbuffer, &gbuffer.frame.normal, 480 - left, 520, 1), 1,
                       0.01F); // floor
    gbuffer_free(&gbuffer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(positions_give_the_whole_camera),
        cmocka_unit_test(filtered_positions_still_fit),
        cmocka_unit_test(crops_and_wide_pixels_keep_the_camera),
        cmocka_unit_test(headers_state_a_lens_shift),
        cmocka_unit_test(a_shifted_lens_keeps_its_window_depth),
        cmocka_unit_test(nothing_is_guessed),
        cmocka_unit_test(a_lens_and_normals_give_the_rotation),
        cmocka_unit_test(depth_comes_from_positions),
        cmocka_unit_test(the_user_overrules_the_file),
        cmocka_unit_test(float_normals_may_be_unsigned),
        cmocka_unit_test(blenders_cameras),
        cmocka_unit_test(with_no_lens_blender_is_lit_from_its_front),
        cmocka_unit_test(renders_without_positions_need_only_their_lens),
        cmocka_unit_test(vrays_flat_wall_gets_one_normal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
