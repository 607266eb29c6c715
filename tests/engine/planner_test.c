// The planner, for devices that exist only as their limits.
#include "tests/test.h"

#include "plan/plan.h"

static const cel_device_info gpu = {.type = CEL_DEVICE_GPU,
                                    .compute_units = 132,
                                    .clock_mhz = 1980,
                                    .vector_width = 1,
                                    .max_group_size = 1024,
                                    .local_memory = 49152};
static const cel_device_info cpu = {.type = CEL_DEVICE_CPU,
                                    .compute_units = 2,
                                    .clock_mhz = 3000,
                                    .vector_width = 8,
                                    .max_group_size = 4096,
                                    .local_memory = 262144};

typedef struct {
    cel_style *style;
    cel_frame frame;
    Plan plan;
} Fixture;

static int set_up(void **state) {
    Fixture *fixture = *state = calloc(1, sizeof *fixture);
    if (!fixture)
        return 1;
    fixture->plan.device = gpu;
    fixture->frame = (cel_frame){.width = 1920,
                                 .height = 1080,
                                 .color = cel_host(NULL, CEL_RGBA16F),
                                 .albedo = cel_host(NULL, CEL_SRGB8_A8),
                                 .normal = cel_host(NULL, CEL_RGB10_A2),
                                 .depth = cel_host(NULL, CEL_R32F),
                                 .custom_depth = cel_host(NULL, CEL_R32F),
                                 .stencil = cel_host(NULL, CEL_R8UI),
                                 .output = cel_host(NULL, CEL_SRGB8_A8)};
    return cel_style_load("classic", &fixture->style, NULL) != CEL_OK;
}

static int tear_down(void **state) {
    Fixture *fixture = *state;
    cel_style_destroy(&fixture->style);
    free(fixture);
    return 0;
}

static void use_style(Fixture *fixture, const char *name) {
    cel_style_destroy(&fixture->style);
    assert_ok(cel_style_load(name, &fixture->style, &error));
}

static cel_status plan(Fixture *fixture, const char *text, const char *show, cel_error *error) {
    Layout layout;
    Schedule schedule;
    TRY(layout_of_frame(&fixture->frame, &layout, error));
    TRY(graph_build(fixture->style, &layout, show, &fixture->plan.graph, error));
    TRY(schedule_parse(text, &schedule, error));
    return plan_make(&fixture->plan, &schedule, error);
}

static void assert_stages(const Fixture *fixture, const char *expected) {
    Text text = {0};
    plan_print_stages(&fixture->plan, -1, &text);
    assert_string_equal(text.data, expected);
    text_free(&text);
}

static void fused_classic_is_one_kernel_that_moves_only_the_frame(void **state) {
    Fixture *fixture = *state;
    assert_ok(plan(fixture, "fused", NULL, &error));
    assert_int_equal(fixture->plan.kernel_count, 1);
    assert_float_equal(fixture->plan.kernels[0].bytes, 29, 0);
    for (int n = 0; n < fixture->plan.graph.count; n++)
        assert_false(plan_stores(&fixture->plan, n));
    assert_ok(plan(fixture, "per-pass", NULL, &error));
    assert_int_equal(fixture->plan.kernel_count, 12);
}

static void dead_stages_are_dropped(void **state) {
    Fixture *fixture = *state;
    assert_ok(plan(fixture, "fused", "line", &error));
    assert_stages(fixture, "outline crease line");
    fixture->frame.custom_depth = fixture->frame.normal = (cel_plane){0};
    fixture->frame.output.format = CEL_RGBA16F;
    assert_ok(cel_style_set(fixture->style, "tint.enabled", "false", &error));
    assert_ok(plan(fixture, "fused", NULL, &error));
    assert_stages(fixture, "light band specular shade outline line ink");
}

static void halos_add_up_and_floods_grow_with_the_logarithm_of_the_width(void **state) {
    Fixture *fixture = *state;
    use_style(fixture, "ink");
    fixture->plan.device = cpu;
    assert_ok(plan(fixture, "fused", NULL, &error));
    assert_stages(fixture, "suspect edge hairline stray tally sift column-word row-word paper pen "
                           "haze seed crowd spread-x spread line ink tonemap");
    assert_int_equal(fixture->plan.kernels[fixture->plan.kernel_count - 1].halo.x, 30);
    assert_ok(cel_style_set(fixture->style, "outline.width", "64px", &error));
    assert_ok(plan(fixture, "auto", "seed", &error));
    assert_stages(fixture, "suspect edge hairline stray tally sift column-word row-word pen haze "
                           "seed crowd spread-32 spread-16 "
                           "spread-8 spread-4 spread-2 spread");
}

