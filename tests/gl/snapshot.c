#include "snapshot.h"

enum { SHADER_UNITS = 12 };

static const GLenum switches[] = {
    GL_SCISSOR_TEST,
    GL_FRAMEBUFFER_SRGB,
    GL_RASTERIZER_DISCARD,
    GL_BLEND,
    GL_CULL_FACE,
    GL_COLOR_LOGIC_OP,
    GL_DEPTH_TEST,
    GL_STENCIL_TEST,
    GL_DITHER,
    GL_CLIP_DISTANCE3,
    GL_POLYGON_SMOOTH,
    GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_SAMPLE_ALPHA_TO_ONE,
    GL_SAMPLE_COVERAGE,
    GL_SAMPLE_MASK,
};

static const struct {
    GLenum name;
    GLint unusual, usual;
} pixel_stores[] = {
    {GL_PACK_ALIGNMENT, 8, 4},     {GL_UNPACK_ALIGNMENT, 8, 4},    {GL_PACK_ROW_LENGTH, 99, 0},
    {GL_UNPACK_ROW_LENGTH, 98, 0}, {GL_PACK_SKIP_ROWS, 2, 0},      {GL_UNPACK_SKIP_ROWS, 3, 0},
    {GL_PACK_SKIP_PIXELS, 4, 0},   {GL_UNPACK_SKIP_PIXELS, 5, 0},  {GL_PACK_SWAP_BYTES, 1, 0},
    {GL_UNPACK_SWAP_BYTES, 1, 0},  {GL_PACK_SKIP_IMAGES, 1, 0},    {GL_UNPACK_SKIP_IMAGES, 1, 0},
    {GL_PACK_IMAGE_HEIGHT, 9, 0},  {GL_UNPACK_IMAGE_HEIGHT, 9, 0},
};

static const GLenum others[] = {
    GL_ACTIVE_TEXTURE,
    GL_TEXTURE_BINDING_2D,
    GL_TEXTURE_BINDING_2D_MULTISAMPLE,
    GL_SAMPLER_BINDING,
    GL_PIXEL_PACK_BUFFER_BINDING,
    GL_PIXEL_UNPACK_BUFFER_BINDING,
    GL_ARRAY_BUFFER_BINDING,
    GL_READ_FRAMEBUFFER_BINDING,
    GL_DRAW_FRAMEBUFFER_BINDING,
    GL_RENDERBUFFER_BINDING,
    GL_READ_BUFFER,
    GL_DRAW_BUFFER0,
    GL_CURRENT_PROGRAM,
    GL_VERTEX_ARRAY_BINDING,
    GL_VIEWPORT,
    GL_SCISSOR_BOX,
    GL_POLYGON_MODE,
    GL_COLOR_WRITEMASK,
    GL_DEPTH_WRITEMASK,
    GL_STENCIL_WRITEMASK,
    GL_STENCIL_BACK_WRITEMASK,
    GL_DEPTH_FUNC,
    GL_STENCIL_FUNC,
    GL_CULL_FACE_MODE,
    GL_BLEND_SRC_RGB,
    GL_LOGIC_OP_MODE,
};

static void bind_objects(UnusualState *unusual) {
    const GLenum targets[] = {GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER, GL_ARRAY_BUFFER};
    glGenBuffers(3, unusual->buffers);
    for (int i = 0; i < 3; i++)
        glBindBuffer(targets[i], unusual->buffers[i]);
    glGenFramebuffers(2, unusual->framebuffers);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, unusual->framebuffers[0]);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, unusual->framebuffers[1]);
    glReadBuffer(GL_COLOR_ATTACHMENT2);
    glDrawBuffer(GL_COLOR_ATTACHMENT3);
    glActiveTexture(GL_TEXTURE5);
    glGenTextures(2, unusual->textures);
    glBindTexture(GL_TEXTURE_2D, unusual->textures[0]);
    glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, unusual->textures[1]);
    glGenSamplers(1, &unusual->sampler);
    glBindSampler(5, unusual->sampler);
    glGenVertexArrays(1, &unusual->vertex_array);
    glBindVertexArray(unusual->vertex_array);
    const ShaderSource source = {.name = "nothing",
                                 .prefix = "#version 330 core\n",
                                 .vertex = "void main() { gl_Position = vec4(0); }"};
    assert_ok(shader_build(&source, &unusual->program, &error));
    glUseProgram(unusual->program);
}

