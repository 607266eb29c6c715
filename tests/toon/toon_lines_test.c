// Lines on shapes whose right answer is known. Most are faults that other toon shaders have had.
#include "tests/toon/canvas.h"

#include <math.h>

static const double pi = 3.14159265358979;

static double floor_depth(int y) {
    return y < 32 ? FAR_AWAY : 55.43 / (y - 31.5);
}

static cel_frame grazing_floor_with_a_box(void) {
    cel_frame frame = canvas(64, 64);
    FOR_EACH_PIXEL(&frame, x, y) {
        bool box = x >= 24 && x < 40 && y >= 40 && y < 56;
        put(&frame, &frame.depth, x, y, box ? floor_depth(55) : floor_depth(y));
        texel_write(&frame, &frame.normal, x, y, (Texel){{0, !box, box}});
    }
    return frame;
}

static void a_grazing_floor_is_clean_and_a_box_on_it_is_outlined(void **state) {
    (void)state;
    cel_frame frame = grazing_floor_with_a_box();
    draw_lines(&frame, "2px");
    assert_near(sum(&frame, 5, 28, 6, 34), 2, 0.01);
    assert_near(sum(&frame, 0, 34, 21, 64) + sum(&frame, 43, 34, 64, 64), 0, 0);
    assert_near(sum(&frame, 32, 36, 33, 44), 2, 0.01);
    assert_near(sum(&frame, 20, 46, 28, 47), 2, 0.01);
    assert_near(sum(&frame, 36, 46, 44, 47), 2, 0.01);
    assert_true(sum(&frame, 32, 52, 33, 60) > 0.8);

    FOR_EACH_PIXEL(&frame, x, y) { // the box's foot shows in the depth alone too
        texel_write(&frame, &frame.normal, x, y, (Texel){{0, 0, 1}});
    }
    draw_lines(&frame, "2px");
    assert_near(sum(&frame, 32, 52, 33, 60), 0.9, 0.05);
    assert_near(sum(&frame, 0, 34, 21, 64) + sum(&frame, 43, 34, 64, 64), 0, 0);
    frame_free(&frame);
}

static double encode_depth(double z, cel_camera camera) {
    double near = camera.near_plane, far = camera.far_plane;
    double nearness = z >= FAR_AWAY ? 0 : (1 / z - 1 / far) / (1 / near - 1 / far);
    if (camera.depth_encoding == CEL_DEPTH_LOG)
        return z >= FAR_AWAY ? 1 : log2(1 + z) / log2(1 + far);
    return camera.depth_encoding == CEL_DEPTH_GL ? 1 - nearness : nearness;
}

static void every_depth_encoding_gives_the_same_lines(void **state) {
    (void)state;
    const cel_camera cameras[] = {
        {.depth_encoding = CEL_DEPTH_GL, .near_plane = 0.1F, .far_plane = 1000},
        {.depth_encoding = CEL_DEPTH_REVERSED, .near_plane = 0.1F, .far_plane = 1000},
        {.depth_encoding = CEL_DEPTH_REVERSED, .near_plane = 0.1F, .far_plane = INFINITY},
        {.depth_encoding = CEL_DEPTH_LOG, .far_plane = 1000},
        {.depth_encoding = CEL_DEPTH_RADIAL, .fov_y = 60},
    };
    for (int i = 0; i < COUNT_OF(cameras); i++) {
        cel_frame frame = grazing_floor_with_a_box();
        draw(&frame, "toon", "edge", NULL);
        float *linear = keep_output(&frame);
        frame.camera = cameras[i];
        FOR_EACH_PIXEL(&frame, x, y) {
            double z = texel_read(&frame, &frame.depth, x, y).channel[0];
            double ray = hypot(1, hypot(x - 31.5, y - 31.5) / 55.43);
            bool radial = cameras[i].depth_encoding == CEL_DEPTH_RADIAL;
            put(&frame, &frame.depth, x, y, radial ? z * ray : encode_depth(z, cameras[i]));
            put(&frame, &frame.custom_depth, x, y, radial ? 0 : encode_depth(FAR_AWAY, cameras[i]));
        }
        draw(&frame, "toon", "edge", NULL);
        assert_near(change_since(&frame, linear), 0, 0.02);
        free(linear);
        frame_free(&frame);
    }
}