static void every_plan_fits_its_device_and_prints_as_itself(void **state) {
    Fixture *fixture = *state;
    const char *const schedules[] = {"auto", "fused", "per-pass tiled", "fused tiled"};
    fixture->frame.camera.fov_y = 60;
    for (int s = 0; cel_builtin_style(s); s++) {
        use_style(fixture, cel_builtin_style(s));
        for (int i = 0; i < 2 * COUNT_OF(schedules); i++) {
            bool one_kernel = strstr(schedules[i / 2], "fused");
            if (one_kernel && i % 2 == 0 && strcmp(cel_builtin_style(s), "classic") != 0)
                continue; // the tiles of all the line stages overflow 48 KiB
            if (one_kernel && strcmp(cel_builtin_style(s), "sketch") == 0)
                continue; // and with a taper's, 256 KiB
            Text first = {0}, second = {0};
            fixture->plan.device = i % 2 ? cpu : gpu;
            assert_ok(plan(fixture, schedules[i / 2], NULL, &error));
            for (int k = 0; k < fixture->plan.kernel_count; k++)
                assert_true(fixture->plan.kernels[k].local_bytes <=
                            fixture->plan.device.local_memory);
            plan_print(&fixture->plan, &first);
            assert_ok(plan(fixture, first.data, NULL, &error));
            plan_print(&fixture->plan, &second);
            assert_string_equal(first.data, second.data);
            text_free(&first);
            text_free(&second);
        }
    }
}

static int node_named(const Fixture *fixture, const char *stage) {
    for (int n = 0; n < fixture->plan.graph.count; n++)
        if (strcmp(fixture->plan.graph.nodes[n].name, stage) == 0)
            return n;
    fail_with("there is no stage %s", stage);
}

static const Kernel *kernel_with(const Fixture *fixture, const char *stage) {
    return &fixture->plan.kernels[fixture->plan.home[node_named(fixture, stage)]];
}

static void every_cpu_passes_over_the_zeros_of_lines(void **state) {
    Fixture *fixture = *state;
    fixture->frame.camera.fov_y = 60;
    for (int s = 0; cel_builtin_style(s); s++) {
        use_style(fixture, cel_builtin_style(s));
        bool has_seeds = !strstr("classic dog harris kuwahara unsharp", cel_builtin_style(s));
        for (int i = 0; i < 24 && has_seeds; i++) {
            fixture->plan.device = cpu;
            fixture->plan.device.vector_width = 4 << i % 3;
            fixture->plan.device.local_memory <<= i / 3 % 4;
            fixture->plan.device.compute_units = i < 12 ? 2 : 16;
            assert_ok(plan(fixture, "auto", NULL, &error));
            if (!sparse_source(&fixture->plan, kernel_with(fixture, "seed"),
                               node_named(fixture, "seed")))
                fail_with("%s visits every pixel on CPU %d", cel_builtin_style(s), i);
        }
    }
}

static void a_gpu_walks_lists_for_lines_unless_told_otherwise(void **state) {
    Fixture *fixture = *state;
    fixture->frame.camera.fov_y = 60;
    use_style(fixture, "toon");
    const char *const schedules[] = {"auto", "per-pass", "per-pass walk=tile",
                                     "per-pass tile=32x8"};
    for (int i = 0; i < COUNT_OF(schedules); i++) {
        assert_ok(plan(fixture, schedules[i], NULL, &error));
        assert_int_equal(kernel_with(fixture, "seed")->walk == WALK_LIST, i < 2);
        assert_int_equal(kernel_with(fixture, "suspect")->walk, WALK_TILE);
        assert_int_equal(marks_size(&fixture->plan, 1) > 0, i < 2);
    }
}

