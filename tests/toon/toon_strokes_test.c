// Stroke effects, the rim light and mattes on drawn frames. One program has every effect awake, by
// an override for an object that is not there, and each test changes run-time values.
#include "canvas.h"

#include <celfuse/lab.h>

#include <math.h>
#include <stdio.h>

enum { WIDTH = 160, HEIGHT = 120, LEFT = 30, RIGHT = 90, TOP = 30, BOTTOM = 90, MIDDLE = 60 };
enum { LINE, OUTLINES, ID_EDGES, CREASES, SHOWN_COUNT };

static const Setting effects[] = {
    {"stroke.opacity", "0.5"}, {"stroke.grain", "1"},    {"stroke.side", "1"},
    {"stroke.distance", "1"},  {"stroke.light", "1"},    {"stroke.taper", "1"},
    {"stroke.wobble", "3px"},  {"stroke.pressure", "1"}, {"rim-light.width", "8px"}};
static const char *const neutral[] = {"1", "0", "0", "0", "0", "0", "0", "0", "0"};

static cel_pipeline *pipeline;
static cel_frame frame;

static void set(const char *key, const char *value) {
    assert_ok(cel_style_set(cel_pipeline_style(pipeline), key, value, &error));
}

static void run(void) {
    assert_ok(cel_run(pipeline, &frame, &error));
}

// A rectangle that faces the camera. Its surface moves with it, `slid` pixels to the right.
static void card(int id, int left, int top, int right, int bottom, double depth, int slid) {
    fill(&frame, &frame.depth, left + slid, top, right + slid, bottom, depth);
    fill(&frame, &frame.id, left + slid, top, right + slid, bottom, id);
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++)
            memcpy((float *)frame.position.data + 3 * (size_t)(y * WIDTH + x + slid),
                   (float[]){0.04F * (float)x, 0.04F * (float)y, (float)depth}, 3 * sizeof(float));
}

static void scene(int slid) {
    card(0, 0, 0, WIDTH, HEIGHT, 40, 0);
    card(1, LEFT, TOP, RIGHT, BOTTOM, 4, slid);
    fill(&frame, &frame.color, 0, 0, WIDTH, HEIGHT, 0.2);
}

static int start(void **state) {
    if (context_open(state))
        return 1;
    frame = (cel_frame){.width = WIDTH, .height = HEIGHT, .camera.fov_y = 60};
    frame.color = plane_of(&frame, CEL_SRGB8_A8);
    frame.output = plane_of(&frame, CEL_SRGB8_A8);
    frame.depth = plane_of(&frame, CEL_R32F);
    frame.position = plane_of(&frame, CEL_RGB32F);
    frame.id = plane_of(&frame, CEL_R8UI);
    static const char *const names[] = {"line", "outline-matte", "id-edge-matte", "crease-matte"};
    for (int i = 0; i < SHOWN_COUNT; i++)
        frame.shown[i] = (cel_named_plane){names[i], plane_of(&frame, CEL_R32F)};
    FILE *file = fopen("strokes.ini", "w");
    if (!file)
        return 1;
    // Clean frames do not need the stages that take longest to compile.
    fputs("[style]\nextends = outline\ninsert = toon/rim-light after scene\n"
          "remove = sift haze crowd\n[outline]\nwidth = 4px\ncolor = 0\n",
          file);
    fclose(file);
    pipeline = pipeline_of((cel_pipeline_desc){.style = "strokes.ini"}, NULL);
    return 0;
}

static int stop(void **state) {
    cel_pipeline_destroy(&pipeline);
    for (int i = 0; i < SHOWN_COUNT; i++)
        free(frame.shown[i].plane.data);
    frame_free(&frame);
    return context_close(state);
}

static int reset(void **state) {
    (void)state;
    cel_style_clear_overrides(cel_pipeline_style(pipeline));
    for (int i = 0; i < COUNT_OF(effects); i++) {
        char key[64];
        snprintf(key, sizeof key, "%s@id200", effects[i].key);
        set(key, effects[i].value);
        set(effects[i].key, neutral[i]);
    }
    set("stroke.boil", "0");
    set("crease.width", "1px");
    frame.number = 0;
    scene(0);
    return 0;
}

static double total(int plane, int left, int top, int right, int bottom) {
    cel_frame view = frame;
    view.output = frame.shown[plane].plane;
    return sum(&view, left, top, right, bottom);
}

static double width_near(int x, int y) {
    return total(LINE, x - 9, y, x + 9, y + 1);
}

static double middle_near(int x, int y) {
    double moment = 0;
    for (int i = -9; i < 9; i++)
        moment += (i + 0.5) * total(LINE, x + i, y, x + i + 1, y + 1);
    return moment / width_near(x, y);
}

