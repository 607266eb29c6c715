// What toon keeps of a render: its light's exposure and hue, and all that the albedo cannot
// explain.
#include "tests/toon/canvas.h"

#include "bench/workloads/random.h"

#include <math.h>

enum { SIDE = 96, RADIUS = 28 };

static Texel times(Texel color, double factor) {
    for (int c = 0; c < 3; c++)
        color.channel[c] *= factor;
    return color;
}

static Texel picture(const cel_frame *frame, int x, int y) {
    return texel_read(frame, &frame->output, x, y);
}

static void paint(const cel_frame *frame, int x, int y, Texel albedo, Texel color) {
    texel_write(frame, &frame->albedo, x, y, albedo);
    texel_write(frame, &frame->color, x, y, color);
}

static void assert_as_rendered(const cel_frame *frame, int x, int y, double tolerance) {
    assert_output(frame, x, y, texel_read(frame, &frame->color, x, y), 3, tolerance, "the render");
}

// Puts a ball in the frame's middle, if this pixel lies on it, and gives how it faces the light.
static bool put_ball(const cel_frame *frame, int x, int y, double *facing) {
    double u = (x + 0.5 - SIDE / 2.0) / RADIUS, v = (SIDE / 2.0 - y - 0.5) / RADIUS;
    if (u * u + v * v >= 1)
        return false;
    double w = sqrt(1 - u * u - v * v);
    texel_write(frame, &frame->normal, x, y, (Texel){{u, v, w}});
    put(frame, &frame->depth, x, y, 5 - 1.6 * w);
    *facing = fmax(-0.6 * u + 0.8 * w, 0);
    return true;
}

// Along the ball's middle row, most neighbours are alike, and there are a few steps between them.
static void assert_flat_tones(const cel_frame *frame) {
    int flat = 0, first = SIDE / 2 - RADIUS + 4, last = SIDE / 2 + RADIUS - 4;
    for (int x = first; x < last; x++)
        flat += fabs(at(frame, x + 1, SIDE / 2) / at(frame, x, SIDE / 2) - 1) < 0.01;
    assert_near(flat / (double)(last - first), 0.8, 0.17);
    assert_true(at(frame, SIDE / 2 - 16, SIDE / 2) > 2 * at(frame, last, SIDE / 2));
}

static void exposure_is_kept(void **state) {
    (void)state;
    cel_frame frame = canvas(SIDE, SIDE);
    for (int i = 0; i < 3; i++) {
        double color = 0.005 * pow(100, i);
        fill(&frame, &frame.color, 0, 0, SIDE, SIDE, color);
        fill(&frame, &frame.color, 70, 0, SIDE, SIDE, 0.3 * color);
        draw(&frame, "toon", NULL, NULL);
        assert_near(at(&frame, 20, 40) / color, 1.1, 0.1);
        assert_near(at(&frame, 85, 40) / color, 0.4, 0.1);
    }
    frame_free(&frame);
}

static void coloured_light_keeps_its_hue(void **state) {
    (void)state;
    const Texel lights[][2] = {
        {{{1, 0.1, 0.1}}, {{0.1, 0.1, 1}}},   {{{1, 0.05, 0.3}}, {{0.05, 0.5, 1}}},
        {{{1, 0.6, 0.3}}, {{0.45, 0.6, 1}}},  {{{1, 0, 0}}, {{1, 0, 0}}},
        {{{1, 0.5, 0.15}}, {{1, 0.5, 0.15}}},
    };
    cel_frame frame = canvas(SIDE, SIDE);
    for (int i = 0; i < COUNT_OF(lights); i++) {
        FOR_EACH_PIXEL(&frame, x, y) {
            paint(&frame, x, y, grey(0.6), times(lights[i][x >= SIDE / 2], 0.6));
        }
        draw(&frame, "toon", NULL, NULL);
        for (int side = 0; side < 2; side++) {
            Texel seen = picture(&frame, 20 + 56 * side, 40);
            double most = fmax(seen.channel[0], seen.channel[2]);
            for (int c = 0; c < 3; c++)
                assert_near(seen.channel[c] / most, lights[i][side].channel[c], 0.15);
        }
    }
    frame_free(&frame);
}

static void a_night_stays_dark_and_a_crevice_stays_flat(void **state) {
    (void)state;
    cel_frame frame = canvas(SIDE, SIDE);
    fill(&frame, &frame.color, 40, 0, SIDE, SIDE, 0.01);
    draw(&frame, "toon", NULL, NULL);
    assert_near(at(&frame, 80, 40), 0.02, 0.015);

    fill(&frame, &frame.color, 40, 0, SIDE, SIDE, 0.15);
    fill(&frame, &frame.color, 74, 34, 86, 46, 0.01);
    draw(&frame, "toon", NULL, NULL);
    assert_near(at(&frame, 80, 40), at(&frame, 60, 80), 1e-3);
    frame_free(&frame);
}