static void lines_do_not_change_with_distance_unless_they_are_in_world_units(void **state) {
    (void)state;
    cel_frame frame = canvas(64, 64);
    for (int k = 1; k <= 100; k *= 10) {
        fill(&frame, &frame.depth, 0, 0, 64, 64, 2.2 * k);
        fill(&frame, &frame.depth, 20, 20, 44, 44, 2 * k);
        draw_lines(&frame, "2px");
        assert_near(sum(&frame, 0, 32, 32, 33), 2, 0.01);
        draw_lines(&frame, "0.4world");
        assert_near(sum(&frame, 0, 32, 32, 33), 0.4 * 55.43 / (2 * k), 0.02);
    }
    frame_free(&frame);
}

static void a_shallow_edge_is_smooth_and_even(void **state) {
    (void)state;
    cel_frame frame = canvas(64, 64);
    FOR_EACH_PIXEL(&frame, x, y) {
        put(&frame, &frame.depth, x, y, y + 0.5 > 28 + (x + 0.5) / 8 ? 5 : 10);
    }
    draw_lines(&frame, "2px");
    for (int x = 0; x < 64; x++) {
        double ink = sum(&frame, x, 0, x + 1, 64), middle = 0;
        assert_near(ink, 2, 0.3);
        for (int y = 0; y < 64; y++)
            middle += (y + 0.5) * at(&frame, x, y) / ink;
        if (x >= 8 && x < 56) // a staircase would be off by 0.44
            assert_near(middle, 28 + (x + 0.5) / 8, 0.1);
    }
    frame_free(&frame);
}

// In the root mean square a staircase is off by 0.29, and a line through its steps by up to 0.18.
static void straight_edges_are_smooth_at_every_angle(void **state) {
    (void)state;
    cel_frame frame = canvas(64, 64);
    for (int degrees = 7; degrees < 180; degrees += 11) {
        double across = -sin(degrees * pi / 180), down = cos(degrees * pi / 180), distance[64][64];
        FOR_EACH_PIXEL(&frame, x, y) {
            distance[y][x] = (x - 31.5) * across + (y - 31.8) * down;
            put(&frame, &frame.depth, x, y, distance[y][x] < 0 ? 5 : 10);
        }
        draw_lines(&frame, "2px");
        double squares = 0, count = 0;
        FOR_EACH_PIXEL(&frame, x, y) {
            double coverage = 1.5 - fabs(distance[y][x]);
            if (hypot(x - 31.5, y - 31.5) < 22 && coverage > 0 && coverage < 1)
                squares += pow(at(&frame, x, y) - coverage, 2), count++;
        }
        assert_near(sqrt(squares / count), 0, 0.11);
    }
    frame_free(&frame);
}

static void a_slight_step_is_drawn_only_between_colours(void **state) {
    (void)state;
    cel_frame frame = canvas(96, 16);
    fill(&frame, &frame.depth, 16, 0, 48, 16, 9.58); // half the least step, of 1.2 footprints
    fill(&frame, &frame.albedo, 48, 0, 80, 16, 0.1);
    draw_lines(&frame, "5px");
    assert_near(sum(&frame, 0, 8, 32, 9), 0, 0);
    assert_near(sum(&frame, 32, 8, 64, 9), 1.4, 0.02); // an id edge
    assert_near(sum(&frame, 64, 8, 96, 9), 0, 0);
    frame_free(&frame);
}

static void a_width_in_percent_follows_the_resolution(void **state) {
    (void)state;
    for (int size = 128; size <= 512; size *= 4) {
        cel_frame frame = canvas(size, size);
        disc(&frame, size / 2.0, size / 2.0, 0.3 * size, 5);
        draw_lines(&frame, "1.5625%");
        assert_near(sum(&frame, 0, 0, size, size) / (0.6 * pi * size), size / 64.0, 0.1);
        frame_free(&frame);
    }
}

static void lines_from_hairlines_to_64_pixels_are_even_in_every_direction(void **state) {
    (void)state;
    const struct {
        const char *text;
        double pixels;
    } widths[] = {{"0.3px", 0.3}, {"1px", 1}, {"3px", 3}, {"5px", 5}, {"64px", 64}};
    cel_frame frame = canvas(256, 256);
    disc(&frame, 128.3, 127.8, 80, 5);
    for (int i = 0; i < COUNT_OF(widths); i++) {
        draw_lines(&frame, widths[i].text);
        double sectors[24] = {0};
        FOR_EACH_PIXEL(&frame, x, y) {
            sectors[(int)((atan2(y - 127.3, x - 127.8) / pi + 1) * 12) % 24] += at(&frame, x, y);
        }
        for (int s = 0; s < 24; s++)
            assert_near(sectors[s] / (160 * pi / 24), widths[i].pixels,
                        0.06 + 0.05 * widths[i].pixels);
    }
    frame_free(&frame);
}

