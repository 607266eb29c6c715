// Every kind of texture reaches the kernels with its values, whatever state GL is in.
#include "handover.h"
#include "snapshot.h"

#include "bench/reference/pixels.h"

#include <math.h>

enum { WIDTH = 7, HEIGHT = 5, PIXELS = WIDTH * HEIGHT };

typedef enum { PLAIN, DEFAULT_FILTER, MIPMAPPED, MULTISAMPLED, SHAPE_COUNT } Shape;
typedef enum { REAL, SRGB, WHOLE, SIGNED_WHOLE, DEPTH } Kind;

typedef struct {
    const char *name;
    GLenum internal;
    Kind kind;
    int channels;
    double tolerance;
} Format;

#define FORMAT(internal, kind, channels, tolerance)                                                \
    { #internal, internal, kind, channels, tolerance }
static const Format formats[] = {
    FORMAT(GL_R8, REAL, 1, 0.003),
    FORMAT(GL_RG8, REAL, 2, 0.003),
    FORMAT(GL_RGB8, REAL, 3, 0.003),
    FORMAT(GL_RGBA8, REAL, 4, 0.003),
    FORMAT(GL_RGB, REAL, 3, 0.003),
    FORMAT(GL_RGBA, REAL, 4, 0.003),
    FORMAT(GL_RGBA8_SNORM, REAL, 4, 0.005),
    FORMAT(GL_RG16_SNORM, REAL, 2, 1e-4),
    FORMAT(GL_RG16, REAL, 2, 1e-4),
    FORMAT(GL_RGBA16, REAL, 4, 1e-4),
    FORMAT(GL_R16F, REAL, 1, 1e-3),
    FORMAT(GL_RG16F, REAL, 2, 1e-3),
    FORMAT(GL_RGB16F, REAL, 3, 1e-3),
    FORMAT(GL_RGBA16F, REAL, 4, 1e-3),
    FORMAT(GL_R32F, REAL, 1, 1e-6),
    FORMAT(GL_RGB32F, REAL, 3, 1e-6),
    FORMAT(GL_RGBA32F, REAL, 4, 1e-6),
    FORMAT(GL_RGB10_A2, REAL, 3, 1e-3),
    FORMAT(GL_R11F_G11F_B10F, REAL, 3, 0.02),
    FORMAT(GL_SRGB8, SRGB, 3, 0.006),
    FORMAT(GL_SRGB8_ALPHA8, SRGB, 3, 0.006),
    FORMAT(GL_R8UI, WHOLE, 1, 0),
    FORMAT(GL_R16UI, WHOLE, 1, 0),
    FORMAT(GL_R32UI, WHOLE, 1, 0),
    FORMAT(GL_RG32UI, WHOLE, 2, 0),
    FORMAT(GL_R32I, SIGNED_WHOLE, 1, 0),
    FORMAT(GL_DEPTH_COMPONENT16, DEPTH, 1, 1e-4),
    FORMAT(GL_DEPTH_COMPONENT24, DEPTH, 1, 1e-6),
    FORMAT(GL_DEPTH_COMPONENT32F, DEPTH, 1, 1e-6),
    FORMAT(GL_DEPTH_COMPONENT, DEPTH, 1, 1e-4),
    FORMAT(GL_DEPTH24_STENCIL8, DEPTH, 1, 1e-6),
    FORMAT(GL_DEPTH32F_STENCIL8, DEPTH, 1, 1e-6),
};

static bool has_stencil(GLenum internal) {
    return internal == GL_DEPTH24_STENCIL8 || internal == GL_DEPTH32F_STENCIL8;
}

// `pixel` counts from the bottom left. Whole numbers are below 140, and the others a 139th of them.
static int whole_value(int pixel, int channel) {
    return (pixel * 4 + channel) * 37 % (PIXELS * 4);
}

static float real_value(int pixel, int channel) {
    return (float)whole_value(pixel, channel) / (PIXELS * 4 - 1);
}

// The largest code of a normalized 8-bit format; 0 for others.
static int byte_scale(GLenum internal) {
    static const GLenum unsigned_bytes[] = {GL_R8,  GL_RG8,  GL_RGB8,  GL_RGBA8,
                                            GL_RGB, GL_RGBA, GL_SRGB8, GL_SRGB8_ALPHA8};
    for (int i = 0; i < COUNT_OF(unsigned_bytes); i++)
        if (unsigned_bytes[i] == internal)
            return UINT8_MAX;
    return internal == GL_RGBA8_SNORM ? INT8_MAX : 0;
}

// What says of a colour that its bytes are no display values; 0 if it has none.
static cel_format linear_bytes(const Format *format) {
    bool bytes = byte_scale(format->internal) == UINT8_MAX && format->kind == REAL;
    return bytes ? CEL_FORMAT(CEL_UNORM8, format->channels) : 0;
}

// Given floats, GL may store either of the two nearest codes, and NVIDIA rounds signed ones down.
static GLuint create_from_codes(GLenum internal, int scale) {
    uint8_t codes[PIXELS * 4];
    for (int i = 0; i < PIXELS * 4; i++)
        codes[i] = (uint8_t)lroundf(real_value(i / 4, i % 4) * (float)scale);
    return texture_create(internal, WIDTH, HEIGHT, GL_RGBA,
                          scale == INT8_MAX ? GL_BYTE : GL_UNSIGNED_BYTE, codes);
}

static GLuint create_plain(const Format *format) {
    GLenum internal = format->internal;
    if (byte_scale(internal))
        return create_from_codes(internal, byte_scale(internal));
    float reals[PIXELS][4];
    int wholes[PIXELS][4];
    struct {
        float depth;
        int stencil;
    } pairs[PIXELS];
    float depths[PIXELS];
    for (int i = 0; i < PIXELS; i++) {
        for (int c = 0; c < 4; c++) {
            reals[i][c] = real_value(i, c);
            wholes[i][c] = whole_value(i, c);
        }
        pairs[i].depth = depths[i] = reals[i][0];
        pairs[i].stencil = wholes[i][1];
    }
    if (has_stencil(internal))
        return texture_create(internal, WIDTH, HEIGHT, GL_DEPTH_STENCIL,
                              GL_FLOAT_32_UNSIGNED_INT_24_8_REV, pairs);
    if (format->kind == DEPTH)
        return texture_create(internal, WIDTH, HEIGHT, GL_DEPTH_COMPONENT, GL_FLOAT, depths);
    if (format->kind == WHOLE || format->kind == SIGNED_WHOLE)
        return texture_create(internal, WIDTH, HEIGHT, GL_RGBA_INTEGER, GL_INT, wholes);
    return texture_create(internal, WIDTH, HEIGHT, GL_RGBA, GL_FLOAT, reals);
}

// False if the driver cannot draw to the format.
static bool blit(const Format *format, GLuint from, GLuint to) {
    bool depth = format->kind == DEPTH, stencil = has_stencil(format->internal);
    GLenum point = stencil ? GL_DEPTH_STENCIL_ATTACHMENT
                   : depth ? GL_DEPTH_ATTACHMENT
                           : GL_COLOR_ATTACHMENT0;
    GLuint framebuffers[2];
    glGenFramebuffers(2, framebuffers);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffers[0]);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffers[1]);
    glFramebufferTexture(GL_READ_FRAMEBUFFER, point, from, 0);
    glFramebufferTexture(GL_DRAW_FRAMEBUFFER, point, to, 0);
    glReadBuffer(depth ? GL_NONE : point);
    glDrawBuffer(depth ? GL_NONE : point);
    glBlitFramebuffer(0, 0, WIDTH, HEIGHT, 0, 0, WIDTH, HEIGHT,
                      GL_COLOR_BUFFER_BIT | (depth ? GL_DEPTH_BUFFER_BIT : 0) |
                          (stencil ? GL_STENCIL_BUFFER_BIT : 0),
                      GL_NEAREST);
    glDeleteFramebuffers(2, framebuffers);
    return glGetError() == GL_NO_ERROR;
}

