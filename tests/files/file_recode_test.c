// Depth and normals in conventions that the engine lacks.
#include "tests/files/fixtures.h"

#include "files/images/picture.h"

enum { SIDE = 40 };

// One pixel of surface, where a coarse look misses it, and then the sky.
static float speck(const void *user, int channel, int x, int y) {
    (void)channel;
    return ((const float *)user)[x != 5 || y != 7];
}

static void check_depth(GBufferSource source, float expected) {
    GBuffer gbuffer = load(source);
    float sky = value_at(&gbuffer, &gbuffer.frame.depth, 6, 7, 0);
    assert_float_equal(value_at(&gbuffer, &gbuffer.frame.depth, 5, 7, 0), expected,
                       1e-5F * expected);
    assert_true(sky <= 0 || sky >= 1e9F || sky == 65504);
    assert_int_equal(gbuffer.frame.camera.depth_encoding, CEL_DEPTH_LINEAR);
    gbuffer_free(&gbuffer);
}

static void write_speck(const char *channels, float surface, float sky) {
    write_exr("depth.exr",
              (ExrFixture){channels, SIDE, SIDE, speck, (float[]){surface, sky}, .attribute = {0}});
}

static void view_z_is_read_as_distance(void **state) {
    (void)state;
    static const float cases[][2] = {{-3, 0}, {-3, -1e10F}, {-3, 1e10F}, {-3, -65504}, {3, -1}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_speck("Z", cases[i][0], cases[i][1]);
        check_depth((GBufferSource){.file = "depth.exr"}, 3);
    }
}

static void unreals_sky_is_sky(void **state) {
    (void)state;
    write_speck("FinalImageSceneDepth.R", 300, 1e8F);
    check_depth((GBufferSource){.file = "depth.exr"}, 300);
    write_speck("R|G|B|A", 9e7F, 99999992.0F);
    check_depth((GBufferSource){.planes[INPUT_DEPTH] = "depth.exr"}, 9e7F);
    write_speck("Z", 1e8F, 0); // another renderer's moon
    check_depth((GBufferSource){.file = "depth.exr"}, 1e8F);
}

static void disparity_is_inverted(void **state) {
    (void)state;
    write_speck("Z", 40, 0);
    check_depth((GBufferSource){"depth.exr", .conventions.disparity = true}, 0.025F);
    uint8_t levels[SIDE][SIDE] = {[7][5] = 51};
    cel_plane plane = cel_host(levels, CEL_R8);
    assert_ok(picture_save_plane(&plane, SIDE, SIDE, "depth.png", &error));
    check_depth((GBufferSource){.planes[INPUT_DEPTH] = "depth.png",
                                .conventions = {{.near_plane = 2}, .disparity = true}},
                10);
}

static float component(const void *user, int channel, int x, int y) {
    (void)x;
    (void)y;
    return ((const float *)user)[channel];
}

static void normals_are_flipped_in_any_encoding(void **state) {
    (void)state;
    static const float normal[] = {-0.36F, 0.48F, 0.8F}, raised[] = {0.32F, 0.74F, 0.9F};
    write_exr("signed.exr", (ExrFixture){"R|G|B", 1, 1, component, normal, .attribute = {0}});
    write_exr("unsigned.exr", (ExrFixture){"R|G|B", 1, 1, component, raised, .attribute = {0}});
    write_exr("octahedral.exr", (ExrFixture){"N.X|N.Y", 1, 1, component, normal, .attribute = {0}});
    cel_plane plane = cel_host((uint8_t[]){82, 189, 230}, CEL_FORMAT(CEL_UNORM8, 3));
    assert_ok(picture_save_plane(&plane, 1, 1, "unsigned.png", &error));
    static const char *const files[] = {"signed.exr", "unsigned.exr", "unsigned.png",
                                        "octahedral.exr"};
    for (int i = 0; i < COUNT_OF(files); i++) {
        GBuffer gbuffer =
            load((GBufferSource){.planes[INPUT_NORMAL] = files[i], .conventions.flipped = 2});
        assert_int_equal(gbuffer.frame.normal_encoding,
                         i < 3 ? CEL_NORMAL_SIGNED : CEL_NORMAL_OCTAHEDRAL);
        for (int c = 0; c < (i < 3 ? 3 : 2); c++)
            assert_float_equal(value_at(&gbuffer, &gbuffer.frame.normal, 0, 0, c),
                               c == 1 ? -normal[c] : normal[c], 0.005F);
        gbuffer_free(&gbuffer);
    }
    assert_load_refused(CEL_ERROR_FILE, "no such component", "octahedral.exr",
                        .conventions.flipped = 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(view_z_is_read_as_distance),
        cmocka_unit_test(unreals_sky_is_sky),
        cmocka_unit_test(disparity_is_inverted),
        cmocka_unit_test(normals_are_flipped_in_any_encoding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
