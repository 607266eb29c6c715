// What a user's stage can say, run on the device.
#include "tests/classic/harness.h"

#include "base/file.h"
#include "base/text.h"

#include <celfuse/lab.h>
#include <stdio.h>

enum { WIDTH = 37, HEIGHT = 9 };

// With vectors and without, tiled and not, in one kernel and through memory.
static const char *const schedules[] = {"auto", "fused direct lanes=4",
                                        "fused tiled lanes=1 group=8x4 tile=16x8", "per-pass",
                                        "per-pass memory=image lanes=1"};

static void write_stage(const char *path, const char *text) {
    assert_ok(file_write(path, text, strlen(text), &error));
}

static cel_status prepare(const char *stages, const char *schedule, const cel_frame *frame,
                          cel_pipeline **pipeline, cel_error *error) {
    char text[1024];
    snprintf(text, sizeof text, "stages = %s\n", stages);
    write_stage("own.ini", text);
    TRY(cel_pipeline_create(test_context,
                            &(cel_pipeline_desc){.style = "own.ini", .schedule = schedule},
                            pipeline, error));
    return cel_prepare(*pipeline, frame, error);
}

static void run(const char *stages, const char *schedule, const cel_frame *frame) {
    cel_pipeline *pipeline = NULL;
    assert_ok(prepare(stages, schedule, frame, &pipeline, &error));
    assert_ok(cel_run(pipeline, frame, &error));
    cel_pipeline_destroy(&pipeline);
}

static float depths[HEIGHT][WIDTH], floats[HEIGHT][WIDTH];

// Each pixel's depth is its own.
static cel_frame numbered_frame(void) {
    cel_frame frame = {.width = WIDTH,
                       .height = HEIGHT,
                       .depth = cel_host(depths, CEL_R32F),
                       .output = cel_host(memset(floats, 0xff, sizeof floats), CEL_R32F)};
    FOR_EACH_PIXEL(&frame, x, y) {
        depths[y][x] = (float)(1 + x + 100 * y);
    }
    return frame;
}

static int within(int value, int low, int high) {
    return value < low ? low : value > high ? high : value;
}

// Neighbours differ in their lowest bit alone. As floats, some would be NaNs and some denormals.
static void whole_numbers_are_exact_in_all_their_bits(void **state) {
    (void)state;
    static const uint32_t highs[] = {0, 0x01000000, 0x7fc00000, 0x80000000, 0xffffff00};
    static uint32_t ids[HEIGHT][WIDTH], pairs[HEIGHT][WIDTH][2], copies[HEIGHT][WIDTH];
    write_stage("pair.cl",
                "//!INPUT id radius=1 int\n//!OUTPUT pair int2\n"
                "INLINE ivec2 stage(PIXEL) { return imake2(id(0, 0), id(1, 0) - id(0, 0)); }\n");
    write_stage("below.cl", "//!INPUT pair radius=1\n//!OUTPUT below int2\n"
                            "INLINE ivec2 stage(PIXEL) { return pair(0, 1); }\n");
    cel_frame frame = {.width = WIDTH,
                       .height = HEIGHT,
                       .id = cel_host(ids, CEL_R32UI),
                       .shown = {{"below", cel_host(pairs, CEL_FORMAT(CEL_UINT32, 2))},
                                 {"id", cel_host(copies, CEL_R32UI)}}};
    FOR_EACH_PIXEL(&frame, x, y) {
        ids[y][x] = highs[y % COUNT_OF(highs)] + (uint32_t)x;
    }
    for (int i = 0; i < COUNT_OF(schedules); i++) {
        memset(pairs, 0xee, sizeof pairs);
        run("pair.cl below.cl", schedules[i], &frame);
        assert_memory_equal(copies, ids, sizeof ids);
        FOR_EACH_PIXEL(&frame, x, y) {
            assert_int_equal(pairs[y][x][0], ids[within(y + 1, 0, HEIGHT - 1)][x]);
            assert_int_equal(pairs[y][x][1], x < WIDTH - 1);
        }
    }
}

static void ids_that_a_float_would_merge_get_a_line(void **state) {
    (void)state;
    static uint32_t ids[HEIGHT][WIDTH];
    cel_frame frame = numbered_frame();
    frame.id = cel_host(ids, CEL_R32UI);
    FOR_EACH_PIXEL(&frame, x, y) {
        depths[y][x] = 5;
        ids[y][x] = 0xf0000000U + (x >= 20);
    }
    cel_pipeline *pipeline = pipeline_of((cel_pipeline_desc){.style = "ink", .show = "line"}, NULL);
    assert_ok(cel_run(pipeline, &frame, &error));
    assert_true(floats[4][19] > 0.5F && floats[4][20] > 0.5F && floats[4][10] == 0);
    cel_pipeline_destroy(&pipeline);
}