static void nothing_is_drawn_at_the_borders(void **state) {
    (void)state;
    cel_frame frame = canvas(17, 13);
    fill(&frame, &frame.depth, 0, 0, 5, 13, 5);
    draw_lines(&frame, "2px");
    FOR_EACH_PIXEL(&frame, x, y) {
        assert_near(at(&frame, x, y), x == 4 || x == 5, 1e-6);
        put(&frame, &frame.depth, x, y, 1 / (0.1 + 0.02 * x + 0.03 * y));
    }
    draw_lines(&frame, "2px");
    assert_near(sum(&frame, 0, 0, 17, 13), 0, 0);
    frame_free(&frame);
}

static void a_pane_that_is_only_in_custom_depth_is_outlined(void **state) {
    (void)state;
    cel_frame frame = canvas(64, 64);
    fill(&frame, &frame.custom_depth, 16, 16, 48, 48, 5);
    draw_lines(&frame, "2px");
    assert_near(sum(&frame, 0, 32, 64, 33), 4, 0.01);
    assert_near(at(&frame, 15, 32) + at(&frame, 16, 32), 2, 0.01);
    frame_free(&frame);
}

static void jitter_moves_a_line_but_keeps_its_ink(void **state) {
    (void)state;
    cel_frame frame = canvas(64, 64);
    for (int i = 0; i < 2; i++) {
        FOR_EACH_PIXEL(&frame, x, y) {
            put(&frame, &frame.depth, x, y, x + 0.5 < 32.25 + 0.5 * i ? 5 : 10);
        }
        draw_lines(&frame, "1.7px");
        assert_near(sum(&frame, 0, 0, 64, 64), 64 * 1.7, 0.5);
        assert_near(sum(&frame, 31 + i, 0, 33 + i, 64), 64 * 1.7, 0.5);
    }
    frame_free(&frame);
}

static cel_frame overlapping_squares(void) {
    cel_frame frame = canvas(64, 64);
    fill(&frame, &frame.depth, 8, 8, 40, 40, 7);
    fill(&frame, &frame.id, 8, 8, 40, 40, 1);
    fill(&frame, &frame.depth, 24, 24, 56, 56, 4);
    fill(&frame, &frame.id, 24, 24, 56, 56, 2);
    return frame;
}

static void overlapping_objects_have_one_width(void **state) {
    (void)state;
    cel_frame frame = overlapping_squares();
    draw_lines(&frame, "3px");
    for (int left = 0; left < 64; left += 16)
        assert_near(sum(&frame, left, 32, left + 16, 33), left == 32 ? 0 : 3, 0.01);
    assert_near(sum(&frame, 16, 48, 32, 49), 3, 0.01);
    frame_free(&frame);
}

static void a_far_line_never_covers_a_nearer_object(void **state) {
    (void)state;
    cel_frame frame = overlapping_squares();
    draw(&frame, "toon", "line",
         SETTINGS({"outline.width@id1", "12px"}, {"outline.width@id2", "0px"}));
    assert_near(sum(&frame, 0, 20, 20, 21), 12, 0.01);
    assert_near(sum(&frame, 24, 24, 56, 56), 0, 0);
    frame_free(&frame);
}

static void the_first_row_and_column_start_no_line_for_their_neighbour(void **state) {
    (void)state;
    cel_frame frame = canvas(64, 64);
    fill(&frame, &frame.depth, 1, 1, 40, 40, 4);
    fill(&frame, &frame.id, 1, 1, 40, 40, 2);
    draw(&frame, "toon", "line",
         SETTINGS({"outline.width@id1", "12px"}, {"outline.width@id2", "0px"}));
    assert_near(sum(&frame, 0, 0, 64, 64), 0, 0);
    frame_free(&frame);
}