static void fireflies_and_lamps_do_not_move_the_bands(void **state) {
    (void)state;
    const struct {
        int left, right;
        double color, emission;
    } lamps[] = {{40, 41, 3000, 0}, {0, 40, 6, 0}, {0, SIDE, 3000, 0}, {0, SIDE, 50, 49.6}};
    cel_frame frame = canvas(SIDE, SIDE);
    float *before = NULL;
    for (int i = -1; i < COUNT_OF(lamps); i++) {
        FOR_EACH_PIXEL(&frame, x, y) {
            put(&frame, &frame.color, x, y, x < 60 ? 0.4 : 0.4 - 0.008 * (x - 60));
        }
        if (i >= 0) {
            fill(&frame, &frame.color, lamps[i].left, 90, lamps[i].right, SIDE, lamps[i].color);
            fill(&frame, &frame.emission, 0, 90, SIDE, SIDE, lamps[i].emission);
        }
        draw(&frame, "toon", NULL, NULL);
        before = before ? before : keep_output(&frame);
        int moved = 0;
        for (int x = 0; x < SIDE; x++)
            moved += fabs(at(&frame, x, 40) - before[(size_t)(40 * SIDE + x) * 4]) > 0.01;
        assert_near(moved, 0, 1); // the edge's own pixel
        if (i > 0)
            assert_near(at(&frame, 20, 94) / lamps[i].color, 1, 0.02);
    }
    free(before);
    frame_free(&frame);
}

// Games leave the albedo as it is. Path tracers weaken it, and the normal, by what gets through.
static void fog_hides_what_it_hid(void **state) {
    (void)state;
    const Texel fog = {{0.3, 0.35, 0.4}};
    const struct {
        Texel albedo;
        double depth, normal;
    } things[] = {{{{0.7, 0.1, 0.1}}, 500, 1},
                  {grey(0.9), 500, 1},
                  {grey(0.05), 12, 1},
                  {{{0.14, 0.02, 0.02}}, 12, 0.2},
                  {{{0.14, 0.02, 0.02}}, FAR_AWAY, 0.4}};
    cel_frame frame = canvas(SIDE, SIDE);
    for (int i = 0; i < COUNT_OF(things); i++) {
        FOR_EACH_PIXEL(&frame, x, y) {
            put(&frame, &frame.depth, x, y, 5);
            if (y >= 60)
                continue;
            paint(&frame, x, y, things[i].albedo, fog);
            put(&frame, &frame.depth, x, y, things[i].depth);
            texel_write(&frame, &frame.normal, x, y, (Texel){{0, 0, things[i].normal}});
        }
        draw(&frame, "toon", NULL, NULL);
        assert_as_rendered(&frame, 48, 30, 0.01);
    }
    frame_free(&frame);
}

// A starry gradient over a floor: on a near box, a far one, a dome, and with no normal.
static void put_sky(const cel_frame *frame, int kind) {
    Random random = {3};
    FOR_EACH_PIXEL(frame, x, y) {
        double u = (x - 48) / 96.0, v = (48 - y) / 96.0, length = sqrt(1 + u * u + v * v);
        const Texel normals[] = {{{0, 0, 1}},
                                 {{u < 0 ? 0.707 : -0.707, 0, 0.707}},
                                 {{-u / length, -v / length, 1 / length}},
                                 {{0, 0, 0}}};
        const double depths[] = {20, 5000 / (1 + fabs(u)), 40 / length, 100};
        double star = random_between(&random, 0, 1) > 0.98;
        if (y >= 70)
            continue;
        paint(frame, x, y, grey(0), (Texel){{0.1 + y / 150.0 + star, 0.25 + y / 150.0, 0.9}});
        texel_write(frame, &frame->normal, x, y, normals[kind]);
        put(frame, &frame->depth, x, y, depths[kind]);
    }
}

static void assert_sky_is_kept(const cel_frame *frame) {
    draw(frame, "toon", NULL, NULL);
    FOR_EACH_PIXEL(frame, x, y) {
        if (y < 64 && abs(x - 48) > 3)
            assert_as_rendered(frame, x, y, 1e-5);
    }
}

// The near box is also a window pane: flat, with no albedo, and showing what lies behind.
static void skies_and_panes_stay_as_rendered(void **state) {
    (void)state;
    cel_frame frame = canvas(SIDE, SIDE);
    for (int kind = 0; kind < 4; kind++) {
        put_sky(&frame, kind);
        assert_sky_is_kept(&frame);
    }
    frame_free(&frame);
}

