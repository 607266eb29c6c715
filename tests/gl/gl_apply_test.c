// Framebuffers as applications have them, stylized in place.
#include "app.h"
#include "snapshot.h"

#include <math.h>

enum { WIDTH = 40, HEIGHT = 24 };

// The sky stays. A surface gets its distance in red, and half its green.
static const char probe[] = "//!INPUT color\n//!INPUT depth\n//!OUTPUT picture half3\n"
                            "INLINE vec3 stage(PIXEL) {\n"
                            "    vec3 c = color(0, 0);\n"
                            "    vec3 marked = make3(depth(0, 0) / 8.0f, 0.5f * c.y, 0.0f);\n"
                            "    return pick3(depth(0, 0) < SKY, marked, c);\n}\n";

// From 1 to 9, so that a window depth of 0.5625 is a distance of 2.
static const float projection[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1.25F, -1, 0, 0, -2.25F, 0};

static const GLint whole[4] = {0, 0, WIDTH, HEIGHT}, inner[4] = {5, 3, 30, 18},
                   box[4] = {2, 6, 17, 7};

static bool holds(const GLint area[4], int x, int y) {
    return x >= area[0] && x < area[0] + area[2] && y >= area[1] && y < area[1] + area[3];
}

static float decoded(float code) {
    return powf((code / 255 + 0.055F) / 1.055F, 2.4F);
}

static void clear_to(const float codes[3], bool as_light, float depth) {
    GLfloat color[4] = {0, 0, 0, 1};
    for (int c = 0; c < 3; c++)
        color[c] = as_light ? decoded(codes[c]) : codes[c] / 255;
    glClearColor(color[0], color[1], color[2], color[3]);
    glClear(GL_COLOR_BUFFER_BIT); // Mesa's glClearBuffer misses a pbuffer's colour
    glClearBufferfv(GL_DEPTH, 0, &depth);
}

static const float sky[3] = {128, 64, 32}, surface[3] = {10, 200, 90};

// `as_light` if the framebuffer takes linear values.
static void draw_scene(bool as_light) {
    clear_to(sky, as_light, 1);
    glEnable(GL_SCISSOR_TEST);
    glScissor(box[0], box[1], box[2], box[3]);
    clear_to(surface, as_light, 0.5625F);
    glDisable(GL_SCISSOR_TEST);
}

// The sky is exact, unless the driver decodes it.
static void assert_marked(const uint8_t *pixels, const GLint viewport[4], bool is_float,
                          const char *what) {
    static const float marked[3] = {137, 146.3F, 0};
    for (int i = 0; i < WIDTH * HEIGHT * 4; i++) {
        int x = i / 4 % WIDTH, y = i / 4 / WIDTH, c = i % 4;
        const float *codes = !holds(box, x, y) ? sky : holds(viewport, x, y) ? marked : surface;
        float wanted = c == 3 ? 255 : is_float ? 255 * decoded(codes[c]) : codes[c];
        if (fabsf((float)pixels[i] - wanted) >
            (codes == sky && !is_float && !strstr(what, "sRGB") ? 0 : 1))
            fail_with("%s: at (%d, %d), channel %d is %d and not %g", what, x, y, c, pixels[i],
                      (double)wanted);
    }
}

static void apply(cel_pipeline *pipeline, GLuint framebuffer, const GLint viewport[4]) {
    glViewport(viewport[0], viewport[1], viewport[2], viewport[3]);
    assert_ok(cel_gl_apply(pipeline, framebuffer, projection, &error));
}

typedef struct {
    Flavour flavour;
    cel_gl_path path;
} Case;

// ---- Windows ----

static void check_window(const Case *own, int color_bits, int samples) {
    if (own->path == CEL_GL_SHARE)
        skip_unless_emulated();
    App app = app_open((AppDesc){own->flavour, WIDTH, HEIGHT, color_bits, samples});
    cel_context *context = app_context(own->path);
    cel_pipeline *pipeline = own_pipeline(context, (cel_pipeline_desc){0}, probe, NULL);
    const GLint *viewports[] = {whole, inner, (const GLint[4]){0}, (const GLint[4]){-8, -2, 20, 40},
                                (const GLint[4]){-9, 0, 9, 9}};
    for (int i = 0; i < COUNT_OF(viewports); i++) {
        draw_scene(false);
        apply(pipeline, 0, viewports[i]);
        uint8_t *pixels = pixels_read(WIDTH, HEIGHT);
        assert_marked(pixels, viewports[i], false, "the window");
        free(pixels);
    }
    cel_pipeline_destroy(&pipeline);
    cel_context_destroy(&context);
    app_close(&app);
}

