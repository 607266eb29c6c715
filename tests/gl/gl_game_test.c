// What a running game needs: the right path, no wait for the GPU, and no compiling in a frame.
#include "app.h"

#include <CL/cl.h>
#include <celfuse/lab.h>
#include <time.h>

enum { WIDTH = 32, TALLEST = 4000 };

static bool claims_hardware;
static int waits, textures_made;

static void counted_Finish(void) {
    waits++;
    sharing_layer_loader("glFinish")();
}

static void *counted_MapBufferRange(GLenum target, GLintptr from, GLsizeiptr size,
                                    GLbitfield access) {
    waits++;
    return glMapBufferRange(target, from, size, access);
}

static void counted_ReadPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum layout,
                               GLenum type, void *to) {
    waits++;
    glReadPixels(x, y, width, height, layout, type, to);
}

static void counted_GenTextures(GLsizei count, GLuint *names) {
    textures_made += count;
    glGenTextures(count, names);
}

static cel_gl_function game_loader(const char *name) {
    if (strcmp(name, "glGenTextures") == 0)
        return (cel_gl_function)counted_GenTextures;
    return strcmp(name, "glFinish") == 0           ? counted_Finish
           : strcmp(name, "glMapBufferRange") == 0 ? (cel_gl_function)counted_MapBufferRange
           : strcmp(name, "glReadPixels") == 0     ? (cel_gl_function)counted_ReadPixels
           : claims_hardware                       ? hardware_loader(name)
                                                   : sharing_layer_loader(name);
}

static cel_context *game_context(bool hardware, Sharing drivers, const char *device) {
    skip_unless_emulated();
    claims_hardware = hardware;
    *sharing_layer() = drivers;
    cel_context *context = NULL;
    const cel_gl_desc desc = {.loader = game_loader, .context.device = device};
    assert_ok(cel_gl_context_create(&desc, &context, &error));
    return context;
}

static cel_plan_info plan_of(const cel_pipeline *pipeline) {
    cel_plan_info plan;
    assert_true(cel_pipeline_plan(pipeline, &plan));
    return plan;
}

// ---- Paths ----

static void the_default_path_is_the_one_that_waits_least(void **state) {
    (void)state;
    static const struct {
        bool hardware;
        Sharing drivers;
        const char *device;
        cel_gl_path path;
    } cases[] = {{true, {.gl_event = true}, NULL, CEL_GL_SHARE},
                 {true, {.gl_event = false}, NULL, CEL_GL_COMPUTE},
                 {true, {.no_extension = true}, NULL, CEL_GL_COMPUTE},
                 {true, {.no_extension = true}, "0", CEL_GL_COPY},
                 {false, {.gl_event = false}, NULL, CEL_GL_SHARE},
                 {false, {.no_extension = true}, NULL, CEL_GL_COPY}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        cel_context *context = game_context(cases[i].hardware, cases[i].drivers, cases[i].device);
        if (cel_gl_context_path(context) != cases[i].path)
            fail_with("case %d: %s", i, cel_gl_context_reason(context));
        cel_context_destroy(&context);
    }
}

static const char doubler[] = "//!INPUT gloss\n//!OUTPUT picture float\n"
                              "INLINE lane stage(PIXEL) { return 2.0f * gloss(0, 0); }\n";
static const char foreign[] = "//!INPUT gloss\n//!OUTPUT picture float\n"
                              "INLINE lane stage(PIXEL) {\n    return (lane)2 * gloss(0, 0);\n}\n";

// Runs a frame of one pixel, whose input is GL's unless it is given.
static bool runs_as_glsl(cel_pipeline *pipeline, const cel_plane *input) {
    float value = 1.5F;
    GLuint textures[2];
    for (int i = 0; i < 2; i++)
        textures[i] = texture_create(GL_R32F, 1, 1, GL_RED, GL_FLOAT, &value);
    cel_frame frame = {.gloss = input ? *input : cel_gl(textures[0]),
                       .output = cel_gl(textures[1])};
    assert_ok(cel_run(pipeline, &frame, &error));
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RED, GL_FLOAT, &value);
    assert_true(value == 3);
    glDeleteTextures(2, textures);
    return plan_of(pipeline).glsl;
}

