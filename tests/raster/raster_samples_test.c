// The models under $CELFUSE_TEST_DATA, each held to what it was made to test.
#include "fixture.h"

#include <stdio.h>
#include <unistd.h>

enum { SIZE = 200 };

static void open_sample(const char *name, const char *animation) {
    open_scene((SceneChoice){.model = name, .animation = animation});
    assert_int_equal(scene.warnings.length, 0);
}

static void draw_head_on(const char *name) {
    open_sample(name, NULL);
    draw(compose(head_on(), SIZE, SIZE), SIZE, SIZE);
}

static bool is_red(vec3s c) {
    return c.x > 0.3F && c.y < 0.05F && c.z < 0.05F;
}

static bool is_green(vec3s c) {
    return c.y > 0.2F && c.y > 2 * fmaxf(c.x, c.z);
}

static bool is_magenta_or_yellow(vec3s c) {
    return c.x > 0.3F && (c.y > 0.3F) != (c.z > 0.3F) && fminf(c.y, c.z) < 0.1F;
}

static bool is_pink(vec3s c) {
    return c.x > 0.5F && c.y < 0.8F * c.x && c.y > 0.3F * c.x && c.z > 0.2F * c.x;
}

// These cards show green ticks, and red crosses where a viewer is wrong.
static void test_cards_show_no_cross(void **state) {
    (void)state;
    static const char *const cards[] = {"TextureSettingsTest.gltf", "NegativeScaleTest.glb"};
    for (int i = 0; i < COUNT_OF(cards); i++) {
        draw_head_on(cards[i]);
        assert_int_equal(count_pixels(INPUT_ALBEDO, is_red), 0);
        assert_true(count_pixels(INPUT_ALBEDO, is_green) > 100);
        EACH_PIXEL(x, y)
        assert_true(vector_at(INPUT_NORMAL, x, y).z > -0.3F);
    }
    draw_head_on("VertexColorTest.glb"); // its crosses have the opposite colours
    assert_int_equal(count_pixels(INPUT_ALBEDO, is_magenta_or_yellow), 0);
    assert_true(count_pixels(INPUT_ALBEDO, is_red) > 100);
}

// "All" has offset (-0.2, -0.1), rotation 0.3 and scale 1.5.
static void texture_transforms_are_those_of_the_file(void **state) {
    (void)state;
    open_sample("TextureTransformTest/TextureTransformTest.gltf", NULL);
    const Material *all = scene.materials;
    while (strcmp(all->name, "All") != 0)
        all++;
    vec3s uv = glms_mat3_mulv(all->maps[MAP_COLOR].transform, (vec3s){{1, 2, 1}});
    assert_near(uv.x, -0.2 + 1.5 * (cos(0.3) + 2 * sin(0.3)), 1e-5);
    assert_near(uv.y, -0.1 + 1.5 * (2 * cos(0.3) - sin(0.3)), 1e-5);
}

static void unlit_materials_keep_their_color(void **state) {
    (void)state;
    draw_head_on("UnlitTest.glb");
    const Material *material = &scene.materials[(int)value_at(INPUT_MATERIAL, 50, SIZE / 2) - 1];
    assert_near(glms_vec3_distance(vector_at(INPUT_COLOR, 50, SIZE / 2), material->color), 0,
                0.001);
    assert_near(glms_vec3_norm(vector_at(INPUT_ALBEDO, 50, SIZE / 2)), 0, 0);
}

static void points_lines_and_triangles_all_show(void **state) {
    (void)state;
    draw_head_on("MeshPrimitiveModes.gltf");
    unsigned ids = 0;
    EACH_PIXEL(x, y)
    ids |= 1U << (int)value_at(INPUT_ID, x, y);
    assert_int_equal(ids, 0xff); // the sky, and seven modes
}

// How far the animated cube has got, a quarter of the time from its first key to the next.
static float progress_of(const char *clip, const char *cube) {
    open_sample("InterpolationTest.glb", clip);
    const Node *node = scene.nodes;
    while (strcmp(node->name, cube) != 0)
        node++;
    float heights[3];
    for (int i = 0; i < 3; i++) {
        const Clip *playing = scene.clips;
        while (!playing->playing)
            playing++;
        const float *times = playing->tracks[0].times;
        pose_scene(&scene, glm_lerp(times[0], times[1], (float[]){0, 0.25F, 1}[i]));
        heights[i] = node->world.m31;
    }
    return (heights[1] - heights[0]) / (heights[2] - heights[0]);
}

static void keys_step_slide_or_ease(void **state) {
    (void)state;
    assert_near(progress_of("Step Translation", "Cube.006"), 0, 1e-4);
    assert_near(progress_of("Linear Translation", "Cube.009"), 0.25, 1e-4);
    assert_near(progress_of("CubicSpline Translation", "Cube.008"), 0.15625, 1e-4);
}

