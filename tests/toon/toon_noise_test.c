// Lines from depth that is coarse, jittered or random, and from things that a pixel filter blends.
#include "tests/toon/canvas.h"

#include <math.h>

enum { WIDTH = 96, HEIGHT = 64 };

static uint32_t random_state;

static double random_unit(void) {
    random_state = random_state * 1664525U + 1013904223U;
    return (random_state >> 8) / 16777216.0;
}

static cel_frame seeded_canvas(void) {
    random_state = 1;
    return canvas(WIDTH, HEIGHT);
}

static double ink_in_row(const cel_frame *frame, int left, int right) {
    return sum(frame, left, 24, right, 40) / 16;
}

static void put_normal(const cel_frame *frame, int x, int y, double nx, double ny, double nz) {
    texel_write(frame, &frame->normal, x, y, (Texel){{nx, ny, nz}});
}

static double clamp_unit(double value) {
    return fmin(fmax(value, 0), 1);
}

// A frame of depth alone, and the cracks that `edge` finds in it.
static cel_frame bare_depth(cel_format format, cel_camera camera) {
    cel_frame frame = {.width = WIDTH, .height = HEIGHT, .camera = camera};
    frame.depth = plane_of(&frame, format);
    frame.output = plane_of(&frame, CEL_RGBA32F);
    return frame;
}

static int count_cracks(const cel_frame *frame) {
    draw(frame, "ink", "edge", NULL);
    int count = 0;
    FOR_EACH_PIXEL(frame, x, y) {
        Texel cracks = texel_read(frame, &frame->output, x, y);
        count += (cracks.channel[0] != 0) + (cracks.channel[1] != 0);
    }
    return count;
}

// The lenses are so long that one code is several footprints.
static void a_step_of_one_code_is_no_edge(void **state) {
    (void)state;
    const struct {
        cel_format format;
        cel_camera camera;
        double stored, code;
    } cases[] = {
        {CEL_R8, {.fov_y = 5, .far_plane = 30}, 0.3, 1 / 255.0},
        {CEL_FORMAT(CEL_HALF, 1), {.fov_y = 0.5F}, 9, 1 / 128.0},
        {CEL_FORMAT(CEL_UNORM16, 1),
         {.fov_y = 30, .depth_encoding = CEL_DEPTH_GL, .near_plane = 0.1F, .far_plane = 1e4F},
         0.9995 - 60 / 65535.0,
         1 / 65535.0},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        cel_frame frame = bare_depth(cases[i].format, cases[i].camera);
        for (int tenths = 1; tenths <= 7; tenths += 3) {
            FOR_EACH_PIXEL(&frame, x, y) {
                put(&frame, &frame.depth, x, y,
                    cases[i].stored + (0.1 * tenths * y + 0.07 * x) * cases[i].code);
            }
            assert_int_equal(count_cracks(&frame), 0);
        }
        fill(&frame, &frame.depth, 0, 0, 40, HEIGHT, cases[i].stored - 40 * cases[i].code);
        assert_int_equal(count_cracks(&frame), HEIGHT);
        frame_free(&frame);
    }
}

static void depth_alone_shows_creases_and_no_curves(void **state) {
    (void)state;
    cel_frame frame = bare_depth(CEL_FORMAT(CEL_HALF, 1), (cel_camera){.fov_y = 45});
    for (int tenths = 0; tenths < 10; tenths++)
        for (int sign = -1; sign <= 1; sign += 2) {
            FOR_EACH_PIXEL(&frame, x, y) {
                put(&frame, &frame.depth, x, y,
                    6 / (1 + sign * fabs(x - 47 - 0.1 * tenths) * 0.013));
            }
            assert_in_range(count_cracks(&frame), HEIGHT, 2 * HEIGHT);
        }
    FOR_EACH_PIXEL(&frame, x, y) {
        put(&frame, &frame.depth, x, y, 6 + pow((x - 48) / 30.0, 2));
    }
    assert_int_equal(count_cracks(&frame), 0);
    frame_free(&frame);
}

static void a_floor_is_clean_wherever_its_samples_fall(void **state) {
    (void)state;
    cel_frame frame = seeded_canvas();
    const double jitters[] = {0.15, 0.5, 1, 3};
    for (int i = 0; i < COUNT_OF(jitters); i++) {
        FOR_EACH_PIXEL(&frame, x, y) {
            bool box = x >= 60 && y >= 10 && y < 56;
            double row = y + jitters[i] * (2 * random_unit() - 1);
            put(&frame, &frame.depth, x, y, 400 / (8 + (box ? 56 : row)));
            put(&frame, &frame.albedo, x, y, box ? 0.1 : 0.5);
            put_normal(&frame, x, y, 0, !box, box);
        }
        draw_lines(&frame, "2px");
        assert_near(sum(&frame, 0, 0, 54, HEIGHT) / (54 * HEIGHT), 0, 0.002);
        assert_near(ink_in_row(&frame, 54, 66), 2, 0.2);
    }
    frame_free(&frame);
}