static void what_only_opencl_can_run_goes_there(void **state) {
    (void)state;
    cel_context *context = game_context(true, (Sharing){.no_extension = true}, NULL);
    cel_pipeline *pipelines[] = {
        own_pipeline(context, (cel_pipeline_desc){0}, doubler, NULL),
        own_pipeline(context, (cel_pipeline_desc){.strict = true}, doubler, NULL),
        own_pipeline(context, (cel_pipeline_desc){.schedule = "fused lanes=4"}, doubler, NULL),
        own_pipeline(context, (cel_pipeline_desc){0}, foreign, NULL)};
    for (int i = 0; i < COUNT_OF(pipelines); i++)
        assert_int_equal(runs_as_glsl(pipelines[i], NULL), i == 0);

    float value = 1.5F, result = 0;
    cl_mem buffer =
        clCreateBuffer(cel_context_cl(context), CL_MEM_COPY_HOST_PTR, sizeof value, &value, NULL);
    cel_plane input = cel_buffer(buffer, CEL_R32F);
    assert_false(runs_as_glsl(pipelines[0], &input));
    clReleaseMemObject(buffer);
    input = cel_host(&value, CEL_R32F);
    assert_true(runs_as_glsl(pipelines[0], &input));
    cel_frame on_host = {
        .width = 1, .height = 1, .gloss = input, .output = cel_host(&result, CEL_R32F)};
    assert_ok(cel_run(pipelines[0], &on_host, &error));
    assert_true(result == 3 && !plan_of(pipelines[0]).glsl);
    for (int i = 0; i < COUNT_OF(pipelines); i++)
        cel_pipeline_destroy(&pipelines[i]);
    cel_context_destroy(&context);
}

static void shaders_that_were_asked_for_say_what_they_cannot_run(void **state) {
    Rig *rig = rig_of(state);
    const cel_frame frame = {.width = 1,
                             .height = 1,
                             .gloss = cel_host(NULL, CEL_R32F),
                             .output = cel_host(NULL, CEL_R32F)};
    cel_pipeline *pipeline = own_pipeline(rig->context, (cel_pipeline_desc){0}, foreign, NULL);
    assert_refused(cel_prepare(pipeline, &frame, &error), CEL_ERROR_COMPILE, "first.cl:4: as GLSL");
    cel_pipeline_destroy(&pipeline);
    pipeline = own_pipeline(rig->context, (cel_pipeline_desc){.strict = true}, doubler, NULL);
    assert_refused(cel_prepare(pipeline, &frame, &error), CEL_ERROR_SCHEDULE,
                   "only OpenCL has strict");
    assert_null(cel_context_cl(rig->context));
    cel_pipeline_destroy(&pipeline);
}

static void a_frame_of_shaders_neither_waits_nor_allocates(void **state) {
    (void)state;
    App app = app_open((AppDesc){FLAVOUR_CORE, WIDTH, WIDTH, 0, 4});
    cel_context *context = game_context(true, (Sharing){.no_extension = true}, NULL);
    static const char mean[] = "//!MEAN\n//!INPUT color\n//!OUTPUT average float3\n"
                               "INLINE vec3 stage(PIXEL) { return color(0, 0); }\n";
    static const char fill[] = "//!INPUT average\n//!INPUT depth\n//!OUTPUT picture half3\n"
                               "INLINE vec3 stage(PIXEL) { return average(0, 0); }\n";
    static const float box[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1};
    cel_pipeline *pipeline = own_pipeline(context, (cel_pipeline_desc){0}, mean, fill);
    waits = 0;
    for (int frame = 1; frame <= 3; frame++) {
        glViewport(0, 0, 10 * frame, WIDTH);
        assert_ok(cel_gl_apply(pipeline, 0, box, &error));
    }
    textures_made = 0;
    for (int view = 0; view < 4; view++) { // a split screen
        glViewport(view % 2 * 10, 0, 10 + view % 2 * 10, WIDTH);
        assert_ok(cel_gl_apply(pipeline, 0, box, &error));
    }
    assert_int_equal(textures_made, 0);
    assert_int_equal(waits, 0);
    cel_pipeline_destroy(&pipeline);
    cel_context_destroy(&context);
    app_close(&app);
}

static void a_tuning_result_serves_every_profile(void **state) {
    (void)state;
    const cel_frame frame = {.width = 1,
                             .height = 1,
                             .gloss = cel_host(NULL, CEL_R32F),
                             .output = cel_host(NULL, CEL_R32F)};
    for (Flavour flavour = FLAVOUR_CORE; flavour <= FLAVOUR_COMPATIBILITY; flavour++) {
        App app = app_open((AppDesc){flavour, 1, 1, 0, 0});
        cel_context *context = NULL;
        const cel_gl_desc desc = {headless_function, CEL_GL_COMPUTE, .context.cache_dir = "tuned"};
        assert_ok(cel_gl_context_create(&desc, &context, &error));
        const char *schedule = flavour == FLAVOUR_CORE ? "fused group=16x2" : NULL;
        cel_pipeline *pipeline =
            own_pipeline(context, (cel_pipeline_desc){.schedule = schedule}, doubler, NULL);
        assert_ok(cel_plan(pipeline, &frame, &error));
        assert_non_null(strstr(plan_of(pipeline).schedule, "group=16x2"));
        if (schedule)
            assert_ok(cel_pipeline_remember(pipeline, &error));
        cel_pipeline_destroy(&pipeline);
        cel_context_destroy(&context);
        app_close(&app);
    }
}