// The farthest that a vertex moves between two times, in radii of the model.
static float motion_between(float from, float to) {
    pose_scene(&scene, from);
    size_t size = (size_t)scene.vertex_count * sizeof(Vertex);
    Vertex *before = test_malloc(size);
    memcpy(before, scene.posed, size);
    pose_scene(&scene, to);
    float farthest = 0;
    for (int i = 0; i < scene.vertex_count; i++)
        farthest = fmaxf(farthest, glms_vec3_distance(before[i].position, scene.posed[i].position));
    test_free(before);
    return farthest / scene.bounds.radius;
}

static void skins_and_morphs_move(void **state) {
    (void)state;
    static const char *const clips[][2] = {{"Fox.glb", "run"},
                                           {"Knight.glb", "Walking_A"},
                                           {"RiggedFigure-Draco/RiggedFigure.gltf", "1"},
                                           {"AnimatedMorphCube.glb", NULL}};
    for (int i = 0; i < COUNT_OF(clips); i++) {
        open_sample(clips[i][0], clips[i][1]);
        float middle = pose_duration(&scene) / 2;
        assert_near(motion_between(0, middle), 0.8, 0.7);
        assert_near(motion_between(middle, middle + 0.001F), 0, 0.02);
    }
}

static void the_files_cameras_are_used(void **state) {
    (void)state;
    open_sample("Cameras.gltf", NULL);
    ShotChoice choice = shot_no_choice();
    choice.camera = "1";
    draw(compose(choice, 8, 8), 8, 8);
    assert_near(drawn.frame.camera.fov_y, glm_deg(0.7F), 1e-4);
    assert_near(drawn.frame.camera.view[14], -3, 1e-5);
    choice.camera = "2";
    draw(compose(choice, 8, 8), 8, 8);
    assert_near(drawn.frame.camera.ortho_width, 2, 1e-5);
}

static void vrm_0_is_lit_turned_round_and_relaxed(void **state) {
    (void)state;
    open_sample("cool_banana.vrm", "none");
    float arms_out = scene.bounds.high.x;
    open_sample("cool_banana.vrm", NULL);
    assert_true(scene.bounds.high.x < 0.8F * arms_out);
    const Material *material = scene.objects[0].material;
    assert_true(material->mtoon.present && !material->unlit);
    assert_near(material->mtoon.shade_color.y, 0.621, 0.001); // 0.81 in sRGB
    assert_near(material->mtoon.toony, 0.95, 1e-5);           // its light rises over 0..0.1
    assert_near(material->mtoon.shift, -0.05, 1e-5);
    assert_near(scene.nodes[0].world.m22, -1, 1e-5);
}

static void spot_finds_her_texture_and_faces_as_her_file_says(void **state) {
    (void)state;
    draw_head_on("spot/spot_quadrangulated.obj");
    int from_front = count_pixels(INPUT_ALBEDO, is_pink);
    ShotChoice choice = head_on();
    choice.bearing.azimuth = 180; // her muzzle is towards -z
    draw(compose(choice, SIZE, SIZE), SIZE, SIZE);
    assert_true(count_pixels(INPUT_ALBEDO, is_pink) > 1000 + from_front);
}

static void draw_running_fox(const char *name) {
    open_sample(name, "run");
    ShotChoice choice = head_on();
    choice.bearing.azimuth = 90;
    choice.time = 0.3F;
    draw(compose(choice, SIZE, SIZE), SIZE, SIZE);
}

static void meshopt_gives_the_plain_files_picture(void **state) {
    (void)state;
    static vec3s plain[SIZE][SIZE];
    draw_running_fox("Fox.glb");
    EACH_PIXEL(x, y)
    plain[y][x] = vector_at(INPUT_ALBEDO, x, y);
    draw_running_fox("Fox-meshopt.glb");
    int drawn_pixels = 0;
    int wrong = 0;
    EACH_PIXEL(x, y) {
        drawn_pixels += plain[y][x].x > 0;
        wrong += glms_vec3_distance(plain[y][x], vector_at(INPUT_ALBEDO, x, y)) > 0.1F;
    }
    assert_true(drawn_pixels > 3000 && wrong < drawn_pixels / 50);
}

int main(void) {
    const char *data = getenv("CELFUSE_TEST_DATA");
    if (!data || chdir(data) != 0 || chdir("models") != 0) {
        puts("skipped: $CELFUSE_TEST_DATA has no models");
        return 77;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_cards_show_no_cross),
        cmocka_unit_test(texture_transforms_are_those_of_the_file),
        cmocka_unit_test(unlit_materials_keep_their_color),
        cmocka_unit_test(points_lines_and_triangles_all_show),
        cmocka_unit_test(keys_step_slide_or_ease),
        cmocka_unit_test(skins_and_morphs_move),
        cmocka_unit_test(the_files_cameras_are_used),
        cmocka_unit_test(vrm_0_is_lit_turned_round_and_relaxed),
        cmocka_unit_test(spot_finds_her_texture_and_faces_as_her_file_says),
        cmocka_unit_test(meshopt_gives_the_plain_files_picture),
    };
    return cmocka_run_group_tests(tests, fixture_start, fixture_stop);
}
