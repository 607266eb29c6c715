// OBJ, PLY, STL and FBX, and small stored models.
#include "author.h"
#include "fixture.h"

#include "base/file.h"
#include "raster/staging/look.h"

#include <stb_image_write.h>
#include <stdio.h>

enum { SIZE = 64, LEFT = 16, RIGHT = 48, TOP = 16, BOTTOM = 48 };

static const char square[] = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\n"
                             "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
                             "mtllib square.mtl\nusemtl paint\nf 1/1 2/2 3/3 4/4\n";

// Two triangles at the origin: an MToon one on a cubic path, and a plain one that is mirrored.
static const char *triangles(void) {
    return stored("triangles.gltf");
}

// The first colour at the top left, the second elsewhere.
static void write_image(const char *path, const uint8_t first[3], const uint8_t second[3]) {
    uint8_t pixels[8][8][3];
    for (int y = 0; y < 8; y++)
        for (int x = 0; x < 8; x++)
            memcpy(pixels[y][x], x < 4 && y < 4 ? first : second, 3);
    assert_true(stbi_write_png(path, 8, 8, 3, pixels, 0));
}

static void draw_square(const char *material) {
    write_text("square.mtl", material);
    write_text("square.obj", square);
    open_scene((SceneChoice){.model = "square.obj"});
    draw(compose(head_on(), SIZE, SIZE), SIZE, SIZE);
}

static void a_color_map_is_upright_and_decoded(void **state) {
    (void)state;
    write_image("my map.png", (uint8_t[]){255, 0, 0}, (uint8_t[]){188, 188, 188});
    draw_square("newmtl paint\nKd 0.6 0.6 0.6\nmap_Kd C:\\art\\my map.png\n");
    assert_near(glms_vec3_distance(vector_at(INPUT_ALBEDO, LEFT, TOP), GLMS_XUP), 0, 0.01);
    assert_near(value_at(INPUT_ALBEDO, RIGHT, TOP), 0.5, 0.01);
    assert_near(value_at(INPUT_ALBEDO, LEFT, BOTTOM), 0.5, 0.01);
    assert_int_equal(scene.warnings.length, 0);
}

static void a_normal_map_tilts_right_and_up(void **state) {
    (void)state;
    write_image("normal.png", (uint8_t[]){204, 128, 230}, (uint8_t[]){128, 204, 230});
    static const char *const materials[] = {"newmtl paint\nnorm normal.png\n",
                                            "newmtl paint\nmap_Bump -bm 1.000000 normal.png\n",
                                            "newmtl paint\nbump normal.png\n"};
    for (int i = 0; i < COUNT_OF(materials); i++) {
        draw_square(materials[i]);
        assert_vector(vector_at(INPUT_NORMAL, LEFT, TOP), 0.6, 0, 0.8, 0.02);
        assert_vector(vector_at(INPUT_NORMAL, RIGHT, TOP), 0, 0.6, 0.8, 0.02);
    }
    write_image("heights.png", (uint8_t[]){20, 20, 20}, (uint8_t[]){200, 200, 200});
    draw_square("newmtl paint\nmap_Bump heights.png\n");
    assert_vector(vector_at(INPUT_NORMAL, LEFT, TOP), 0, 0, 1, 0.001);
}

static void an_emission_map_needs_no_color(void **state) {
    (void)state;
    write_image("glow.png", (uint8_t[]){0, 255, 0}, (uint8_t[]){0, 255, 0});
    draw_square("newmtl paint\nmap_Ke glow.png\n");
    assert_vector(vector_at(INPUT_EMISSION, LEFT, BOTTOM), 0, 1, 0, 0.001);
    draw_square("newmtl paint\nKe 0.5 0.5 0.5\nmap_Ke glow.png\n");
    assert_vector(vector_at(INPUT_EMISSION, LEFT, BOTTOM), 0, 0.5, 0, 0.001);
    open_scene((SceneChoice){.model = stored("stage.fbx")});
    draw(compose(head_on(), SIZE, SIZE), SIZE, SIZE);
    assert_vector(vector_at(INPUT_EMISSION, LEFT, BOTTOM + 4), 0, 1, 0, 0.001);
}

