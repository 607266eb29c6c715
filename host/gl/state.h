// Putting the caller's GL state aside for the bridge's own work, and back again.
#ifndef CEL_GL_STATE_H
#define CEL_GL_STATE_H

#include "gl/api.h"

enum { GL_STATE_PIXEL_STORES = 10 };

// What transfers and blits change or depend on.
typedef struct {
    GLuint texture, multisample_texture; // of the active unit
    GLuint pack_buffer, unpack_buffer;
    GLuint read_framebuffer, draw_framebuffer;
    GLint pixel_store[GL_STATE_PIXEL_STORES];
    bool scissor, discard, srgb;
} GlTransferState;

// Leaves rows tightly packed, no pixel buffer bound, nothing clipped, and sRGB blits linear.
GlTransferState gl_transfer_begin(const GlApi *gl);
void gl_transfer_end(const GlApi *gl, const GlTransferState *saved);

// What drawing changes or depends on besides.
typedef struct {
    GLuint program, vertex_array;
    GLfloat viewport[4];
    GLint polygon_mode[2];
    GLboolean color_mask[4];
    uint32_t switches;
    bool blend;
} GlDrawState;

// Leaves GL so that fragments reach the first colour attachment unchanged.
GlDrawState gl_draw_begin(const GlApi *gl, int width, int height);
void gl_draw_end(const GlApi *gl, const GlDrawState *saved);

GLuint gl_integer(const GlApi *gl, GLenum name);

#endif
