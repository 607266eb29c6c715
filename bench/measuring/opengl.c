// Planes as textures, as an app with its own G-buffer has them, and probes in GLSL.
#include "bench/measuring/device.h"
#include "bench/reference/pixels.h"
#include "gl/formats.h"
#include "gl/software.h"

#include <stdlib.h>

// ---- Planes ----

// Rows with no padding, top first, in the format that the texture has. NULL if memory runs out.
static void *interleave(const Traffic *traffic, const cel_plane *plane, cel_format format) {
    const cel_frame size = {.width = traffic->width, .height = traffic->height};
    cel_plane tight = {CEL_MEMORY_HOST, format,
                       .data = calloc(traffic->pixels, cel_format_size(format))};
    for (int y = 0; tight.data && plane->data && y < size.height; y++)
        for (int x = 0; x < size.width; x++)
            texel_write(&size, &tight, x, y, texel_read(&size, plane, x, y));
    return tight.data;
}

static cel_status upload(const Traffic *traffic, cel_plane *plane, cel_error *error) {
    TRY(bench_enter(traffic->device, error));
    GLint side = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
    if (traffic->width > side || traffic->height > side)
        return FAIL(error, CEL_ERROR_LIMIT,
                    "this OpenGL has textures of at most %dx%d pixels; use a smaller --size", side,
                    side);
    const GlFormat *held = gl_format_holding(plane->format);
    cel_format format =
        CEL_FORMAT(CEL_FORMAT_COMPONENT(plane->format), CEL_FORMAT_CHANNELS(held->format));
    bool as_it_is = plane->data && format == plane->format && !plane->offset && !plane->pitch &&
                    !plane->channel_pitch && plane->origin == CEL_ORIGIN_TOP;
    void *pixels = as_it_is ? plane->data : interleave(traffic, plane, format);
    if (!pixels)
        return FAIL_MEMORY(error);
    *plane = (cel_plane){.memory = CEL_MEMORY_GL, .format = format, .channel = plane->channel};
    glGenTextures(1, &plane->texture);
    glBindTexture(GL_TEXTURE_2D, plane->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    if (GLAD_GL_VERSION_4_3) // the mover's views need storage that is fixed
        glTexStorage2D(GL_TEXTURE_2D, 1, held->internal, traffic->width, traffic->height);
    else
        glTexImage2D(GL_TEXTURE_2D, 0, (GLint)held->internal, traffic->width, traffic->height, 0,
                     held->layout, held->type, NULL);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, traffic->width, traffic->height, held->layout,
                    held->type, pixels);
    if (!as_it_is)
        free(pixels);
    return glkit_check("uploading a plane", error);
}

static void release(const Traffic *traffic, cel_plane *plane) {
    if (bench_enter(traffic->device, NULL) == CEL_OK)
        glDeleteTextures(1, &plane->texture);
}

static cel_status clear_output(const Traffic *traffic, cel_error *error) {
    TRY(bench_enter(traffic->device, error));
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, traffic->output.texture, 0);
    glClearBufferfv(GL_COLOR, 0, (const GLfloat[4]){0});
    glDeleteFramebuffers(1, &framebuffer);
    return glkit_check("clearing the picture", error);
}

static cel_status read_plane(const Traffic *traffic, const cel_plane *plane, void *data,
                             size_t size, cel_error *error) {
    (void)size;
    TRY(bench_enter(traffic->device, error));
    const GlFormat *held = gl_format_holding(plane->format);
    glBindTexture(GL_TEXTURE_2D, plane->texture);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glGetTexImage(GL_TEXTURE_2D, 0, held->layout, held->type, data);
    return glkit_check("reading a texture", error);
}

// ---- Probes ----

typedef struct {
    GLuint program;
    GLuint output, inputs[OUTPUT_SLOT]; // views of a traffic's bits
    int input_count;
    GLuint columns, rows; // of groups
} Shader;

static GLuint view_of(const cel_plane *plane) {
    int bytes = (int)cel_format_size(plane->format);
    cel_format bits = bytes == 1   ? CEL_R8UI
                      : bytes == 2 ? CEL_R16UI
                                   : CEL_FORMAT(CEL_UINT32, bytes / 4);
    GLuint view;
    glGenTextures(1, &view);
    glTextureView(view, GL_TEXTURE_2D, plane->texture, gl_format_holding(bits)->internal, 0, 1, 0,
                  1);
    glBindTexture(GL_TEXTURE_2D, view);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    return view;
}

