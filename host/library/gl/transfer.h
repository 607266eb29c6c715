// Moving pixels inside GL: between a surface and a texture that stands in for it, and between a
// texture and a pixel buffer. Call these between gl_transfer_begin and gl_transfer_end; gl_check
// finds their failures.
#ifndef CEL_GL_TRANSFER_H
#define CEL_GL_TRANSFER_H

#include "gl/surface.h"

enum { GL_COPY_PROGRAMS = 5 };

// Made when first needed.
typedef struct {
    GLuint read_framebuffer, draw_framebuffer, empty_vertex_array;
    GLuint programs[GL_COPY_PROGRAMS];
} GlTools;

// What is taken from a surface.
typedef enum {
    GL_TAKE_LIGHT,   // its pixels, with samples averaged
    GL_TAKE_DATA,    // its pixels, from one sample: a mean of two surfaces lies on neither
    GL_TAKE_STENCIL, // the stencil of a depth-stencil texture
} GlTake;

cel_format gl_taken_format(const GlSurface *surface, GlTake take);

// A stand-in has the area at the same place. For an input it has the same format too.
void gl_gather(const GlApi *gl, GlTools *tools, const GlSurface *from, GlTake take, GlArea area,
               const GlSurface *stand_in);
// The stand-in's values arrive as they are, in every sample.
void gl_deliver(const GlApi *gl, GlTools *tools, const GlSurface *stand_in, GlArea area,
                const GlSurface *to);

// All of a flat texture, into the bound pack buffer.
void gl_download(const GlApi *gl, GlTools *tools, const GlSurface *from, GlTake take);
// The same as that format's layout and type, and into `pixels` if no buffer is bound.
void gl_read_pixels(const GlApi *gl, GlTools *tools, const GlSurface *from, const GlFormat *as,
                    void *pixels);
// Into a flat texture, from `pixels` or the bound unpack buffer.
void gl_upload(const GlApi *gl, const GlFormat *as, const void *pixels, GlArea area,
               const GlSurface *to);

void gl_tools_delete(const GlApi *gl, GlTools *tools);

#endif
