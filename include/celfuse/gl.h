// OpenGL textures as planes. Needs OpenGL 3.3 core, and links no GL library.
//
// The GL context that was current at cel_gl_context_create must be current whenever a frame with
// textures is planned or run, and at cel_context_destroy. Its state is left as it was found.
#ifndef CELFUSE_GL_H
#define CELFUSE_GL_H

#include "celfuse.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum cel_gl_path {
    CEL_GL_AUTO = 0, // share where the drivers can, else copy
    CEL_GL_SHARE,    // kernels work on GL's own memory, through cl_khr_gl_sharing
    CEL_GL_COPY,     // pixels travel through pixel buffers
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
    // With no `device` or `queue`, the device that runs the GL context is preferred.
    cel_context_desc context;
} cel_gl_desc;

// A context whose pipelines also take textures. Destroy it before the GL context.
// Fails with the reason if `path` is CEL_GL_SHARE and the drivers cannot share.
CEL_API cel_status cel_gl_context_create(const cel_gl_desc *desc, cel_context **context,
                                         cel_error *error);

// Level 0 of a 2D or multisampled 2D texture, bottom row first. Its format is asked of GL at each
// frame, and so is the frame's size if that is left at 0. GL can use the output as soon as cel_run
// returns. A depth texture holds CEL_DEPTH_GL unless the camera names another window encoding.
CEL_API cel_plane cel_gl(unsigned texture);

// Lets go of every texture, and of the memory that stages them. See `keep_shared`.
CEL_API void cel_gl_forget(cel_context *context);

// CEL_GL_SHARE or CEL_GL_COPY; CEL_GL_AUTO for a context that was not made for GL.
CEL_API cel_gl_path cel_gl_context_path(const cel_context *context);
// Why that path runs, in one line that lasts as long as the context.
CEL_API const char *cel_gl_context_reason(const cel_context *context);

#ifdef __cplusplus
}
#endif
#endif
