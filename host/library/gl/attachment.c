// What a framebuffer has at an attachment point. All but the last function look at the one that is
// bound for drawing.
#include "gl/surface.h"

static GLint property(const GlApi *gl, GLenum point, GLenum name) {
    GLint value = 0;
    gl->GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, point, name, &value);
    return value;
}

static bool is_attached(const GlApi *gl, GLenum point) {
    return point != GL_NONE &&
           property(gl, point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_NONE;
}

// The default framebuffer has its own names. Its colour is the buffer that the caller draws to.
static GLenum point_in(const GlApi *gl, GLuint framebuffer, GLenum attachment) {
    if (attachment == GL_DEPTH_ATTACHMENT || attachment == GL_DEPTH_STENCIL_ATTACHMENT)
        return framebuffer ? GL_DEPTH_ATTACHMENT : GL_DEPTH;
    if (attachment == GL_STENCIL_ATTACHMENT)
        return framebuffer ? GL_STENCIL_ATTACHMENT : GL_STENCIL;
    GLuint count = framebuffer ? gl_integer(gl, GL_MAX_COLOR_ATTACHMENTS) : 1;
    if (attachment - GL_COLOR_ATTACHMENT0 >= count)
        return GL_NONE;
    GLenum buffer = framebuffer ? attachment : gl_integer(gl, GL_DRAW_BUFFER0);
    return gl->es               ? buffer
           : buffer == GL_BACK  ? GL_BACK_LEFT
           : buffer == GL_FRONT ? GL_FRONT_LEFT
                                : buffer;
}

// On the desktop a window's bytes are copied as they are: drivers disagree on which are sRGB.
static GlBits color_bits(const GlApi *gl, GLuint framebuffer, GLenum point) {
    GlBits bits = {.bits = property(gl, point, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE),
                   .kind = (GLenum)property(gl, point, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE),
                   .srgb =
                       (framebuffer || gl->es) &&
                       property(gl, point, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB};
    for (GLenum c = 0; c < 4; c++)
        bits.channels += property(gl, point, GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE + c) > 0;
    // A window of OpenGL ES may lack alpha in formats that no texture can be drawn to without it.
    if (gl->es && bits.channels == 3 && (bits.srgb || bits.bits == 10 || bits.bits == 16))
        bits.channels = 4;
    return bits;
}

// A blit wants the same format on both sides, with the part that it leaves out.
static GlBits depth_bits(const GlApi *gl, GLuint framebuffer, GLenum point) {
    GLenum depth = framebuffer ? point : GL_DEPTH, stencil = framebuffer ? point : GL_STENCIL;
    GlBits bits = {.has_stencil =
                       is_attached(gl, stencil) &&
                       property(gl, stencil, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0};
    if (is_attached(gl, depth))
        bits.bits = property(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
    // Asked of a stencil attachment, the type is the stencil's. Only float depth has 32 bits beside
    // one.
    if (bits.has_stencil)
        bits.kind = bits.bits == 32 ? GL_FLOAT : GL_UNSIGNED_NORMALIZED;
    else if (bits.bits)
        bits.kind = (GLenum)property(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE);
    return bits;
}

static void measure_renderbuffer(const GlApi *gl, GlSurface *surface) {
    GLuint bound = gl_integer(gl, GL_RENDERBUFFER_BINDING);
    gl->BindRenderbuffer(GL_RENDERBUFFER, surface->name);
    gl->GetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_WIDTH, &surface->width);
    gl->GetRenderbufferParameteriv(GL_RENDERBUFFER, GL_RENDERBUFFER_HEIGHT, &surface->height);
    gl->BindRenderbuffer(GL_RENDERBUFFER, bound);
}

// All of the surface but its format.
static GlSurface find_object(const GlApi *gl, GLenum point) {
    GlSurface surface = {
        .target = (GLenum)property(gl, point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE),
        .name = (GLuint)property(gl, point, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME)};
    if (surface.target == GL_RENDERBUFFER) {
        measure_renderbuffer(gl, &surface);
        return surface;
    }
    surface.level = property(gl, point, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL);
    surface.layer = property(gl, point, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER);
    GLenum face = (GLenum)property(gl, point, GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE);
    GLenum own = face ? face : gl_texture_bind(gl, surface.name);
    surface.target = own ? own : GL_TEXTURE_2D_ARRAY;
    return surface;
}

cel_status gl_attachment_inspect(const GlApi *gl, GLuint framebuffer, GLenum attachment,
                                 const char *plane, GlSurface *surface, cel_error *error) {
    if (framebuffer && !gl->IsFramebuffer(framebuffer))
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "the %s plane: %u is not a framebuffer of the current OpenGL context", plane,
                    framebuffer);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    GLenum state = gl->CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER);
    if (state != GL_FRAMEBUFFER_COMPLETE)
        return FAIL(error, CEL_ERROR_ARGUMENT, "the %s plane: framebuffer %u is %s", plane,
                    framebuffer,
                    state == GL_FRAMEBUFFER_UNDEFINED ? "missing, as the context has no window"
                                                      : "incomplete");
    GLenum point = point_in(gl, framebuffer, attachment);
    bool is_color = attachment != GL_DEPTH_ATTACHMENT && attachment != GL_STENCIL_ATTACHMENT &&
                    attachment != GL_DEPTH_STENCIL_ATTACHMENT;
    if (!is_attached(gl, point))
        return FAIL(error, CEL_ERROR_ARGUMENT, "the %s plane: framebuffer %u has no %s", plane,
                    framebuffer,
                    is_color                              ? "colour buffer at that attachment"
                    : attachment == GL_STENCIL_ATTACHMENT ? "stencil buffer"
                                                          : "depth buffer");
    *surface = framebuffer
                   ? find_object(gl, point)
                   : (GlSurface){.target = GL_FRAMEBUFFER_DEFAULT,
                                 .name = is_color ? gl_integer(gl, GL_DRAW_BUFFER0) : GL_DEPTH};
    if (gl_surface_is_flat(surface) || surface->target == GL_TEXTURE_2D_MULTISAMPLE)
        return gl_texture_inspect(gl, surface->name, plane, surface, error);
    surface->format = gl_format_with_bits(is_color ? color_bits(gl, framebuffer, point)
                                                   : depth_bits(gl, framebuffer, point));
    if (!surface->format)
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "the %s plane: the format of framebuffer %u is not supported; use one such as "
                    "GL_RGBA8 or GL_DEPTH_COMPONENT24",
                    plane, framebuffer);
    return CEL_OK;
}
