// An OpenGL context that needs no display, the choice of a device, and shader programs.
#ifndef CEL_GLKIT_GLKIT_H
#define CEL_GLKIT_GLKIT_H

#include "base/error.h"

#include <celfuse/gl.h>

#include <glad/gl.h>

// ---- Contexts ----

typedef struct {
    void *display, *context; // EGLDisplay, EGLContext
} Headless;

typedef struct {
    int major, minor;        // the least version of OpenGL
    cel_context_desc opencl; // its `device` or `queue` says where OpenCL runs, if at all
    // Insist on software if OpenCL runs on the CPU, and on hardware if not.
    bool like_opencl;
} HeadlessDesc;

// Makes a core context current on this thread, and loads glad's functions. There is no default
// framebuffer. The card that OpenCL runs on is preferred, then other hardware, then software.
cel_status headless_create(Headless *headless, const HeadlessDesc *desc, cel_error *error);
// Makes it current again, after another.
cel_status headless_use(const Headless *headless, cel_error *error);
// Does nothing on a zeroed Headless.
void headless_destroy(Headless *headless);
// Looks up a GL or EGL function, after headless_create.
GLADapiproc headless_function(const char *name);

// ---- Devices ----

// The name of GL's compute shaders as a `device`. The library's own names are all of OpenCL.
#define GL_DEVICE "gl"
bool device_is_gl(const char *device);
// Whether it leaves the choice of a device to us.
bool device_is_open(const cel_context_desc *desc);

// For the current GL context: compute shaders on GL_DEVICE, and else the library's choice of path.
cel_gl_desc gl_desc_for(cel_gl_loader loader, cel_context_desc desc);
// For a program with no GL of its own. On GL_DEVICE, or where the choice is open and there is no
// OpenCL, it also fills `gl`, which starts zeroed, and the context belongs to this thread.
cel_status any_context_open(const cel_context_desc *desc, Headless *gl, cel_context **context,
                            cel_error *error);
// Also needed after a failure.
void any_context_close(Headless *gl, cel_context **context);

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
