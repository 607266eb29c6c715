// A deferred renderer that hands celfuse its G-buffer as it is.
// Space goes to the next style, which compiles while the game runs.
#include "scene/scene.h"

#include <GLFW/glfw3.h>
#include <celfuse/gl.h>

#include <stdio.h>
#include <string.h>

enum { POSITION, NORMAL, PAINT, TEXTURE_COUNT };

typedef struct {
    GLuint framebuffer;
    GLuint textures[TEXTURE_COUNT]; // world position, world normal, albedo with gloss in its alpha
    GLuint depth;                   // a renderbuffer
    int width, height;
} GBuffer;

static const char *const styles[] = {"toon", "ink", "manga", "glossy"};
enum { STYLE_COUNT = sizeof styles / sizeof *styles };
static int wanted_style;

// ---- The renderer ----

static GBuffer create_gbuffer(void) {
    GBuffer gbuffer = {0};
    glGenFramebuffers(1, &gbuffer.framebuffer);
    glGenTextures(TEXTURE_COUNT, gbuffer.textures);
    glGenRenderbuffers(1, &gbuffer.depth);
    return gbuffer;
}

// Texture i stays bound to unit i, where the lighting pass reads it.
static void resize_gbuffer(GBuffer *gbuffer, int width, int height) {
    const GLint formats[] = {[POSITION] = GL_RGBA16F, [NORMAL] = GL_RGBA16F, [PAINT] = GL_RGBA8};
    GLenum attachments[TEXTURE_COUNT];
    glBindFramebuffer(GL_FRAMEBUFFER, gbuffer->framebuffer);
    for (GLenum i = 0; i < TEXTURE_COUNT; i++) {
        glActiveTexture(GL_TEXTURE0 + i);
        glBindTexture(GL_TEXTURE_2D, gbuffer->textures[i]);
        glTexImage2D(GL_TEXTURE_2D, 0, formats[i], width, height, 0, GL_RGBA, GL_FLOAT, NULL);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        attachments[i] = GL_COLOR_ATTACHMENT0 + i;
        glFramebufferTexture(GL_FRAMEBUFFER, attachments[i], gbuffer->textures[i], 0);
    }
    glDrawBuffers(TEXTURE_COUNT, attachments);
    glBindRenderbuffer(GL_RENDERBUFFER, gbuffer->depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, gbuffer->depth);
    gbuffer->width = width, gbuffer->height = height;
}

static void draw_scene(const Scene *scene, const GBuffer *gbuffer) {
    glBindFramebuffer(GL_FRAMEBUFFER, gbuffer->framebuffer);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    scene_draw_shapes(scene, scene->gbuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    scene_draw_screen(scene, scene->sky);
    scene_draw_screen(scene, scene->lighting);
}

// ---- celfuse ----

// The lit picture in the window is stylized in place, with all that the G-buffer knows of it.
static cel_frame describe_frame(Scene *scene, const GBuffer *gbuffer) {
    cel_frame frame = cel_gl_frame(0, *scene->projection);
    frame.depth = cel_gl_attachment(gbuffer->framebuffer, GL_DEPTH_ATTACHMENT);
    frame.normal = cel_gl(gbuffer->textures[NORMAL]);
    frame.albedo = frame.gloss = cel_gl(gbuffer->textures[PAINT]);
    frame.gloss.channel = CEL_CHANNEL_ALPHA;
    frame.camera.space = CEL_SPACE_WORLD;
    memcpy(frame.camera.view, scene->view, sizeof frame.camera.view);
    return frame;
}

static bool play(GLFWwindow *window, cel_pipeline *pipelines[], cel_error *error) {
    Scene scene = scene_create();
    GBuffer gbuffer = create_gbuffer();
    for (int style = 0; !glfwWindowShouldClose(window); glfwPollEvents()) {
        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        if (width == 0 || height == 0) // minimized
            continue;
        if (width != gbuffer.width || height != gbuffer.height)
            resize_gbuffer(&gbuffer, width, height);
        scene_look(&scene, width, height, glfwGetTime());
        draw_scene(&scene, &gbuffer);

        // The old style draws until the new one is ready.
        cel_frame frame = describe_frame(&scene, &gbuffer);
        bool ready = false;
        if (wanted_style != style &&
            cel_prepare_async(pipelines[wanted_style], &frame, &ready, error))
            return false;
        if (ready)
            style = wanted_style;
        if (cel_run(pipelines[style], &frame, error))
            return false;

        scene_draw_screen(&scene, scene.interface);
        glfwSwapBuffers(window);
    }
    return true;
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers) {
    (void)window, (void)scancode, (void)modifiers;
    if (key == GLFW_KEY_SPACE && action == GLFW_PRESS)
        wanted_style = (wanted_style + 1) % STYLE_COUNT;
}

int main(void) {
    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow *window = glfwCreateWindow(960, 540, "celfuse: deferred", NULL, NULL);
    if (!window) {
        fprintf(stderr, "cannot open an OpenGL 3.3 window\n");
        return 1;
    }
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    glfwSetKeyCallback(window, on_key);

    cel_context *context = NULL;
    cel_pipeline *pipelines[STYLE_COUNT] = {0};
    cel_error error;
    bool failed =
        cel_gl_context_create(&(cel_gl_desc){.loader = glfwGetProcAddress}, &context, &error);
    for (int i = 0; i < STYLE_COUNT && !failed; i++) // this compiles nothing yet
        failed = cel_pipeline_create(context, &(cel_pipeline_desc){.style = styles[i]},
                                     &pipelines[i], &error);
    failed = failed || !play(window, pipelines, &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);

    for (int i = 0; i < STYLE_COUNT; i++)
        cel_pipeline_destroy(&pipelines[i]);
    cel_context_destroy(&context); // before GL's
    glfwTerminate();
    return failed;
}
