// One scene at a time, drawn in one headless context and read back.
#ifndef CEL_TESTS_RASTER_FIXTURE_H
#define CEL_TESTS_RASTER_FIXTURE_H

#include "raster/drawing/renderer.h"
#include "raster/scenes/pose.h"
#include "raster/staging/studio.h"
#include "style/inputs.h"
#include "tests/test.h"

#define assert_near(actual, expected, tolerance)                                                   \
    do {                                                                                           \
        if (!(fabs((double)(actual) - (double)(expected)) <= (tolerance)))                         \
            fail_with("%s is %g, not %g", #actual, (double)(actual), (double)(expected));          \
    } while (0)

#define assert_vector(actual, x, y, z, tolerance)                                                  \
    do {                                                                                           \
        vec3s got = (actual);                                                                      \
        vec3s wanted = {{(float)(x), (float)(y), (float)(z)}};                                     \
        if (!(glms_vec3_distance(got, wanted) <= (tolerance)))                                     \
            fail_with("%s is %g %g %g", #actual, got.raw[0], got.raw[1], got.raw[2]);              \
    } while (0)

extern Scene scene;
extern Rendering drawn; // its planes are in host memory

// For cmocka_run_group_tests.
int fixture_start(void **state);
int fixture_stop(void **state);
// In place of both, where nothing is drawn.
int fixture_close(void **state);

cel_status try_open(SceneChoice choice, cel_error *error);
void open_scene(SceneChoice choice);
void write_text(const char *path, const char *text);

Shot compose(ShotChoice choice, int width, int height);
// From straight ahead, orthographic, with no ground, and the sun behind the camera.
ShotChoice head_on(void);
void draw(Shot shot, int width, int height);

// Rows count from the top.
float value_at(int plane, int x, int y);
vec3s vector_at(int plane, int x, int y);
int count_pixels(int plane, bool (*counts)(vec3s value));

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names to declare
#define EACH_PIXEL(x, y)                                                                           \
    for (int y = 0; (y) < drawn.frame.height; (y)++)                                               \
        for (int x = 0; (x) < drawn.frame.width; (x)++)
// NOLINTEND(bugprone-macro-parentheses)

#endif
