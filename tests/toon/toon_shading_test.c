// The shading of toon, manga and xray, on frames whose right answer is known.
#include "tests/toon/canvas.h"

#include "bench/workloads/random.h"

#include <math.h>

// The red of toon's two bands on an albedo of 0.5, without the mood of the frame's light.
static const double lit = 0.5 * 1.04, shaded = 0.5 * 0.4;
#define NO_MOOD                                                                                    \
    { "shade.mood", "0" }

static void light_left_half(const cel_frame *frame, double exposure) {
    FOR_EACH_PIXEL(frame, x, y) {
        put(frame, &frame->color, x, y, exposure * (x < frame->width / 2 ? 0.5 : 0.12));
    }
}

static void dim_and_bright_renders_band_alike(void **state) {
    (void)state;
    cel_frame frame = canvas(64, 64);
    light_left_half(&frame, 1);
    draw(&frame, "toon", NULL, SETTINGS(NO_MOOD));
    assert_near(at(&frame, 8, 32), lit, 1e-5);
    assert_near(at(&frame, 56, 32), shaded, 1e-5);
    float *normal = keep_output(&frame);
    for (int i = 0; i < 2; i++) {
        light_left_half(&frame, i ? 200 : 0.01);
        draw(&frame, "toon", NULL, SETTINGS(NO_MOOD));
        assert_near(change_since(&frame, normal), 0, 1e-3);
    }
    free(normal);
    frame_free(&frame);
}

static void noise_is_smoothed_within_surfaces_only(void **state) {
    (void)state;
    cel_frame frame = canvas(64, 640);
    Random random = {7};
    fill(&frame, &frame.depth, 0, 0, 32, 640, 5);
    FOR_EACH_PIXEL(&frame, x, y) {
        put(&frame, &frame.color, x, y, (x < 32 ? 0.5 : 0.1) * random_between(&random, 0.3F, 1.7F));
    }
    draw(&frame, "toon", NULL, SETTINGS(NO_MOOD));
    FOR_EACH_PIXEL(&frame, x, y) {
        if ((x < 31 || x > 32) && x > 2 && y > 2 && y < 637)
            assert_near(at(&frame, x, y), x < 32 ? lit : shaded, 1e-5);
    }
    frame_free(&frame);
}

// The light passes the threshold at x = 64, and changes by a fortieth of its noise in a pixel. The
// 5x5 smoothing alone leaves about 100 pixels in the wrong band, 8 or more from the edge.
static void noise_does_not_fray_a_band_edge(void **state) {
    (void)state;
    cel_frame frame = canvas(128, 1000);
    Random random = {11};
    FOR_EACH_PIXEL(&frame, x, y) {
        put(&frame, &frame.color, x, y,
            0.5 * (0.6 + 0.005 * (x - 63.5) + random_between(&random, -0.2F, 0.2F)));
    }
    draw(&frame, "toon", "band", SETTINGS({"key.auto", "false"}));
    assert_near(sum(&frame, 0, 8, 56, 992), 0, 10);
    assert_near(sum(&frame, 72, 8, 128, 992), 56 * 984, 10);
    frame_free(&frame);
}

static void a_band_edge_is_about_one_pixel_wide(void **state) {
    (void)state;
    cel_frame frame = canvas(64, 64);
    FOR_EACH_PIXEL(&frame, x, y) {
        put(&frame, &frame.color, x, y, 0.5 * (x + 0.3 * y) / 83);
    }
    draw(&frame, "toon", NULL, SETTINGS(NO_MOOD));
    int partial = 0;
    FOR_EACH_PIXEL(&frame, x, y) {
        partial += at(&frame, x, y) > shaded + 1e-4 && at(&frame, x, y) < lit - 1e-4;
    }
    assert_near(partial / 64.0, 1.15, 0.35);
    frame_free(&frame);
}

static void bands_follow_their_thresholds_colours_and_lut(void **state) {
    (void)state;
    cel_frame frame = canvas(100, 8);
    FOR_EACH_PIXEL(&frame, x, y) {
        put(&frame, &frame.color, x, y, 0.5 * (x + 0.5) / 100);
    }
    draw(&frame, "toon", "band",
         SETTINGS({"key.auto", "false"}, {"band.thresholds", "0.2 0.5 0.8"},
                  {"band.colors", "0.1, 0.7, 0.9"}, {"band.feather", "0.1"}));
    const double expected[][2] = {{10, 0}, {35, 0.1}, {52, 0.55}, {65, 0.7}, {90, 0.9}};
    for (int i = 0; i < COUNT_OF(expected); i++)
        assert_near(at(&frame, (int)expected[i][0], 4), expected[i][1], 1e-3);

    write_lut("ramp.png", (const uint8_t[]){0, 51, 102, 255}, 4, 1);
    draw(&frame, "toon", "band", SETTINGS({"key.auto", "false"}, {"band.lut", "ramp.png"}));
    for (int i = 0; i < 4; i++)
        assert_near(at(&frame, 12 + 25 * i, 4), i < 3 ? 0.2 * i : 1, 1e-5);
    frame_free(&frame);
}