// `source`, which it frees, goes before the file. `grid` counts invocations, and `group` too.
static cel_status build(Probe *probe, const Traffic *traffic, Text *source, const char *file,
                        const int grid[2], const int group[2], cel_error *error) {
    text_printf(source, "layout(local_size_x = %d, local_size_y = %d) in;\n%s", group[0], group[1],
                probe_source(file));
    char *text;
    TRY(text_finish(source, &text, error));
    Shader shader = {.columns = (GLuint)((grid[0] + group[0] - 1) / group[0]),
                     .rows = (GLuint)((grid[1] + group[1] - 1) / group[1])};
    cel_status status = bench_enter(probe->device, error);
    if (status == CEL_OK)
        status = shader_build(&(ShaderSource){file, "#version 430 core\n", .compute = text},
                              &shader.program, error);
    free(text);
    TRY(status);
    if (!(probe->kernel = malloc(sizeof shader)))
        return FAIL_MEMORY(error);
    shader.output = view_of(&traffic->output);
    for (; shader.input_count < traffic->input_count; shader.input_count++)
        shader.inputs[shader.input_count] = view_of(&traffic->inputs[shader.input_count]);
    *(Shader *)probe->kernel = shader;
    return glkit_check("making a probe", error);
}

static const MoverVariant *mover_variants(const cel_device_info *device) {
    static const MoverVariant variants[] = {{"a texel to an invocation", 256, 1, .width = 32},
                                            {"four rows to an invocation", 128, 4, .width = 128},
                                            {0}};
    (void)device;
    return variants;
}

static cel_status build_mover(const MoverVariant *variant, const Traffic *traffic, Probe *mover,
                              cel_error *error) {
    Text source = {0};
    text_printf(&source, "#define SIZE ivec2(%d, %d)\n#define RUN %d\n#define INPUTS(X)",
                traffic->width, traffic->height, variant->run);
    for (int i = 0; i < traffic->input_count; i++)
        text_printf(&source, " X(input%d, %d, %zu)", i, i, traffic->input_bytes[i]);
    text_printf(&source, "\n");
    const int grid[] = {traffic->width, (traffic->height + variant->run - 1) / variant->run};
    const int group[] = {variant->width, variant->group / variant->width};
    return build(mover, traffic, &source, "mover.glsl", grid, group, error);
}

// GL does not say how many cores a device has.
static cel_status build_arithmetic(const Traffic *traffic, Probe *probe, size_t *lanes,
                                   cel_error *error) {
    bool software = gl_is_software(cel_context_device(probe->device->context)->name);
    const int grid[] = {traffic->width, software ? 1 : traffic->height / 4}, group[] = {128, 1};
    *lanes = (size_t)grid[0] * (size_t)grid[1];
    Text source = {0};
    text_printf(&source, "#define ROUNDS %d\n#define CHAINS(X)", PROBE_ROUNDS);
    for (int i = 0; i < PROBE_CHAINS; i++)
        text_printf(&source, " X(%d)", i);
    text_printf(&source, "\n");
    return build(probe, traffic, &source, "arithmetic.glsl", grid, group, error);
}

static cel_status run_probe(const Probe *probe, cel_error *error) {
    const Shader *shader = probe->kernel;
    TRY(bench_enter(probe->device, error));
    for (int i = shader->input_count - 1; i >= 0; i--) {
        glActiveTexture(GL_TEXTURE0 + (GLenum)i);
        glBindTexture(GL_TEXTURE_2D, shader->inputs[i]);
    }
    glBindImageTexture(0, shader->output, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_R32UI);
    glUseProgram(shader->program);
    glDispatchCompute(shader->columns, shader->rows, 1);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    glUseProgram(0);
    glFinish();
    return glkit_check("running a probe", error);
}

static void release_probe(const Probe *probe) {
    Shader *shader = probe->kernel;
    if (bench_enter(probe->device, NULL) == CEL_OK) {
        glDeleteProgram(shader->program);
        glDeleteTextures(1, &shader->output);
        glDeleteTextures(shader->input_count, shader->inputs);
    }
    free(shader);
}

const DeviceApi opengl_api = {.upload = upload,
                              .release = release,
                              .clear_output = clear_output,
                              .read = read_plane,
                              .mover_variants = mover_variants,
                              .build_mover = build_mover,
                              .build_arithmetic = build_arithmetic,
                              .run_probe = run_probe,
                              .release_probe = release_probe};
