// The GLSL peers. Each variant is a list of passes in a context of its own.
#include "base/clock.h"
#include "base/text.h"
#include "bench/peers/values.h"
#include "bench/peers/variant.h"
#include "gl/software.h"
#include "glkit/glkit.h"
#include "style/embedded.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern const EmbeddedFile peer_shaders[];

// Each texture stays bound to the unit of its number, which is its `binding` in the shaders.
typedef enum {
    COLOR,
    ALBEDO,
    NORMAL,
    DEPTH,
    CUSTOM_DEPTH,
    STENCIL,
    BANDS,
    TINT,
    OUTLINE,
    PICTURE,
    OUTPUT,
    TEXTURE_COUNT
} Texture;

// A compute shader writes a target through the image unit of its number less this.
enum { FIRST_TARGET = BANDS };

static const struct {
    GLenum internal;
    const char *in_glsl;
} target_formats[TEXTURE_COUNT] = {
    [BANDS] = {GL_RG8, "rg8"},      [TINT] = {GL_RGBA16F, "rgba16f"},
    [OUTLINE] = {GL_R8, "r8"},      [PICTURE] = {GL_RGBA16F, "rgba16f"},
    [OUTPUT] = {GL_RGBA8, "rgba8"},
};

typedef struct {
    const char *macro; // picks the pass's part of the shader file
    Texture target;
    bool blends;
    bool waits; // it reads what was written since the last pass that waited
} Pass;

// Rim and x-ray touch different pixels, so they may overlap.
static const Pass chain_passes[] = {
    {"BANDS", .target = BANDS},
    {"TINT", .target = TINT},
    {"SHADE", PICTURE, .waits = true},
    {"OUTLINE", .target = OUTLINE},
    {"INK", PICTURE, .blends = true, .waits = true},
    {"RIM", PICTURE, .blends = true, .waits = true},
    {"XRAY", PICTURE, .blends = true},
    {"TONEMAP", OUTPUT, .waits = true},
};
static const Pass single_pass = {"SINGLE", .target = OUTPUT};

enum { MAX_PASSES = COUNT_OF(chain_passes) };

typedef struct {
    const char *name, *file;
    const Pass *passes;
    int pass_count;
    bool compute;
    bool square_groups;
    bool hardware_srgb; // it is free on GPUs, but a driver's curves may be too rough
} Recipe;

typedef struct {
    Recipe recipe;
    Headless gl; // owns every object below
    int width, height;
    int group_width, group_height; // of a compute shader
    GLuint textures[TEXTURE_COUNT], framebuffers[TEXTURE_COUNT], programs[MAX_PASSES];
} GlslPeer;

// A compute shader cannot store to an sRGB image.
static bool hardware_encodes(const Recipe *recipe) {
    return recipe->hardware_srgb && !recipe->compute;
}

// ---- Setting up ----

static void create_texture(GlslPeer *peer, Texture texture, GLenum format) {
    glGenTextures(1, &peer->textures[texture]);
    glActiveTexture(GL_TEXTURE0 + texture);
    glBindTexture(GL_TEXTURE_2D, peer->textures[texture]);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, peer->width, peer->height);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

static void upload_planes(GlslPeer *peer, const PackedFrame *packed) {
    GLenum albedo_format = peer->recipe.hardware_srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8;
    const struct {
        GLenum format, channels, type;
        const void *pixels;
    } planes[] = {
        [COLOR] = {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, packed->color},
        [ALBEDO] = {albedo_format, GL_RGBA, GL_UNSIGNED_BYTE, packed->albedo},
        [NORMAL] = {GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV, packed->normal},
        [DEPTH] = {GL_R32F, GL_RED, GL_FLOAT, packed->depth},
        [CUSTOM_DEPTH] = {GL_R32F, GL_RED, GL_FLOAT, packed->custom_depth},
        [STENCIL] = {GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE, packed->stencil},
    };
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    for (int i = 0; i < COUNT_OF(planes); i++) {
        create_texture(peer, (Texture)i, planes[i].format);
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, peer->width, peer->height, planes[i].channels,
                        planes[i].type, planes[i].pixels);
    }
}

