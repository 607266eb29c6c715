// Shapes and motion, as glTF 2.0 and its extensions define them.
#include "author.h"
#include "fixture.h"

#define ONE_SQUARE "'meshes': [{'primitives': [{'attributes': {" SQUARE "}}]}]"

static const struct {
    ComponentType type;
    double step;
} integers[] = {{GLTF_UNSIGNED_BYTE, 1 / 255.0},
                {GLTF_UNSIGNED_SHORT, 1 / 65535.0},
                {GLTF_BYTE, 1 / 127.0},
                {GLTF_SHORT, 1 / 32767.0}};
enum { UNSIGNED_INTEGERS = 2 };

static void open_at(const char *path, float time) {
    open_scene((SceneChoice){.model = path});
    pose_scene(&scene, time);
}

static vec3s corner_of(int object, int corner) {
    const Object *of = &scene.objects[object];
    return scene.posed[of->first_vertex + (int)of->mesh->indices[corner]].position;
}

static vec3s square_center(int object) {
    return glms_vec3_center(corner_of(object, 0), corner_of(object, 2));
}

// ---- Accessors ----

static void quantized_positions_are_scaled_only_if_normalized(void **state) {
    (void)state;
    for (int i = 0; i < 2 * COUNT_OF(integers); i++) {
        bool normalized = i % 2;
        double x = (i / 2 < UNSIGNED_INTEGERS ? 1 : -1) * (normalized ? 0.6 : 100);
        gltf_begin();
        add_values("VEC3", integers[i / 2].type, normalized, 3, 0, 0, 0, x, 0, 0, 0, 1, 0);
        open_at(
            gltf_finish("'extensionsRequired': ['KHR_mesh_quantization'], 'nodes': [{'mesh': 0}],"
                        "'meshes': [{'primitives': [{'attributes': {'POSITION': 3}}]}]"),
            0);
        assert_vector(corner_of(0, 1), x, 0, 0, integers[i / 2].step);
    }
}

static void strides_and_sparse_values_apply(void **state) {
    (void)state;
    gltf_begin();
    add_values("SCALAR", GLTF_UNSIGNED_BYTE, false, 1, 1);
    add_floats("VEC3", 1, 7, 8, 9);
#define SPARSE                                                                                     \
    "'type': 'VEC3', 'componentType': 5126, 'count': 3, 'sparse': {'count': 1,"                    \
    "'indices': {'bufferView': 3, 'componentType': 5121}, 'values': {'bufferView': 4}}"
    // Every other corner of the square, and a morph that is zero but for its sparse value.
    open_at(gltf_finish("'bufferViews': [{'buffer': 0, 'byteLength': 72, 'byteStride': 24}],"
                        "'accessors': [{'bufferView': 5, 'byteOffset': 12, " SPARSE "}, {" SPARSE
                        "}],"
                        "'nodes': [{'mesh': 0}], 'meshes': [{'weights': [1], 'primitives':"
                        "[{'attributes': {'POSITION': 5}, 'targets': [{'POSITION': 6}]}]}]"),
            0);
    assert_vector(corner_of(0, 0), 1, -1, 0, 0);
    assert_vector(corner_of(0, 1), 14, 16, 18, 0);
    assert_vector(corner_of(0, 2), -1, 1, 0, 0);
}

static void every_mode_lists_its_corners(void **state) {
    (void)state;
    static const char *const corners[] = {"12345", "1234",      "1223344551", "12233445",
                                          "123",   "123243345", "231341451"};
    for (int mode = 0; mode < COUNT_OF(corners); mode++) {
        gltf_begin();
        add_floats("VEC3", 6, 0, 0, 0, 1, 1, 0, 2, 0, 0, 3, 1, 0, 4, 0, 0, 5, 1, 0);
        add_values("SCALAR", mode % 2 ? GLTF_UNSIGNED_INT : GLTF_UNSIGNED_BYTE, false, 5, 1, 2, 3,
                   4, 5);
        open_at(gltf_finish("'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{'mode': %d,"
                            "'indices': 4, 'attributes': {'POSITION': 3, 'NORMAL': 1}}]}]",
                            mode),
                0);
        assert_int_equal(scene.objects[0].mesh->index_count, strlen(corners[mode]));
        for (int i = 0; corners[mode][i]; i++)
            assert_near(corner_of(0, i).x, corners[mode][i] - '0', 0);
    }
}

