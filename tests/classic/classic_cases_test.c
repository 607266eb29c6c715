// Faults that users of other toon shaders reported, as small frames with known pictures.
#include "tests/classic/harness.h"

#include <math.h>

enum { SIDE = 64 };

#define TOLERANCE 1e-4

static void fill(const cel_frame *frame, const cel_plane *plane, Texel texel) {
    FOR_EACH_PIXEL(frame, x, y) {
        texel_write(frame, plane, x, y, texel);
    }
}

static void assert_everywhere(const cel_frame *frame, Texel expected, const char *what) {
    FOR_EACH_PIXEL(frame, x, y) {
        assert_output(frame, x, y, expected, 3, TOLERANCE, what);
    }
}

// Grey and lit, facing the camera.
static cel_frame wall(void) {
    cel_frame frame = {.width = SIDE, .height = SIDE, .camera.fov_y = 60};
    frame.color = plane_of(&frame, CEL_RGBA32F);
    frame.albedo = plane_of(&frame, CEL_RGBA32F);
    frame.normal = plane_of(&frame, CEL_RGBA32F);
    frame.depth = plane_of(&frame, CEL_R32F);
    frame.output = plane_of(&frame, CEL_RGBA32F);
    fill(&frame, &frame.color, grey(0.4));
    fill(&frame, &frame.albedo, grey(0.5));
    fill(&frame, &frame.normal, (Texel){{0, 0, 1}});
    fill(&frame, &frame.depth, grey(5));
    return frame;
}

static void light_is_recovered_on_dark_and_pure_colours(void **state) {
    (void)state;
    const Texel albedos[] = {grey(0),   grey(1e-6),  grey(1 / 255.0),
                             grey(0.5), {{0, 1, 0}}, {{0, 0, 1}}};
    cel_frame frame = wall();
    for (int i = 0; i < COUNT_OF(albedos); i++) {
        const double *albedo = albedos[i].channel;
        fill(&frame, &frame.albedo, albedos[i]);
        fill(&frame, &frame.color, (Texel){{0.8 * albedo[0], 0.8 * albedo[1], 0.8 * albedo[2]}});
        // The lit band, untinted, is the albedo itself; the two darkest pass through as unlit.
        run_classic(&frame, NULL, NULL);
        assert_everywhere(&frame, albedos[i], "picture");
        if (i >= 2) {
            run_classic(&frame, "band", NULL);
            assert_everywhere(&frame, grey(1), "band");
        }
    }
    frame_free(&frame);
}

static void the_sky_passes_through_with_no_lines(void **state) {
    (void)state;
    static const double depths[] = {1e10, 65504, INFINITY, 0};
    const Texel sky = {{0.3, 0.5, 0.9}};
    cel_frame frame = wall();
    fill(&frame, &frame.color, sky);
    fill(&frame, &frame.albedo, grey(0));
    fill(&frame, &frame.normal, grey(0));
    for (int i = 0; i < COUNT_OF(depths); i++) {
        fill(&frame, &frame.depth, grey(depths[i]));
        run_classic(&frame, NULL, NULL);
        assert_everywhere(&frame, sky, "sky");
    }
    FOR_EACH_PIXEL(&frame, x, y) {
        texel_write(&frame, &frame.depth, x, y, grey(depths[(x / 3 + y / 5) % COUNT_OF(depths)]));
    }
    run_classic(&frame, NULL, NULL);
    assert_everywhere(&frame, sky, "sky of mixed depths");
    frame_free(&frame);
}

static void a_lut_is_not_decoded_as_srgb(void **state) {
    (void)state;
    uint8_t lut[SIDE] = {0};
    memset(lut + 17, 187, 15);
    memset(lut + 32, 255, 32);
    write_lut("steps.png", lut, SIDE, 1);
    cel_frame frame = wall();
    fill(&frame, &frame.albedo, grey(1));
    FOR_EACH_PIXEL(&frame, x, y) {
        texel_write(&frame, &frame.color, x, y, grey((x + 0.5) / SIDE));
    }
    run_classic(&frame, NULL, (Setting[]){{"band.lut", "steps.png"}, {"band.shadow", "0.5"}, {0}});
    FOR_EACH_PIXEL(&frame, x, y) {
        assert_output(&frame, x, y, grey(x < 17 ? 0.5 : x < 32 ? 0.8667 : 1), 3, TOLERANCE, "ramp");
    }
    frame_free(&frame);
}

