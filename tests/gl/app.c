#include "app.h"

#include "base/file.h"

#include <glad/egl.h>

static EGLContext first_context;
static int errors;

static void hear(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                 const GLchar *message, const void *user) {
    (void)source, (void)id, (void)severity, (void)length, (void)user;
    if (type == GL_DEBUG_TYPE_ERROR && errors++ == 0)
        print_error("the debug callback hears: %s\n", message);
}

// EGL lists deeper colours first.
static EGLConfig choose_config(EGLDisplay display, AppDesc desc) {
    EGLint bits = desc.color_bits ? desc.color_bits : 8, count = 0;
    const EGLint wishes[] = {EGL_SURFACE_TYPE,
                             EGL_PBUFFER_BIT,
                             EGL_RENDERABLE_TYPE,
                             desc.flavour == FLAVOUR_ES ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT,
                             EGL_RED_SIZE,
                             bits,
                             EGL_DEPTH_SIZE,
                             24,
                             EGL_STENCIL_SIZE,
                             8,
                             EGL_SAMPLES,
                             desc.samples,
                             EGL_NONE};
    EGLConfig configs[256];
    eglChooseConfig(display, wishes, configs, COUNT_OF(configs), &count);
    for (int i = 0; i < count; i++) {
        EGLint own = 0;
        if (eglGetConfigAttrib(display, configs[i], EGL_RED_SIZE, &own) && own == bits)
            return configs[i];
    }
    return NULL;
}

// glad's functions stay as open_gl loaded them: EGL's are the same for every context.
App app_open(AppDesc desc) {
    EGLDisplay display = eglGetCurrentDisplay();
    EGLConfig config = choose_config(display, desc);
    if (!config || !GLAD_GL_VERSION_4_3) {
        print_message("skipped: EGL has no such window\n");
        skip();
    }
    first_context = eglGetCurrentContext();
    bool es = desc.flavour == FLAVOUR_ES;
    const EGLint version[] = {EGL_CONTEXT_OPENGL_DEBUG,
                              EGL_TRUE,
                              EGL_CONTEXT_MAJOR_VERSION,
                              es ? 3 : 4,
                              EGL_CONTEXT_MINOR_VERSION,
                              es ? 1 : 3,
                              es ? EGL_NONE : EGL_CONTEXT_OPENGL_PROFILE_MASK,
                              desc.flavour == FLAVOUR_CORE
                                  ? EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT
                                  : EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT,
                              EGL_NONE};
    const EGLint size[] = {EGL_WIDTH, desc.width, EGL_HEIGHT, desc.height, EGL_NONE};
    eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    App app = {{display, eglCreateContext(display, config, EGL_NO_CONTEXT, version)},
               eglCreatePbufferSurface(display, config, size)};
    assert_true(eglMakeCurrent(display, app.surface, app.surface, app.gl.context));
    errors = 0;
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback(hear, NULL);
    return app;
}

void app_close(App *app) {
    EGLDisplay display = app->gl.display;
    assert_true(glIsEnabled(GL_DEBUG_OUTPUT));
    headless_destroy(&app->gl);
    eglDestroySurface(display, app->surface);
    eglBindAPI(EGL_OPENGL_API);
    assert_true(eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, first_context));
    assert_int_equal(errors, 0);
}

static const GLubyte *hardware_GetString(GLenum name) {
    return name == GL_RENDERER ? (const GLubyte *)"A Card" : glGetString(name);
}

cel_gl_function hardware_loader(const char *name) {
    return strcmp(name, "glGetString") == 0 ? (cel_gl_function)hardware_GetString
                                            : sharing_layer_loader(name);
}

cel_context *app_context(cel_gl_path path) {
    cel_context *context = NULL;
    const cel_gl_desc desc = {.loader = hardware_loader, .path = path};
    assert_ok(cel_gl_context_create(&desc, &context, &error));
    return context;
}

cel_pipeline *own_pipeline(cel_context *context, cel_pipeline_desc desc, const char *first,
                           const char *second) {
    const char *style = second ? "stages = first.cl second.cl\n" : "stages = first.cl\n";
    assert_ok(file_write("first.cl", first, strlen(first), &error));
    if (second)
        assert_ok(file_write("second.cl", second, strlen(second), &error));
    assert_ok(file_write("own.ini", style, strlen(style), &error));
    cel_pipeline *pipeline = NULL;
    desc.style = "own.ini";
    assert_ok(cel_pipeline_create(context, &desc, &pipeline, &error));
    return pipeline;
}

void assert_alike(const uint8_t *picture, const uint8_t *expected, int pixels, const char *what) {
    int unlike = 0, varied = 0;
    for (size_t i = 0; i < (size_t)pixels * 4; i += 4) {
        bool differs = false;
        for (size_t c = 0; c < 3; c++)
            differs |= abs(picture[i + c] - expected[i + c]) > 2;
        unlike += differs;
        varied += memcmp(expected + i, expected, 3) != 0;
    }
    if (unlike * 500 > pixels || varied * 100 < pixels)
        fail_with("%s: of %d pixels, %d differ, and %d are not the first's", what, pixels, unlike,
                  varied);
}