// Of a plane of the frame, and of a computed one. The offsets go past the radius and the borders.
static void each_pixel_reads_at_its_own_place(void **state) {
    (void)state;
    write_stage("twice.cl", "//!INPUT depth\n//!OUTPUT twice float\n"
                            "INLINE lane stage(PIXEL) { return 2.0f * depth(0, 0); }\n");
    write_stage("warp.cl",
                "//!INPUT depth radius=3,2\n//!INPUT twice radius=3,2\n//!INPUT shift channels=2\n"
                "//!OUTPUT picture float\n#define MIRRORED(plane) nearby(plane, -s.x, s.y)\n"
                "INLINE lane stage(PIXEL) {\n    vec2 s = shift(0, 0);\n"
                "    return nearby(depth, s.x, s.y) + 1000.0f * MIRRORED(twice);\n}\n");
    static float shifts[HEIGHT][WIDTH][2];
    cel_frame frame = numbered_frame();
    frame.named[3] = (cel_named_plane){"shift", cel_host(shifts, CEL_FORMAT(CEL_FLOAT, 2))};
    FOR_EACH_PIXEL(&frame, x, y) {
        shifts[y][x][0] = (float)((x * 7 + y) % 11 - 5) + 0.3F;
        shifts[y][x][1] = (float)((x + 3 * y) % 7 - 3) - 0.3F;
    }
    for (int i = 0; i < COUNT_OF(schedules); i++) {
        memset(floats, 0xff, sizeof floats);
        run("twice.cl warp.cl", schedules[i], &frame);
        FOR_EACH_PIXEL(&frame, x, y) {
            int dx = within((x * 7 + y) % 11 - 5, -3, 3), dy = within((x + 3 * y) % 7 - 3, -2, 2);
            const float *row = depths[within(y + dy, 0, HEIGHT - 1)];
            assert_float_equal(
                floats[y][x],
                row[within(x + dx, 0, WIDTH - 1)] + 2000 * row[within(x - dx, 0, WIDTH - 1)], 0);
        }
    }
}

static void the_frames_number_compiles_nothing(void **state) {
    (void)state;
    write_stage("count.cl", "//!INPUT depth\n//!OUTPUT picture float\n"
                            "INLINE lane stage(PIXEL) { return to_float(frame_number()); }\n");
    cel_frame frame = numbered_frame();
    cel_pipeline *pipeline = NULL;
    cel_plan_info first, now;
    assert_ok(prepare("count.cl", NULL, &frame, &pipeline, &error));
    assert_true(cel_pipeline_plan(pipeline, &first));
    for (frame.number = -7; frame.number < 2000; frame.number += 999) {
        assert_ok(cel_run(pipeline, &frame, &error));
        assert_float_equal(floats[8][36], frame.number, 0);
        assert_true(cel_pipeline_plan(pipeline, &now) && now.source_hash == first.source_hash);
    }
    cel_pipeline_destroy(&pipeline);
}

// A float output shows an input as it is stored, while the stages beside it see it cleaned.
static void one_run_shows_what_separate_runs_do(void **state) {
    (void)state;
    static const char *const shows[] = {NULL, "line", "depth", "cracks", "line"};
    write_stage("cracks.cl", "//!INPUT depth radius=1\n//!OUTPUT cracks float\n"
                             "INLINE lane stage(PIXEL) { return lesser(depth(1, 0), 1e4f); }\n");
    write_stage("line.cl", "//!INPUT cracks radius=1\n//!OUTPUT line float\n"
                           "INLINE lane stage(PIXEL) { return one_if(cracks(-1, 0) == 1e4f); }\n");
    write_stage("drawn.cl", "//!INPUT line\n//!INPUT cracks\n//!OUTPUT picture float\n"
                            "INLINE lane stage(PIXEL) { return line(0, 0) + cracks(0, 0); }\n");
    write_stage("drawn.ini", "stages = cracks.cl line.cl drawn.cl\n");
    static float together[COUNT_OF(shows)][HEIGHT][WIDTH];
    cel_frame frame = numbered_frame(), all = frame;
    for (int y = 0; y < HEIGHT; y++)
        depths[y][20] = -3;
    all.output.data = together[0];
    for (int i = 1; i < COUNT_OF(shows); i++)
        all.shown[2 * (size_t)i] = (cel_named_plane){shows[i], cel_host(together[i], CEL_R32F)};
    for (int i = -1; i < COUNT_OF(shows) - 1; i++) {
        cel_pipeline *pipeline = pipeline_of((cel_pipeline_desc){.style = "drawn.ini",
                                                                 .show = i < 0 ? NULL : shows[i],
                                                                 .strict = true},
                                             NULL);
        assert_ok(cel_run(pipeline, i < 0 ? &all : &frame, &error));
        if (i >= 0)
            assert_memory_equal(floats, together[i], sizeof floats);
        cel_pipeline_destroy(&pipeline);
    }
    assert_memory_equal(together[4], together[1], sizeof floats);
    assert_true(together[2][4][20] == -3 && together[1][4][20] > 0);
}