static void d_wins_over_tr(void **state) {
    (void)state;
    static const struct {
        const char *material;
        float alpha;
    } cases[] = {{"newmtl paint\nd 1\nTr 1.000000\n", 1},
                 {"\xef\xbb\xbfnewmtl paint\r\n\td 0.75\r\n\tTr 0.75\r\n", 0.75F},
                 {"newmtl paint\nTr 1\n", 1},
                 {"newmtl paint\nTr 0.25\nnewmtl other\nd 1\n", 0.75F}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        draw_square(cases[i].material);
        assert_near(scene.objects[0].material->alpha, cases[i].alpha, 0);
    }
}

static void an_obj_may_be_indented(void **state) {
    (void)state;
    write_text("typed.obj", " v 0 0 0\nv 1 0 0\r\n\tv 0 1 0\nv 0 0 2\nf 1 2 3\n  f 1 2 \\\n  4\n");
    open_scene((SceneChoice){.model = "typed.obj"});
    assert_int_equal(scene.objects[0].mesh->index_count, 6);
    assert_vector(scene.bounds.high, 1, 1, 2, 0);
}

static void a_missing_mtl_is_a_warning(void **state) {
    (void)state;
    write_text("alone.obj",
               "mtllib C:\\art\\my paints.mtl\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
    remove("alone.mtl");
    open_scene((SceneChoice){.model = "alone.obj"});
    assert_non_null(strstr(scene.warnings.data, "'my paints.mtl'"));
    write_text("alone.mtl", "newmtl red\nKd 1 0 0\n"); // as when both files have been renamed
    open_scene((SceneChoice){.model = "alone.obj"});
    assert_int_equal(scene.warnings.length, 0);
    assert_vector(scene.objects[0].material->color, 1, 0, 0, 0);
}

static void masks_cut_holes_and_dull_gloss(void **state) {
    (void)state;
    write_image("mask.png", (uint8_t[]){0, 0, 0}, (uint8_t[]){255, 255, 255});
    draw_square("newmtl paint\nmap_d mask.png\n");
    assert_true(value_at(INPUT_DEPTH, LEFT, TOP) == 0 && value_at(INPUT_DEPTH, RIGHT, TOP) > 0);
    draw_square("newmtl paint\nKs 1 1 1\nNs 510\nmap_Ks mask.png\n");
    assert_near(value_at(INPUT_GLOSS, LEFT, TOP), 0, 0.01);
    assert_near(value_at(INPUT_GLOSS, RIGHT, TOP), 0.75, 0.01);
}

static void glass_tints_the_sky_and_leaves_no_surface(void **state) {
    (void)state;
    draw_square("newmtl paint\nKd 0 0 0\nd 0.25\n");
    assert_near(value_at(INPUT_DEPTH, LEFT, TOP), 0, 0);
    assert_near(value_at(INPUT_COLOR, LEFT, TOP), 0.75F * value_at(INPUT_COLOR, 0, TOP), 0.01);
}

static void a_missing_texture_is_a_warning(void **state) {
    (void)state;
    draw_square("newmtl paint\nKd 0.25 0 0\nmap_Kd nowhere.png\n");
    assert_non_null(strstr(scene.warnings.data, "nowhere.png"));
    assert_near(value_at(INPUT_ALBEDO, LEFT, TOP), 0.25, 0.001);
}

static void ply_has_colors_and_gets_normals(void **state) {
    (void)state;
    write_text("Square.PLY", "ply\nformat ascii 1.0\nelement vertex 4\n"
                             "property float x\nproperty float y\nproperty float z\n"
                             "property uchar red\nproperty uchar green\nproperty uchar blue\n"
                             "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
                             "0 0 0 188 0 0\n1 0 0 188 0 0\n1 1 0 188 0 0\n0 1 0 188 0 0\n"
                             "4 0 1 2 3\n");
    open_scene((SceneChoice){.model = "Square.PLY"});
    draw(compose(head_on(), SIZE, SIZE), SIZE, SIZE);
    assert_near(glms_vec3_distance(vector_at(INPUT_ALBEDO, LEFT, TOP), (vec3s){{0.5F}}), 0, 0.01);
    assert_near(vector_at(INPUT_NORMAL, LEFT, TOP).z, 1, 0.001);
}

static void stl_stands_on_z(void **state) {
    (void)state;
    write_text("sail.stl", "solid sail\nfacet normal 0 0 0\nouter loop\n"
                           "vertex 0 0 0\nvertex 1 0 0\nvertex 0 0 3\n"
                           "endloop\nendfacet\nendsolid sail\n");
    open_scene((SceneChoice){.model = "sail.stl"});
    assert_near(scene.bounds.high.y, 3, 1e-5);
    assert_near(scene.posed[0].normal.z, 1, 1e-5);
    open_scene((SceneChoice){.model = "sail.stl", .up = UP_Y});
    assert_near(scene.bounds.high.y, 0, 1e-5);
}

// A profile along z: a top face, then a chamfer or the first facet of a curve.
static void stl_keeps_chamfers_and_smooths_curves(void **state) {
    (void)state;
    static const float turns[] = {45, 30, 15};
    for (int i = 0; i < COUNT_OF(turns); i++) {
        float turn = glm_rad(turns[i]);
        char text[512];
        snprintf(
            text, sizeof text,
            "solid\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 0 1 0\nvertex -50 0 0\n"
            "endloop\nendfacet\nfacet normal 0 0 0\nouter loop\nvertex 0 1 0\nvertex 0 0 0\n"
            "vertex %g 0 %g\nendloop\nendfacet\nendsolid",
            cosf(turn), -sinf(turn));
        write_text("edge.stl", text);
        open_scene((SceneChoice){.model = "edge.stl", .up = UP_Y});
        assert_vector(scene.posed[0].normal, 0, 0, 1, 0.01);
        const Mesh *mesh = scene.objects[0].mesh;
        assert_near(glm_deg(asinf(scene.posed[mesh->indices[4]].normal.x)),
                    turns[i] < 25 ? 0 : turns[i], 0.5);
        assert_int_equal(mesh->vertex_count, turns[i] < 25 ? 4 : 6); // a smooth edge is shared
    }
}

// Long, with all its height at the end towards -z, like a bed.
static void no_shape_turns_a_model_round(void **state) {
    (void)state;
    write_text("bed.obj", "v 0 0 0\nv 1 0 0\nv 0 0 4\nv 0 2 0\nf 1 3 2\nf 1 2 4\n");
    open_scene((SceneChoice){.model = "bed.obj"});
    assert_vector(scene.bounds.high, 1, 2, 4, 0);
}

#define PLY(format)                                                                                \
    "ply\nformat " format " 1.0\nelement vertex 3\nproperty double x\nproperty double y\n"         \
    "property double z\nelement face 1\nproperty list uchar uchar vertex_indices\nend_header\n"

static void write_binary_ply(const double points[9]) {
    Text text = {0};
    text_printf(&text, PLY("binary_little_endian"));
    text_append(&text, (const char *)points, 9 * sizeof *points);
    text_append(&text, "\3\0\1\2", 4);
    assert_ok(file_write("binary.ply", text.data, text.length, &error));
    text_free(&text);
}

static void assert_survey_is_fine(const char *path) {
    open_scene((SceneChoice){.model = path, .up = UP_Y});
    assert_vector(glms_vec3_sub(scene.bounds.high, scene.bounds.low), 0.03, 0.02, 0.01, 1e-6);
    ShotChoice choice = head_on();
    choice.target = (Point){{500000.01, 10, -4000000.02}};
    assert_vector(glms_vec3_sub(compose(choice, 8, 8).target, scene.bounds.low), 0, 0, 0, 1e-6);
}

static void map_coordinates_keep_their_digits(void **state) {
    (void)state;
#define POINTS(word)                                                                               \
    word "500000.04 10 -4000000.01\n" word "500000.01 10.02 -4000000.02\n" word                    \
         "500000.01 10 -4.00000002e6\n"
    static const char *const files[][2] = {
        {"far.obj", "\xef\xbb\xbf" POINTS("v ") "f 1 2 3\n"},
        {"far.stl", "solid\nfacet normal 0 0 1\nouter loop\n" POINTS(
                        "  vertex ") "endloop\nendfacet\nendsolid\n"},
        {"far.ply", PLY("ascii") POINTS("") "3 0 1 2"}};
    for (int i = 0; i < COUNT_OF(files); i++) {
        write_text(files[i][0], files[i][1]);
        assert_survey_is_fine(files[i][0]);
    }
    const double points[] = {500000.04,   10,        -4000000.01, 500000.01,  10.02,
                             -4000000.02, 500000.01, 10,          -4000000.02};
    write_binary_ply(points);
    assert_survey_is_fine("binary.ply");
}

static void a_binary_ply_may_start_with_any_byte(void **state) {
    (void)state;
    for (const char *first = "\n\r\t "; *first; first++) {
        double points[9] = {1, 0, 0, 0, 1};
        *(char *)points = *first;
        write_binary_ply(points);
        open_scene((SceneChoice){.model = "binary.ply"});
        assert_vector(scene.bounds.high, 1, 1, 0, 1e-6);
    }
}

static void an_fbx_camera_keeps_its_angle(void **state) {
    (void)state;
    open_scene((SceneChoice){.model = stored("stage.fbx")});
    ShotChoice choice = head_on();
    choice.camera = "lens";
    draw(compose(choice, SIZE, SIZE / 2), SIZE, SIZE / 2);
    assert_near(drawn.frame.camera.fov_y, 2 * glm_deg(atanf(tanf(glm_rad(30)) / 2)), 0.01);
    assert_near(value_at(INPUT_DEPTH, SIZE / 2 + 1, SIZE / 4 - 2), 4, 1e-4);
}

static void fbx_keeps_its_up_axis_and_animation(void **state) {
    (void)state;
    open_scene((SceneChoice){.model = stored("rising.fbx"), .animation = "rise"});
    assert_near(pose_duration(&scene), 1, 1e-4);
    pose_scene(&scene, 0.25F);
    assert_near(scene.posed[0].position.y, 0.5, 1e-4);
}

static void a_mirrored_node_still_shows_its_front(void **state) {
    (void)state;
    open_scene((SceneChoice){.model = triangles(), .animation = "none"});
    draw(compose(head_on(), SIZE, SIZE), SIZE, SIZE);
    assert_near(value_at(INPUT_ID, SIZE / 2 + 4, SIZE / 2), 1, 0);
    assert_near(value_at(INPUT_ID, SIZE / 2 - 4, SIZE / 2), 2, 0);
    assert_near(vector_at(INPUT_NORMAL, SIZE / 2 - 4, SIZE / 2).z, 1, 0.001);
}

// Over 2 s from (0, 0) to (0, 2), leaving with a velocity of (4, 0) and arriving at rest.
static void cubic_keys_follow_their_tangents_and_loop(void **state) {
    (void)state;
    open_scene((SceneChoice){.model = triangles()});
    for (int loop = -1; loop < 2; loop++) {
        pose_scene(&scene, 0.5F + 2 * (float)loop);
        assert_near(scene.posed[0].position.x, 1.125, 1e-5);
        assert_near(scene.posed[0].position.y, 0.3125, 1e-5);
    }
}

static void mtoon_1_becomes_hints_and_is_lit(void **state) {
    (void)state;
    open_scene((SceneChoice){.model = triangles()});
    assert_false(scene.objects[0].material->unlit);
    assert_int_equal(scene_material_number(&scene, scene.objects[0].material), 1);
    char *hints = NULL;
    assert_ok(look_hints(&scene, GLMS_YUP, &hints, &error));
    assert_string_equal(hints, "light.direction=0 1 0\n"
                               "[mtoon.shade]\n"
                               "mtoon.shade@material1=0.5 0.25 0.75\n"
                               "mtoon.shift@material1=-0.25 -0.25 -0.25\n"
                               "mtoon.toony@material1=0.5 0.5 0.5\n"
                               "mtoon.rim-color@material1=1 0 0\n"
                               "mtoon.rim-power@material1=5 5 5\n"
                               "mtoon.rim-lift@material1=0.125 0.125 0.125\n"
                               "outline.width@material1=0 3.125 0\n"
                               "outline.color@material1=0 0 1\n"
                               "id-edge.width@material1=0 3.125 0\n"
                               "id-edge.color@material1=0 0 1\n");
    free(hints);
}

static void bad_files_are_refused_by_name(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"empty.glb", "", "empty.glb: it is empty"},
        {"cut.glb", "glTF\2", "cut.glb: its glTF is cut short"},
        {"cut.gltf", "{\"asset\": {", "cut.gltf: its glTF is cut short"},
        {"other.gltf", "{}", "other.gltf: it is not glTF 2.0"},
        {"notes.txt", "milk, eggs", "notes.txt: not a whole"},
        {"index.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n", "index.obj: not a whole"},
        {"point.obj", "v 1 1 1\nv 1 1 1\nv 1 1 1\nf 1 2 3\n", "nothing in it"},
        {"new.gltf",
         "{\"asset\": {\"version\": \"2.0\"}, \"extensionsRequired\": [\"EXT_texture_webp\"]}",
         "EXT_texture_webp"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_text(cases[i][0], cases[i][1]);
        assert_refused(try_open((SceneChoice){.model = cases[i][0]}, &error), CEL_ERROR_FILE,
                       cases[i][2]);
    }
    assert_refused(try_open((SceneChoice){.model = "absent.glb"}, &error), CEL_ERROR_FILE,
                   "absent.glb: No such");
    assert_refused(try_open((SceneChoice){.model = "."}, &error), CEL_ERROR_FILE, "directory");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_color_map_is_upright_and_decoded),
        cmocka_unit_test(a_normal_map_tilts_right_and_up),
        cmocka_unit_test(an_emission_map_needs_no_color),
        cmocka_unit_test(d_wins_over_tr),
        cmocka_unit_test(an_obj_may_be_indented),
        cmocka_unit_test(a_missing_mtl_is_a_warning),
        cmocka_unit_test(masks_cut_holes_and_dull_gloss),
        cmocka_unit_test(glass_tints_the_sky_and_leaves_no_surface),
        cmocka_unit_test(a_missing_texture_is_a_warning),
        cmocka_unit_test(ply_has_colors_and_gets_normals),
        cmocka_unit_test(stl_stands_on_z),
        cmocka_unit_test(stl_keeps_chamfers_and_smooths_curves),
        cmocka_unit_test(no_shape_turns_a_model_round),
        cmocka_unit_test(map_coordinates_keep_their_digits),
        cmocka_unit_test(a_binary_ply_may_start_with_any_byte),
        cmocka_unit_test(an_fbx_camera_keeps_its_angle),
        cmocka_unit_test(fbx_keeps_its_up_axis_and_animation),
        cmocka_unit_test(a_mirrored_node_still_shows_its_front),
        cmocka_unit_test(cubic_keys_follow_their_tangents_and_loop),
        cmocka_unit_test(mtoon_1_becomes_hints_and_is_lit),
        cmocka_unit_test(bad_files_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, fixture_start, fixture_stop);
}