static void each_kind_of_edge_has_its_own_width_and_ink(void **state) {
    (void)state;
    cel_frame frame = canvas(80, 16);
    FOR_EACH_PIXEL(&frame, x, y) {
        put(&frame, &frame.id, x, y, x >= 10);
        put(&frame, &frame.material, x, y, x >= 30);
        texel_write(&frame, &frame.normal, x, y, (Texel){{x >= 50, 0, x < 50}});
        put(&frame, &frame.albedo, x, y, x >= 70 ? 0.9 : 0.5);
    }
    const Setting *settings =
        SETTINGS({"id-edge.width", "2px"}, {"id-edge.color", "1 0 0"}, {"id-edge.tint", "0"},
                 {"material-edge.width", "3px"}, {"material-edge.color", "0"},
                 {"material-edge.tint", "0.5"}, {"crease.width", "4px"}, {"crease.color", "0 0 1"},
                 {"crease.tint", "0"}, {"color-edge.find", "true"}, {"color-edge.width", "5px"});
    draw(&frame, "ink", "line", settings);
    for (int kind = 0; kind < 4; kind++)
        assert_near(sum(&frame, 20 * kind, 8, 20 * kind + 20, 9), 2 + kind, 0.01);
    draw(&frame, "ink", NULL, settings);
    assert_output(&frame, 10, 8, (Texel){{1, 0, 0, 1}}, 4, 1e-3, "an id edge");
    assert_output(&frame, 30, 8, grey(0.25), 4, 5e-3, "a tinted material edge");
    assert_output(&frame, 50, 8, (Texel){{0, 0, 1, 1}}, 4, 1e-3, "a crease");
    assert_output(&frame, 20, 8, grey(1), 4, 0, "the paper");
    frame_free(&frame);
}

static void normals_alone_give_an_outline(void **state) {
    (void)state;
    cel_frame frame = canvas(64, 16);
    fill(&frame, &frame.normal, 0, 0, 32, 16, 0);
    draw_lines(&(cel_frame){64, 16, .normal = frame.normal, .output = frame.output}, "2px");
    assert_near(sum(&frame, 0, 0, 64, 16), 32, 0.01);
    assert_near(sum(&frame, 31, 0, 33, 16), 32, 0.01);
    frame_free(&frame);
}

static void an_orthographic_slope_is_clean(void **state) {
    (void)state;
    cel_frame frame = canvas(64, 64);
    frame.camera = (cel_camera){.ortho_width = 6.4F};
    FOR_EACH_PIXEL(&frame, x, y) {
        put(&frame, &frame.depth, x, y, x < 32 ? 30 - 0.4 * y : 2);
    }
    draw_lines(&frame, "2px");
    assert_near(sum(&frame, 0, 0, 30, 64), 0, 0);
    assert_near(sum(&frame, 30, 0, 64, 64), 128, 0.1);
    frame_free(&frame);
}

static void moving_an_orthographic_camera_changes_nothing(void **state) {
    (void)state;
    cel_frame frame = canvas(64, 64);
    frame.camera = (cel_camera){.ortho_width = 6.4F};
    float *first = NULL;
    for (int distance = 1; distance <= 1000; distance *= 10) {
        fill(&frame, &frame.depth, 0, 0, 64, 64, distance);
        fill(&frame, &frame.depth, 8, 8, 24, 56, distance + 0.25); // a pocket of 2.5 pixels
        fill(&frame, &frame.depth, 40, 8, 56, 56, distance + 0.0625);
        draw_lines(&frame, "2px");
        assert_near(sum(&frame, 0, 32, 32, 33), 4, 0.01);
        assert_near(sum(&frame, 32, 0, 64, 64), 0, 0);
        first = first ? first : keep_output(&frame);
        assert_near(change_since(&frame, first), 0, 0.001);
    }
    free(first);
    frame_free(&frame);
}

static void a_chamfer_is_a_full_crease(void **state) {
    (void)state;
    cel_frame frame = canvas(64, 64);
    FOR_EACH_PIXEL(&frame, x, y) {
        texel_write(&frame, &frame.normal, x, y,
                    (Texel){{x >= 32 ? 0.707 : 0, 0, x >= 32 ? 0.707 : 1}});
    }
    draw_lines(&frame, "2px");
    assert_near(sum(&frame, 0, 32, 64, 33), 0.9, 0.05);
    frame_free(&frame);
}

// The floor recedes by 0.1% a row, as it does in a large frame.
static void a_wide_line_is_even_down_to_the_ground(void **state) {
    (void)state;
    cel_frame frame = canvas(256, 256);
    frame.camera.fov_y = 5;
    FOR_EACH_PIXEL(&frame, x, y) {
        bool box = x >= 128 && y < 200;
        put(&frame, &frame.depth, x, y, 1e4 / (800 + (box ? 200 : y)));
        texel_write(&frame, &frame.normal, x, y, (Texel){{0, !box, box}});
    }
    draw_lines(&frame, "5px");
    for (int y = 0; y < 195; y++)
        assert_near(sum(&frame, 120, y, 136, y + 1), 5, 0.05);
    frame_free(&frame);
}

