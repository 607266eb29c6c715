// The texture formats that the bridge takes, and the layout of each in a pixel buffer.
#ifndef CEL_GL_FORMATS_H
#define CEL_GL_FORMATS_H

#include "gl/api.h"

// A format as GL describes it where it does not name it.
typedef struct {
    int channels; // of colour: 0 for depth and stencil
    int bits;     // of the first channel, or of the depth
    GLenum kind;  // GL_FLOAT, GL_UNSIGNED_NORMALIZED...
    bool srgb, has_stencil;
} GlBits;

typedef struct {
    GLenum internal;
    GLenum layout, type; // as glGetTexImage takes them
    cel_format format;   // of what that delivers
    GlBits stored;
    bool may_share; // as an image, if the driver agrees
} GlFormat;

enum { GL_FORMAT_CAPACITY = 96 };

// These give NULL for a format that is not taken.
const GlFormat *gl_format_find(GLenum internal);
const GlFormat *gl_format_with_bits(GlBits bits);
// The one that holds those very bytes, and does not decode sRGB. Three channels take four.
const GlFormat *gl_format_holding(cel_format format);
// Below GL_FORMAT_CAPACITY.
int gl_format_number(const GlFormat *format);

bool gl_format_is_depth(const GlFormat *format);
bool gl_format_is_color(const GlFormat *format);
bool gl_format_is_integer(const GlFormat *format);

#endif
