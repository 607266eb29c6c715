// What is tuned on GL's compute shaders is what a game's pipeline finds.
#include "bench/measuring/testbed.h"
#include "tests/test.h"

#include <stdlib.h>

static char cache[] = "cache-XXXXXX";

static bool game_is_tuned(int width, int height) {
    Headless gl;
    assert_ok(headless_create(&gl, &(HeadlessDesc){4, 3, .opencl.device = GL_DEVICE}, &error));
    GLuint framebuffer, buffers[2];
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenRenderbuffers(2, buffers);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffers[i]);
        glRenderbufferStorage(GL_RENDERBUFFER, i ? GL_DEPTH_COMPONENT24 : GL_RGBA8, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                  GL_RENDERBUFFER, buffers[i]);
    }
    glViewport(0, 0, width, height);
    cel_context *context;
    cel_pipeline *pipeline;
    cel_gl_desc desc = {headless_function, CEL_GL_COMPUTE, .context.cache_dir = cache};
    assert_ok(cel_gl_context_create(&desc, &context, &error));
    assert_ok(
        cel_pipeline_create(context, &(cel_pipeline_desc){.style = "toon"}, &pipeline, &error));
    const float projection[16] = {1, [5] = 1, [10] = -1.02F, [11] = -1, [14] = -0.202F};
    cel_frame frame = cel_gl_frame(framebuffer, projection);
    cel_plan_info plan;
    assert_ok(cel_plan(pipeline, &frame, &error));
    assert_true(cel_pipeline_plan(pipeline, &plan));
    cel_pipeline_destroy(&pipeline);
    any_context_close(&gl, &context);
    return plan.tuned;
}

// Planned as the tuner plans, with none of its compiling.
static void remember_for_color_and_depth(void) {
    Testbed testbed = {.device.context_desc = {.device = GL_DEVICE, .cache_dir = cache}};
    BenchDevice *device = &testbed.device;
    assert_ok(any_context_open(&device->context_desc, &device->gl, &device->context, &error));
    cel_style *style;
    assert_ok(cel_style_load("toon", &style, &error));
    testbed.workload.style = style;
    assert_ok(packed_from_scene("game", 64, 48, &testbed.packed, &error));
    testbed.buffers = packed_describe(&testbed.packed);
    assert_ok(traffic_create(device, &testbed.buffers, 1U << INPUT_COLOR | 1U << INPUT_DEPTH,
                             &testbed.traffic, &error));
    cel_pipeline *pipeline;
    cel_plan_info plan;
    assert_ok(testbed_plan(&testbed, "per-pass direct", &pipeline, &plan, &error));
    assert_ok(cel_pipeline_remember(pipeline, &error));
    cel_pipeline_destroy(&pipeline);
    BenchDevice kept = *device;
    testbed_close(&testbed);
    any_context_close(&kept.gl, &kept.context);
    cel_style_destroy(&style);
}

static void a_framebuffer_of_that_size_finds_the_result(void **state) {
    (void)state;
    assert_non_null(mkdtemp(cache));
    assert_false(game_is_tuned(64, 48));
    remember_for_color_and_depth();
    assert_true(game_is_tuned(64, 48));
    assert_true(game_is_tuned(80, 60));
    assert_false(game_is_tuned(320, 2160));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_framebuffer_of_that_size_finds_the_result)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