static void metals_and_highlights_are_flat(void **state) {
    (void)state;
    cel_frame frame = canvas(SIDE, SIDE);
    double facing = 0;
    FOR_EACH_PIXEL(&frame, x, y) {
        if (put_ball(&frame, x, y, &facing))
            paint(&frame, x, y, grey(0), times((Texel){{1, 0.7, 0.3}}, 0.15 + 0.6 * facing));
    }
    draw(&frame, "toon", NULL, NULL);
    assert_flat_tones(&frame);
    Texel gold = picture(&frame, 40, 48);
    assert_near(gold.channel[2] / gold.channel[0], 0.3, 1e-3);

    FOR_EACH_PIXEL(&frame, x, y) {
        if (!put_ball(&frame, x, y, &facing))
            continue;
        double white = 3 * pow(facing, 60), light = 0.3 + 0.7 * facing;
        paint(&frame, x, y, (Texel){{0.7, 0.04, 0.04}},
              (Texel){{0.7 * light + white, 0.04 * light + white, 0.04 * light + white}});
    }
    put(&frame, &frame.color, 48, 60, 30);
    draw(&frame, "toon", NULL, NULL);
    assert_output(&frame, 31, 48, grey(1.3), 3, 0.1, "the highlight");
    assert_output(&frame, 32, 50, picture(&frame, 31, 48), 3, 1e-5, "its rim");
    assert_output(&frame, 48, 60, picture(&frame, 48, 36), 3, 1e-3, "a firefly");
    frame_free(&frame);
}

static void a_frame_with_no_albedo_gets_tones_and_keeps_its_textures(void **state) {
    (void)state;
    cel_frame frame = canvas(SIDE, SIDE);
    double facing = 0;
    FOR_EACH_PIXEL(&frame, x, y) {
        double wall = (x < 48 ? 0.8 : 0.1) * ((x + y) % 2 ? 0.85 : 1);
        put(&frame, &frame.color, x, y,
            put_ball(&frame, x, y, &facing) ? 0.2 + 0.7 * facing : wall);
    }
    cel_frame forward = {SIDE,
                         SIDE,
                         .color = frame.color,
                         .depth = frame.depth,
                         .normal = frame.normal,
                         .output = frame.output};
    draw(&forward, "toon", NULL, NULL);
    assert_flat_tones(&frame);
    for (int x = 0; x < SIDE; x++)
        assert_as_rendered(&frame, x, 8, 1e-5);

    forward.normal = (cel_plane){0};
    draw(&forward, "toon", NULL, NULL);
    assert_flat_tones(&frame);
    for (int x = 10; x < SIDE; x += 70) {
        assert_near(at(&frame, x, 8) / (x < 48 ? 0.8 : 0.1), 1, 0.3);
        assert_near(at(&frame, x + 1, 8) / at(&frame, x, 8), 0.85, 0.03);
    }
    put_sky(&frame, 1);
    assert_sky_is_kept(&forward);
    frame_free(&frame);
}

static void a_shadow_catcher_gives_a_flat_shadow_in_alpha(void **state) {
    (void)state;
    cel_frame frame = canvas(SIDE, SIDE);
    frame.transparent = true;
    Random random = {5};
    FOR_EACH_PIXEL(&frame, x, y) {
        double alpha = (x < 48 ? 0.94 - y / 200.0 : 0.05) + random_between(&random, -0.05F, 0.05F);
        if (y < 64)
            texel_write(&frame, &frame.color, x, y, (Texel){{0, 0, 0, alpha}});
    }
    draw(&frame, "toon", NULL, NULL);
    FOR_EACH_PIXEL(&frame, x, y) {
        if (y < 60 && abs(x - 48) > 2)
            assert_output(&frame, x, y, (Texel){{0, 0, 0, x < 48 ? 0.55 : 0}}, 4, 1e-5, "shadow");
    }
    assert_output(&frame, 20, 80, (Texel){{0.58, 0.56, 0.53, 1}}, 4, 0.01, "what stands on it");
    frame_free(&frame);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exposure_is_kept),
        cmocka_unit_test(coloured_light_keeps_its_hue),
        cmocka_unit_test(a_night_stays_dark_and_a_crevice_stays_flat),
        cmocka_unit_test(fireflies_and_lamps_do_not_move_the_bands),
        cmocka_unit_test(fog_hides_what_it_hid),
        cmocka_unit_test(skies_and_panes_stay_as_rendered),
        cmocka_unit_test(metals_and_highlights_are_flat),
        cmocka_unit_test(a_frame_with_no_albedo_gets_tones_and_keeps_its_textures),
        cmocka_unit_test(a_shadow_catcher_gives_a_flat_shadow_in_alpha),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
