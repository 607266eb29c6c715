#include "rig.h"

#include "snapshot.h"

#include "gl/software.h"

#include <celfuse/lab.h>

Route route_copy = {.path = CEL_GL_COPY};
Route route_share = {.path = CEL_GL_SHARE};
Route route_share_kept = {.path = CEL_GL_SHARE, .gl_event = true, .keep_shared = true};
Route route_compute = {.path = CEL_GL_COMPUTE};

static Headless headless;

bool sharing_is_emulated(void) {
    const char *layers = getenv("OPENCL_LAYERS");
    return layers && strstr(layers, "sharing");
}

void skip_unless_emulated(void) {
    if (sharing_is_emulated())
        return;
    print_message("skipped: OPENCL_LAYERS does not name the sharing layer\n");
    skip();
}

Headless gl_context_create(void) {
    Headless made;
    assert_ok(headless_create(&made, &(HeadlessDesc){.major = 3, .minor = 3}, &error));
    return made;
}

int open_gl(void **state) {
    (void)state;
    headless = gl_context_create();
    return !gladLoadGL(sharing_layer_loader);
}

int close_gl(void **state) {
    (void)state;
    headless_destroy(&headless);
    return 0;
}

int rig_setup(void **state) {
    static Rig rig;
    rig = (Rig){.route = *(Route *)*state};
    *state = &rig;
    *sharing_layer() = (Sharing){.gl_event = rig.route.gl_event};
    if (rig.route.path == CEL_GL_COMPUTE && !GLAD_GL_VERSION_4_3) {
        print_message("skipped: this OpenGL has no compute shaders\n");
        return 0;
    }
    bool shares = rig.route.path == CEL_GL_SHARE;
    const cel_gl_desc desc = {
        .loader = strict_loader,
        .path = shares ? CEL_GL_AUTO : rig.route.path,
        .keep_shared = rig.route.keep_shared,
        .context.device =
            shares && !gl_is_software((const char *)glGetString(GL_RENDERER)) ? "gpu" : NULL};
    assert_ok(cel_gl_context_create(&desc, &rig.context, &error));
    if (cel_gl_context_path(rig.context) != rig.route.path) {
        print_message("skipped: %s\n", cel_gl_context_reason(rig.context));
        cel_context_destroy(&rig.context);
        return sharing_is_emulated(); // a wrong layer path is ignored silently
    }
    assert_ok(cel_pipeline_create(rig.context, &(cel_pipeline_desc){.style = "classic"},
                                  &rig.pipeline, &error));
    return 0;
}

int rig_teardown(void **state) {
    Rig *rig = *state;
    cel_pipeline_destroy(&rig->pipeline);
    cel_context_destroy(&rig->context);
    assert_int_equal(strict_loader_exposures(), 0);
    assert_int_equal(sharing_layer()->violations, 0);
    assert_int_equal(sharing_layer()->objects, 0);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return 0;
}

Rig *rig_of(void **state) {
    Rig *rig = *state;
    if (!rig->context)
        skip();
    return rig;
}

// ---- Textures ----

static void texture_define(GLuint *texture, GLenum internal, int width, int height, GLenum layout,
                           GLenum type, const void *pixels) {
    if (!*texture)
        glGenTextures(1, texture);
    glBindTexture(GL_TEXTURE_2D, *texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)internal, width, height, 0, layout, type, pixels);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

GLuint texture_create(GLenum internal, int width, int height, GLenum layout, GLenum type,
                      const void *pixels) {
    GLuint texture = 0;
    texture_define(&texture, internal, width, height, layout, type, pixels);
    return texture;
}

uint8_t *pixels_read(int width, int height) {
    uint8_t *pixels = malloc((size_t)width * (size_t)height * 4);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return pixels;
}

uint8_t *texture_read(GLuint texture, int width, int height) {
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
    uint8_t *pixels = pixels_read(width, height);
    glDeleteFramebuffers(1, &framebuffer);
    return pixels;
}