static void light_comes_from_the_best_source_present(void **state) {
    (void)state;
    cel_frame frame = canvas(32, 8), fewer;
    const Setting *sun = SETTINGS({"light.direction", "0 3 4"});
    frame.light = plane_of(&frame, CEL_R32F);
    fill(&frame, &frame.light, 0, 0, 32, 8, 0.3);
    fill(&frame, &frame.color, 0, 0, 32, 8, 0.35);
    fewer = frame;
    draw(&fewer, "toon", "lighting", sun);
    assert_near(at(&frame, 9, 4), 0.3, 1e-5);
    fewer.light = (cel_plane){0};
    draw(&fewer, "toon", "lighting", sun);
    assert_near(at(&frame, 9, 4), 0.7, 1e-4);
    fewer =
        (cel_frame){32, 8, .depth = frame.depth, .normal = frame.normal, .output = frame.output};
    draw(&fewer, "toon", "lighting", sun);
    assert_near(at(&frame, 9, 4), 0.3 + 0.85 * 0.8, 1e-4);
    draw(&fewer, "toon", NULL, sun);
    assert_near(at(&frame, 9, 4), 0.75 * 1.04, 1e-5);
    frame_free(&frame);
}

static void dark_and_pure_colours_are_lit(void **state) {
    (void)state;
    const Texel albedos[] = {grey(0),   grey(1e-6),     grey(1 / 255.0),
                             grey(0.5), {{0, 1, 0, 1}}, {{0, 0, 1, 1}}};
    cel_frame frame = canvas(64, 64);
    for (int i = 0; i < COUNT_OF(albedos); i++) {
        const double *a = albedos[i].channel;
        FOR_EACH_PIXEL(&frame, x, y) {
            texel_write(&frame, &frame.albedo, x, y, albedos[i]);
            texel_write(&frame, &frame.color, x, y, (Texel){{0.8 * a[0], 0.8 * a[1], 0.8 * a[2]}});
        }
        draw(&frame, "toon", NULL, SETTINGS(NO_MOOD));
        assert_output(&frame, 32, 32, (Texel){{a[0] * 1.04, a[1], a[2] * 0.94}}, 3, 1e-5, "lit");
    }
    frame_free(&frame);
}

static void the_sky_is_unchanged(void **state) {
    (void)state;
    const double depths[] = {1e10, 65504, INFINITY, 0};
    const Texel sky = {{0.3, 0.5, 0.9, 1}};
    cel_frame frame = canvas(64, 64);
    FOR_EACH_PIXEL(&frame, x, y) {
        texel_write(&frame, &frame.color, x, y, sky);
        put(&frame, &frame.albedo, x, y, 0);
        put(&frame, &frame.normal, x, y, 0);
        put(&frame, &frame.depth, x, y, depths[x / 16]);
    }
    draw(&frame, "toon", NULL, SETTINGS(NO_MOOD));
    FOR_EACH_PIXEL(&frame, x, y) {
        assert_output(&frame, x, y, sky, 4, 1e-7, "the sky");
    }
    frame_free(&frame);
}

static void a_nan_stays_where_it_is(void **state) {
    (void)state;
    cel_frame frame = canvas(64, 64);
    light_left_half(&frame, 1);
    draw(&frame, "toon", NULL, SETTINGS(NO_MOOD));
    float *clean = keep_output(&frame);
    for (int input = 0; input < CEL_INPUT_COUNT; input++) {
        const cel_plane *plane = cel_frame_input(&frame, input);
        if (!plane->data)
            continue;
        Texel sound = texel_read(&frame, plane, 12, 30);
        put(&frame, plane, 12, 30, NAN);
        draw(&frame, "toon", NULL, SETTINGS(NO_MOOD));
        assert_true(isfinite(change_since(&frame, clean)));
        // The band edge may shift by a hair, as the frame's light is one sample darker.
        FOR_EACH_PIXEL(&frame, x, y) {
            if (abs(x - 12) > 4 || abs(y - 30) > 4)
                assert_near(at(&frame, x, y), clean[(size_t)(y * 64 + x) * 4],
                            x == 31 || x == 32 ? 1e-3 : 0);
        }
        texel_write(&frame, plane, 12, 30, sound);
    }
    // No feather, and all the light on the threshold.
    fill(&frame, &frame.color, 0, 0, 64, 64, 0.5);
    draw(&frame, "toon", NULL, SETTINGS({"band.thresholds", "1"}, {"band.feather", "0"}));
    assert_true(isfinite(change_since(&frame, clean)));
    free(clean);
    frame_free(&frame);
}

