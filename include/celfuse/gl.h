// OpenGL's textures and framebuffers as planes. Needs OpenGL 3.3 or OpenGL ES 3.1, and links no GL
// library.
//
// The GL context that was current at cel_gl_context_create must be current whenever a frame with
// its planes is planned or run, and when a pipeline or the context is destroyed. Its state is left
// as it was found.
#ifndef CELFUSE_GL_H
#define CELFUSE_GL_H

#include "celfuse.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum cel_gl_path {
    // Sharing, where that never waits. Else compute shaders on a GPU, or where there is no OpenCL,
    // and OpenCL for what they cannot run. Else sharing, or copying.
    CEL_GL_AUTO = 0,
    CEL_GL_SHARE,   // OpenCL works on GL's own memory, through cl_khr_gl_sharing
    CEL_GL_COPY,    // pixels travel to OpenCL through pixel buffers
    CEL_GL_COMPUTE, // the stages run as compute shaders: OpenGL 4.3 or OpenGL ES 3.1, and no OpenCL
} cel_gl_path;

typedef void (*cel_gl_function)(void);
// glfwGetProcAddress and eglGetProcAddress fit as they are; cast SDL_GL_GetProcAddress.
typedef cel_gl_function (*cel_gl_loader)(const char *name);

typedef struct cel_gl_desc {
    cel_gl_loader loader;
    cel_gl_path path;
    // Sharing a texture anew at each frame is safe but takes time. With this set, textures stay
    // shared, and you call cel_gl_forget before you delete, resize or redefine any of them.
    bool keep_shared;
    // A `device` or a `queue` asks for OpenCL. Else the device that runs the GL context is
    // preferred.
    cel_context_desc context;
} cel_gl_desc;

// A context whose pipelines also take GL's planes. Destroy it before the GL context.
// Fails with the reason if the drivers lack the `path` that is asked for.
CEL_API cel_status cel_gl_context_create(const cel_gl_desc *desc, cel_context **context,
                                         cel_error *error);

// Stylizes the present viewport of a framebuffer in place, from its first colour buffer and its
// depth. 0 is the window's. `projection` is the column-major matrix that the scene was drawn with.
CEL_API cel_status cel_gl_apply(cel_pipeline *pipeline, unsigned framebuffer,
                                const float projection[16], cel_error *error);
// The frame that cel_gl_apply runs: to add planes to, or for cel_prepare_async.
CEL_API cel_frame cel_gl_frame(unsigned framebuffer, const float projection[16]);

// Level 0 of a 2D or multisampled 2D texture, bottom row first. GL can use the output as soon as
// cel_run returns, and it may be an input too.
// - Its format is asked of GL at each frame. Colours of 8 bits are display values; if they are
//   linear, set the plane's `format` to CEL_RGBA8.
// - A depth texture holds CEL_DEPTH_GL unless the camera names another window encoding.
// - A frame whose size is left at 0 is all of its output texture.
CEL_API cel_plane cel_gl(unsigned texture);
// The same for whatever a framebuffer has at GL_COLOR_ATTACHMENT0 + i, GL_DEPTH_ATTACHMENT or
// GL_STENCIL_ATTACHMENT; those name the buffers of framebuffer 0 too. With such an output, a frame
// whose size is left at 0 is the present viewport, and does nothing while that is empty.
CEL_API cel_plane cel_gl_attachment(unsigned framebuffer, unsigned attachment);

// Lets go of every texture, and of the memory that stages them. See `keep_shared`.
CEL_API void cel_gl_forget(cel_context *context);

// Never CEL_GL_AUTO, but for a context that was not made for GL.
CEL_API cel_gl_path cel_gl_context_path(const cel_context *context);
// Why that path runs, in one line that lasts as long as the context.
CEL_API const char *cel_gl_context_reason(const cel_context *context);

#ifdef __cplusplus
}
#endif
#endif