// If any of these were computed at each read, 40 of them would never compile.
static void a_value_that_is_read_twice_is_computed_once(void **state) {
    (void)state;
    static const char *const ways[] = {
        "INLINE lane stage(PIXEL) { return 0.5f * (picture(0, 0) + picture(0, 0)) + 1.0f; }",
        "INLINE lane half_of(PIXEL) { return 0.5f * picture(0, 0); }\n"
        "INLINE lane stage(PIXEL) { return half_of(HERE) + half_of(HERE) + 1.0f; }",
        "#define MEAN_OF(a) (0.5f * ((a) + (a)))\nINLINE lane stage(PIXEL) { return "
        "MEAN_OF(picture(0, 0)) + 1.0f; }",
        "INLINE lane stage(PIXEL) { lane s = 1.0f; for (int i = 0; i < 4; i++) s += 0.25f * "
        "picture(0, 0); return s; }"};
    write_stage("start.cl", "//!INPUT depth\n//!OUTPUT picture float\nINLINE lane stage(PIXEL) { "
                            "return depth(0, 0); }\n");
    for (int way = 0; way < COUNT_OF(ways); way++) {
        Text code = {0}, stages = {0};
        text_printf(&code, "//!INPUT picture\n//!OUTPUT picture float\n%s\n", ways[way]);
        write_stage("link.cl", code.data);
        text_printf(&stages, "start.cl");
        for (int i = 0; i < 40; i++)
            text_printf(&stages, " s%d=link.cl", i);
        cel_frame frame = numbered_frame();
        run(stages.data, "fused", &frame);
        assert_float_equal(floats[2][3], depths[2][3] + 40, 0);
        text_free(&code);
        text_free(&stages);
    }
}

static void opencl_c_outside_the_language_still_runs(void **state) {
    (void)state;
    write_stage(
        "plain.cl",
        "//!INPUT depth\n//!INPUT id optional\n//!OUTPUT picture float\n//!PARAM list colors 2, 3\n"
        "INLINE lane stage(PIXEL) {\n    vec3 c;\n    from_palette(c, list, depth(0, 0));\n"
        "    mask m = (depth(0, 0) > 1) & (id(0, 0) < 0.5f);\n"
        "    return count(list) ? pick(m, fmax(c.x, (lane)0x1p-2f), (float)-1) : 0;\n}\n");
    cel_frame frame = numbered_frame();
    run("plain.cl", NULL, &frame);
    assert_true(floats[0][0] == -1 && floats[0][1] == 3 && floats[0][2] == 2);
}

// The first stage takes names that the language has, runs twice, and leaves them to the last.
static void a_stages_names_are_its_own(void **state) {
    (void)state;
    write_stage("taker.cl",
                "//!INPUT depth\n//!OUTPUT depth float\n"
                "#define palette(i) (i)\n#define truncated(x) 0.0f\n"
                "enum Steps { ONE = 1, TWO };\ntypedef struct { int x, y; } ivec2;\n"
                "struct Pair { ivec2 first; };\n"
                "INLINE lane stage(PIXEL) {\n    struct Pair p = {{ONE, TWO}};\n"
                "    return depth(0, 0) + palette(0.25f) * p.first.y + truncated(1);\n}\n");
    write_stage(
        "user.cl",
        "//!INPUT depth\n//!OUTPUT picture float\n//!PARAM list colors 2, 3\n"
        "INLINE lane stage(PIXEL) { return truncated(depth(0, 0)) * palette(list, 2.0f).x; }\n");
    cel_frame frame = numbered_frame();
    run("taker.cl again=taker.cl user.cl", "fused", &frame);
    assert_float_equal(floats[2][3], (depths[2][3] + 1) * 3, 0);
}

