#include "gl/surface.h"

// Only a trial tells a texture's target in every context. The caller's debug callback does not hear
// of it.
GLenum gl_texture_bind(const GlApi *gl, GLuint name) {
    static const GLenum targets[] = {GL_TEXTURE_2D, GL_TEXTURE_2D_MULTISAMPLE};
    bool debugging = gl_mute(gl);
    GLenum found = 0;
    for (int i = 0; i < COUNT_OF(targets) && !found; i++) {
        gl->BindTexture(targets[i], name);
        found = gl->GetError() == GL_NO_ERROR ? targets[i] : 0;
    }
    gl_unmute(gl, debugging);
    return found;
}

static GLint level_value(const GlApi *gl, GLenum target, int level, GLenum name) {
    GLint value = 0;
    gl->GetTexLevelParameteriv(target, level, name, &value);
    return value;
}

static GLint parameter(const GlApi *gl, GLenum name) {
    GLint value = 0;
    gl->GetTexParameteriv(GL_TEXTURE_2D, name, &value);
    return value;
}

// For a format with no size, which drivers report as it was asked for.
static const GlFormat *format_by_bits(const GlApi *gl, GLenum target, GLenum internal) {
    static const GLenum colors[] = {GL_RED, GL_RG, GL_RGB, GL_RGBA};
    GlBits bits = {.srgb = internal == GL_SRGB || internal == GL_SRGB_ALPHA,
                   .has_stencil = internal == GL_DEPTH_STENCIL};
    for (int i = 0; i < COUNT_OF(colors); i++)
        bits.channels = internal == colors[i] ? i + 1 : bits.channels;
    if (bits.srgb)
        bits.channels = internal == GL_SRGB ? 3 : 4;
    if (!bits.channels && !bits.has_stencil && internal != GL_DEPTH_COMPONENT)
        return NULL;
    bits.bits =
        level_value(gl, target, 0, bits.channels ? GL_TEXTURE_RED_SIZE : GL_TEXTURE_DEPTH_SIZE);
    bits.kind = (GLenum)level_value(gl, target, 0,
                                    bits.channels ? GL_TEXTURE_RED_TYPE : GL_TEXTURE_DEPTH_TYPE);
    return gl_format_with_bits(bits);
}

// Of the bound 2D texture.
static void find_uses(const GlApi *gl, GlSurface *texture, bool sized) {
    GLint minify = parameter(gl, GL_TEXTURE_MIN_FILTER);
    bool complete = gl_format_is_integer(texture->format)
                        ? minify == GL_NEAREST && parameter(gl, GL_TEXTURE_MAG_FILTER) == GL_NEAREST
                        : minify == GL_NEAREST || minify == GL_LINEAR ||
                              parameter(gl, GL_TEXTURE_MAX_LEVEL) == 0;
    complete &= sized && parameter(gl, GL_TEXTURE_BASE_LEVEL) == 0;
    texture->plain = complete && level_value(gl, GL_TEXTURE_2D, 1, GL_TEXTURE_WIDTH) == 0;
    texture->storable = complete && (!gl->es || parameter(gl, GL_TEXTURE_IMMUTABLE_FORMAT));
}

cel_status gl_texture_inspect(const GlApi *gl, GLuint name, const char *plane, GlSurface *surface,
                              cel_error *error) {
    if (!gl->IsTexture(name))
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "the %s plane: %u is not a texture of the current OpenGL context", plane, name);
    GLenum target = gl_texture_bind(gl, name);
    if (!target)
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "the %s plane: texture %u is neither GL_TEXTURE_2D nor "
                    "GL_TEXTURE_2D_MULTISAMPLE",
                    plane, name);
    GlSurface found = {.target = target,
                       .name = name,
                       .width = level_value(gl, target, 0, GL_TEXTURE_WIDTH),
                       .height = level_value(gl, target, 0, GL_TEXTURE_HEIGHT)};
    if (found.width == 0 || found.height == 0)
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "the %s plane: texture %u has no level 0; allocate it with glTexImage2D", plane,
                    name);
    GLenum internal = (GLenum)level_value(gl, target, 0, GL_TEXTURE_INTERNAL_FORMAT);
    const GlFormat *sized = gl_format_find(internal);
    found.format = sized ? sized : format_by_bits(gl, target, internal);
    if (!found.format)
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "the %s plane: texture %u has the format 0x%04X, which is not supported; use "
                    "one such as GL_RGBA8 or GL_RGBA16F",
                    plane, name, internal);
    if (target == GL_TEXTURE_2D)
        find_uses(gl, &found, sized != NULL);
    *surface = found;
    return CEL_OK;
}

// OpenGL ES takes only immutable textures as images.
void gl_texture_reserve(const GlApi *gl, GlSurface *texture, const GlFormat *format, int width,
                        int height) {
    if (texture->format == format && texture->width == width && texture->height == height)
        return;
    gl_texture_delete(gl, texture);
    *texture =
        (GlSurface){.target = GL_TEXTURE_2D, .width = width, .height = height, .format = format};
    gl->GenTextures(1, &texture->name);
    gl->BindTexture(GL_TEXTURE_2D, texture->name);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    if (gl->TexStorage2D)
        gl->TexStorage2D(GL_TEXTURE_2D, 1, format->internal, width, height);
    else
        gl->TexImage2D(GL_TEXTURE_2D, 0, (GLint)format->internal, width, height, 0, format->layout,
                       format->type, NULL);
}

void gl_texture_grow(const GlApi *gl, GlSurface *texture, const GlFormat *format, int width,
                     int height) {
    gl_texture_reserve(gl, texture, format, width > texture->width ? width : texture->width,
                       height > texture->height ? height : texture->height);
}

void gl_texture_delete(const GlApi *gl, GlSurface *texture) {
    if (texture->name)
        gl->DeleteTextures(1, &texture->name);
    *texture = (GlSurface){0};
}

bool gl_surface_equal(const GlSurface *a, const GlSurface *b) {
    return a->name == b->name && a->target == b->target && a->level == b->level &&
           a->layer == b->layer && a->width == b->width && a->height == b->height &&
           a->format == b->format && a->plain == b->plain;
}
