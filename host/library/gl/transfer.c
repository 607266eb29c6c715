#include "gl/transfer.h"

#include "gl/state.h"

cel_format gl_taken_format(const GlSurface *surface, GlTake take) {
    return take == GL_TAKE_STENCIL ? CEL_R8UI : surface->format->format;
}

// ---- Framebuffers ----

static GLenum attachment_point(const GlFormat *format) {
    if (gl_format_is_color(format))
        return GL_COLOR_ATTACHMENT0;
    if (!format->stored.has_stencil)
        return GL_DEPTH_ATTACHMENT;
    return gl_format_is_depth(format) ? GL_DEPTH_STENCIL_ATTACHMENT : GL_STENCIL_ATTACHMENT;
}

static void select_color(const GlApi *gl, GLenum side, GLenum buffer) {
    if (side == GL_READ_FRAMEBUFFER)
        gl->ReadBuffer(buffer);
    else
        gl->DrawBuffers(1, &buffer);
}

// `side` is GL_READ_FRAMEBUFFER or GL_DRAW_FRAMEBUFFER. Returns what `detach` needs.
static GLenum attach(const GlApi *gl, GlTools *tools, GLenum side, const GlSurface *surface) {
    bool read = side == GL_READ_FRAMEBUFFER, color = gl_format_is_color(surface->format);
    if (surface->target == GL_FRAMEBUFFER_DEFAULT) {
        gl->BindFramebuffer(side, 0);
        GLenum callers = gl_integer(gl, GL_READ_BUFFER);
        if (read && color)
            gl->ReadBuffer(surface->name);
        return callers;
    }
    GLuint *framebuffer = read ? &tools->read_framebuffer : &tools->draw_framebuffer;
    if (!*framebuffer)
        gl->GenFramebuffers(1, framebuffer);
    gl->BindFramebuffer(side, *framebuffer);
    GLenum point = attachment_point(surface->format);
    if (surface->target == GL_RENDERBUFFER)
        gl->FramebufferRenderbuffer(side, point, GL_RENDERBUFFER, surface->name);
    else if (surface->target == GL_TEXTURE_2D_ARRAY)
        gl->FramebufferTextureLayer(side, point, surface->name, surface->level, surface->layer);
    else
        gl->FramebufferTexture2D(side, point, surface->target, surface->name, surface->level);
    // In OpenGL 3.3 a framebuffer is incomplete if it names a colour buffer that it lacks.
    select_color(gl, side, color ? GL_COLOR_ATTACHMENT0 : GL_NONE);
    return GL_NONE;
}

// An attachment would keep the surface's memory alive after the caller deletes it.
static void detach(const GlApi *gl, GLenum side, const GlSurface *surface, GLenum buffer) {
    if (surface->target != GL_FRAMEBUFFER_DEFAULT)
        gl->FramebufferRenderbuffer(side, attachment_point(surface->format), GL_RENDERBUFFER, 0);
    if (surface->target != GL_FRAMEBUFFER_DEFAULT || side == GL_READ_FRAMEBUFFER)
        select_color(gl, side, buffer);
}

static void blit(const GlApi *gl, GlTools *tools, const GlSurface *from, GlArea area,
                 const GlSurface *to, GLbitfield bits) {
    GlDrawState saved = gl_draw_begin(gl, area, from->format->stored.srgb); // a driver may draw
    GLenum read_buffer = attach(gl, tools, GL_READ_FRAMEBUFFER, from);
    attach(gl, tools, GL_DRAW_FRAMEBUFFER, to);
    int right = area.x + area.width, top = area.y + area.height;
    gl->BlitFramebuffer(area.x, area.y, right, top, area.x, area.y, right, top, bits, GL_NEAREST);
    detach(gl, GL_READ_FRAMEBUFFER, from, read_buffer);
    detach(gl, GL_DRAW_FRAMEBUFFER, to, GL_NONE);
    gl_draw_end(gl, &saved);
}

// ---- Copying by drawing, which reaches every surface ----

typedef enum { COPY_PLAIN, COPY_FIRST_SAMPLE, COPY_UNSIGNED, COPY_SIGNED, COPY_DECODED } Copy;

#define COPY_SHADER(sampler, type, then)                                                           \
    "uniform highp " sampler " source;\nout highp " type " v;\n"                                   \
    "void main() { v = " type "(texelFetch(source, ivec2(gl_FragCoord.xy), 0)); " then " }\n"

static const char *const copy_shaders[GL_COPY_PROGRAMS] = {
    [COPY_PLAIN] = COPY_SHADER("sampler2D", "vec4", ""),
    [COPY_FIRST_SAMPLE] = COPY_SHADER("sampler2DMS", "vec4", ""),
    [COPY_UNSIGNED] = COPY_SHADER("usampler2D", "uvec4", ""),
    [COPY_SIGNED] = COPY_SHADER("usampler2D", "ivec4", ""),
    [COPY_DECODED] =
        COPY_SHADER("sampler2D", "vec4",
                    "v.rgb = mix(pow((v.rgb + 0.055) / 1.055, vec3(2.4)), v.rgb / 12.92,"
                    " lessThanEqual(v.rgb, vec3(0.04045)));"),
};