static void create_target(GlslPeer *peer, Texture target) {
    GLenum format = target_formats[target].internal;
    bool encodes = target == OUTPUT && hardware_encodes(&peer->recipe);
    create_texture(peer, target, encodes ? GL_SRGB8_ALPHA8 : format);
    if (peer->recipe.compute) {
        glBindImageTexture(target - FIRST_TARGET, peer->textures[target], 0, GL_FALSE, 0,
                           target == PICTURE ? GL_READ_WRITE : GL_WRITE_ONLY, format);
        return;
    }
    glGenFramebuffers(1, &peer->framebuffers[target]);
    glBindFramebuffer(GL_FRAMEBUFFER, peer->framebuffers[target]);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, peer->textures[target], 0);
}

static void set_fixed_state(const GlslPeer *peer, const PeerParams *params) {
    GLuint uniforms, no_vertices;
    glGenBuffers(1, &uniforms);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, uniforms);
    glBufferData(GL_UNIFORM_BUFFER, sizeof *params, params, GL_STATIC_DRAW);
    glGenVertexArrays(1, &no_vertices);
    glBindVertexArray(no_vertices);
    glViewport(0, 0, peer->width, peer->height);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glDisable(GL_DITHER);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

static const char *shader_file(const char *name) {
    const EmbeddedFile *file = peer_shaders;
    while (strcmp(file->path, name) != 0)
        file++;
    return file->data;
}

static cel_status build_pass(const GlslPeer *peer, const Pass *pass, GLuint *program,
                             cel_error *error) {
    static const char one_triangle[] =
        "void main() {\n"
        "    gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0);\n"
        "}\n";
    Text text = {0};
    text_printf(&text, "#define %s\n#define SIZE ivec2(%d, %d)\n", pass->macro, peer->width,
                peer->height);
    text_printf(&text, "#define GROUP_WIDTH %d\n#define GROUP_HEIGHT %d\n", peer->group_width,
                peer->group_height);
    text_printf(&text, "#define HARDWARE_DECODE bool(%d)\n#define HARDWARE_ENCODE bool(%d)\n",
                peer->recipe.hardware_srgb, hardware_encodes(&peer->recipe));
    text_printf(&text, "#define COMPUTE %d\n#define BLEND %d\n", peer->recipe.compute,
                pass->blends);
    text_printf(&text, "#define TARGET_UNIT %d\n#define TARGET_FORMAT %s\n",
                (int)pass->target - FIRST_TARGET, target_formats[pass->target].in_glsl);
    text_printf(&text, "%s%s%s", shader_file("classic.glsl"), shader_file("target.glsl"),
                shader_file(peer->recipe.file));
    char *code;
    TRY(text_finish(&text, &code, error));
    ShaderSource source = {.name = pass->macro, .prefix = "#version 430 core\n"};
    if (peer->recipe.compute) {
        source.compute = code;
    } else {
        source.vertex = one_triangle;
        source.fragment = code;
    }
    cel_status status = shader_build(&source, program, error);
    free(code);
    return status;
}

static cel_status set_up(GlslPeer *peer, const Workload *workload, const PeerParams *params,
                         Candidate *candidate, cel_error *error) {
    const Recipe *recipe = &peer->recipe;
    // Timing a software renderer against a GPU, or the reverse, would compare machines.
    void *queue = cel_context_queue(workload->context);
    const HeadlessDesc gl = {.major = 4,
                             .minor = 3,
                             .opencl = {.queue = queue, .device = queue ? NULL : GL_DEVICE},
                             .like_opencl = true};
    TRY(headless_create(&peer->gl, &gl, error));
    upload_planes(peer, workload->packed);
    for (int i = 0; i < recipe->pass_count; i++)
        if (!peer->textures[recipe->passes[i].target])
            create_target(peer, recipe->passes[i].target);
    set_fixed_state(peer, params);

    double start = clock_ms();
    for (int i = 0; i < recipe->pass_count; i++)
        TRY(build_pass(peer, &recipe->passes[i], &peer->programs[i], error));
    candidate->compile_ms = clock_ms() - start;
    snprintf(candidate->detail, sizeof candidate->detail, "%s, sRGB by %s; %s, OpenGL %s",
             recipe->name, recipe->hardware_srgb ? "the driver" : "polynomials",
             glGetString(GL_RENDERER), glGetString(GL_VERSION));
    return glkit_check("setting up a GLSL peer", error);
}

