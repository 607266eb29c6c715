#include "tests/classic/harness.h"

#include "glkit/glkit.h"

#include <stb_image_write.h>

#include <math.h>

cel_context *test_context;
static Headless gl;

int context_open(void **state) {
    (void)state;
    const cel_context_desc desc = {.device = getenv("TEST_ON_GL") ? "gl" : NULL};
    assert_ok(any_context_open(&desc, &gl, &test_context, &error));
    return 0;
}

int context_close(void **state) {
    (void)state;
    any_context_close(&gl, &test_context);
    return 0;
}

const char *if_roomy(const char *large, const char *small) {
    return cel_context_device(test_context)->type == CEL_DEVICE_CPU ? large : small;
}

void plane_create(const cel_frame *frame, cel_plane *plane) {
    plane->memory = CEL_MEMORY_HOST;
    plane->data = calloc(texel_plane_bytes(frame, plane), 1);
    assert_non_null(plane->data);
}

cel_plane plane_of(const cel_frame *frame, cel_format format) {
    cel_plane plane = {.format = format};
    plane_create(frame, &plane);
    return plane;
}

void add_game_planes(cel_frame *frame) {
    frame->color = plane_of(frame, CEL_RGBA16F);
    frame->albedo = plane_of(frame, CEL_SRGB8_A8);
    frame->normal = plane_of(frame, CEL_RGB10_A2);
    frame->depth = plane_of(frame, CEL_R32F);
    frame->custom_depth = plane_of(frame, CEL_R32F);
    frame->stencil = plane_of(frame, CEL_R8UI);
}

void frame_free(cel_frame *frame) {
    for (int input = 0; input < CEL_INPUT_COUNT; input++)
        free(cel_frame_input(frame, input)->data);
    free(frame->output.data);
}

void apply(cel_pipeline *pipeline, const Setting *settings) {
    for (const Setting *setting = settings; setting && setting->key; setting++)
        assert_ok(
            cel_style_set(cel_pipeline_style(pipeline), setting->key, setting->value, &error));
}

cel_pipeline *pipeline_of(cel_pipeline_desc desc, const Setting *settings) {
    cel_pipeline *pipeline;
    assert_ok(cel_pipeline_create(test_context, &desc, &pipeline, &error));
    apply(pipeline, settings);
    return pipeline;
}

void run_classic(const cel_frame *frame, const char *show, const Setting *settings) {
    cel_pipeline *pipeline =
        pipeline_of((cel_pipeline_desc){.style = "classic", .show = show}, settings);
    assert_ok(cel_run(pipeline, frame, &error));
    cel_pipeline_destroy(&pipeline);
}

void write_lut(const char *path, const uint8_t *texels, int size, int channels) {
    assert_true(stbi_write_png(path, size, 1, channels, texels, 0));
}

void assert_output(const cel_frame *frame, int x, int y, Texel expected, int channels,
                   double tolerance, const char *what) {
    Texel texel = texel_read(frame, &frame->output, x, y);
    for (int c = 0; c < channels; c++) {
        double got = texel.channel[c], wanted = expected.channel[c];
        if (!(fabs(got - wanted) <= tolerance * fmax(fabs(wanted), 1)))
            fail_with("%s: channel %d at %d,%d is %.9g, and should be %.9g", what, c, x, y, got,
                      wanted);
    }
}
