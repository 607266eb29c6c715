// glTF's materials, MToon and blending, as the G-buffer holds them.
#include "author.h"
#include "fixture.h"

#include "raster/staging/look.h"

enum { SIZE = 96, MIDDLE = SIZE / 2 };

#define TEXTURES                                                                                   \
    "'textures': [{'source': 0}, {'source': 1}], 'images': [{'uri': 'a.png'}, {'uri': 'b.png'}]"
#define COLOR(rgba) "'pbrMetallicRoughness': {'baseColorFactor': [" rgba "]}"
#define MAPPED "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}"

static void draw_model(const char *path) {
    open_scene((SceneChoice){.model = path});
    assert_int_equal(scene.warnings.length, 0);
    draw(compose(head_on(), SIZE, SIZE), SIZE, SIZE);
}

// `more` continues its attributes.
static void draw_square(const char *more, const char *material) {
    draw_model(gltf_finish(TEXTURES ", 'nodes': [{'mesh': 0}], 'materials': [{%s}], 'meshes':"
                                    "[{'primitives': [{'material': 0, 'attributes': {" SQUARE
                                    "%s}}]}]",
                           material, more));
}

// A smaller square, `gap` in front of another.
static void draw_layers(const char *back, const char *front, float gap, const char *more) {
    draw_model(gltf_finish(
        TEXTURES ", 'materials': [{%s}, {%s}], 'nodes':"
                 "[{'mesh': 1, 'scale': [0.8, 0.8, 1], 'translation': [0, 0, %g]}, {'mesh': 0}],"
                 "'meshes': [{'primitives': [{'material': 0, 'attributes': {" SQUARE "}}]},"
                 "{'primitives': [{'material': 1, 'attributes': {" SQUARE "%s}}]}]",
        back, front, gap, more));
}

static vec3s middle_of(int plane) {
    return vector_at(plane, MIDDLE, MIDDLE);
}

static vec4s ramps(float x, float y) {
    return (vec4s){{x, y, 1, 0.25F}};
}

static vec4s cyan(float x, float y) {
    (void)x, (void)y;
    return (vec4s){{0, 1, 1, 1}};
}

// ---- Core materials ----

static void vertex_colors_of_any_type_tint_and_mask(void **state) {
    (void)state;
    static const ComponentType types[] = {GLTF_FLOAT, GLTF_UNSIGNED_BYTE, GLTF_UNSIGNED_SHORT};
    for (int i = 0; i < COUNT_OF(types); i++) {
        gltf_begin();
        add_values("VEC3", types[i], i > 0, SQUARE_CORNERS, 1, 0.2, 0);
        add_values("VEC4", types[i], i > 0, SQUARE_CORNERS, 1, 1, 1, 0.4);
        draw_square(", 'COLOR_0': 3", "'alphaMode': 'MASK'");
        assert_vector(middle_of(INPUT_ALBEDO), 1, 0.2, 0, 0.001);
        draw_square(", 'COLOR_0': 4", "'alphaMode': 'MASK'");
        assert_near(middle_of(INPUT_DEPTH).x, 0, 0);
    }
}

static void specular_glossiness_replaces_the_core_material(void **state) {
    (void)state;
    write_picture("a.png", 8, ramps);
    write_picture("b.png", 1, cyan);
    gltf_begin();
    draw_square(
        "",
        COLOR("1, 0, 0, 1") ", 'extensions': {'KHR_materials_pbrSpecularGlossiness':"
                            "{'diffuseFactor': [1, 0.5, 1, 1], 'diffuseTexture': {'index': 1},"
                            "'glossinessFactor': 0.8, 'specularGlossinessTexture': {'index': 0}}}");
    assert_vector(middle_of(INPUT_ALBEDO), 0, 0.5, 1, 0.001);
    assert_near(middle_of(INPUT_GLOSS).x, 0.2, 0.002);
}