// The first units and binding points, which compute shaders use.
static void bind_for_shaders(UnusualState *unusual) {
    glBufferData(GL_ARRAY_BUFFER, 1024, NULL, GL_STATIC_DRAW);
    glBindBufferRange(GL_UNIFORM_BUFFER, 0, unusual->buffers[2], 256, 64);
    glBindBuffer(GL_UNIFORM_BUFFER, unusual->buffers[0]);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, unusual->buffers[2]);
    glBindBufferRange(GL_SHADER_STORAGE_BUFFER, 1, unusual->buffers[2], 256, 128);
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, unusual->buffers[1]);
    glBindImageTexture(0, unusual->textures[0], 1, GL_FALSE, 0, GL_READ_ONLY, GL_RG16F);
    glSamplerParameteri(unusual->sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    for (GLuint unit = 0; unit < SHADER_UNITS; unit++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, unusual->textures[0]);
        glBindSampler(unit, unusual->sampler);
    }
    glActiveTexture(GL_TEXTURE5);
}

static void note_shader_state(GLfloat (*value)[4]) {
    static const GLenum indexed[] = {
        GL_UNIFORM_BUFFER_BINDING,        GL_UNIFORM_BUFFER_START,       GL_UNIFORM_BUFFER_SIZE,
        GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_SIZE, GL_IMAGE_BINDING_NAME,
        GL_IMAGE_BINDING_LEVEL,           GL_IMAGE_BINDING_ACCESS,       GL_IMAGE_BINDING_FORMAT};
    for (int i = 0; i < COUNT_OF(indexed); i++, value++)
        for (GLuint unit = 0; unit < 4; unit++) {
            GLint number = 0;
            glGetIntegeri_v(indexed[i], unit, &number);
            (*value)[unit] = (GLfloat)number;
        }
    glGetFloatv(GL_UNIFORM_BUFFER_BINDING, *value++);
    glGetFloatv(GL_SHADER_STORAGE_BUFFER_BINDING, *value++);
    GLint active = 0;
    glGetIntegerv(GL_ACTIVE_TEXTURE, &active);
    for (GLuint unit = 0; unit < SHADER_UNITS; unit++, value++) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glGetFloatv(GL_TEXTURE_BINDING_2D, *value);
        glGetFloatv(GL_SAMPLER_BINDING, *value + 1);
    }
    glActiveTexture((GLenum)active);
}

UnusualState unusual_state_set(void) {
    UnusualState unusual;
    bind_objects(&unusual);
    if (GLAD_GL_VERSION_4_3)
        bind_for_shaders(&unusual);
    for (int i = 0; i < COUNT_OF(switches); i++)
        glEnable(switches[i]);
    for (int i = 0; i < COUNT_OF(pixel_stores); i++)
        glPixelStorei(pixel_stores[i].name, pixel_stores[i].unusual);
    glViewport(3, 4, 1, 2);
    glScissor(1, 1, 2, 1);
    glPolygonMode(GL_FRONT_AND_BACK, GL_POINT);
    glCullFace(GL_FRONT_AND_BACK);
    glBlendFunc(GL_ZERO, GL_ZERO);
    glLogicOp(GL_CLEAR);
    glColorMask(GL_FALSE, GL_TRUE, GL_FALSE, GL_FALSE);
    glDepthMask(GL_FALSE);
    glDepthFunc(GL_NEVER);
    glStencilMaskSeparate(GL_FRONT, 0);
    glStencilMaskSeparate(GL_BACK, 2);
    glSampleCoverage(0, GL_FALSE);
    glStencilFunc(GL_NEVER, 0, 0);
    // State that exists many times differs between its copies.
    glDisablei(GL_BLEND, 1);
    glColorMaski(1, GL_TRUE, GL_FALSE, GL_TRUE, GL_TRUE);
    if (GLAD_GL_VERSION_4_1) {
        glViewportIndexedf(1, 5, 6, 7, 8);
        glDisablei(GL_SCISSOR_TEST, 1);
    }
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return unusual;
}

// What stays set has no effect with the switches off.
void unusual_state_clear(UnusualState *unusual) {
    for (int i = 0; i < COUNT_OF(switches); i++)
        glDisable(switches[i]);
    for (int i = 0; i < COUNT_OF(pixel_stores); i++)
        glPixelStorei(pixel_stores[i].name, pixel_stores[i].usual);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glDepthMask(GL_TRUE);
    glStencilMask(~0U);
    glUseProgram(0);
    glDeleteProgram(unusual->program);
    glDeleteVertexArrays(1, &unusual->vertex_array);
    glDeleteSamplers(1, &unusual->sampler);
    glDeleteTextures(2, unusual->textures);
    glDeleteFramebuffers(2, unusual->framebuffers);
    glDeleteBuffers(3, unusual->buffers);
    glActiveTexture(GL_TEXTURE0);
}

