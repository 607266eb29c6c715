// GL contexts as applications have them: of any flavour, with a window's framebuffer, and with a
// debug callback.
#ifndef CEL_TESTS_GL_APP_H
#define CEL_TESTS_GL_APP_H

#include "rig.h"

typedef enum { FLAVOUR_CORE, FLAVOUR_COMPATIBILITY, FLAVOUR_ES } Flavour;

typedef struct {
    Flavour flavour;
    int width, height;
    int color_bits, samples; // of the window; 0 for 8 and for one
} AppDesc;

typedef struct {
    Headless gl;
    void *surface;
} App;

// Needs open_gl, whose context is current again after app_close. Skips the test if EGL has no such
// window.
App app_open(AppDesc desc);
// Asserts that the debug callback has heard of no error.
void app_close(App *app);

// As sharing_layer_loader, but the renderer's name is a GPU's.
cel_gl_function hardware_loader(const char *name);
// With that loader, so that shaders get a GPU's plans.
cel_context *app_context(cel_gl_path path);

// A pipeline of one stage, or of two, from their text; `second` may be NULL.
cel_pipeline *own_pipeline(cel_context *context, cel_pipeline_desc desc, const char *first,
                           const char *second);

// Asserts that 99.8% of the pixels differ by 2 or less, and that the pictures are not blank.
void assert_alike(const uint8_t *picture, const uint8_t *expected, int pixels, const char *what);

#endif
