// What the GL tests share: a GL context, a celfuse context on one route, and a scene in textures.
// With the sharing layer in OPENCL_LAYERS sharing is emulated and checked; without it the tests use
// the real drivers, and skip the routes that those lack.
#ifndef CEL_TESTS_GL_RIG_H
#define CEL_TESTS_GL_RIG_H

#include "tests/test.h"

#include "bench/workloads/frames.h"
#include "glkit/glkit.h"
#include "tests/layers/sharing.h"

typedef struct {
    cel_gl_path path;
    bool gl_event, keep_shared;
} Route;

extern Route route_copy, route_share, route_share_kept, route_compute;

typedef struct {
    Route route;
    cel_context *context;   // NULL if the route does not exist here
    cel_pipeline *pipeline; // classic
} Rig;

bool sharing_is_emulated(void);
void skip_unless_emulated(void);

// OpenGL 3.3 or later, made current.
Headless gl_context_create(void);

// For a group of tests.
int open_gl(void **state);
int close_gl(void **state);

// For one test. The teardown asserts that no rule was broken, that the caller's state reached
// none of the bridge's calls, and that nothing is left shared.
int rig_setup(void **state);
int rig_teardown(void **state);
// Skips the test if its route does not exist here.
Rig *rig_of(void **state);

#define ON_ROUTE(test, route)                                                                      \
    { #test ", " #route, test, rig_setup, rig_teardown, &route_##route }
// OpenCL's routes, and then with compute shaders too.
#define ON_EVERY_ROUTE(test) ON_ROUTE(test, copy), ON_ROUTE(test, share), ON_ROUTE(test, share_kept)
#define ON_EVERY_PATH(test) ON_EVERY_ROUTE(test), ON_ROUTE(test, compute)

// A complete texture of one level. `pixels`, which may be NULL, has its bottom row first.
GLuint texture_create(GLenum internal, int width, int height, GLenum layout, GLenum type,
                      const void *pixels);

// RGBA8 of the bound read framebuffer, or of a texture; bottom row first. The caller frees it.
uint8_t *pixels_read(int width, int height);
uint8_t *texture_read(GLuint texture, int width, int height);

// A built-in scene, in host memory and in textures.
typedef struct {
    PackedFrame packed;
    cel_frame host; // top row first; its output is `expected`
    cel_frame gl;   // with no size
    uint8_t *expected;
} Scene;

// Fills a zeroed scene, or redefines the textures of a filled one under their old names.
void scene_load(Scene *scene, const char *name, int width, int height);
void scene_free(Scene *scene);
// The output texture as RGBA8, top row first. The caller frees it.
uint8_t *scene_read_output(const Scene *scene);
// Asserts that the output texture holds what `pipeline` makes of the host planes.
void assert_output_matches(Scene *scene, cel_pipeline *pipeline);
void assert_same_picture(const Scene *scene, const uint8_t *picture);

#endif
