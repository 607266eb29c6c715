// Putting the caller's GL state aside for the bridge's own work, and back again.
#ifndef CEL_GL_STATE_H
#define CEL_GL_STATE_H

#include "gl/surface.h"

enum { GL_STATE_PIXEL_STORES = 14 };

// What transfers change or depend on.
typedef struct {
    GLuint texture, multisample_texture; // of the active unit
    GLuint pack_buffer, unpack_buffer;
    GLuint read_framebuffer, draw_framebuffer;
    GLint pixel_store[GL_STATE_PIXEL_STORES];
    bool scissor, discard;
} GlTransferState;

// Leaves rows tightly packed, no pixel buffer bound and nothing clipped.
GlTransferState gl_transfer_begin(const GlApi *gl);
void gl_transfer_end(const GlApi *gl, const GlTransferState *saved);

// What draws and blits change or depend on besides.
typedef struct {
    GLuint program, vertex_array;
    GLuint sampler; // of the active unit
    GLuint front_stencil_mask, back_stencil_mask;
    GLfloat viewport[4];
    GLint polygon_mode[2];
    GLboolean color_mask[4];
    uint32_t switches;
    bool depth_mask, blend, srgb;
} GlDrawState;

// Leaves GL so that texels are fetched as they are, and fragments reach their attachment unchanged.
// If GL lets it, only `srgb` has them encoded on the way.
GlDrawState gl_draw_begin(const GlApi *gl, GlArea area, bool srgb);
void gl_draw_end(const GlApi *gl, const GlDrawState *saved);

// One that the caller deleted, or failed to link again, while using it is gone once another has
// been used.
void gl_restore_program(const GlApi *gl, GLuint program);
GLuint gl_active_unit(const GlApi *gl);

#endif
