// The window system behind the current GL context: GLX, EGL or WGL.
#ifndef CEL_GL_NATIVE_H
#define CEL_GL_NATIVE_H

#include <CL/cl.h>

#include <stdbool.h>

typedef struct {
    const char *name; // NULL if the context belongs to none that we know
    void *library;    // NULL in a copy
    void *(*current_context)(void);
    void *context, *display;
    cl_context_properties display_property;
} GlNative;

GlNative gl_native_open(void);
void gl_native_close(GlNative *native);

// Whether the same context is still current; true if the window system is unknown.
bool gl_native_is_current(const GlNative *native);

#endif