static void maps_take_any_set_of_coordinates(void **state) {
    (void)state;
    write_picture("a.png", 64, ramps);
    gltf_begin();
    add_values("VEC2", GLTF_UNSIGNED_BYTE, true, SQUARE_CORNERS, 0.2, 0.8);
    add_floats("VEC2", SQUARE_CORNERS, 0.5, 0.125);
    draw_square(", 'TEXCOORD_1': 2, 'TEXCOORD_2': 3, 'TEXCOORD_3': 4",
                "'occlusionTexture': {'index': 0, 'texCoord': 2, 'strength': 0.5},"
                "'pbrMetallicRoughness': {'metallicRoughnessTexture': {'index': 0, 'extensions':"
                "{'KHR_texture_transform': {'texCoord': 3, 'offset': [0, 0.125]}}}}");
    assert_near(middle_of(INPUT_RIM_MASK).x, 0.6, 0.01);
    assert_near(middle_of(INPUT_GLOSS).x, 0.75, 0.01);
}

// ---- MToon ----

// What the stage makes of the plane, or the albedo, and the scene's value of mtoon.shade.
static vec3s shade_color(void) {
    char *hints = NULL;
    assert_ok(look_hints(&scene, GLMS_VEC3_ZERO, &hints, &error));
    vec3s shade = middle_of(drawn.frame.named[0].name ? FIRST_NAMED_SLOT : INPUT_ALBEDO);
    const char *at = strchr(hints, '=');
    for (int i = 0; i < 3; i++)
        shade.raw[i] *= (float)parse_number(at + 1, &at);
    free(hints);
    return shade;
}

static void mtoons_shade_is_a_color_and_texture_of_its_own(void **state) {
    (void)state;
#define MTOON(more)                                                                                \
    ", 'extensions': {'VRMC_materials_mtoon': {'shadeColorFactor': [0.25, 0.5, 0.75]" more "}}"
    write_picture("a.png", 8, ramps);
    write_picture("b.png", 1, cyan);
    gltf_begin();
    add_floats("VEC3", SQUARE_CORNERS, 0, 0, 0);
    static const char *const plain[] = {COLOR("0, 0, 0, 1") MTOON(""),
                                        COLOR("1, 0, 0.5, 1") MTOON(""), MAPPED MTOON(""),
                                        COLOR("1, 1, 1, 1") MTOON("")};
    for (int i = 0; i < COUNT_OF(plain); i++) {
        draw_square(", 'COLOR_0': 3", plain[i]);
        assert_vector(shade_color(), 0.25, 0.5, 0.75, 0.001);
    }
    assert_vector(middle_of(INPUT_ALBEDO), 1, 1, 1, 0); // without the vertex colours
    assert_null(drawn.frame.named[0].name);
    draw_square("", MAPPED MTOON(", 'shadeMultiplyTexture': {'index': 1}"));
    assert_vector(shade_color(), 0, 0.5, 0.75, 0.001);
}

static void vrm_0_has_a_shade_texture_too(void **state) {
    (void)state;
    write_picture("a.png", 8, ramps);
    write_picture("b.png", 1, cyan);
    gltf_begin();
    draw_model(gltf_finish(
        TEXTURES ", 'nodes': [{'mesh': 0}], 'materials': [{'doubleSided': true, " MAPPED "}],"
                 "'meshes': [{'primitives': [{'material': 0, 'attributes': {" SQUARE "}}]}],"
                 "'extensions': {'VRM': {'materialProperties': [{'shader': 'VRM/MToon',"
                 "'textureProperties': {'_ShadeTexture': 1}}]}}"));
    assert_vector(shade_color(), 0, 1, 1, 0.001);
}

// ---- Blending ----

static float peak;

static vec4s blush(float x, float y) {
    return (vec4s){{1, 0, 0, peak * (1 - 2.1F * hypotf(x - 0.5F, y - 0.5F))}};
}

static vec4s leaf(float x, float y) {
    return (vec4s){{1, 0, 0, 0.5F + 16 * (0.4F - hypotf(x - 0.5F, y - 0.5F))}};
}

// Across the front square, between neighbours.
static float largest_step(int plane, int channel) {
    float largest = 0;
    for (int x = 17; x < SIZE - 17; x++)
        largest = fmaxf(largest, fabsf(vector_at(plane, x + 1, MIDDLE).raw[channel] -
                                       vector_at(plane, x, MIDDLE).raw[channel]));
    return largest;
}

