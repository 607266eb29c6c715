// Every style as compute shaders, on the desktop and on OpenGL ES, against OpenCL.
#include "app.h"

#include <celfuse/lab.h>

enum { WIDTH = 320, HEIGHT = 180, MAX_STYLES = 32 };

static uint8_t *references[MAX_STYLES];

static cel_pipeline *pipeline_of(cel_context *context, const char *style, const char *schedule) {
    cel_pipeline *pipeline = NULL;
    cel_pipeline_desc desc = {.style = style, .schedule = schedule};
    assert_ok(cel_pipeline_create(context, &desc, &pipeline, &error));
    return pipeline;
}

static const uint8_t *reference(Scene *scene, int style) {
    if (references[style])
        return references[style];
    cel_context *context = NULL;
    assert_ok(cel_context_create(NULL, &context, &error));
    cel_pipeline *pipeline = pipeline_of(context, cel_builtin_style(style), NULL);
    cel_frame frame = scene->host;
    frame.output.data = references[style] = malloc((size_t)WIDTH * HEIGHT * 4);
    assert_ok(cel_run(pipeline, &frame, &error));
    cel_pipeline_destroy(&pipeline);
    cel_context_destroy(&context);
    return references[style];
}

static void check_style(cel_context *context, Scene *scene, int style, const char *schedule) {
    cel_pipeline *pipeline = pipeline_of(context, cel_builtin_style(style), schedule);
    assert_ok(cel_run(pipeline, &scene->gl, &error));
    cel_plan_info plan;
    assert_true(cel_pipeline_plan(pipeline, &plan) && plan.glsl);
    uint8_t *picture = scene_read_output(scene);
    assert_alike(picture, reference(scene, style), WIDTH * HEIGHT, cel_builtin_style(style));
    free(picture);
    cel_pipeline_destroy(&pipeline);
}

static int number_of(const char *style) {
    int number = 0;
    while (strcmp(cel_builtin_style(number), style) != 0)
        number++;
    return number;
}

static void every_style_is_as_on_opencl(void **state) {
    Flavour flavour = *(Flavour *)*state;
    App app = app_open((AppDesc){flavour, 1, 1, 0, 0});
    // Between them the two get a GPU's plans and a software renderer's.
    const cel_gl_desc desc = {.loader = flavour == FLAVOUR_ES ? headless_function : hardware_loader,
                              .path = CEL_GL_COMPUTE};
    cel_context *context = NULL;
    assert_ok(cel_gl_context_create(&desc, &context, &error));
    Scene scene = {0};
    scene_load(&scene, "game", WIDTH, HEIGHT);
    for (int style = 0; cel_builtin_style(style); style++)
        check_style(context, &scene, style, NULL);
    static const char *const schedules[] = {"per-pass", "fused direct group=16x4 tile=32x8",
                                            "fused tiled group=8x4 tile=16x12 precision=float"};
    for (int i = 0; i < COUNT_OF(schedules); i++)
        check_style(context, &scene, number_of("classic"), schedules[i]);
    check_style(context, &scene, number_of("xray"), "walk=list group=8x2 tile=40x6");
    scene_free(&scene);
    cel_context_destroy(&context);
    app_close(&app);
}

int main(void) {
    static Flavour desktop = FLAVOUR_CORE, es = FLAVOUR_ES;
    const struct CMUnitTest tests[] = {
        {"every_style_is_as_on_opencl, desktop", every_style_is_as_on_opencl, NULL, NULL, &desktop},
        {"every_style_is_as_on_opencl, ES", every_style_is_as_on_opencl, NULL, NULL, &es},
    };
    int failures = cmocka_run_group_tests(tests, open_gl, close_gl);
    for (int i = 0; i < MAX_STYLES; i++)
        free(references[i]);
    return failures;
}