// A dark box on the left. Each pixel's depth is one sample, and its albedo the mean of all.
static void put_blurred_box(const cel_frame *frame, double blur) {
    FOR_EACH_PIXEL(frame, x, y) {
        double coverage = clamp_unit((48 - x - 0.5) / blur + 0.5);
        put(frame, &frame->depth, x, y, random_unit() < coverage ? 5 : 10);
        put(frame, &frame->albedo, x, y, 0.7 - 0.6 * coverage);
    }
}

static void a_line_fades_with_blur(void **state) {
    (void)state;
    cel_frame frame = seeded_canvas();
    put_blurred_box(&frame, 3);
    draw_lines(&frame, "2px");
    assert_near(ink_in_row(&frame, 45, 51), 2, 0.3);
    put_blurred_box(&frame, 16);
    draw_lines(&frame, "2px");
    assert_near(sum(&frame, 0, 0, WIDTH, HEIGHT) / HEIGHT, 0, 0.1);
    frame_free(&frame);
}

// Samples that scatter in fog, or pass through a sheer surface, hit nothing.
static void samples_that_miss_make_no_lines_and_hide_none(void **state) {
    (void)state;
    cel_frame frame = seeded_canvas();
    FOR_EACH_PIXEL(&frame, x, y) {
        double depth = x < 30 ? 5 : 10;
        put(&frame, &frame.depth, x, y, random_unit() < (y - 8) / 100.0 ? FAR_AWAY : depth);
        put(&frame, &frame.albedo, x, y, x < 30 ? 0.1 : 0.6);
    }
    draw_lines(&frame, "2px");
    assert_near(ink_in_row(&frame, 26, 34), 2, 0.3);
    assert_near(sum(&frame, 36, 0, WIDTH, HEIGHT) / (60 * HEIGHT), 0, 0.005);
    frame_free(&frame);
}

static void hair_gets_an_outline_and_little_else(void **state) {
    (void)state;
    cel_frame frame = seeded_canvas();
    for (int strand = 1; strand <= 3; strand++) {
        for (int y = 0; y < HEIGHT; y += 2 * strand)
            for (int x = 0; x < 60; x += strand)
                fill(&frame, &frame.depth, x, y, x + strand, (int)fmin(y + 2 * strand, HEIGHT),
                     5 + random_unit());
        fill(&frame, &frame.albedo, 0, 0, 60, HEIGHT, 0.1);
        draw_lines(&frame, "2px");
        assert_true(ink_in_row(&frame, 59, 64) > 1);
        assert_true(sum(&frame, 0, 0, 48, HEIGHT) / (48 * HEIGHT) < 0.2);
    }
    frame_free(&frame);
}

// A floor in clear air, and above it a far box whose colour differs from the sky's by `contrast`.
static double ink_of_far_box(const cel_frame *frame, double depth, double contrast) {
    fill(frame, &frame->depth, 0, 0, WIDTH, HEIGHT, FAR_AWAY);
    fill(frame, &frame->color, 0, 0, WIDTH, HEIGHT, 0.6);
    fill(frame, &frame->depth, 0, 44, WIDTH, HEIGHT, 3);
    fill(frame, &frame->color, 0, 44, WIDTH, HEIGHT, 0.2);
    fill(frame, &frame->depth, 0, 0, 20, 44, depth);
    fill(frame, &frame->color, 0, 0, 20, 44, 0.6 - contrast);
    draw_lines(frame, "2px");
    return ink_in_row(frame, 10, 30);
}

static void far_lines_fade_with_haze_and_near_ones_never(void **state) {
    (void)state;
    cel_frame frame = seeded_canvas();
    assert_near(ink_of_far_box(&frame, 500, 0.3), 2, 0.01);
    assert_near(ink_of_far_box(&frame, 500, 0.07), 1, 0.3);
    assert_near(ink_of_far_box(&frame, 500, 0), 0, 0);
    assert_near(ink_of_far_box(&frame, 3.5, 0), 2, 0.01);
    frame_free(&frame);
}

static void a_sky_on_a_box_has_no_seam_but_a_metal_has_its_crease(void **state) {
    (void)state;
    cel_frame frame = seeded_canvas();
    for (int metal = 0; metal <= 1; metal++) {
        FOR_EACH_PIXEL(&frame, x, y) {
            put(&frame, &frame.albedo, x, y, 0);
            put(&frame, &frame.color, x, y, 0.2 + y / 150.0 + 0.3 * (metal && x < 48));
            put_normal(&frame, x, y, x < 48 ? 0.707 : -0.707, 0, 0.707);
        }
        draw_lines(&frame, "2px");
        assert_near(ink_in_row(&frame, 0, WIDTH), 0.9 * metal, 0.01);
    }
    frame_free(&frame);
}