// ---- Resizing ----

static const int heights[] = {9, 700, 1100, 1200, 1700, TALLEST, 1080};

static void every_style_is_one_program_at_every_size(void **state) {
    Rig *rig = rig_of(state);
    PackedFrame packed;
    assert_ok(packed_from_scene("game", 1, 1, &packed, &error));
    cel_frame frame = packed_describe(&packed);
    frame.output = cel_host(NULL, CEL_RGBA8);
    for (int style = 0; cel_builtin_style(style); style++) {
        cel_pipeline *pipeline = NULL;
        cel_pipeline_desc desc = {.style = cel_builtin_style(style)};
        assert_ok(cel_pipeline_create(rig->context, &desc, &pipeline, &error));
        if (strcmp(desc.style, "classic") == 0)
            assert_ok(cel_style_set(cel_pipeline_style(pipeline), "outline.width", "0.3%", &error));
        uint64_t first = 0;
        for (int i = 0; i < COUNT_OF(heights); i++) {
            frame.height = heights[i], frame.width = heights[i] * 16 / 9;
            cel_pipeline_ignore_tuning(
                pipeline); // which also drops the plan, so none of it is reused
            assert_ok(cel_plan(pipeline, &frame, &error));
            first = i ? first : plan_of(pipeline).source_hash;
            if (plan_of(pipeline).source_hash != first)
                fail_with("%s is another program at %d rows", desc.style, heights[i]);
        }
        cel_pipeline_destroy(&pipeline);
    }
    packed_free(&packed);
}

// Each tap is weighed by its place, so any other rounds give another picture.
static const char pen[] =
    "//!INPUT gloss radius=reach\n//!OUTPUT line float\n//!PARAM width width 0.4%\n"
    "INLINE lane stage(PIXEL) { return gloss(0, REACH); }\n";
static const char flood[] =
    "//!FLOOD\n//!INPUT line radius=step\n//!OUTPUT line float\n"
    "INLINE lane stage(PIXEL) {\n    lane most = 0.0f;\n"
    "    for (int y = -TAPS_Y; y <= TAPS_Y; y++)\n"
    "        for (int x = -TAPS_X; x <= TAPS_X; x++)\n"
    "            most = greater(most, line(x * STEP, y * STEP) - to_float(x * x + 3 * y * y));\n"
    "    return most;\n}\n";

static void a_resizable_pipeline_draws_what_a_fitted_one_does(void **state) {
    static float dots[TALLEST * WIDTH], pictures[2][TALLEST * WIDTH];
    Rig *rig = rig_of(state);
    cel_context *shaders = app_context(CEL_GL_COMPUTE); // which compile the quickest
    const cel_pipeline_desc rare = {.show = "line", .resizing = CEL_RESIZING_RARE};
    cel_pipeline *pipelines[] = {
        own_pipeline(rig->context, (cel_pipeline_desc){.show = "line"}, pen, flood),
        own_pipeline(shaders, rare, pen, flood)};
    for (int i = 0; i < COUNT_OF(dots); i += 1009)
        dots[i] = (float)(100 + i % 7);
    uint64_t first = 0;
    for (int i = 0; i < COUNT_OF(heights); i++) {
        for (int p = 0; p < 2; p++) {
            cel_frame frame = {.width = WIDTH,
                               .height = heights[i],
                               .gloss = cel_host(dots, CEL_R32F),
                               .output = cel_host(pictures[p], CEL_R32F)};
            assert_ok(cel_run(pipelines[p], &frame, &error));
        }
        assert_memory_equal(pictures[0], pictures[1], sizeof(float) * WIDTH * (size_t)heights[i]);
        first = i ? first : plan_of(pipelines[0]).source_hash;
        assert_true(plan_of(pipelines[0]).source_hash == first);
    }
    assert_true(pictures[0][1009 + 1] > 0);
    for (int p = 0; p < 2; p++)
        cel_pipeline_destroy(&pipelines[p]);
    cel_context_destroy(&shaders);
}