// Each is an octahedron that reaches 1, 2 and 3 along the axes, as its format's own tool packed it.
static void draco_and_meshopt_unpack(void **state) {
    (void)state;
    static const char *const names[] = {"draco.gltf", "meshopt.gltf"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        open_scene((SceneChoice){.model = stored(names[i]), .animation = "none"});
        assert_int_equal(scene.objects[0].mesh->index_count, 24);
        assert_vector(scene.bounds.high, 1, 2, 3, 0.01);
        for (int v = 0; v < scene.objects[0].mesh->vertex_count; v++)
            assert_near(
                glms_vec3_dot(glms_normalize(scene.posed[v].position), scene.posed[v].normal), 1,
                0.01);
    }
    open_scene((SceneChoice){.model = "meshopt.gltf", .animation = "all"});
    assert_near(scene.bounds.high.x, 7, 0.01); // turned on its side, and moved by 5
}

// ---- Nodes ----

static void names_are_kept_and_join_nothing(void **state) {
    (void)state;
    for (int moved = 0; moved < 2; moved++) {
        gltf_begin();
        add_floats("SCALAR", 2, 0, 1);
        add_floats("VEC3", 2, 0, 0, 0, 0, 4, 0);
        open_at(
            gltf_finish(
                "'nodes': [{'name': 'part', 'mesh': 0}, {'name': 'part', 'mesh': 1}],"
                "'meshes': [{'primitives': [{'attributes': {" SQUARE "}, 'material': 0}]},"
                "{'primitives': [{'attributes': {" SQUARE "}, 'material': 1}]}],"
                "'materials': [{'name': 'paint'}, {'name': 'paint', 'emissiveFactor': [1, 0, 0],"
                "'extensions': {'KHR_materials_emissive_strength': {'emissiveStrength': 3}}}],"
                "'animations': [{'samplers': [{'input': 3, 'output': 4}], 'channels':"
                "[{'sampler': 0, 'target': {'node': %d, 'path': 'translation'}}]}]",
                moved),
            0.5F);
        for (int i = 0; i < 2; i++) {
            assert_vector(square_center(i), 0, i == moved ? 2 : 0, 0, 1e-6);
            assert_near(scene.objects[i].material->emission.x, 3 * i, 0);
            assert_string_equal(scene.nodes[scene.objects[i].node].name, "part");
            assert_string_equal(scene.objects[i].material->name, "paint");
        }
    }
}

// Users' styles hold these numbers, as in outline.width@material2.
static void objects_count_parents_first_and_materials_children_first(void **state) {
    (void)state;
    gltf_begin();
    open_at(gltf_finish("'nodes': [{'mesh': 0}, {'name': 'top', 'mesh': 1, 'children': [0]}],"
                        "'meshes': [{'primitives': [{'attributes': {" SQUARE "}, 'material': 2}]},"
                        "{'primitives': [{'attributes': {" SQUARE "}, 'material': 0}]}],"
                        "'materials': [{'name': 'outer'}, {'name': 'unused'}, {'name': 'inner'}]"),
            0);
    Text text = {0};
    studio_describe(&scene, &text);
    assert_string_equal(text.data, "object\t1\ttop\nobject\t2\tnodes[0]\nobject\t3\tground\n"
                                   "material\t1\tinner\nmaterial\t2\touter\nmaterial\t3\t\n"
                                   "material\t4\tground\n");
    text_free(&text);
}

static void only_what_the_default_scene_shows_is_drawn(void **state) {
    (void)state;
    gltf_begin();
    open_at(gltf_finish(
                "'scene': 1, 'scenes': [{'nodes': [0]}, {'nodes': [1, 2]}], " ONE_SQUARE ","
                "'nodes': [{'mesh': 0}, {'mesh': 0, 'translation': [3, 0, 0]}, {'children': [3],"
                "'extensions': {'KHR_node_visibility': {'visible': false}}}, {'mesh': 0}]"),
            0);
    assert_int_equal(scene.object_count, 2); // with the ground
    assert_vector(square_center(0), 3, 0, 0, 0);
}

static void a_track_leaves_the_rest_of_its_node_alone(void **state) {
    (void)state;
    for (int i = UNSIGNED_INTEGERS; i < COUNT_OF(integers); i++) {
        gltf_begin();
        add_floats("SCALAR", 1, 0);
        add_values("VEC4", integers[i].type, true, 1, 0, 0, -sqrt(0.5), sqrt(0.5));
        open_at(
            gltf_finish(ONE_SQUARE
                        ", 'nodes': [{'mesh': 0, 'scale': [-2, 3, 0], 'translation': [0, 0, 1]}],"
                        "'animations': [{'samplers': [{'input': 3, 'output': 4}], 'channels':"
                        "[{'sampler': 0, 'target': {'node': 0, 'path': 'rotation'}}]}]"),
            0);
        assert_vector(corner_of(0, 2), 3, 2, 1, 1e-5);
    }
}