static void only_hidden_objects_take_the_xray_colours(void **state) {
    (void)state;
    const double scene_depths[] = {3, 5, nextafterf(5, 0)};
    const Texel red = {{1, 0, 0}}, yellow = {{1, 1, 0}};
    cel_frame frame = wall();
    frame.custom_depth = plane_of(&frame, CEL_R32F);
    frame.stencil = plane_of(&frame, CEL_R8UI);
    fill(&frame, &frame.custom_depth, grey(5));
    FOR_EACH_PIXEL(&frame, x, y) {
        texel_write(&frame, &frame.stencil, x, y, grey(y < SIDE / 2 ? 1 : 2));
        texel_write(&frame, &frame.depth, x, y, grey(scene_depths[x * 3 / SIDE]));
    }
    run_classic(&frame, NULL, NULL);
    FOR_EACH_PIXEL(&frame, x, y) {
        Texel expected = x * 3 / SIDE > 0 ? grey(0.5) : y < SIDE / 2 ? red : yellow;
        assert_output(&frame, x, y, expected, 3, TOLERANCE, "marked");
    }

    fill(&frame, &frame.depth, grey(3));
    fill(&frame, &frame.custom_depth, grey(INFINITY));
    run_classic(&frame, NULL, NULL);
    assert_everywhere(&frame, grey(0.5), "nothing marked");
    frame.custom_depth.memory = CEL_MEMORY_NONE;
    run_classic(&frame, NULL, NULL);
    assert_everywhere(&frame, grey(0.5), "no custom depth");
    frame_free(&frame);
}

// A floor under a horizon that tilts by `tilt`, and a box that stands on it.
static double floor_and_box(double x, double y, double tilt, bool orthographic) {
    double below = y - 12.3 - tilt * (x - 32);
    if (below <= 0)
        return INFINITY;
    bool box = x >= 24 && x < 40 && y >= 30 && y < 50;
    return box ? 2 : orthographic ? 700 - 8 * below : 400 / below;
}

static void a_plane_has_no_outline_at_any_angle(void **state) {
    (void)state;
    cel_frame frame = wall();
    for (int i = 0; i < 4; i++) {
        double tilt = i % 2 ? 0.3 : 0;
        bool orthographic = i >= 2;
        frame.camera = orthographic ? (cel_camera){.ortho_width = 10} : (cel_camera){.fov_y = 60};
        FOR_EACH_PIXEL(&frame, x, y) {
            texel_write(&frame, &frame.depth, x, y, grey(floor_and_box(x, y, tilt, orthographic)));
        }
        run_classic(&frame, "line", NULL);
        FOR_EACH_PIXEL(&frame, x, y) {
            if (y - 12.3 - tilt * (x - 32) > 1.4 && (x < 23 || x > 40 || y < 29 || y > 50))
                assert_output(&frame, x, y, grey(0), 1, 0, "the floor");
        }
        assert_output(&frame, 32, 13, grey(1), 1, 0, "the horizon");
        assert_output(&frame, 23, 40, grey(1), 1, 0, "the box");
        assert_output(&frame, 40, 29, grey(1), 1, 0, "its corner");
        run_classic(&frame, "line", (Setting[]){{"outline.bend", "0"}, {0}});
        assert_output(&frame, 10, 28, grey(!orthographic), 1, 0, "plain Sobel");
    }
    frame_free(&frame);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(light_is_recovered_on_dark_and_pure_colours),
        cmocka_unit_test(the_sky_passes_through_with_no_lines),
        cmocka_unit_test(a_plane_has_no_outline_at_any_angle),
        cmocka_unit_test(a_lut_is_not_decoded_as_srgb),
        cmocka_unit_test(only_hidden_objects_take_the_xray_colours),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