Snapshot snapshot_take(void) {
    Snapshot snapshot = {0};
    GLfloat(*value)[4] = snapshot.values;
    for (int i = 0; i < COUNT_OF(switches); i++)
        glGetFloatv(switches[i], *value++);
    for (int i = 0; i < COUNT_OF(pixel_stores); i++)
        glGetFloatv(pixel_stores[i].name, *value++);
    for (int i = 0; i < COUNT_OF(others); i++)
        glGetFloatv(others[i], *value++);
    **value++ = glIsEnabledi(GL_BLEND, 1);
    GLboolean mask[4];
    glGetBooleani_v(GL_COLOR_WRITEMASK, 1, mask);
    for (int c = 0; c < 4; c++)
        **value++ = mask[c];
    if (GLAD_GL_VERSION_4_1) {
        glGetFloati_v(GL_VIEWPORT, 1, *value++);
        **value++ = glIsEnabledi(GL_SCISSOR_TEST, 1);
    }
    if (GLAD_GL_VERSION_4_3)
        note_shader_state(value);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return snapshot;
}

void assert_state_is(const Snapshot *before) {
    Snapshot now = snapshot_take();
    for (int i = 0; i < COUNT_OF(now.values); i++)
        for (int c = 0; c < 4; c++)
            if (now.values[i][c] != before->values[i][c])
                fail_with("entry %d of the state went from %g to %g", i,
                          (double)before->values[i][c], (double)now.values[i][c]);
}

// ---- The state in force at each call ----

static int exposures;

static void expect(const char *call, GLenum name, GLint bits, GLint wanted) {
    GLint values[4] = {0};
    glGetIntegerv(name, values);
    if ((values[0] & bits) != wanted && exposures++ == 0)
        print_error("%s runs with state 0x%04X at %d\n", call, name, values[0]);
}

static void expect_tight_rows(const char *call) {
    for (int i = 0; i < COUNT_OF(pixel_stores); i++)
        expect(call, pixel_stores[i].name, ~0, pixel_stores[i].usual != 0); // an alignment of 1
}

static void expect_plain_fragments(const char *call) {
    for (int i = 0; i < COUNT_OF(switches); i++)
        if (switches[i] != GL_FRAMEBUFFER_SRGB) // which follows the format
            expect(call, switches[i], ~0, 0);
    expect(call, GL_SAMPLER_BINDING, ~0, 0);
    expect(call, GL_COLOR_WRITEMASK, 1, 1);
    expect(call, GL_DEPTH_WRITEMASK, 1, 1);
    expect(call, GL_STENCIL_WRITEMASK, 0xFF, 0xFF);
    expect(call, GL_STENCIL_BACK_WRITEMASK, 0xFF, 0xFF);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are lists in parentheses
#define STRICT(function, check, parameters, arguments)                                             \
    static void strict_##function parameters {                                                     \
        check("gl" #function);                                                                     \
        gl##function arguments;                                                                    \
    }
// NOLINTEND(bugprone-macro-parentheses)

STRICT(GetTexImage, expect_tight_rows, (GLenum a, GLint b, GLenum c, GLenum d, void *e),
       (a, b, c, d, e))
STRICT(ReadPixels, expect_tight_rows,
       (GLint a, GLint b, GLsizei c, GLsizei d, GLenum e, GLenum f, void *g), (a, b, c, d, e, f, g))
STRICT(TexSubImage2D, expect_tight_rows,
       (GLenum a, GLint b, GLint c, GLint d, GLsizei e, GLsizei f, GLenum g, GLenum h,
        const void *i),
       (a, b, c, d, e, f, g, h, i))
STRICT(BlitFramebuffer, expect_plain_fragments,
       (GLint a, GLint b, GLint c, GLint d, GLint e, GLint f, GLint g, GLint h, GLbitfield i,
        GLenum j),
       (a, b, c, d, e, f, g, h, i, j))
STRICT(DrawArrays, expect_plain_fragments, (GLenum a, GLint b, GLsizei c), (a, b, c))

cel_gl_function strict_loader(const char *name) {
#define REPLACE(function)                                                                          \
    if (strcmp(name, "gl" #function) == 0)                                                         \
    return (cel_gl_function)strict_##function
    REPLACE(GetTexImage);
    REPLACE(ReadPixels);
    REPLACE(TexSubImage2D);
    REPLACE(BlitFramebuffer);
    REPLACE(DrawArrays);
    return sharing_layer_loader(name);
}

int strict_loader_exposures(void) {
    int count = exposures;
    exposures = 0;
    return count;
}