// ---- The candidate ----

static GLuint groups(int size, int group_size) {
    return (GLuint)((size + group_size - 1) / group_size);
}

static cel_status enter(void *state, cel_error *error) {
    return headless_use(&((const GlslPeer *)state)->gl, error);
}

static cel_status run(void *state, cel_error *error) {
    const GlslPeer *peer = state;
    TRY(headless_use(&peer->gl, error));
    for (int i = 0; i < peer->recipe.pass_count; i++) {
        const Pass *pass = &peer->recipe.passes[i];
        glUseProgram(peer->programs[i]);
        if (peer->recipe.compute) {
            if (pass->waits)
                glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
            glDispatchCompute(groups(peer->width, peer->group_width),
                              groups(peer->height, peer->group_height), 1);
        } else {
            glBindFramebuffer(GL_FRAMEBUFFER, peer->framebuffers[pass->target]);
            (pass->blends ? glEnable : glDisable)(GL_BLEND);
            glDrawArrays(GL_TRIANGLES, 0, 3);
        }
    }
    glFinish();
    return glkit_check("running a GLSL peer", error);
}

static cel_status read_picture(void *state, uint8_t *pixels, cel_error *error) {
    const GlslPeer *peer = state;
    TRY(headless_use(&peer->gl, error));
    glMemoryBarrier(GL_TEXTURE_UPDATE_BARRIER_BIT);
    glActiveTexture(GL_TEXTURE0 + OUTPUT);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return glkit_check("reading a GLSL peer's picture", error);
}

static void destroy(void *state) {
    GlslPeer *peer = state;
    headless_destroy(&peer->gl);
    free(peer);
}

static cel_status create(const Workload *workload, Recipe recipe, Candidate *candidate,
                         cel_error *error) {
    PeerParams params;
    TRY(peer_params(workload, &params, error));
    GlslPeer *peer = malloc(sizeof *peer);
    if (!peer)
        return FAIL_MEMORY(error);
    // CPUs like long runs, and GPUs blocks that share their texels.
    const cel_device_info *device = cel_context_device(workload->context);
    bool on_cpu = device->type == CEL_DEVICE_CPU || gl_is_software(device->name);
    *peer = (GlslPeer){.recipe = recipe,
                       .width = workload->packed->width,
                       .height = workload->packed->height,
                       .group_width = on_cpu ? 128 : 32,
                       .group_height = on_cpu ? 1 : 8};
    if (recipe.square_groups)
        peer->group_width = peer->group_height = 16;
    *candidate = (Candidate){
        .state = peer, .run = run, .read = read_picture, .destroy = destroy, .enter = enter};
    cel_status status = set_up(peer, workload, &params, candidate, error);
    if (status != CEL_OK)
        destroy(peer);
    return status;
}

cel_status glsl_chain_variant(const Workload *workload, int variant, Candidate *candidate,
                              cel_error *error) {
    Recipe recipe = {"eight passes", "chain.glsl", chain_passes, MAX_PASSES,
                     .hardware_srgb = variant == 1};
    return create(workload, recipe, candidate, error);
}

cel_status glsl_compute_chain_variant(const Workload *workload, int variant, Candidate *candidate,
                                      cel_error *error) {
    bool square = variant % 2;
    Recipe recipe = {square ? "eight dispatches in square groups"
                            : "eight dispatches in wide groups",
                     "chain.glsl",
                     chain_passes,
                     MAX_PASSES,
                     .compute = true,
                     .square_groups = square,
                     .hardware_srgb = variant >= 2};
    return create(workload, recipe, candidate, error);
}

cel_status glsl_single_variant(const Workload *workload, int variant, Candidate *candidate,
                               cel_error *error) {
    bool compute = variant % 2;
    Recipe recipe = {compute ? "compute shader" : "fragment shader",
                     "single.glsl",
                     &single_pass,
                     1,
                     .compute = compute,
                     .hardware_srgb = variant >= 2};
    return create(workload, recipe, candidate, error);
}