static void add_shader(const GlApi *gl, GLuint program, GLenum kind, const char *body) {
    const char *source[] = {gl->es
                                ? "#version 310 es\nprecision highp float;\nprecision highp int;\n"
                                : "#version 330 core\n",
                            body};
    GLuint shader = gl->CreateShader(kind);
    gl->ShaderSource(shader, COUNT_OF(source), source, NULL);
    gl->CompileShader(shader);
    gl->AttachShader(program, shader);
    gl->DeleteShader(shader);
}

static GLuint copy_program(const GlApi *gl, GlTools *tools, Copy copy) {
    GLuint *program = &tools->programs[copy];
    if (*program)
        return *program;
    *program = gl->CreateProgram();
    add_shader(gl, *program, GL_VERTEX_SHADER,
               "void main() {\n"
               "    gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1);\n"
               "}\n");
    add_shader(gl, *program, GL_FRAGMENT_SHADER, copy_shaders[copy]);
    gl->LinkProgram(*program);
    return *program;
}

static void draw(const GlApi *gl, GlTools *tools, const GlSurface *from, GlArea area,
                 const GlSurface *to, Copy copy) {
    if (!tools->empty_vertex_array)
        gl->GenVertexArrays(1, &tools->empty_vertex_array);
    GLuint program = copy_program(gl, tools, copy);
    GlDrawState saved = gl_draw_begin(gl, area, from->format->stored.srgb);
    attach(gl, tools, GL_DRAW_FRAMEBUFFER, to);
    gl->BindTexture(from->target, from->name);
    gl->UseProgram(program);
    gl->Uniform1i(gl->GetUniformLocation(program, "source"), (GLint)gl_active_unit(gl));
    gl->BindVertexArray(tools->empty_vertex_array);
    gl->DrawArrays(GL_TRIANGLES, 0, 3);
    detach(gl, GL_DRAW_FRAMEBUFFER, to, GL_NONE);
    gl_draw_end(gl, &saved);
}

// ---- Stand-ins ----

// A blit takes one sample of depth, stencil and integers, but averages everything else. Only a
// texture lets a shader at its samples.
void gl_gather(const GlApi *gl, GlTools *tools, const GlSurface *from, GlTake take, GlArea area,
               const GlSurface *stand_in) {
    if (take == GL_TAKE_STENCIL)
        blit(gl, tools, from, area, stand_in, GL_STENCIL_BUFFER_BIT);
    else if (gl_format_is_depth(from->format))
        blit(gl, tools, from, area, stand_in, GL_DEPTH_BUFFER_BIT);
    else if (take == GL_TAKE_DATA && from->target == GL_TEXTURE_2D_MULTISAMPLE &&
             !gl_format_is_integer(from->format))
        draw(gl, tools, from, area, stand_in, COPY_FIRST_SAMPLE);
    else
        blit(gl, tools, from, area, stand_in, GL_COLOR_BUFFER_BIT);
}

// OpenGL ES may insist on encoding what is drawn to an sRGB surface.
void gl_deliver(const GlApi *gl, GlTools *tools, const GlSurface *stand_in, GlArea area,
                const GlSurface *to) {
    GlBits bits = to->format->stored;
    draw(gl, tools, stand_in, area, to,
         bits.kind == GL_INT              ? COPY_SIGNED
         : bits.kind == GL_UNSIGNED_INT   ? COPY_UNSIGNED
         : bits.srgb && !gl->srgb_control ? COPY_DECODED
                                          : COPY_PLAIN);
}

// ---- Pixel buffers and the host ----

void gl_read_pixels(const GlApi *gl, GlTools *tools, const GlSurface *from, const GlFormat *as,
                    void *pixels) {
    attach(gl, tools, GL_READ_FRAMEBUFFER, from);
    gl->ReadPixels(0, 0, from->width, from->height, as->layout, as->type, pixels);
    detach(gl, GL_READ_FRAMEBUFFER, from, GL_NONE);
}

void gl_download(const GlApi *gl, GlTools *tools, const GlSurface *from, GlTake take) {
    if (take == GL_TAKE_STENCIL) { // glGetTexImage reads stencil only since OpenGL 4.4
        gl_read_pixels(gl, tools, from, gl_format_find(GL_STENCIL_INDEX8), NULL);
        return;
    }
    gl->BindTexture(GL_TEXTURE_2D, from->name);
    gl->GetTexImage(GL_TEXTURE_2D, 0, from->format->layout, from->format->type, NULL);
}

void gl_upload(const GlApi *gl, const GlFormat *as, const void *pixels, GlArea area,
               const GlSurface *to) {
    gl->BindTexture(GL_TEXTURE_2D, to->name);
    gl->TexSubImage2D(GL_TEXTURE_2D, 0, area.x, area.y, area.width, area.height, as->layout,
                      as->type, pixels);
}

void gl_tools_delete(const GlApi *gl, GlTools *tools) {
    gl->DeleteFramebuffers(1, &tools->read_framebuffer);
    gl->DeleteFramebuffers(1, &tools->draw_framebuffer);
    gl->DeleteVertexArrays(1, &tools->empty_vertex_array);
    for (int i = 0; i < GL_COPY_PROGRAMS; i++)
        gl->DeleteProgram(tools->programs[i]);
    *tools = (GlTools){0};
}