static void the_picture_is_untouched_away_from_lines(void **state) {
    (void)state;
    uint8_t *given = frame.color.data, *drawn = frame.output.data;
    for (int i = 0; i < WIDTH * HEIGHT * 4; i++)
        given[i] = (uint8_t)(i % 4 == 3 ? 255 : i / 4 + 85 * (i % 4));
    run();
    assert_near(width_near(LEFT, MIDDLE), 4, 0.05);
    FOR_EACH_PIXEL(&frame, x, y) {
        size_t at = 4 * (size_t)(y * WIDTH + x);
        if (total(LINE, x, y, x + 1, y + 1) == 0)
            assert_memory_equal(given + at, drawn + at, 4);
    }
}

static void a_line_lies_inside_or_outside_with_whole_corners(void **state) {
    (void)state;
    for (int side = -2; side <= 2; side++) {
        char value[16];
        snprintf(value, sizeof value, "%g", side / 2.0);
        set("stroke.side@id1", value);
        run();
        assert_near(width_near(LEFT, MIDDLE), 4, 0.05);
        assert_near(middle_near(LEFT, MIDDLE), -side, 0.05);
        assert_near(middle_near(RIGHT, MIDDLE), side, 0.05);
        assert_near(total(LINE, MIDDLE, TOP, MIDDLE + 1, TOP + 9), 2 - side, 0.05);
        assert_near(total(LINE, MIDDLE, BOTTOM, MIDDLE + 1, BOTTOM + 9), 2 + side, 0.05);
    }
    assert_near(total(LINE, LEFT - 2, TOP - 2, LEFT, TOP), 4, 0.05);
}

static void opacity_and_grain_are_an_objects_own(void **state) {
    (void)state;
    card(2, 115, TOP, 145, BOTTOM, 4, 0);
    set("stroke.opacity@id1", "0.25");
    set("stroke.grain@id2", "1");
    run();
    for (int x = LEFT - 1; x <= LEFT; x++) // over the wall as over the object
        assert_near(at(&frame, x, MIDDLE), 0.75 * 0.2, 0.004);
    assert_near(total(LINE, LEFT - 9, 40, LEFT + 9, 80) / 40, 1, 0.02);
    assert_near(total(LINE, 106, 40, 124, 80) / 40, 4 * 2 / 3.0, 0.3);
}

static void far_lines_are_thinner(void **state) {
    (void)state;
    card(2, 115, TOP, 145, BOTTOM, 16, 0);
    set("stroke.distance", "1");
    set("stroke.near", "8");
    run();
    assert_near(width_near(LEFT, MIDDLE), 4, 0.05);
    assert_near(width_near(115, MIDDLE), 2, 0.05);
    set("stroke.near", "0");
    run();
    assert_near(width_near(LEFT, MIDDLE), 4, 0.05);
    assert_near(width_near(115, MIDDLE), 1.3, 0.3);
}

static void lit_lines_are_thinner(void **state) {
    (void)state;
    fill(&frame, &frame.color, LEFT, TOP, MIDDLE, BOTTOM, 0.9);
    fill(&frame, &frame.color, MIDDLE, TOP, RIGHT, BOTTOM, 0.02);
    set("stroke.light", "0.75");
    run();
    assert_near(width_near(LEFT, MIDDLE), 1, 0.05);
    assert_near(width_near(RIGHT, MIDDLE), 4, 0.05);
}

static void strokes_taper_at_loose_ends_and_not_at_the_frames_side(void **state) {
    (void)state;
    card(0, 0, 0, WIDTH, HEIGHT, 40, 0);
    set("crease.width", "0");
    for (int y = 0; y < 80; y++) // a ramp that sinks into the wall
        card(0, 0, y, MIDDLE, y + 1, 1 / (0.025 + 0.002 * (80 - y)), 0);
    run();
    double before = width_near(MIDDLE, 76);
    assert_true(before > 1);
    set("stroke.taper", "1");
    run();
    assert_near(width_near(MIDDLE, 0), 4, 0.05);
    assert_near(width_near(MIDDLE, 40), 4, 0.05);
    assert_true(width_near(MIDDLE, 76) < 0.75 * before);
}

// Returns how far the card's left line has moved since the last call.
static double trace(int slid) {
    static double last[HEIGHT];
    double moved = 0;
    scene(slid);
    run();
    for (int y = TOP + 10; y < BOTTOM - 10; y++) {
        double place = middle_near(LEFT + slid, y);
        assert_near(place, 0, 3.1);
        assert_true(width_near(LEFT + slid, y) > 3.5); // the flood reaches all of it
        moved = fmax(moved, fabs(place - last[y]));
        last[y] = place;
    }
    return moved;
}