static GLuint create_multisampled(GLenum internal) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D_MULTISAMPLE, texture);
    glTexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, 4, internal, WIDTH, HEIGHT, GL_TRUE);
    return texture;
}

// OpenGL lets a driver refuse to draw to these, or to give them several samples.
static bool samples_are_optional(const Format *format) {
    static const GLenum optional[] = {GL_RGB,    GL_RGB8,        GL_SRGB8,     GL_RGB16F,
                                      GL_RGB32F, GL_RGBA8_SNORM, GL_RG16_SNORM};
    for (int i = 0; i < COUNT_OF(optional); i++)
        if (optional[i] == format->internal)
            return true;
    return format->kind == WHOLE || format->kind == SIGNED_WHOLE;
}

// Takes the bound plain texture. Returns 0, and says so, if the driver has no such shape.
static GLuint reshape(const Format *format, GLuint texture, Shape shape) {
    if (shape == DEFAULT_FILTER || shape == MIPMAPPED)
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_LINEAR);
    if (shape == MIPMAPPED && format->kind <= SRGB)
        glGenerateMipmap(GL_TEXTURE_2D);
    if (shape != MULTISAMPLED)
        return texture;
    GLuint samples = create_multisampled(format->internal);
    bool drawn = blit(format, texture, samples);
    glDeleteTextures(1, &texture);
    if (drawn)
        return samples;
    print_message("left out: this driver cannot multisample %s\n", format->name);
    assert_true(samples_are_optional(format));
    while (glGetError() != GL_NO_ERROR)
        continue;
    glDeleteTextures(1, &samples);
    return 0;
}

