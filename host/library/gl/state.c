#include "gl/state.h"

// Not in the core profile's header.
enum { ALPHA_TEST = 0x0BC0, POLYGON_STIPPLE = 0x0B42 };

// All but those of bitmaps and compressed blocks, which never travel. NVIDIA applies the two of 3D
// images to 2D ones too. OpenGL ES has the first ten.
static const struct {
    GLenum name;
    GLint tight;
} pixel_stores[GL_STATE_PIXEL_STORES] = {
    {GL_PACK_ALIGNMENT, 1},      {GL_UNPACK_ALIGNMENT, 1},   {GL_PACK_ROW_LENGTH, 0},
    {GL_UNPACK_ROW_LENGTH, 0},   {GL_PACK_SKIP_ROWS, 0},     {GL_UNPACK_SKIP_ROWS, 0},
    {GL_PACK_SKIP_PIXELS, 0},    {GL_UNPACK_SKIP_PIXELS, 0}, {GL_UNPACK_SKIP_IMAGES, 0},
    {GL_UNPACK_IMAGE_HEIGHT, 0}, {GL_PACK_SWAP_BYTES, 0},    {GL_UNPACK_SWAP_BYTES, 0},
    {GL_PACK_SKIP_IMAGES, 0},    {GL_PACK_IMAGE_HEIGHT, 0},
};

static int pixel_store_count(const GlApi *gl) {
    return gl->es ? 10 : GL_STATE_PIXEL_STORES;
}

// Some should have no effect on our framebuffers, but nothing rests on a driver agreeing. OpenGL ES
// has the first seven, and only the compatibility profile the last two.
static const GLenum draw_switches[] = {
    GL_CULL_FACE,
    GL_DITHER,
    GL_DEPTH_TEST,
    GL_STENCIL_TEST,
    GL_SAMPLE_COVERAGE,
    GL_SAMPLE_MASK,
    GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_SAMPLE_ALPHA_TO_ONE,
    GL_COLOR_LOGIC_OP,
    GL_POLYGON_SMOOTH,
    GL_CLIP_DISTANCE0,
    GL_CLIP_DISTANCE1,
    GL_CLIP_DISTANCE2,
    GL_CLIP_DISTANCE3,
    GL_CLIP_DISTANCE4,
    GL_CLIP_DISTANCE5,
    GL_CLIP_DISTANCE6,
    GL_CLIP_DISTANCE7,
    ALPHA_TEST,
    POLYGON_STIPPLE,
};

static int draw_switch_count(const GlApi *gl) {
    return gl->es ? 7 : COUNT_OF(draw_switches) - (gl->compatibility ? 0 : 2);
}

void gl_restore_program(const GlApi *gl, GLuint program) {
    GLint linked = 0;
    if (gl->IsProgram(program))
        gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    gl->UseProgram(linked ? program : 0);
}

GLuint gl_active_unit(const GlApi *gl) {
    return gl_integer(gl, GL_ACTIVE_TEXTURE) - GL_TEXTURE0;
}

static void set_switch(const GlApi *gl, GLenum name, bool on) {
    (on ? gl->Enable : gl->Disable)(name);
}

// Since OpenGL 4.1 there are many viewports, and the older calls overwrite them all.
static void set_scissor(const GlApi *gl, bool on) {
    if (gl->ViewportIndexedfv)
        (on ? gl->Enablei : gl->Disablei)(GL_SCISSOR_TEST, 0);
    else
        set_switch(gl, GL_SCISSOR_TEST, on);
}

static void set_viewport(const GlApi *gl, const GLfloat box[4]) {
    if (gl->ViewportIndexedfv)
        gl->ViewportIndexedfv(0, box);
    else
        gl->Viewport((GLint)box[0], (GLint)box[1], (GLsizei)box[2], (GLsizei)box[3]);
}

// Likewise for the first draw buffer.
static void set_blending(const GlApi *gl, bool on, const GLboolean mask[4]) {
    if (gl->ColorMaski) {
        (on ? gl->Enablei : gl->Disablei)(GL_BLEND, 0);
        gl->ColorMaski(0, mask[0], mask[1], mask[2], mask[3]);
    } else {
        set_switch(gl, GL_BLEND, on);
        gl->ColorMask(mask[0], mask[1], mask[2], mask[3]);
    }
}

static void set_polygon_mode(const GlApi *gl, GLint front, GLint back) {
    if (!gl->es)
        gl->PolygonMode(GL_FRONT_AND_BACK, (GLenum)front);
    if (gl->compatibility)
        gl->PolygonMode(GL_BACK, (GLenum)back);
}