static void instances_are_placed_within_their_node(void **state) {
    (void)state;
    gltf_begin();
    add_floats("VEC3", 2, 0, 0, 0, 4, 0, 0);
    add_values("VEC4", GLTF_SHORT, true, 2, 0, 0, 0, 1, 0, 0, sqrt(0.5), sqrt(0.5));
    add_floats("VEC3", 2, 1, 1, 1, -2, 1, 1);
    open_at(gltf_finish(ONE_SQUARE ", 'nodes': [{'mesh': 0, 'scale': [2, 2, 2], 'extensions':"
                                   "{'EXT_mesh_gpu_instancing': {'attributes':"
                                   "{'TRANSLATION': 3, 'ROTATION': 4, 'SCALE': 5}}}}]"),
            0);
    assert_int_equal(scene.object_count, 3);
    assert_vector(corner_of(0, 2), 2, 2, 0, 1e-5);
    assert_vector(corner_of(1, 2), 6, -4, 0, 1e-5);
    assert_true(scene.objects[1].mirrored && scene.objects[1].id == scene.objects[0].id);
}

// ---- Skins and morphs ----

// The skinned node's own place counts for nothing, and the joints have one name.
#define SKINNED_NODES                                                                              \
    "'nodes': [{'mesh': 0, 'skin': 0, 'translation': [0, 9, 0]}, {'name': 'bone', 'children': "    \
    "[2]},"                                                                                        \
    "{'name': 'bone', 'translation': [2, 0, 0]}, {'mesh': 0, 'skin': 1}]"

static void skins_take_any_weights_with_or_without_matrices(void **state) {
    (void)state;
    for (int i = 0; i < UNSIGNED_INTEGERS; i++) {
        gltf_begin();
        add_values("VEC4", integers[i].type, false, SQUARE_CORNERS, 0, 1, 0, 200);
        add_values("VEC4", integers[i].type, true, SQUARE_CORNERS, 0.4, 0.2, 0, 0);
        add_floats("VEC4", SQUARE_CORNERS, 0, 0.4, 0, 0);
        add_floats("MAT4", 2, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -3, 1);
        open_at(gltf_finish(
                    SKINNED_NODES
                    ", 'skins': [{'joints': [1, 2]}, {'joints': [2, 1], 'inverseBindMatrices': 6}],"
                    "'meshes': [{'primitives': [{'attributes': {" SQUARE ", 'JOINTS_0': 3,"
                    "'WEIGHTS_0': 4, 'JOINTS_1': 3, 'WEIGHTS_1': 5}}]}]"),
                0);
        assert_vector(square_center(0), 1.2, 0, 0, 1e-5);
        assert_vector(square_center(1), 0.8, 0, -3, 1e-5);
    }
}

static void morph_weights_come_from_mesh_node_or_track_unclamped(void **state) {
    (void)state;
    static const char *const between[] = {"STEP", "LINEAR", "CUBICSPLINE"};
    const double expected[] = {-1, 0, -0.375}; // a quarter of the way from -1 to 3
    for (int i = 0; i < COUNT_OF(between); i++) {
        gltf_begin();
        add_floats("VEC3", SQUARE_CORNERS, 1, 0, 0);
        add_floats("VEC3", SQUARE_CORNERS, 0, 1, 0);
        add_floats("SCALAR", 2, 0, 1);
        add_floats("SCALAR", 4, -1, 2, 3, 2);
        add_floats("SCALAR", 12, 0, 0, -1, 2, 0, 0, 0, 0, 3, 2, 0, 0);
        open_at(
            gltf_finish(
                "'nodes': [{'mesh': 0}, {'mesh': 0, 'weights': [4, -5]}, {'mesh': 0}],"
                "'meshes': [{'weights': [-2, 1.5], 'primitives': [{'attributes':"
                "{'POSITION': 0}, 'targets': [{'POSITION': 3}, {'POSITION': 4}]}]}],"
                "'animations': [{'samplers': [{'input': 5, 'output': %d, 'interpolation': '%s'}],"
                "'channels': [{'sampler': 0, 'target': {'node': 2, 'path': 'weights'}}]}]",
                i == 2 ? 7 : 6, between[i]),
            0.25F);
        assert_vector(square_center(0), -2, 1.5, 0, 1e-6);
        assert_vector(square_center(1), 4, -5, 0, 1e-6);
        assert_vector(square_center(2), expected[i], 2, 0, 1e-6);
    }
}