static GLuint create(const Format *format, Shape shape) {
    return reshape(format, create_plain(format), shape);
}

static void assert_values(const Rig *rig, const cel_frame *seen, const cel_plane *plane,
                          const Format *format, int first_channel) {
    cel_plane copy = handover_read(rig, seen, plane);
    for (int i = 0; i < PIXELS * format->channels; i++) {
        int pixel = i / format->channels, c = i % format->channels;
        double got = texel_read(seen, &copy, pixel % WIDTH, HEIGHT - 1 - pixel / WIDTH).channel[c];
        double wanted = real_value(pixel, first_channel + c);
        if (format->kind == SRGB)
            wanted = texel_decode_srgb(wanted);
        if (format->kind == WHOLE || format->kind == SIGNED_WHOLE)
            wanted = whole_value(pixel, first_channel + c);
        if (!(fabs(got - wanted) <= format->tolerance))
            fail_with("%s: pixel %d, channel %d is %g and not %g", format->name, pixel, c, got,
                      wanted);
    }
    free(copy.data);
}

static void assert_stencil(const Rig *rig, const cel_frame *seen) {
    assert_values(rig, seen, &seen->stencil, &(Format){"stencil", 0, WHOLE, 1, 0}, 1);
}

static void check_input(const Rig *rig, const Format *format, Shape shape) {
    GLuint texture = create(format, shape);
    if (!texture)
        return;
    cel_frame frame = {.depth = cel_gl(texture), .color = cel_gl(texture)};
    frame.color.format = linear_bytes(format);
    if (has_stencil(format->internal))
        frame.stencil = cel_gl(texture);
    cel_frame seen = handover_begin(rig, &frame);
    assert_values(rig, &seen, &seen.depth, format, 0);
    assert_values(rig, &seen, &seen.color, format, 0);
    if (has_stencil(format->internal))
        assert_stencil(rig, &seen);
    else if (shape != MULTISAMPLED)
        assert_ptr_equal(seen.depth.data, seen.color.data); // it travelled once
    assert_int_equal(seen.camera.depth_encoding,
                     format->kind == DEPTH ? CEL_DEPTH_GL : CEL_DEPTH_LINEAR);
    handover_end(rig);
    if (rig->route.keep_shared)
        cel_gl_forget(rig->context);
    glDeleteTextures(1, &texture);
}

static void every_format_and_shape_arrives(void **state) {
    Rig *rig = rig_of(state);
    for (int i = 0; i < COUNT_OF(formats); i++)
        for (Shape shape = PLAIN; shape < SHAPE_COUNT; shape++)
            check_input(rig, &formats[i], shape);
    if (rig->route.path == CEL_GL_SHARE && sharing_is_emulated())
        assert_true(sharing_layer()->images_made > 0 && sharing_layer()->buffers_made > 0);
}

// Writes the usual values, and checks them by taking the texture as an input.
static void check_output(const Rig *rig, const Format *format, Shape shape) {
    GLuint zeros =
        texture_create(format->internal, WIDTH, HEIGHT, GL_RGBA, GL_FLOAT, (float[PIXELS * 4]){0});
    GLuint texture = reshape(format, zeros, shape);
    if (!texture)
        return;
    cel_frame seen = handover_begin(rig, &(cel_frame){.output = cel_gl(texture)});
    float pixels[PIXELS * 4] = {0};
    cel_plane plane = cel_host(pixels, seen.output.format);
    for (int i = 0; i < PIXELS; i++) {
        Texel texel;
        for (int c = 0; c < 4; c++)
            texel.channel[c] =
                format->kind == SRGB ? texel_decode_srgb(real_value(i, c)) : real_value(i, c);
        texel_write(&seen, &plane, i % WIDTH, i / WIDTH, texel);
    }
    handover_write(rig, &seen, pixels);
    handover_end(rig);

    seen = handover_begin(rig, &(cel_frame){.position = cel_gl(texture)});
    assert_values(rig, &seen, &seen.position, format, 0);
    handover_end(rig);
    cel_gl_forget(rig->context);
    glDeleteTextures(1, &texture);
}