GlTransferState gl_transfer_begin(const GlApi *gl) {
    GlTransferState saved = {
        .texture = gl_integer(gl, GL_TEXTURE_BINDING_2D),
        .multisample_texture = gl_integer(gl, GL_TEXTURE_BINDING_2D_MULTISAMPLE),
        .pack_buffer = gl_integer(gl, GL_PIXEL_PACK_BUFFER_BINDING),
        .unpack_buffer = gl_integer(gl, GL_PIXEL_UNPACK_BUFFER_BINDING),
        .read_framebuffer = gl_integer(gl, GL_READ_FRAMEBUFFER_BINDING),
        .draw_framebuffer = gl_integer(gl, GL_DRAW_FRAMEBUFFER_BINDING),
        .scissor = gl->IsEnabled(GL_SCISSOR_TEST),
        .discard = gl->IsEnabled(GL_RASTERIZER_DISCARD),
    };
    for (int i = 0; i < pixel_store_count(gl); i++) {
        gl->GetIntegerv(pixel_stores[i].name, &saved.pixel_store[i]);
        gl->PixelStorei(pixel_stores[i].name, pixel_stores[i].tight);
    }
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    set_scissor(gl, false);
    gl->Disable(GL_RASTERIZER_DISCARD);
    return saved;
}

void gl_transfer_end(const GlApi *gl, const GlTransferState *saved) {
    gl->BindTexture(GL_TEXTURE_2D, saved->texture);
    gl->BindTexture(GL_TEXTURE_2D_MULTISAMPLE, saved->multisample_texture);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, saved->pack_buffer);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, saved->unpack_buffer);
    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, saved->read_framebuffer);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, saved->draw_framebuffer);
    for (int i = 0; i < pixel_store_count(gl); i++)
        gl->PixelStorei(pixel_stores[i].name, saved->pixel_store[i]);
    set_scissor(gl, saved->scissor);
    set_switch(gl, GL_RASTERIZER_DISCARD, saved->discard);
}

GlDrawState gl_draw_begin(const GlApi *gl, GlArea area, bool srgb) {
    GlDrawState saved = {
        .program = gl_integer(gl, GL_CURRENT_PROGRAM),
        .vertex_array = gl_integer(gl, GL_VERTEX_ARRAY_BINDING),
        .sampler = gl_integer(gl, GL_SAMPLER_BINDING),
        .front_stencil_mask = gl_integer(gl, GL_STENCIL_WRITEMASK),
        .back_stencil_mask = gl_integer(gl, GL_STENCIL_BACK_WRITEMASK),
        .depth_mask = gl_integer(gl, GL_DEPTH_WRITEMASK),
        .blend = gl->IsEnabled(GL_BLEND),
        .srgb = gl->srgb_control && gl->IsEnabled(GL_FRAMEBUFFER_SRGB),
    };
    gl->GetFloatv(GL_VIEWPORT, saved.viewport);
    if (!gl->es)
        gl->GetIntegerv(GL_POLYGON_MODE, saved.polygon_mode);
    gl->GetBooleanv(GL_COLOR_WRITEMASK, saved.color_mask);
    for (int i = 0; i < draw_switch_count(gl); i++) {
        saved.switches |= (uint32_t)gl->IsEnabled(draw_switches[i]) << i;
        gl->Disable(draw_switches[i]);
    }
    set_viewport(gl, (const GLfloat[]){(GLfloat)area.x, (GLfloat)area.y, (GLfloat)area.width,
                                       (GLfloat)area.height});
    set_polygon_mode(gl, GL_FILL, GL_FILL);
    set_blending(gl, false, (const GLboolean[]){GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE});
    if (gl->srgb_control)
        set_switch(gl, GL_FRAMEBUFFER_SRGB, srgb);
    gl->DepthMask(GL_TRUE);
    gl->StencilMaskSeparate(GL_FRONT_AND_BACK, ~0U);
    // Before OpenGL 4.6, a sampler's filters can make a multisampled texture incomplete, and black.
    gl->BindSampler(gl_active_unit(gl), 0);
    return saved;
}

void gl_draw_end(const GlApi *gl, const GlDrawState *saved) {
    gl_restore_program(gl, saved->program);
    gl->BindVertexArray(saved->vertex_array);
    for (int i = 0; i < draw_switch_count(gl); i++)
        set_switch(gl, draw_switches[i], saved->switches >> i & 1);
    set_viewport(gl, saved->viewport);
    set_polygon_mode(gl, saved->polygon_mode[0], saved->polygon_mode[1]);
    set_blending(gl, saved->blend, saved->color_mask);
    if (gl->srgb_control)
        set_switch(gl, GL_FRAMEBUFFER_SRGB, saved->srgb);
    gl->DepthMask(saved->depth_mask);
    gl->StencilMaskSeparate(GL_FRONT, saved->front_stencil_mask);
    gl->StencilMaskSeparate(GL_BACK, saved->back_stencil_mask);
    gl->BindSampler(gl_active_unit(gl), saved->sampler);
}