static void what_needs_constant_extents_gets_them(void **state) {
    static const char sized[] =
        "//!INPUT gloss radius=reach\n//!OUTPUT line float\n//!PARAM width width 0.4%\n"
        "INLINE lane stage(PIXEL) {\n    lane taps[REACH];\n"
        "    taps[0] = gloss(0, 0);\n    return taps[0];\n}\n";
    Rig *rig = rig_of(state);
    const cel_frame frame = {.width = WIDTH,
                             .height = 9,
                             .gloss = cel_host(NULL, CEL_R32F),
                             .output = cel_host(NULL, CEL_R32F)};
    static const char *const cases[][2] = {
        {sized, "auto"}, {pen, "fused"}, {pen, "[first second-x] [second]"}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        cel_pipeline_desc desc = {.show = "line", .schedule = cases[i][1]};
        cel_pipeline *pipeline = own_pipeline(rig->context, desc, cases[i][0], flood);
        assert_ok(cel_prepare(pipeline, &frame, &error));
        assert_string_equal(plan_of(pipeline).stages, "first second-x second");
        cel_pipeline_destroy(&pipeline);
    }
}

// ---- Compiling in the background ----

static cel_status poll_until_ready(cel_pipeline *pipeline, const cel_frame *frame,
                                   cel_pipeline *old, cel_error *error) {
    for (bool ready = false; !ready; nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL)) {
        TRY(cel_prepare_async(pipeline, frame, &ready, error));
        TRY(cel_run(old, frame, error));
    }
    return CEL_OK;
}

static void a_style_compiles_while_another_runs(void **state) {
    static const char scaler[] =
        "//!INPUT picture\n//!OUTPUT picture float\n//!PARAM times int 3 range=1..9\n"
        "INLINE lane stage(PIXEL) { return to_float(setting(times)) * picture(0, 0); }\n";
    Rig *rig = rig_of(state);
    float value = 1.5F, result = 0;
    const cel_frame frame = {.width = 1,
                             .height = 1,
                             .gloss = cel_host(&value, CEL_R32F),
                             .output = cel_host(&result, CEL_R32F)};
    const cel_pipeline_desc two_kernels = {.schedule = "per-pass"};
    cel_pipeline *old = own_pipeline(rig->context, (cel_pipeline_desc){0}, doubler, NULL);
    cel_pipeline *next = own_pipeline(rig->context, two_kernels, doubler, scaler);
    bool ready = true;
    assert_ok(cel_prepare_async(next, &frame, &ready, &error));
    assert_false(ready);
    assert_ok(cel_style_set(cel_pipeline_style(next), "second.times", "4", &error));
    assert_ok(poll_until_ready(next, &frame, old, &error));
    assert_true(result == 3);
    cel_timings before, after;
    assert_ok(cel_pipeline_timings(next, &before, &error));
    assert_ok(cel_run(next, &frame, &error));
    assert_ok(cel_pipeline_timings(next, &after, &error));
    assert_true(result == 12 && after.compile_ms == before.compile_ms);

    // A frame, or the pipeline's end, may also come first.
    for (int destroyed = 0; destroyed < 2; destroyed++) {
        assert_ok(
            cel_style_set(cel_pipeline_style(next), "second.times", destroyed ? "4" : "3", &error));
        assert_ok(cel_prepare_async(next, &frame, &ready, &error));
        if (!destroyed)
            assert_ok(cel_run(next, &frame, &error));
    }
    assert_true(result == 9);
    cel_pipeline_destroy(&next);

    next = own_pipeline(
        rig->context, two_kernels, doubler,
        "//!INPUT picture\n//!OUTPUT picture float\nINLINE lane stage(PIXEL) { return x; }\n");
    assert_refused(poll_until_ready(next, &frame, old, &error), CEL_ERROR_COMPILE, "second.cl:3");
    cel_pipeline_destroy(&next);
    cel_pipeline_destroy(&old);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_path_is_the_one_that_waits_least),
        cmocka_unit_test(what_only_opencl_can_run_goes_there),
        ON_ROUTE(shaders_that_were_asked_for_say_what_they_cannot_run, compute),
        cmocka_unit_test(a_frame_of_shaders_neither_waits_nor_allocates),
        cmocka_unit_test(a_tuning_result_serves_every_profile),
        ON_ROUTE(every_style_is_one_program_at_every_size, compute),
        ON_ROUTE(every_style_is_one_program_at_every_size, copy),
        ON_ROUTE(a_resizable_pipeline_draws_what_a_fitted_one_does, compute),
        ON_ROUTE(a_resizable_pipeline_draws_what_a_fitted_one_does, copy),
        ON_ROUTE(what_needs_constant_extents_gets_them, compute),
        ON_ROUTE(a_style_compiles_while_another_runs, compute),
        ON_ROUTE(a_style_compiles_while_another_runs, copy),
    };
    return cmocka_run_group_tests(tests, open_gl, close_gl);
}
