#include "gl/formats.h"

#define UNORM GL_UNSIGNED_NORMALIZED

// clang-format off
#define COLOR(internal, layout, type, format, channels, bits, kind, shares)                        \
    {internal, layout, type, format, {channels, bits, kind, false, false}, shares}
#define PACKED(internal, layout, type, format, channels, bits, kind)                               \
    COLOR(internal, layout, type, format, channels, bits, kind, false)
#define SRGB(internal, channels)                                                                   \
    {internal, GL_RGBA, GL_UNSIGNED_BYTE, CEL_SRGB8_A8, {channels, 8, UNORM, true, false},         \
     (channels) == 4}
#define DEPTH(internal, layout, type, format, bits, kind, stencil)                                 \
    {internal, layout, type, format, {0, bits, kind, false, stencil}, false}

// One to four channels of a type. Three travel as four, which is how drivers store them.
#define FAMILY(bits, suffix, integer, type, component, kind, shares)                               \
    COLOR(GL_R##bits##suffix, GL_RED##integer, type, CEL_FORMAT(component, 1), 1, bits, kind, shares),    \
    COLOR(GL_RG##bits##suffix, GL_RG##integer, type, CEL_FORMAT(component, 2), 2, bits, kind, shares),    \
    COLOR(GL_RGBA##bits##suffix, GL_RGBA##integer, type, CEL_FORMAT(component, 4), 4, bits, kind, shares),\
    COLOR(GL_RGB##bits##suffix, GL_RGBA##integer, type, CEL_FORMAT(component, 4), 3, bits, kind, false)
// clang-format on

static const GlFormat formats[] = {
    FAMILY(8, , , GL_UNSIGNED_BYTE, CEL_UNORM8, UNORM, true),
    FAMILY(8, _SNORM, , GL_BYTE, CEL_SNORM8, GL_SIGNED_NORMALIZED, true),
    FAMILY(16, , , GL_UNSIGNED_SHORT, CEL_UNORM16, UNORM, true),
    FAMILY(16, _SNORM, , GL_SHORT, CEL_SNORM16, GL_SIGNED_NORMALIZED, true),
    FAMILY(16, F, , GL_HALF_FLOAT, CEL_HALF, GL_FLOAT, true),
    FAMILY(32, F, , GL_FLOAT, CEL_FLOAT, GL_FLOAT, true),
    FAMILY(8, UI, _INTEGER, GL_UNSIGNED_BYTE, CEL_UINT8, GL_UNSIGNED_INT, true),
    FAMILY(16, UI, _INTEGER, GL_UNSIGNED_SHORT, CEL_UINT16, GL_UNSIGNED_INT, true),
    FAMILY(32, UI, _INTEGER, GL_UNSIGNED_INT, CEL_UINT32, GL_UNSIGNED_INT, true),
    // Signed ids keep their bits. Kernels read integer images as unsigned, so these go by buffer.
    FAMILY(8, I, _INTEGER, GL_BYTE, CEL_UINT8, GL_INT, false),
    FAMILY(16, I, _INTEGER, GL_SHORT, CEL_UINT16, GL_INT, false),
    FAMILY(32, I, _INTEGER, GL_INT, CEL_UINT32, GL_INT, false),

    SRGB(GL_SRGB8_ALPHA8, 4),
    SRGB(GL_SRGB8, 3),
    PACKED(GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV, CEL_RGB10_A2, 4, 10, UNORM),
    PACKED(GL_RGB10, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV, CEL_RGB10_A2, 3, 10, UNORM),
    PACKED(GL_R11F_G11F_B10F, GL_RGB, GL_UNSIGNED_INT_10F_11F_11F_REV, CEL_R11F_G11F_B10F, 3, 11,
           GL_FLOAT),
    PACKED(GL_RGB9_E5, GL_RGBA, GL_HALF_FLOAT, CEL_RGBA16F, 3, 9, GL_FLOAT),
    PACKED(GL_RGB565, GL_RGBA, GL_UNSIGNED_BYTE, CEL_RGBA8, 3, 5, UNORM),
    PACKED(GL_RGB5_A1, GL_RGBA, GL_UNSIGNED_BYTE, CEL_RGBA8, 4, 5, UNORM),
    PACKED(GL_RGBA4, GL_RGBA, GL_UNSIGNED_BYTE, CEL_RGBA8, 4, 4, UNORM),

    DEPTH(GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, CEL_FORMAT(CEL_UNORM16, 1),
          16, UNORM, false),
    DEPTH(GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, CEL_DEPTH24, 24, UNORM, false),
    DEPTH(GL_DEPTH_COMPONENT32, GL_DEPTH_COMPONENT, GL_FLOAT, CEL_R32F, 32, UNORM, false),
    DEPTH(GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, CEL_R32F, 32, GL_FLOAT, false),
    DEPTH(GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, CEL_DEPTH24, 24, UNORM,
          true),
    DEPTH(GL_DEPTH32F_STENCIL8, GL_DEPTH_COMPONENT, GL_FLOAT, CEL_R32F, 32, GL_FLOAT, true),
    DEPTH(GL_STENCIL_INDEX8, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, CEL_R8UI, 0, GL_NONE, true),
};
_Static_assert(COUNT_OF(formats) <= GL_FORMAT_CAPACITY, "raise GL_FORMAT_CAPACITY");

#define FOR_FORMATS(own)                                                                           \
    for (const GlFormat *(own) = formats; (own) < formats + COUNT_OF(formats); (own)++)

const GlFormat *gl_format_find(GLenum internal) {
    FOR_FORMATS(own) {
        if (own->internal == internal)
            return own;
    }
    return NULL;
}

const GlFormat *gl_format_with_bits(GlBits bits) {
    FOR_FORMATS(own) {
        if (own->stored.channels == bits.channels && own->stored.bits == bits.bits &&
            (own->stored.kind == bits.kind || !bits.bits) && own->stored.srgb == bits.srgb &&
            own->stored.has_stencil == bits.has_stencil)
            return own;
    }
    return NULL;
}

const GlFormat *gl_format_holding(cel_format format) {
    cel_component component = CEL_FORMAT_COMPONENT(format);
    int channels = CEL_FORMAT_CHANNELS(format);
    format = CEL_FORMAT(component == CEL_SRGB8 ? CEL_UNORM8 : component,
                        channels == 3 && component < CEL_PACKED_RGB10A2 ? 4 : channels);
    FOR_FORMATS(own) {
        if (own->format == format)
            return own;
    }
    return NULL;
}

int gl_format_number(const GlFormat *format) {
    return (int)(format - formats);
}

bool gl_format_is_depth(const GlFormat *format) {
    return !format->stored.channels && format->stored.bits;
}

bool gl_format_is_color(const GlFormat *format) {
    return format->stored.channels > 0;
}

bool gl_format_is_integer(const GlFormat *format) {
    return format->stored.kind == GL_INT || format->stored.kind == GL_UNSIGNED_INT;
}