static void a_window_is_stylized_in_place(void **state) {
    check_window(*state, 8, 0);
    check_window(*state, 8, 4);
    check_window(*state, 10, 0);
}

// ---- Framebuffer objects ----

typedef enum {
    RENDERBUFFER,
    MULTISAMPLED,
    TEXTURE,
    SAMPLES_TEXTURE,
    SECOND_LEVEL,
    LAYER,
    FACE
} Holder;

typedef struct {
    const char *name;
    Holder holder;
    GLenum color, depth;
} Target;

static void attach_new(Holder holder, GLenum point, GLenum format) {
    static const GLenum targets[] = {[TEXTURE] = GL_TEXTURE_2D,
                                     [SAMPLES_TEXTURE] = GL_TEXTURE_2D_MULTISAMPLE,
                                     [SECOND_LEVEL] = GL_TEXTURE_2D,
                                     [LAYER] = GL_TEXTURE_2D_ARRAY,
                                     [FACE] = GL_TEXTURE_CUBE_MAP};
    GLuint name; // it goes with the GL context
    if (holder <= MULTISAMPLED) {
        glGenRenderbuffers(1, &name);
        glBindRenderbuffer(GL_RENDERBUFFER, name);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, holder == MULTISAMPLED ? 4 : 0, format,
                                         WIDTH, HEIGHT);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, name);
        return;
    }
    GLenum target = targets[holder];
    int level = holder == SECOND_LEVEL;
    glGenTextures(1, &name);
    glBindTexture(target, name);
    if (holder == LAYER) {
        glTexStorage3D(target, 1, format, WIDTH, HEIGHT, 3);
        glFramebufferTextureLayer(GL_FRAMEBUFFER, point, name, 0, 2);
        return;
    }
    if (holder == SAMPLES_TEXTURE)
        glTexStorage2DMultisample(target, 4, format, WIDTH, HEIGHT, GL_TRUE);
    else
        glTexStorage2D(target, 1 + level, format, WIDTH << level, WIDTH << level);
    glFramebufferTexture2D(GL_FRAMEBUFFER, point,
                           holder == FACE ? GL_TEXTURE_CUBE_MAP_NEGATIVE_Y : target, name, level);
}

static GLuint framebuffer_of(Target target) {
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach_new(target.holder, GL_COLOR_ATTACHMENT0, target.color);
    if (target.depth)
        attach_new(target.holder,
                   target.depth == GL_DEPTH24_STENCIL8 ? GL_DEPTH_STENCIL_ATTACHMENT
                                                       : GL_DEPTH_ATTACHMENT,
                   target.depth);
    return framebuffer;
}

static uint8_t *read_resolved(GLuint framebuffer, GLenum format, Flavour flavour) {
    GLuint single = framebuffer_of((Target){.holder = RENDERBUFFER, .color = format});
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, WIDTH, HEIGHT, 0, 0, WIDTH, HEIGHT, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, single);
    if (format != GL_RGBA16F || flavour != FLAVOUR_ES)
        return pixels_read(WIDTH, HEIGHT);
    static float light[WIDTH * HEIGHT * 4];
    uint8_t *pixels = malloc(COUNT_OF(light));
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGBA, GL_FLOAT, light);
    for (int i = 0; pixels && i < COUNT_OF(light); i++)
        pixels[i] = (uint8_t)lroundf(255 * light[i]);
    return pixels;
}

static void every_kind_of_attachment_is_stylized_in_place(void **state) {
    static const Target targets[] = {
        {"renderbuffers", RENDERBUFFER, GL_RGBA8, GL_DEPTH_COMPONENT24},
        {"no alpha", RENDERBUFFER, GL_RGB8, GL_DEPTH24_STENCIL8},
        {"sRGB", RENDERBUFFER, GL_SRGB8_ALPHA8, GL_DEPTH_COMPONENT24},
        {"samples", MULTISAMPLED, GL_RGBA8, GL_DEPTH24_STENCIL8},
        {"samples of sRGB", MULTISAMPLED, GL_SRGB8_ALPHA8, GL_DEPTH_COMPONENT24},
        {"textures", TEXTURE, GL_RGBA8, GL_DEPTH24_STENCIL8},
        {"sRGB textures", TEXTURE, GL_SRGB8_ALPHA8, GL_DEPTH_COMPONENT24},
        {"floats", TEXTURE, GL_RGBA16F, GL_DEPTH_COMPONENT32F},
        {"samples of floats", SAMPLES_TEXTURE, GL_RGBA16F, GL_DEPTH_COMPONENT32F},
        {"a second level", SECOND_LEVEL, GL_RGBA8, GL_DEPTH_COMPONENT24},
        {"a layer", LAYER, GL_RGBA8, GL_DEPTH24_STENCIL8},
        {"a face", FACE, GL_RGBA8, GL_DEPTH_COMPONENT24},
    };
    const Case *own = *state;
    if (own->path == CEL_GL_SHARE)
        skip_unless_emulated();
    App app = app_open((AppDesc){own->flavour, 1, 1, 0, 0});
    cel_context *context = app_context(own->path);
    cel_pipeline *pipeline = own_pipeline(context, (cel_pipeline_desc){0}, probe, NULL);
    for (const Target *target = targets; target < targets + COUNT_OF(targets); target++) {
        bool is_float = target->color == GL_RGBA16F, es = own->flavour == FLAVOUR_ES;
        GLuint framebuffer = framebuffer_of(*target);
        draw_scene(is_float || (es && target->color == GL_SRGB8_ALPHA8));
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        apply(pipeline, framebuffer, inner);
        uint8_t *pixels = read_resolved(framebuffer, target->color, own->flavour);
        assert_marked(pixels, inner, is_float, target->name);
        free(pixels);
    }
    cel_pipeline_destroy(&pipeline);
    cel_context_destroy(&context);
    app_close(&app);
}