static void a_cpu_keeps_the_gradients_of_harris_and_recomputes_their_products(void **state) {
    Fixture *fixture = *state;
    use_style(fixture, "harris");
    Text text = {0};
    fixture->plan.device = cpu;
    fixture->plan.device.vector_width = 16;
    assert_ok(plan(fixture, "auto", NULL, &error));
    plan_print(&fixture->plan, &text);
    if (!strstr(text.data, " local=gray,ix,iy "))
        fail_with("it is %s", text.data);
    text_free(&text);
}

static void an_illegal_schedule_is_refused_with_the_reason(void **state) {
    Fixture *fixture = *state;
    const char *const refusals[][2] = {
        {"fussed", "cannot read 'fussed'"},
        {"lanes=3", "cannot read 'lanes=3'"},
        {"fused per-pass", "give one of"},
        {"[outline", "never closed"},
        {"[outline line]", "'crease' is in no kernel"},
        {"[outline crease] [crease line]", "listed twice"},
        {"[outline crease line band]", "'band' is not among the live stages: outline crease line"},
        {"[line] [outline crease]", "which is in a later kernel"},
        {"[outline crease] [line recompute=outline,crease]", "nothing reads"},
        {"fused local=nothing", "local=nothing names no live stage"},
        {"fused group=64x32", "more than the device's 1024"},
        {"fused group=32x8 tile=48x8", "not a multiple"},
        {"fused tiled walk=rows group=2x1", "walk=rows needs group=1x1"},
        {"fused tiled tile=256x256", "bytes of local memory"},
        {"memory=image", "no images"},
        {"[outline crease line walk=list]", "cannot have walk=list"},
        {"[outline crease line tiled walk=run]", "cannot have walk=run"},
        {"fused walk=run tile=64x8 group=32x8", "4 times as wide"},
        {"walk=list lanes=4", "neither walk=rows nor lanes"},
    };
    for (int i = 0; i < COUNT_OF(refusals); i++)
        assert_refused(plan(fixture, refusals[i][0], "line", &error), CEL_ERROR_SCHEDULE,
                       refusals[i][1]);
    use_style(fixture, "toon");
    assert_refused(plan(fixture, "fused direct", NULL, &error), CEL_ERROR_SCHEDULE, "recomputed");
}

static void what_a_frame_lacks_is_named(void **state) {
    Fixture *fixture = *state;
    cel_frame *frame = &fixture->frame;
    assert_refused(plan(fixture, "auto", "gloss", &error), CEL_ERROR_MISSING_PLANE, "gloss plane");
    assert_refused(plan(fixture, "auto", "lin", &error), CEL_ERROR_MISSING_PLANE,
                   "there are: color");
    frame->camera.depth_encoding = CEL_DEPTH_GL;
    assert_refused(plan(fixture, "auto", NULL, &error), CEL_ERROR_MISSING_CAMERA, "near and far");
    frame->albedo = (cel_plane){0};
    frame->camera.depth_encoding = CEL_DEPTH_LINEAR;
    assert_refused(plan(fixture, "auto", NULL, &error), CEL_ERROR_MISSING_PLANE, "albedo plane");
    use_style(fixture, "ink");
    assert_ok(cel_style_set(fixture->style, "outline.width", "0.01world", &error));
    assert_refused(plan(fixture, "auto", NULL, &error), CEL_ERROR_MISSING_CAMERA, "field of view");
    frame->depth.pitch = 100;
    assert_refused(plan(fixture, "auto", NULL, &error), CEL_ERROR_ARGUMENT, "depth plane's pitch");
    frame->width = CEL_MAX_SIZE + 1;
    assert_refused(plan(fixture, "auto", NULL, &error), CEL_ERROR_LIMIT, "at most");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(fused_classic_is_one_kernel_that_moves_only_the_frame),
        TEST(dead_stages_are_dropped),
        TEST(halos_add_up_and_floods_grow_with_the_logarithm_of_the_width),
        TEST(every_plan_fits_its_device_and_prints_as_itself),
        TEST(every_cpu_passes_over_the_zeros_of_lines),
        TEST(an_illegal_schedule_is_refused_with_the_reason),
        TEST(a_gpu_walks_lists_for_lines_unless_told_otherwise),
        TEST(a_cpu_keeps_the_gradients_of_harris_and_recomputes_their_products),
        TEST(what_a_frame_lacks_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
