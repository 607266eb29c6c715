// An OpenGL context that needs no display, and shader programs.
#ifndef CEL_GLKIT_GLKIT_H
#define CEL_GLKIT_GLKIT_H

#include "base/error.h"

#include <glad/gl.h>

// ---- Contexts ----

typedef struct {
    void *display, *context; // EGLDisplay, EGLContext
} Headless;

// Makes a core context of at least the given version current on this thread, on the first EGL
// device that has one, and loads glad's functions. There is no default framebuffer.
cel_status headless_create(Headless *headless, int major, int minor, cel_error *error);
// Makes it current again, after another.
cel_status headless_use(const Headless *headless, cel_error *error);
// Does nothing on a zeroed Headless.
void headless_destroy(Headless *headless);
// Looks up a GL or EGL function, after headless_create.
GLADapiproc headless_function(const char *name);

// ---- Shaders ----

// A NULL stage is left out.
typedef struct {
    const char *name;   // for messages
    const char *prefix; // goes before every stage and holds #version; may be NULL
    const char *vertex, *fragment, *compute;
} ShaderSource;

cel_status shader_build(const ShaderSource *source, GLuint *program, cel_error *error);

// Fails if GL has recorded an error; `doing` completes "OpenGL error while ...".
cel_status glkit_check(const char *doing, cel_error *error);

#endif