// ---- Extensions and links ----

static void a_skipped_extension_is_a_warning_if_it_may_change_the_shape(void **state) {
    (void)state;
    gltf_begin();
    open_at(gltf_finish(ONE_SQUARE
                        ", 'nodes': [{'mesh': 0}], 'extensionsUsed': ['KHR_materials_sheen',"
                        "'KHR_lights_punctual', 'EXT_texture_webp', 'KHR_animation_pointer']"),
            0);
    assert_string_equal(scene.warnings.data, "celfuse: model.gltf: drawn without "
                                             "KHR_animation_pointer, which may change its shape\n");
}

static void a_link_is_only_ever_a_plain_file(void **state) {
    (void)state;
    static const char *const links[] = {"absent.bin", "https://example.invalid/a.bin", "/dev/zero",
                                        "."};
    for (int i = 0; i < COUNT_OF(links); i++) {
        gltf_begin();
        SceneChoice choice = {.model = gltf_finish(ONE_SQUARE
                                                   ", 'nodes': [{'mesh': 0}],"
                                                   "'buffers': [{'uri': '%s', 'byteLength': 192}]",
                                                   links[i])};
        assert_refused(try_open(choice, &error), CEL_ERROR_FILE, "put it beside the model");
    }
}

// ---- Far from the origin ----

static void far_nodes_keep_their_fine_places(void **state) {
    (void)state;
    // In each, the second square is 0.003 right of the first, and both are 0.002 wide.
    static const char *const places[][3] = {
        {"'translation': [5e5, 0, 4e6]", "", "'translation': [0.003, 0, 0],"},
        {"'name': ''", "'translation': [6378137.001, 1e6, 0],",
         "'translation': [6378137.004, 1e6, 0],"},
        {"'matrix': [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -4000000.1, 0, 0, 1]",
         "'translation': [4000000.1, 0, 0],", "'translation': [4000000.103, 0, 0],"}};
    for (int i = 0; i < COUNT_OF(places); i++) {
        gltf_begin();
#define SMALL "{%s 'mesh': 0, 'scale': [0.001, 0.001, 0.001]}"
        open_at(gltf_finish(ONE_SQUARE ", 'nodes': [{%s, 'children': [1, 2]}, " SMALL ", " SMALL
                                       "]",
                            places[i][0], places[i][1], places[i][2]),
                0);
        assert_vector(glms_vec3_sub(corner_of(1, 2), corner_of(0, 0)), 0.005, 0.002, 0, 1e-7);
    }
}

static void a_target_is_in_the_far_models_own_coordinates(void **state) {
    (void)state;
    gltf_begin();
    open_at(gltf_finish(ONE_SQUARE ", 'nodes': [{'mesh': 0, 'translation': [5e5, 0, 4000000.1]}]"),
            0);
    ShotChoice choice = head_on();
    choice.target = (Point){{500000.01, 0, 4000000.1}};
    assert_vector(glms_vec3_sub(compose(choice, 8, 8).target, square_center(0)), 0.01, 0, 0, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quantized_positions_are_scaled_only_if_normalized),
        cmocka_unit_test(strides_and_sparse_values_apply),
        cmocka_unit_test(every_mode_lists_its_corners),
        cmocka_unit_test(draco_and_meshopt_unpack),
        cmocka_unit_test(names_are_kept_and_join_nothing),
        cmocka_unit_test(objects_count_parents_first_and_materials_children_first),
        cmocka_unit_test(only_what_the_default_scene_shows_is_drawn),
        cmocka_unit_test(a_track_leaves_the_rest_of_its_node_alone),
        cmocka_unit_test(instances_are_placed_within_their_node),
        cmocka_unit_test(skins_take_any_weights_with_or_without_matrices),
        cmocka_unit_test(morph_weights_come_from_mesh_node_or_track_unclamped),
        cmocka_unit_test(a_skipped_extension_is_a_warning_if_it_may_change_the_shape),
        cmocka_unit_test(a_link_is_only_ever_a_plain_file),
        cmocka_unit_test(far_nodes_keep_their_fine_places),
        cmocka_unit_test(a_target_is_in_the_far_models_own_coordinates),
    };
    return cmocka_run_group_tests(tests, NULL, fixture_close);
}