static void an_error_is_one_line_in_the_stages_terms(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"return param(strenght);", "has no parameter strenght"},
        {"return normal(0, 0).x;", "reads normal; add an //!INPUT"},
        {"return one_if(has(custom_depth));", "reads custom_depth; add an //!INPUT"},
        {"return grey(1.0f);", "vec3"},
        {"return total;", "total"},
        {"{ return 1.0f;", "never closed"},
    };
    cel_frame frame = numbered_frame();
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char code[256];
        snprintf(code, sizeof code,
                 "//!INPUT depth\n//!OUTPUT picture float\nINLINE lane stage(PIXEL) { %s }\n",
                 cases[i][0]);
        write_stage("faulty.cl", code);
        cel_pipeline *pipeline = NULL;
        cel_error error;
        assert_int_equal(prepare("faulty.cl", NULL, &frame, &pipeline, &error), CEL_ERROR_COMPILE);
        cel_pipeline_destroy(&pipeline);
        const char *const foreign[] = {"\n",  "generated", "PARAM_", "HAS_",
                                       "k0_", "Spelling",  "aka"};
        const char *own = strstr(error.message, "faulty.cl:3");
        bool clear = own && strstr(own, cases[i][1]);
        for (int w = 0; w < COUNT_OF(foreign) && clear; w++)
            clear = !strstr(own, foreign[w]);
        if (!clear)
            fail_with("%s: %s", cases[i][0], error.message);
    }
}

static void a_style_lists_its_named_inputs_and_a_frame_names_each_once(void **state) {
    (void)state;
    write_stage("masked.cl", "//!INPUT depth\n//!INPUT face-mask\n//!INPUT motion channels=2 "
                             "optional\n//!OUTPUT masked float\n"
                             "INLINE lane stage(PIXEL) { return face_mask(0, 0); }\n");
    write_stage("again.cl", "//!INPUT masked\n//!INPUT motion optional\n//!OUTPUT picture float\n"
                            "INLINE lane stage(PIXEL) { return masked(0, 0) + motion(0, 0).y; }\n");
    cel_frame frame = numbered_frame();
    cel_pipeline *pipeline = NULL;
    assert_refused(prepare("masked.cl again.cl", NULL, &frame, &pipeline, &error),
                   CEL_ERROR_MISSING_PLANE, "face-mask plane");
    cel_named_input inputs[3];
    for (int i = 0; i < 3; i++)
        assert_int_equal(cel_style_named_input(cel_pipeline_style(pipeline), i, &inputs[i]), i < 2);
    assert_true(strcmp(inputs[1].name, "motion") == 0 && inputs[1].channels == 2);

    frame.named[0] = (cel_named_plane){"face-mask", frame.depth};
    frame.named[1] = (cel_named_plane){"not */ read\n", frame.depth};
    assert_ok(cel_run(pipeline, &frame, &error));
    assert_memory_equal(floats, depths, sizeof depths);
    const char *const names[][2] = {
        {"face-mask", "once"}, {"albedo", "once"}, {NULL, "needs a name"}};
    for (int i = 0; i < COUNT_OF(names); i++) {
        frame.named[1].name = names[i][0];
        assert_refused(cel_run(pipeline, &frame, &error), CEL_ERROR_ARGUMENT, names[i][1]);
    }
    cel_pipeline_destroy(&pipeline);
}

static void a_named_input_has_one_channel_or_all_that_are_read(void **state) {
    (void)state;
    write_stage("paint.cl", "//!INPUT paint channels=3\n//!OUTPUT picture float\n"
                            "INLINE lane stage(PIXEL) { return paint(0, 0).z; }\n");
    cel_frame frame = numbered_frame();
    frame.named[0] = (cel_named_plane){"paint", frame.depth};
    run("paint.cl", NULL, &frame);
    assert_memory_equal(floats, depths, sizeof depths);
    frame.named[0].plane.format = CEL_FORMAT(CEL_HALF, 2);
    cel_pipeline *pipeline = NULL;
    assert_refused(prepare("paint.cl", NULL, &frame, &pipeline, &error), CEL_ERROR_ARGUMENT,
                   "paint plane needs 3 channels, and has 2");
    cel_pipeline_destroy(&pipeline);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(whole_numbers_are_exact_in_all_their_bits),
        cmocka_unit_test(ids_that_a_float_would_merge_get_a_line),
        cmocka_unit_test(each_pixel_reads_at_its_own_place),
        cmocka_unit_test(the_frames_number_compiles_nothing),
        cmocka_unit_test(one_run_shows_what_separate_runs_do),
        cmocka_unit_test(a_value_that_is_read_twice_is_computed_once),
        cmocka_unit_test(opencl_c_outside_the_language_still_runs),
        cmocka_unit_test(a_stages_names_are_its_own),
        cmocka_unit_test(an_error_is_one_line_in_the_stages_terms),
        cmocka_unit_test(a_style_lists_its_named_inputs_and_a_frame_names_each_once),
        cmocka_unit_test(a_named_input_has_one_channel_or_all_that_are_read),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