static void every_colour_texture_can_be_the_output(void **state) {
    Rig *rig = rig_of(state);
    for (int i = 0; i < COUNT_OF(formats); i++)
        for (Shape shape = PLAIN; shape < SHAPE_COUNT && formats[i].kind <= SRGB; shape++)
            check_output(rig, &formats[i], shape);
}

// ---- The same through shaders, which get no copy to look at ----

// Shows the frame's plane of that name in floats.
static void assert_sampled(const Rig *rig, cel_frame frame, const char *name, const Format *format,
                           int first_channel) {
    float pixels[PIXELS * 4] = {0};
    frame.shown[0] = (cel_named_plane){name, cel_host(pixels, CEL_RGBA32F)};
    assert_ok(cel_run(rig->pipeline, &frame, &error));
    frame.width = WIDTH, frame.height = HEIGHT;
    assert_values(rig, &frame, &frame.shown[0].plane, format, first_channel);
}

static void assert_texture_sampled(const Rig *rig, GLuint texture, const Format *format) {
    if (format->kind == SRGB)
        assert_sampled(rig, (cel_frame){.color = cel_gl(texture)}, "color", format, 0);
    Format as_data = *format;
    as_data.kind = format->kind == SRGB ? REAL : format->kind;
    assert_sampled(rig, (cel_frame){.named = {{"any", cel_gl(texture)}}}, "any", &as_data, 0);
}

static void shaders_read_every_format_and_shape(void **state) {
    Rig *rig = rig_of(state);
    for (const Format *format = formats; format < formats + COUNT_OF(formats); format++)
        for (Shape shape = PLAIN; shape < SHAPE_COUNT; shape++) {
            GLuint texture = create(format, shape);
            if (texture)
                assert_texture_sampled(rig, texture, format);
            if (texture && has_stencil(format->internal))
                assert_sampled(rig, (cel_frame){.stencil = cel_gl(texture)}, "stencil",
                               &(Format){"stencil", 0, WHOLE, 1, 0}, 1);
            glDeleteTextures(1, &texture);
        }
}

static void shaders_write_every_format_and_shape(void **state) {
    Rig *rig = rig_of(state);
    for (const Format *format = formats; format->kind != DEPTH; format++) {
        bool whole = format->kind >= WHOLE;
        GLuint source = create_plain(
            &(Format){.internal = whole ? GL_RGBA32UI : GL_RGBA32F, .kind = whole ? WHOLE : REAL});
        Format shown = *format;
        shown.channels = whole ? 1 : format->channels < 3 ? format->channels : 3;
        for (Shape shape = PLAIN; shape < SHAPE_COUNT; shape++) {
            GLuint zeros =
                texture_create(format->internal, WIDTH, HEIGHT, whole ? GL_RGBA_INTEGER : GL_RGBA,
                               GL_INT, (int[PIXELS * 4]){0});
            GLuint texture = reshape(format, zeros, shape);
            if (!texture)
                continue;
            cel_frame frame = {.named = {{"any", cel_gl(source)}},
                               .shown = {{"any", cel_gl(texture)}}};
            assert_ok(cel_run(rig->pipeline, &frame, &error));
            assert_texture_sampled(rig, texture, &shown);
            glDeleteTextures(1, &texture);
        }
        glDeleteTextures(1, &source);
    }
}

// ---- Samples and conventions ----