static void wobble_sticks_to_the_surface_and_boils_on_time(void **state) {
    (void)state;
    set("stroke.wavelength", "25");
    trace(0);
    set("stroke.wobble@id1", "3px");
    assert_true(trace(0) > 1);
    frame.number = 1;
    assert_near(trace(13), 0, 0.05);
    set("stroke.boil", "3");
    trace(0);
    for (frame.number = 2; frame.number <= 7; frame.number++)
        assert_int_equal(trace(0) > 0.5, frame.number % 3 == 1);
}

static void pressure_varies_the_width(void **state) {
    (void)state;
    set("stroke.pressure", "0.75");
    run();
    double least = 9, most = 0;
    for (int y = TOP + 10; y < BOTTOM - 10; y++)
        least = fmin(least, width_near(LEFT, y)), most = fmax(most, width_near(LEFT, y));
    assert_true(least > 0.95 && most < 4.05 && most - least > 1);
}

static void the_rim_light_is_on_one_side_of_one_object(void **state) {
    (void)state;
    card(2, 115, TOP, 145, BOTTOM, 4, 0);
    set("rim-light.direction", "1 0 0");
    set("rim-light.color", "0.5");
    set("rim-light.width@id1", "8px");
    run();
    assert_near(at(&frame, RIGHT - 5, MIDDLE), 0.7, 0.01);
    static const int unlit[] = {LEFT + 4, RIGHT - 9, RIGHT + 4, 141};
    for (int i = 0; i < COUNT_OF(unlit); i++)
        assert_near(at(&frame, unlit[i], MIDDLE), 0.2, 0.004);
}

static void mattes_part_the_lines_by_kind(void **state) {
    (void)state;
    card(2, MIDDLE, TOP, RIGHT, BOTTOM, 4, 0);
    set("stroke.side", "1");
    set("stroke.opacity", "0.5");
    run();
    assert_near(total(OUTLINES, 0, MIDDLE, WIDTH, MIDDLE + 1), 2 * 4 * 0.5, 0.05);
    assert_near(total(ID_EDGES, MIDDLE - 9, MIDDLE, MIDDLE + 9, MIDDLE + 1), 1.4 * 0.5, 0.05);
    assert_near(total(CREASES, 0, 0, WIDTH, HEIGHT), 0, 0);
    assert_near(total(OUTLINES, 0, 0, WIDTH, HEIGHT) + total(ID_EDGES, 0, 0, WIDTH, HEIGHT),
                total(LINE, 0, 0, WIDTH, HEIGHT), 0.01);
}

static cel_plan_info plan_of(cel_pipeline *planned, const cel_frame *of) {
    cel_plan_info info;
    assert_ok(cel_plan(planned, of, &error));
    assert_true(cel_pipeline_plan(planned, &info));
    return info;
}

static void an_effect_is_in_the_program_only_while_it_is_set(void **state) {
    (void)state;
    cel_frame plain = frame;
    memset(plain.shown, 0, sizeof plain.shown);
    cel_pipeline *toon = pipeline_of((cel_pipeline_desc){.style = "toon"}, NULL);
    cel_style *style = cel_pipeline_style(toon);
    assert_false(cel_style_inputs(style, NULL) >> cel_input_find("position") & 1);
    uint64_t bare = plan_of(toon, &plain).source_hash;
    assert_null(strstr(plan_of(toon, &plain).stages, "sorting"));
    for (int i = 0; i < COUNT_OF(effects); i++) {
        assert_ok(cel_style_set(style, effects[i].key, effects[i].value, &error));
        assert_true(plan_of(toon, &plain).source_hash != bare);
        assert_ok(cel_style_set(style, effects[i].key, neutral[i], &error));
        assert_true(plan_of(toon, &plain).source_hash == bare);
    }
    cel_pipeline_destroy(&toon);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(the_picture_is_untouched_away_from_lines, reset),
        cmocka_unit_test_setup(a_line_lies_inside_or_outside_with_whole_corners, reset),
        cmocka_unit_test_setup(opacity_and_grain_are_an_objects_own, reset),
        cmocka_unit_test_setup(far_lines_are_thinner, reset),
        cmocka_unit_test_setup(lit_lines_are_thinner, reset),
        cmocka_unit_test_setup(strokes_taper_at_loose_ends_and_not_at_the_frames_side, reset),
        cmocka_unit_test_setup(wobble_sticks_to_the_surface_and_boils_on_time, reset),
        cmocka_unit_test_setup(pressure_varies_the_width, reset),
        cmocka_unit_test_setup(the_rim_light_is_on_one_side_of_one_object, reset),
        cmocka_unit_test_setup(mattes_part_the_lines_by_kind, reset),
        cmocka_unit_test(an_effect_is_in_the_program_only_while_it_is_set),
    };
    return cmocka_run_group_tests(tests, start, stop);
}