static void filtered_ids_have_one_border(void **state) {
    (void)state;
    cel_frame frame = seeded_canvas();
    FOR_EACH_PIXEL(&frame, x, y) {
        double blend = clamp_unit((x - 46.2) / 2.4);
        blend = blend * blend * (3 - 2 * blend);
        put(&frame, &frame.id, x, y,
            3 + blend + (random_unit() - 0.5) * (blend > 0 && blend < 1 ? 0.05 : 8e-6));
    }
    draw_lines(&frame, "2px");
    assert_near(ink_in_row(&frame, 44, 52), 1.4, 0.05);
    assert_near(sum(&frame, 0, 0, 44, HEIGHT) + sum(&frame, 52, 0, WIDTH, HEIGHT), 0, 0);
    frame_free(&frame);
}

// An upright rail before a floor, through a filter 1.5 pixels wide.
static void put_rail(const cel_frame *frame, double left, double right) {
    FOR_EACH_PIXEL(frame, x, y) {
        double coverage = fmax(fmin(right, x + 1.25) - fmax(left, x - 0.25), 0) / 1.5;
        put(frame, &frame->depth, x, y, x + 0.5 >= left && x + 0.5 < right ? 5 : 10);
        put(frame, &frame->albedo, x, y, 0.6 - 0.5 * coverage);
        put_normal(frame, x, y, 0, 1 - coverage, (right - left < 3 ? 0.785 : 1) * coverage);
    }
    draw_lines(frame, "1.7px");
}

static void a_moving_rail_keeps_its_ink(void **state) {
    (void)state;
    cel_frame frame = seeded_canvas();
    const double widths[] = {0.3, 0.6, 0.9, 1.3, 1.7, 2.5, 3.5};
    for (int i = 0; i < COUNT_OF(widths); i++) {
        double least = INFINITY, most = 0;
        for (int tenths = 0; tenths < 10; tenths++) {
            put_rail(&frame, 40.03 + 0.1 * tenths, 40.03 + 0.1 * tenths + widths[i]);
            least = fmin(least, ink_in_row(&frame, 30, 54));
            most = fmax(most, ink_in_row(&frame, 30, 54));
        }

        assert_true(least > 0.4 * widths[i] && most < 1.1 * widths[i]);
        assert_near(most - least, 0, 0.3);
    }
    frame_free(&frame);
}

static void a_filtered_edge_moves_by_less_than_a_pixel(void **state) {
    (void)state;
    cel_frame frame = seeded_canvas();
    for (int tenths = 0; tenths < 10; tenths++) {
        put_rail(&frame, -9, 40.03 + 0.1 * tenths);
        double middle = 0;
        for (int x = 30; x < 50; x++)
            middle += (x + 0.5) * at(&frame, x, 32) / sum(&frame, 30, 32, 50, 33);
        assert_near(middle, 40.03 + 0.1 * tenths, 0.1);
    }
    frame_free(&frame);
}

static void a_wire_that_nothing_filtered_is_drawn(void **state) {
    (void)state;
    cel_frame frame = seeded_canvas();
    for (int y = 0; y < HEIGHT; y++) {
        put(&frame, &frame.depth, 10, y, 5);
        put(&frame, &frame.depth, 30 + y * 3 / 4, y, 5);
    }
    draw_lines(&frame, "2px");
    assert_true(ink_in_row(&frame, 0, 20) > 0.7 && ink_in_row(&frame, 20, WIDTH) > 0.7);
    frame_free(&frame);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_of_one_code_is_no_edge),
        cmocka_unit_test(depth_alone_shows_creases_and_no_curves),
        cmocka_unit_test(a_floor_is_clean_wherever_its_samples_fall),
        cmocka_unit_test(a_line_fades_with_blur),
        cmocka_unit_test(samples_that_miss_make_no_lines_and_hide_none),
        cmocka_unit_test(hair_gets_an_outline_and_little_else),
        cmocka_unit_test(far_lines_fade_with_haze_and_near_ones_never),
        cmocka_unit_test(a_sky_on_a_box_has_no_seam_but_a_metal_has_its_crease),
        cmocka_unit_test(filtered_ids_have_one_border),
        cmocka_unit_test(a_moving_rail_keeps_its_ink),
        cmocka_unit_test(a_filtered_edge_moves_by_less_than_a_pixel),
        cmocka_unit_test(a_wire_that_nothing_filtered_is_drawn),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
