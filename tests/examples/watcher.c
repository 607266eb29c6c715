// Preloaded into an example, which runs unchanged. It stops the clock, saves these frames, and
// closes the window:
//   empty.ppm    with no shapes, and no celfuse
//   plain.ppm    with no celfuse
//   styled.ppm   as the example draws it
//   switched.ppm if it listens to keys: after Space, once the next style is ready
// NOLINTNEXTLINE(bugprone-reserved-identifier)
#define _GNU_SOURCE
#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#pragma GCC visibility push(default)
#include <GLFW/glfw3.h>
#include <celfuse/gl.h>

uint32_t SDL_GetTicks(void);
void SDL_GL_SwapWindow(void *window);
#pragma GCC visibility pop

#include <dlfcn.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define REAL(function) (__extension__(__typeof__(function) *) dlsym(RTLD_NEXT, #function))

static enum { EMPTY, PLAIN, STYLED, WAITING, READY, SWITCHED, DONE } step;
static GLFWkeyfun on_key;
static bool playing; // the shadow map is drawn before that

// Frames between the key and the switch draw nothing, as they would take most of the test's time.
static bool is_idle(void) {
    return step == WAITING || step == READY;
}

static bool is_styled(void) {
    return step == STYLED || step == SWITCHED;
}

static void save(const char *path) {
    GLint viewport[4];
    glGetIntegerv(GL_VIEWPORT, viewport);
    size_t width = (size_t)viewport[2], height = (size_t)viewport[3];
    unsigned char *pixels = malloc(width * height * 4);
    FILE *file = fopen(path, "wb");
    if (!pixels || !file)
        abort();
    glReadPixels(0, 0, viewport[2], viewport[3], GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    fprintf(file, "P6\n%zu %zu\n255\n", width, height);
    for (size_t y = height; y-- > 0;)
        for (size_t x = 0; x < width; x++)
            fwrite(&pixels[4 * (y * width + x)], 3, 1, file);
    fclose(file);
    free(pixels);
}

static void end_frame(void) {
    if (is_idle()) {
        nanosleep(&(struct timespec){.tv_nsec = 50000000}, NULL); // leaves the compiler its core
        step = step == READY ? SWITCHED : step;
        return;
    }
    const char *paths[] = {"empty.ppm", "plain.ppm", "styled.ppm", [SWITCHED] = "switched.ppm"};
    save(paths[step]);
    GLenum error = glGetError();
    if (error != GL_NO_ERROR) {
        fprintf(stderr, "GL has error 0x%x after %s\n", error, paths[step]);
        abort();
    }
    if (++step == WAITING && on_key)
        on_key(NULL, GLFW_KEY_SPACE, 0, GLFW_PRESS, 0);
    else if (step == WAITING)
        step = DONE;
}

// ---- What the example calls ----

void glDrawArraysInstanced(GLenum mode, GLint first, GLsizei count, GLsizei instancecount) {
    if (!playing || step == PLAIN || is_styled())
        REAL(glDrawArraysInstanced)(mode, first, count, instancecount);
}

void glDrawArrays(GLenum mode, GLint first, GLsizei count) {
    if (!is_idle())
        REAL(glDrawArrays)(mode, first, count);
}

cel_status cel_gl_context_create(const cel_gl_desc *desc, cel_context **context, cel_error *error) {
    cel_status status = REAL(cel_gl_context_create)(desc, context, error);
    const char *paths[] = {"none", "share", "copy", "compute"};
    GLint samples;
    glGetIntegerv(GL_SAMPLES, &samples);
    if (status == CEL_OK)
        printf("%s, %d samples, %s: %s\n", paths[cel_gl_context_path(*context)], samples,
               glGetString(GL_VERSION), cel_gl_context_reason(*context));
    return status;
}

cel_status cel_gl_apply(cel_pipeline *pipeline, unsigned framebuffer, const float projection[16],
                        cel_error *error) {
    return is_styled() ? REAL(cel_gl_apply)(pipeline, framebuffer, projection, error) : CEL_OK;
}

cel_status cel_run(cel_pipeline *pipeline, const cel_frame *frame, cel_error *error) {
    return is_styled() ? REAL(cel_run)(pipeline, frame, error) : CEL_OK;
}

cel_status cel_prepare_async(cel_pipeline *pipeline, const cel_frame *frame, bool *ready,
                             cel_error *error) {
    cel_status status = REAL(cel_prepare_async)(pipeline, frame, ready, error);
    if (*ready)
        step = READY;
    return status;
}

GLFWkeyfun glfwSetKeyCallback(GLFWwindow *window, GLFWkeyfun callback) {
    on_key = callback;
    return REAL(glfwSetKeyCallback)(window, callback);
}

double glfwGetTime(void) {
    playing = true;
    return 0;
}

uint32_t SDL_GetTicks(void) {
    playing = true;
    return 0;
}

void glfwSwapBuffers(GLFWwindow *window) {
    end_frame();
    REAL(glfwSwapBuffers)(window);
    glfwSetWindowShouldClose(window, step == DONE);
}

void SDL_GL_SwapWindow(void *window) {
    end_frame();
    REAL(SDL_GL_SwapWindow)(window);
    if (step == DONE)
        raise(SIGINT); // which SDL turns into a request to quit
}