static void alpha_is_kept_and_lines_extend_it(void **state) {
    (void)state;
    cel_frame frame = canvas(64, 16);
    frame.transparent = true;
    FOR_EACH_PIXEL(&frame, x, y) {
        double a = x < 32 ? 0 : x < 48 ? 1 : 0.25;
        texel_write(&frame, &frame.color, x, y, (Texel){{0.5 * a, 0.5 * a, 0.5 * a, a}});
        put(&frame, &frame.albedo, x, y, 0.5 * a);
        put(&frame, &frame.depth, x, y, x < 32 ? FAR_AWAY : 5);
    }
    free(frame.output.data);
    frame.output = plane_of(&frame, CEL_SRGB8_A8);
    draw(&frame, "toon", NULL,
         SETTINGS(NO_MOOD, {"outline.width", "3px"}, {"outline.color", "0.2"},
                  {"outline.tint", "0"}));
    assert_output(&frame, 20, 8, (Texel){{0}}, 4, 0, "nothing");
    assert_output(&frame, 30, 8, (Texel){{0.2, 0.2, 0.2, 0.5}}, 4, 0.01, "the line's soft side");
    assert_output(&frame, 31, 8, grey(0.2), 4, 0.01, "the line");
    assert_output(&frame, 40, 8, (Texel){{lit, 0.5, 0.47, 1}}, 4, 0.01, "the solid");
    assert_output(&frame, 56, 8, (Texel){{0.5, 0.5, 0.5, 0.25}}, 4, 0.01, "a veil");
    frame_free(&frame);
}

static void a_visible_object_gets_no_xray_colour_in_an_orthographic_view(void **state) {
    (void)state;
    cel_frame frame = canvas(64, 64);
    frame.camera = (cel_camera){.ortho_width = 10};
    fill(&frame, &frame.depth, 16, 16, 48, 48, 5);
    fill(&frame, &frame.custom_depth, 16, 16, 48, 48, 5);
    fill(&frame, &frame.depth, 40, 0, 64, 64, 3);
    draw(&frame, "toon", NULL, SETTINGS(NO_MOOD));
    assert_near(at(&frame, 28, 32), lit, 1e-5);
    assert_output(&frame, 44, 32, (Texel){{1, 0, 0}}, 3, 1e-6, "the hidden part");

    draw(&frame, "xray", NULL,
         SETTINGS({"xray.palette", "1 0 0"}, {"xray.visible-palette", "0 1 0"},
                  {"xray.opacity", "0.5"}, {"outline.visible-width", "2px"}));
    assert_output(&frame, 28, 32, grey(0.5), 3, 1e-6, "the visible part");
    assert_output(&frame, 15, 32, (Texel){{0, 1, 0}}, 3, 1e-6, "its outline");
    assert_output(&frame, 44, 32, (Texel){{0.75, 0.25, 0.25}}, 3, 1e-6, "the hidden part");
    assert_output(&frame, 48, 32, (Texel){{1, 0, 0}}, 3, 1e-6, "its outline");
    frame_free(&frame);
}

static void manga_prints_dark_surfaces_as_dots_and_shadows_as_strokes(void **state) {
    (void)state;
    cel_frame frame = canvas(192, 48);
    const double albedos[] = {0.8, 0.2, 0.01, 0.8}, lights[] = {1, 1, 1, 0.2};
    FOR_EACH_PIXEL(&frame, x, y) {
        put(&frame, &frame.albedo, x, y, albedos[x / 48]);
        put(&frame, &frame.color, x, y, albedos[x / 48] * lights[x / 48]);
    }
    draw(&frame, "manga", NULL, SETTINGS({"tone.ink", "0"}, {"tone.pitch", "8.5px"}));
    const double coverage[] = {0, 3.1416 * 0.22 * 0.22, 1, 0.33};
    for (int patch = 0; patch < 4; patch++) {
        double ink = 0;
        for (int i = 0; i < 24 * 24; i++)
            ink += 1 - sqrt(at(&frame, 48 * patch + 12 + i % 24, 12 + i / 24));
        assert_near(ink / (24 * 24), coverage[patch], 0.03);
    }
    assert_near(at(&frame, 160, 21), at(&frame, 165, 16), 1e-5); // along a stroke

    // What has no albedo is printed by its colour, but for a sky on a box.
    fill(&frame, &frame.albedo, 48, 0, 144, 48, 0);
    fill(&frame, &frame.depth, 48, 0, 96, 48, 1000);
    draw(&frame, "manga", NULL, SETTINGS({"tone.ink", "0"}, {"tone.pitch", "8.5px"}));
    assert_near(sum(&frame, 60, 12, 84, 36), 24 * 24, 1e-3);
    assert_near(sum(&frame, 108, 12, 132, 36), 0, 1e-3);
    frame_free(&frame);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dim_and_bright_renders_band_alike),
        cmocka_unit_test(noise_is_smoothed_within_surfaces_only),
        cmocka_unit_test(noise_does_not_fray_a_band_edge),
        cmocka_unit_test(a_band_edge_is_about_one_pixel_wide),
        cmocka_unit_test(bands_follow_their_thresholds_colours_and_lut),
        cmocka_unit_test(light_comes_from_the_best_source_present),
        cmocka_unit_test(dark_and_pure_colours_are_lit),
        cmocka_unit_test(the_sky_is_unchanged),
        cmocka_unit_test(a_nan_stays_where_it_is),
        cmocka_unit_test(alpha_is_kept_and_lines_extend_it),
        cmocka_unit_test(a_visible_object_gets_no_xray_colour_in_an_orthographic_view),
        cmocka_unit_test(manga_prints_dark_surfaces_as_dots_and_shadows_as_strokes),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
