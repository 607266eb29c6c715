// Which frames a stored tuning result serves. Nothing here compiles.
#include "runtime/cache.h"
#include "runtime/pipeline.h"
#include "tests/test.h"

#include <stdlib.h>

// Schedules that `auto` never chooses.
static const char small[] = "fused tile=48x3", large[] = "fused tile=96x5";

static cel_context *context;
static cel_pipeline *pipeline;

static int open_empty_cache(void **state) {
    (void)state;
    char folder[] = "cache-XXXXXX";
    assert_non_null(mkdtemp(folder));
    assert_ok(cel_context_create(&(cel_context_desc){.cache_dir = folder}, &context, &error));
    return 0;
}

static int close_context(void **state) {
    (void)state;
    cel_pipeline_destroy(&pipeline);
    cel_context_destroy(&context);
    return 0;
}

static void start(const char *schedule, cel_resizing resizing) {
    cel_pipeline_desc desc = {.style = "classic", .schedule = schedule, .resizing = resizing};
    cel_pipeline_destroy(&pipeline);
    assert_ok(cel_pipeline_create(context, &desc, &pipeline, &error));
}

static cel_frame frame_of(int width, int height) {
    return (cel_frame){.width = width,
                       .height = height,
                       .color = cel_host(NULL, CEL_RGBA16F),
                       .albedo = cel_host(NULL, CEL_SRGB8_A8),
                       .normal = cel_host(NULL, CEL_RGB10_A2),
                       .depth = cel_host(NULL, CEL_R32F),
                       .output = cel_host(NULL, CEL_SRGB8_A8),
                       .camera.fov_y = 45};
}

static cel_plan_info plan_for(cel_frame frame) {
    cel_plan_info plan;
    assert_ok(cel_plan(pipeline, &frame, &error));
    assert_true(cel_pipeline_plan(pipeline, &plan));
    return plan;
}

// Leaves a new pipeline on `auto`.
static void remember(const char *schedule, int width, int height) {
    start(schedule, CEL_RESIZING_RARE);
    plan_for(frame_of(width, height));
    assert_ok(cel_pipeline_remember(pipeline, &error));
    start(NULL, CEL_RESIZING_RARE);
}

// `schedule` is NULL for none.
static void assert_served(cel_frame frame, const char *schedule, const char *explanation) {
    cel_plan_info plan = plan_for(frame);
    assert_int_equal(plan.tuned, schedule != NULL);
    assert_int_equal(strstr(plan.schedule, strchr(small, ' ')) != NULL, schedule == small);
    assert_int_equal(strstr(plan.schedule, strchr(large, ' ')) != NULL, schedule == large);
    char *text;
    assert_ok(cel_explain(pipeline, CEL_EXPLAIN_TEXT, &text, &error));
    if (!strstr(text, explanation))
        fail_with("no '%s' in: %s", explanation, text);
    cel_free(text);
}

static void a_result_serves_sizes_near_its_own(void **state) {
    (void)state;
    remember(small, 256, 256);
    assert_served(frame_of(256, 256), small, "the result for 256x256");
    assert_served(frame_of(3840, 2160), NULL, "for other frames: 256x256\n");
    assert_served(frame_of(384, 200), small, "the result for 256x256");
    assert_served(frame_of(4096, 16), NULL, "for other frames");
    assert_served(frame_of(64, 64), NULL, "for other frames");
}

static void the_nearest_and_latest_result_wins(void **state) {
    (void)state;
    remember(large, 1280, 720);
    remember(large, 1920, 1080);
    remember(small, 1280, 720);
    assert_served(frame_of(1366, 768), small, "the result for 1280x720");
    assert_served(frame_of(1600, 900), large, "the result for 1920x1080");
    assert_served(frame_of(3840, 2160), NULL, "frames: 1920x1080, 1280x720\n");
}

static void inputs_must_be_loaded_alike(void **state) {
    (void)state;
    remember(small, 256, 256);
    cel_frame alike = frame_of(256, 256), others[] = {alike, alike, alike};
    others[0].color.format = CEL_RGBA32F;
    others[1].color.channel_pitch = (size_t)2 * 256 * 256;
    others[2].depth.memory = CEL_MEMORY_CL_IMAGE;
    for (int i = 0; i < COUNT_OF(others); i++)
        assert_served(others[i], NULL, "256x256 with other planes");
    alike.color.memory = CEL_MEMORY_CL_BUFFER;
    alike.output.format = CEL_FORMAT(CEL_SRGB8, 3);
    alike.named[0] = (cel_named_plane){"spare", cel_host(NULL, CEL_R32F)}; // which nothing reads
    assert_served(alike, small, "the result for 256x256");
}

static void resizing_keeps_a_resizable_program(void **state) {
    (void)state;
    static const int sides[] = {256, 2048, 800};
    remember(small, 256, 256);
    remember(large, 2048, 2048);
    for (int first = 0; first < COUNT_OF(sides); first++) {
        start(NULL, CEL_RESIZING_EXPECTED);
        cel_plan_info plan = plan_for(frame_of(sides[first], sides[first]));
        assert_int_equal(plan.tuned, first < 2);
        for (int i = 0; i < COUNT_OF(sides); i++)
            assert_int_equal(plan_for(frame_of(sides[i], sides[i])).source_hash, plan.source_hash);
    }
}

static void a_released_result_serves_where_there_is_no_later_one(void **state) {
    (void)state;
    remember(large, 1920, 1080);
    plan_for(frame_of(256, 256));
    assert_ok(cache_write(context, "tuning", graph_key(&pipeline->planned->plan.graph), small,
                          strlen(small), &error));
    assert_served(frame_of(1920, 1080), large, "the result for 1920x1080");
    assert_served(frame_of(256, 256), small, "a result of 0.1.0");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, open_empty_cache, close_context)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_result_serves_sizes_near_its_own), TEST(the_nearest_and_latest_result_wins),
        TEST(inputs_must_be_loaded_alike), TEST(resizing_keeps_a_resizable_program),
        TEST(a_released_result_serves_where_there_is_no_later_one)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