// ---- State, and mistakes ----

static void state_is_left_alone_and_does_no_harm(void **state) {
    enum { ALPHA_TEST = 0x0BC0 };
    App app = app_open((AppDesc){FLAVOUR_COMPATIBILITY, WIDTH, HEIGHT, 0, 4});
    cel_context *context = app_context(((const Case *)*state)->path);
    cel_pipeline *pipeline = own_pipeline(context, (cel_pipeline_desc){0}, probe, NULL);
    draw_scene(false);
    glReadBuffer(GL_NONE);
    UnusualState unusual = unusual_state_set();
    glPolygonMode(GL_BACK, GL_LINE);
    ((void (*)(GLenum, GLfloat))headless_function("glAlphaFunc"))(GL_NEVER, 0);
    glEnable(ALPHA_TEST);
    glViewport(0, 0, WIDTH, HEIGHT);
    Snapshot before = snapshot_take();
    assert_ok(cel_gl_apply(pipeline, 0, projection, &error));
    cel_pipeline_destroy(&pipeline);
    cel_context_destroy(&context);
    assert_state_is(&before);
    assert_true(glIsEnabled(ALPHA_TEST));
    unusual_state_clear(&unusual);
    GLint buffer = 0;
    glGetIntegerv(GL_READ_BUFFER, &buffer);
    assert_int_equal(buffer, GL_NONE);
    glGetIntegerv(GL_DRAW_BUFFER0, &buffer);
    glReadBuffer((GLenum)buffer);
    uint8_t *pixels = pixels_read(WIDTH, HEIGHT);
    assert_marked(pixels, whole, false, "the window");
    free(pixels);
    app_close(&app);
}

static void a_deleted_program_may_still_be_in_use(void **state) {
    App app = app_open((AppDesc){FLAVOUR_CORE, WIDTH, HEIGHT, 0, 0});
    cel_context *context = app_context(((const Case *)*state)->path);
    cel_pipeline *pipeline = own_pipeline(context, (cel_pipeline_desc){0}, probe, NULL);
    glDeleteProgram(unusual_state_set().program);
    apply(pipeline, 0, whole);
    cel_pipeline_destroy(&pipeline);
    cel_context_destroy(&context);
    app_close(&app);
}

static void reversed_depth_follows_the_clip_control(void **state) {
    enum { ZERO_TO_ONE = 0x935F };
    static const float endless[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, -1, 0, 0, 1.125F, 0};
    App app = app_open((AppDesc){FLAVOUR_CORE, WIDTH, HEIGHT, 0, 0});
    cel_context *context = app_context(((const Case *)*state)->path);
    cel_pipeline *pipeline = own_pipeline(context, (cel_pipeline_desc){0}, probe, NULL);
    ((void (*)(GLenum, GLenum))headless_function("glClipControl"))(GL_UPPER_LEFT, ZERO_TO_ONE);
    clear_to(sky, false, 0);
    glEnable(GL_SCISSOR_TEST);
    glScissor(box[0], box[1], box[2], box[3]);
    clear_to(surface, false, 0.5625F);
    assert_ok(cel_gl_apply(pipeline, 0, endless, &error));
    uint8_t *pixels = pixels_read(WIDTH, HEIGHT);
    assert_marked(pixels, whole, false, "the window");
    free(pixels);
    cel_pipeline_destroy(&pipeline);
    cel_context_destroy(&context);
    app_close(&app);
}

