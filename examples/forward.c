// A forward renderer that has only its window's framebuffer, cel-shaded in three calls.
// Hold Space to see the game without them.
#include "scene/scene.h"

#include <GLFW/glfw3.h>
#include <celfuse/gl.h>

#include <stdio.h>

static bool play(GLFWwindow *window, cel_pipeline *toon, cel_error *error) {
    Scene scene = scene_create();
    while (!glfwWindowShouldClose(window)) {
        int width, height;
        glfwGetFramebufferSize(window, &width, &height);
        scene_look(&scene, width, height, glfwGetTime());
        glClear(GL_DEPTH_BUFFER_BIT);
        scene_draw_screen(&scene, scene.sky);
        scene_draw_shapes(&scene, scene.forward);

        // After the scene, and before the interface.
        if (!glfwGetKey(window, GLFW_KEY_SPACE) && cel_gl_apply(toon, 0, *scene.projection, error))
            return false;

        scene_draw_screen(&scene, scene.interface);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    return true;
}

int main(void) {
    glfwInit();
    glfwWindowHint(GLFW_SAMPLES, 4);
    GLFWwindow *window = glfwCreateWindow(960, 540, "celfuse: forward", NULL, NULL);
    if (!window) {
        fprintf(stderr, "cannot open an OpenGL window\n");
        return 1;
    }
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);

    cel_context *context = NULL;
    cel_pipeline *toon = NULL;
    cel_error error;
    bool failed =
        cel_gl_context_create(&(cel_gl_desc){.loader = glfwGetProcAddress}, &context, &error) ||
        cel_pipeline_create(context, &(cel_pipeline_desc){.style = "toon"}, &toon, &error) ||
        !play(window, toon, &error);
    if (failed)
        fprintf(stderr, "%s\n", error.message);

    cel_pipeline_destroy(&toon);
    cel_context_destroy(&context); // before GL's
    glfwTerminate();
    return failed;
}