// ---- Scenes ----

static uint8_t *flipped(const cel_frame *frame, const void *pixels, cel_format format) {
    size_t row = (size_t)frame->width * cel_format_size(format), rows = (size_t)frame->height;
    uint8_t *copy = calloc(rows, row);
    for (size_t y = 0; copy && y < rows; y++)
        memcpy(copy + y * row, (const uint8_t *)pixels + (rows - 1 - y) * row, row);
    return copy;
}

static void load_plane(const cel_frame *host, const cel_plane *from, cel_plane *to, GLenum internal,
                       GLenum layout, GLenum type) {
    uint8_t *pixels = flipped(host, from->data, from->format);
    texture_define(&to->texture, internal, host->width, host->height, layout, type, pixels);
    free(pixels);
    *to = cel_gl(to->texture);
}

void scene_load(Scene *scene, const char *name, int width, int height) {
    packed_free(&scene->packed);
    free(scene->expected);
    assert_ok(packed_from_scene(name, width, height, &scene->packed, &error));
    scene->expected = calloc((size_t)width * (size_t)height, 4);
    cel_frame *host = &scene->host, *gl = &scene->gl;
    *host = packed_describe(&scene->packed);
    host->output = cel_host(scene->expected, CEL_RGBA8);
    gl->camera = host->camera;
    load_plane(host, &host->color, &gl->color, GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT);
    load_plane(host, &host->albedo, &gl->albedo, GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE);
    load_plane(host, &host->normal, &gl->normal, GL_RGB10_A2, GL_RGBA,
               GL_UNSIGNED_INT_2_10_10_10_REV);
    load_plane(host, &host->depth, &gl->depth, GL_R32F, GL_RED, GL_FLOAT);
    load_plane(host, &host->custom_depth, &gl->custom_depth, GL_R32F, GL_RED, GL_FLOAT);
    load_plane(host, &host->stencil, &gl->stencil, GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE);
    load_plane(host, &host->output, &gl->output, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE);
}

void scene_free(Scene *scene) {
    for (int i = 0; i < CEL_INPUT_COUNT; i++)
        glDeleteTextures(1, &cel_frame_input(&scene->gl, i)->texture);
    glDeleteTextures(1, &scene->gl.output.texture);
    packed_free(&scene->packed);
    free(scene->expected);
    *scene = (Scene){0};
}

uint8_t *scene_read_output(const Scene *scene) {
    uint8_t *pixels = texture_read(scene->gl.output.texture, scene->host.width, scene->host.height);
    uint8_t *picture = flipped(&scene->host, pixels, CEL_RGBA8);
    free(pixels);
    return picture;
}

// An image unit and a kernel may round a conversion differently.
static void assert_picture(const Scene *scene, const uint8_t *picture, int most_pixels_off) {
    int width = scene->host.width, off = 0;
    for (int i = 0; i < width * scene->host.height * 4; i++) {
        if (abs(picture[i] - scene->expected[i]) <= 1)
            continue;
        if (++off > most_pixels_off)
            fail_with("at (%d, %d), channel %d is %d and not %d", i / 4 % width, i / 4 / width,
                      i % 4, picture[i], scene->expected[i]);
        i |= 3;
    }
}

void assert_same_picture(const Scene *scene, const uint8_t *picture) {
    assert_picture(scene, picture, 0);
}

// A shader has the driver decode an sRGB texture, and a threshold shows its least error.
void assert_output_matches(Scene *scene, cel_pipeline *pipeline) {
    uint8_t *picture = scene_read_output(scene);
    assert_ok(cel_run(pipeline, &scene->host, &error));
    cel_plan_info plan;
    assert_true(cel_pipeline_plan(pipeline, &plan));
    assert_picture(scene, picture, plan.glsl ? scene->host.width * scene->host.height / 500 : 0);
    free(picture);
}