#define assert_field_refused(change, words)                                                        \
    do {                                                                                           \
        cel_frame frame = cel_gl_frame(0, projection);                                             \
        frame.change;                                                                              \
        assert_refused(cel_run(pipeline, &frame, &error), CEL_ERROR_ARGUMENT, words);              \
    } while (0)

static void mistakes_are_refused_by_name(void **state) {
    App app = app_open((AppDesc){FLAVOUR_CORE, WIDTH, HEIGHT, 0, 0});
    cel_context *context = app_context(((const Case *)*state)->path);
    cel_pipeline *pipeline = own_pipeline(context, (cel_pipeline_desc){0}, probe, NULL);
    GLuint flat = framebuffer_of((Target){.holder = RENDERBUFFER, .color = GL_RGB8}), empty;
    glGenFramebuffers(1, &empty);
    glBindFramebuffer(GL_FRAMEBUFFER, empty);
    const cel_status wrong = CEL_ERROR_ARGUMENT;
    assert_refused(cel_gl_apply(pipeline, 0, NULL, &error), wrong, "projection matrix");
    assert_refused(cel_gl_apply(pipeline, 999, projection, &error), wrong, "not a framebuffer");
    assert_refused(cel_gl_apply(pipeline, flat, projection, &error), wrong, "no depth buffer");
    assert_refused(cel_gl_apply(pipeline, empty, projection, &error), wrong, "incomplete");

    assert_field_refused(color.attachment = GL_COLOR_ATTACHMENT1, "no colour buffer");
    assert_field_refused(color.attachment = GL_TEXTURE_2D, "no colour buffer");
    assert_field_refused(color.texture = 1, "either a texture");
    assert_field_refused(color.pitch = 256, "no data, offset or pitch");
    assert_field_refused(color.format = CEL_RGBA16F, "not its texture's");
    assert_field_refused(normal.texture = 1, "memory is not set");
    assert_field_refused(output.channel = CEL_CHANNEL_RED, "written whole");
    assert_field_refused(gloss = ((cel_plane){.memory = CEL_MEMORY_GL,
                                              .framebuffer = flat,
                                              .attachment = GL_COLOR_ATTACHMENT0,
                                              .channel = CEL_CHANNEL_ALPHA}),
                         "no channel 4");
    assert_field_refused(camera.view[0] = 1, "CEL_SPACE_WORLD");
    assert_field_refused(camera.fov_y = 45, "has a projection matrix");
    assert_field_refused(camera.near_plane = 1, "near and far");
    assert_field_refused(normal_encoding = CEL_NORMAL_SIGNED, "no normal plane");
    assert_field_refused(viewport_x = 1, "width and height too");

    cel_frame frame = cel_gl_frame(0, projection);
    frame.color = cel_gl_attachment(flat, GL_COLOR_ATTACHMENT0);
    frame.transparent = true;
    assert_refused(cel_run(pipeline, &frame, &error), wrong, "no alpha");
    frame.viewport_x = 1, frame.width = WIDTH, frame.height = HEIGHT;
    assert_refused(cel_run(pipeline, &frame, &error), wrong,
                   "is 40x24, but the frame is 40x24 at (1, 0)");
    cel_pipeline_destroy(&pipeline);
    cel_context_destroy(&context);
    app_close(&app);
}

#define ON(test, flavour, path)                                                                    \
    {                                                                                              \
#test ", " #flavour ", " #path, test, NULL, NULL, &(Case) {                                \
            FLAVOUR_##flavour, CEL_GL_##path                                                       \
        }                                                                                          \
    }
#define EVERYWHERE(test)                                                                           \
    ON(test, CORE, COMPUTE), ON(test, COMPATIBILITY, COMPUTE), ON(test, ES, COMPUTE),              \
        ON(test, COMPATIBILITY, COPY), ON(test, CORE, SHARE)

int main(void) {
    const struct CMUnitTest tests[] = {
        EVERYWHERE(a_window_is_stylized_in_place),
        EVERYWHERE(every_kind_of_attachment_is_stylized_in_place),
        ON(state_is_left_alone_and_does_no_harm, COMPATIBILITY, COMPUTE),
        ON(state_is_left_alone_and_does_no_harm, COMPATIBILITY, COPY),
        ON(a_deleted_program_may_still_be_in_use, CORE, COMPUTE),
        ON(a_deleted_program_may_still_be_in_use, CORE, COPY),
        ON(reversed_depth_follows_the_clip_control, CORE, COMPUTE),
        ON(mistakes_are_refused_by_name, CORE, COMPUTE),
    };
    return cmocka_run_group_tests(tests, open_gl, close_gl);
}
