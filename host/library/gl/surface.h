// What GL knows of a texture or an attachment. These functions change the bindings of textures and
// framebuffers.
#ifndef CEL_GL_SURFACE_H
#define CEL_GL_SURFACE_H

#include "gl/formats.h"

typedef struct {
    // A texture's own, a face of a cube, GL_TEXTURE_2D_ARRAY for any layer, GL_RENDERBUFFER or
    // GL_FRAMEBUFFER_DEFAULT.
    GLenum target;
    GLuint name; // in the default framebuffer, that of the buffer
    int level, layer;
    int width, height; // 0 if GL does not say
    const GlFormat *format;
    // One sample, one level, a sized format, and complete: drivers share no other kind reliably.
    bool plain;
    bool storable; // a shader can write it as an image, if it has that format
} GlSurface;

// A part of one, counted from its first row.
typedef struct {
    int x, y, width, height;
} GlArea;

// `plane` names it in messages.
cel_status gl_texture_inspect(const GlApi *gl, GLuint name, const char *plane, GlSurface *surface,
                              cel_error *error);
// attachment.c
cel_status gl_attachment_inspect(const GlApi *gl, GLuint framebuffer, GLenum attachment,
                                 const char *plane, GlSurface *surface, cel_error *error);
// Binds the texture and returns its target, or 0 for one that is not 2D.
GLenum gl_texture_bind(const GlApi *gl, GLuint name);

// Makes `*texture` a plain texture of this format and size, if it is not that already.
void gl_texture_reserve(const GlApi *gl, GlSurface *texture, const GlFormat *format, int width,
                        int height);
// The same, but one that is larger will do, so that views of several sizes do not evict each other.
void gl_texture_grow(const GlApi *gl, GlSurface *texture, const GlFormat *format, int width,
                     int height);
void gl_texture_delete(const GlApi *gl, GlSurface *texture);

bool gl_surface_equal(const GlSurface *a, const GlSurface *b);

// Whether texelFetch and glGetTexImage reach it as it is.
static inline bool gl_surface_is_flat(const GlSurface *surface) {
    return surface->target == GL_TEXTURE_2D && surface->level == 0;
}

#endif