static void ink_weighs_the_same_beside_a_bright_surface(void **state) {
    (void)state;
    cel_frame frame = canvas(64, 64);
    disc(&frame, 32, 32, 20, 5);
    double ink[2] = {0};
    for (int i = 0; i < 2; i++) {
        draw(&frame, "ink", NULL, SETTINGS({"paper.color", i ? "100" : "1"}));
        FOR_EACH_PIXEL(&frame, x, y) {
            ink[i] += 1 - fmin(at(&frame, x, y), 1);
        }
    }
    assert_near(ink[1] / ink[0], 1, 0.02);
    assert_near(at(&frame, 32, 32), 100, 0.01);
    frame_free(&frame);
}

static void mtoon_has_smooth_silhouettes_with_no_ink(void **state) {
    (void)state;
    cel_frame frame = canvas(64, 64);
    FOR_EACH_PIXEL(&frame, x, y) {
        bool near = y + 0.5 > 28 + (x + 0.5) / 8;
        put(&frame, &frame.depth, x, y, near ? 5 : 10);
        put(&frame, &frame.albedo, x, y, near ? 1 : 0.25);
    }
    draw(&frame, "mtoon", NULL, SETTINGS({"outline.width", "0px"}));
    for (int x = 8; x < 56; x++) // a staircase would be off by 0.44
        assert_near((sum(&frame, x, 0, x + 1, 64) - 16) / 0.75, 36 - (x + 0.5) / 8, 0.12);
    frame_free(&frame);
}

static void depth_stands_in_for_normals(void **state) {
    (void)state;
    cel_frame frame = canvas(64, 64);
    FOR_EACH_PIXEL(&frame, x, y) { // a floor, and a wall that faces the camera
        put(&frame, &frame.depth, x, y, x < 32 ? floor_depth(y) : 1);
    }
    cel_frame bare = {64, 64, .depth = frame.depth, .output = frame.output, .camera = frame.camera};
    draw(&bare, "mtoon", "facing", NULL);
    FOR_EACH_PIXEL(&frame, x, y) {
        assert_output(&frame, x, y, (Texel){{0, x < 32 && y >= 32, x >= 32}}, 3, 0.002, "a normal");
    }
    frame_free(&frame);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grazing_floor_is_clean_and_a_box_on_it_is_outlined),
        cmocka_unit_test(every_depth_encoding_gives_the_same_lines),
        cmocka_unit_test(lines_do_not_change_with_distance_unless_they_are_in_world_units),
        cmocka_unit_test(a_shallow_edge_is_smooth_and_even),
        cmocka_unit_test(straight_edges_are_smooth_at_every_angle),
        cmocka_unit_test(a_slight_step_is_drawn_only_between_colours),
        cmocka_unit_test(a_width_in_percent_follows_the_resolution),
        cmocka_unit_test(lines_from_hairlines_to_64_pixels_are_even_in_every_direction),
        cmocka_unit_test(nothing_is_drawn_at_the_borders),
        cmocka_unit_test(a_pane_that_is_only_in_custom_depth_is_outlined),
        cmocka_unit_test(jitter_moves_a_line_but_keeps_its_ink),
        cmocka_unit_test(overlapping_objects_have_one_width),
        cmocka_unit_test(a_far_line_never_covers_a_nearer_object),
        cmocka_unit_test(the_first_row_and_column_start_no_line_for_their_neighbour),
        cmocka_unit_test(each_kind_of_edge_has_its_own_width_and_ink),
        cmocka_unit_test(normals_alone_give_an_outline),
        cmocka_unit_test(an_orthographic_slope_is_clean),
        cmocka_unit_test(moving_an_orthographic_camera_changes_nothing),
        cmocka_unit_test(a_chamfer_is_a_full_crease),
        cmocka_unit_test(a_wide_line_is_even_down_to_the_ground),
        cmocka_unit_test(ink_weighs_the_same_beside_a_bright_surface),
        cmocka_unit_test(mtoon_has_smooth_silhouettes_with_no_ink),
        cmocka_unit_test(depth_stands_in_for_normals),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