static void assert_no_step_or_ring(void) {
    assert_near(largest_step(INPUT_COLOR, 1), 0.05, 0.04);
    assert_near(largest_step(INPUT_ID, 0), 0, 0);
    assert_near(largest_step(INPUT_DEPTH, 0), 0, 1e-4);
    assert_near(largest_step(INPUT_LIGHT, 0), 0, 1e-3);
}

static void a_fade_has_no_step_or_ring(void **state) {
    (void)state;
    static const char *const backs[] = {"", "'extensions': {'KHR_materials_unlit': {}}",
                                        "'alphaMode': 'MASK', " COLOR("1, 1, 1, 0")};
    gltf_begin();
    add_floats("VEC4", SQUARE_CORNERS, 1, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 0, 1, 0, 0, 1,
               1, 0, 0, 0);
    for (int i = 0; i < COUNT_OF(backs); i++) {
        peak = 0.9F + 0.3F * (float)i;
        write_picture("a.png", 64, blush);
        draw_layers(backs[i], "'alphaMode': 'BLEND', " MAPPED, 0.2F * (float)i, "");
        assert_no_step_or_ring();
    }
    draw_layers("", "'alphaMode': 'BLEND'", 0.1F, ", 'COLOR_0': 3");
    assert_near(largest_step(INPUT_ALBEDO, 1), 0.015, 0.002);
    assert_near(largest_step(INPUT_ID, 0), 0, 0);
}

static void veils_blend_by_their_alpha_from_back_to_front(void **state) {
    (void)state;
    gltf_begin();
    // In one mesh too, the nearer triangle is listed first.
    add_floats("VEC3", SQUARE_CORNERS, -2, -1, 1, 2, -1, 1, 0, 1, 1, -2, -1, 0, 2, -1, 0, 0, 1, 0);
    add_floats("VEC3", SQUARE_CORNERS, 1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 1);
    draw_model(gltf_finish("'nodes': [{'mesh': 0}], 'materials': [{'alphaMode': 'BLEND', " COLOR(
        "1, 1, 1, 0.75") "}],"
                         "'meshes': [{'primitives': [{'material': 0, 'attributes': {'POSITION': 3, "
                         "'COLOR_0': 4}}]}]"));
    assert_vector(middle_of(INPUT_EMISSION), 0.75, 0, 0.1875, 0.001);
    draw_layers("'alphaMode': 'BLEND', " COLOR("0, 0, 1, 0.75"),
                "'alphaMode': 'BLEND', " COLOR("1, 0, 0, 0.75"), 1, "");
    assert_vector(middle_of(INPUT_EMISSION), 0.75, 0, 0.1875, 0.001);
}

static void a_blended_shape_with_a_soft_edge_is_a_surface(void **state) {
    (void)state;
    write_picture("a.png", 64, leaf);
    gltf_begin();
    draw_layers("", "'alphaMode': 'BLEND', " MAPPED, 0.5F, "");
    assert_near(middle_of(INPUT_ID).x, 1, 0);
    assert_near(value_at(INPUT_ID, 18, 18), 2, 0);
    assert_vector(middle_of(INPUT_ALBEDO), 1, 0, 0, 0.001);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vertex_colors_of_any_type_tint_and_mask),
        cmocka_unit_test(specular_glossiness_replaces_the_core_material),
        cmocka_unit_test(maps_take_any_set_of_coordinates),
        cmocka_unit_test(mtoons_shade_is_a_color_and_texture_of_its_own),
        cmocka_unit_test(vrm_0_has_a_shade_texture_too),
        cmocka_unit_test(a_fade_has_no_step_or_ring),
        cmocka_unit_test(veils_blend_by_their_alpha_from_back_to_front),
        cmocka_unit_test(a_blended_shape_with_a_soft_edge_is_a_surface),
    };
    return cmocka_run_group_tests(tests, fixture_start, fixture_stop);
}
