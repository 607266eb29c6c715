// What the tests of this folder share: one context, planes of any layout, and pipelines.
#ifndef CEL_TESTS_CLASSIC_HARNESS_H
#define CEL_TESTS_CLASSIC_HARNESS_H

#include "tests/test.h"

#include "bench/reference/pixels.h"

#define FOR_EACH_PIXEL(frame, x, y)                                                                \
    for (int(y) = 0; (y) < (frame)->height; (y)++)                                                 \
        for (int(x) = 0; (x) < (frame)->width; (x)++)

extern cel_context *test_context;

// cmocka's group setup and teardown. With TEST_ON_GL in the environment, the context runs compute
// shaders.
int context_open(void **state);
int context_close(void **state);

// For a schedule whose tiles need over 48 KiB, or else one like it that does not.
const char *if_roomy(const char *large, const char *small);

// Gives zeroed host memory to a plane whose format and layout are set.
void plane_create(const cel_frame *frame, cel_plane *plane);
// A tightly packed one.
cel_plane plane_of(const cel_frame *frame, cel_format format);
// Gives the frame the inputs of a packed, game-like G-buffer.
void add_game_planes(cel_frame *frame);
// Frees the inputs and the output.
void frame_free(cel_frame *frame);

static inline Texel grey(double value) {
    return (Texel){{value, value, value, 1}};
}

typedef struct {
    const char *key, *value;
} Setting;

// `settings` ends with a NULL key, or is NULL.
void apply(cel_pipeline *pipeline, const Setting *settings);
cel_pipeline *pipeline_of(cel_pipeline_desc desc, const Setting *settings);
// One frame through `classic`.
void run_classic(const cel_frame *frame, const char *show, const Setting *settings);

// Writes a one-row PNG of `channels` bytes a texel.
void write_lut(const char *path, const uint8_t *texels, int size, int channels);

// Compares the first `channels` of the frame's output at one pixel. The tolerance is relative for
// values over 1.
void assert_output(const cel_frame *frame, int x, int y, Texel expected, int channels,
                   double tolerance, const char *what);

#endif