static void samples_of_light_are_averaged_and_others_are_not(void **state) {
    Rig *rig = rig_of(state);
    GLuint texture = create_multisampled(GL_RGBA16F), framebuffer, program, array;
    const ShaderSource white = {.name = "white",
                                .prefix = "#version 330 core\n",
                                .vertex = "void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - "
                                          "1, gl_VertexID / 2 * 4 - 1, 0, 1); }",
                                .fragment = "out vec4 color; void main() { color = vec4(1); }"};
    assert_ok(shader_build(&white, &program, &error));
    glGenVertexArrays(1, &array);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    glViewport(0, 0, WIDTH, HEIGHT);
    glUseProgram(program);
    glBindVertexArray(array);
    glEnable(GL_SAMPLE_MASK);
    glSampleMaski(0, 1);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDisable(GL_SAMPLE_MASK);
    glDeleteFramebuffers(1, &framebuffer);

    cel_frame seen =
        handover_begin(rig, &(cel_frame){.color = cel_gl(texture), .normal = cel_gl(texture)});
    cel_plane color = handover_read(rig, &seen, &seen.color);
    cel_plane normal = handover_read(rig, &seen, &seen.normal);
    handover_end(rig);
    assert_true(texel_read(&seen, &color, 3, 2).channel[0] == 0.25);
    assert_true(texel_read(&seen, &normal, 3, 2).channel[0] == 1);
    free(color.data);
    free(normal.data);
    glDeleteTextures(1, &texture);
}

static void a_named_depth_encoding_and_origin_stay(void **state) {
    Rig *rig = rig_of(state);
    GLuint texture = create_plain(&(Format){.internal = GL_DEPTH_COMPONENT32F, .kind = DEPTH});
    cel_frame frame = {.depth = cel_gl(texture), .camera.depth_encoding = CEL_DEPTH_REVERSED};
    frame.depth.origin = CEL_ORIGIN_TOP;
    cel_frame seen = handover_begin(rig, &frame);
    handover_end(rig);
    assert_int_equal(seen.camera.depth_encoding, CEL_DEPTH_REVERSED);
    assert_int_equal(seen.depth.origin, CEL_ORIGIN_TOP);
    glDeleteTextures(1, &texture);
}

// ---- The caller's state ----

static void state_is_left_alone_and_does_no_harm(void **state) {
    Rig *rig = rig_of(state);
    const Format srgb = FORMAT(GL_SRGB8_ALPHA8, SRGB, 3, 0.006);
    const Format half = FORMAT(GL_RGB16F, REAL, 3, 1e-3);
    const Format depth = FORMAT(GL_DEPTH24_STENCIL8, DEPTH, 1, 1e-6);
    const Format bytes = FORMAT(GL_R8, REAL, 1, 0.003);
    const GLuint textures[] = {create(&srgb, MULTISAMPLED), create(&half, MULTISAMPLED),
                               create(&depth, MULTISAMPLED), create(&bytes, MIPMAPPED),
                               create_multisampled(GL_R8)};
    if (!textures[1])
        skip();
    const cel_frame frame = {.albedo = cel_gl(textures[0]),
                             .normal = cel_gl(textures[1]),
                             .depth = cel_gl(textures[2]),
                             .stencil = cel_gl(textures[2]),
                             .gloss = cel_gl(textures[3]),
                             .output = cel_gl(textures[4])};
    UnusualState unusual = unusual_state_set();
    Snapshot before = snapshot_take();

    cel_frame seen = handover_begin(rig, &frame);
    assert_values(rig, &seen, &seen.albedo, &srgb, 0);
    assert_values(rig, &seen, &seen.normal, &half, 0);
    assert_values(rig, &seen, &seen.depth, &depth, 0);
    assert_values(rig, &seen, &seen.gloss, &bytes, 0);
    assert_stencil(rig, &seen);
    cel_plane gloss = handover_read(rig, &seen, &seen.gloss);
    handover_write(rig, &seen, gloss.data);
    free(gloss.data);
    handover_end(rig);
    assert_state_is(&before);

    seen = handover_begin(rig, &(cel_frame){.gloss = frame.output});
    assert_values(rig, &seen, &seen.gloss, &bytes, 0);
    handover_end(rig);
    cel_gl_forget(rig->context);
    assert_state_is(&before);
    unusual_state_clear(&unusual);
    glDeleteTextures(COUNT_OF(textures), textures);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_EVERY_ROUTE(every_format_and_shape_arrives),
        ON_EVERY_ROUTE(every_colour_texture_can_be_the_output),
        ON_ROUTE(shaders_read_every_format_and_shape, compute),
        ON_ROUTE(shaders_write_every_format_and_shape, compute),
        ON_ROUTE(samples_of_light_are_averaged_and_others_are_not, copy),
        ON_ROUTE(a_named_depth_encoding_and_origin_stay, copy),
        ON_EVERY_ROUTE(state_is_left_alone_and_does_no_harm),
    };
    return cmocka_run_group_tests(tests, open_gl, close_gl);
}
