// SDL2 and OpenGL ES 3.1, as on a phone or a Raspberry Pi. celfuse runs as compute shaders here.
#include "scene/scene.h"

#include <SDL.h>
#include <celfuse/gl.h>

static bool play(SDL_Window *window, cel_pipeline *toon, cel_error *error) {
    Scene scene = scene_create();
    while (!SDL_QuitRequested()) {
        SDL_FlushEvents(SDL_WINDOWEVENT, SDL_LASTEVENT);
        int width, height;
        SDL_GL_GetDrawableSize(window, &width, &height);
        scene_look(&scene, width, height, SDL_GetTicks() / 1000.0);
        glClear(GL_DEPTH_BUFFER_BIT);
        scene_draw_screen(&scene, scene.sky);
        scene_draw_shapes(&scene, scene.forward);

        // After the scene, and before the interface.
        if (cel_gl_apply(toon, 0, *scene.projection, error))
            return false;

        scene_draw_screen(&scene, scene.interface);
        SDL_GL_SwapWindow(window);
    }
    return true;
}

int main(void) {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 1);
    SDL_Window *window =
        SDL_CreateWindow("celfuse: OpenGL ES", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 960,
                         540, SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    if (!window || !SDL_GL_CreateContext(window)) {
        SDL_Log("cannot open an OpenGL ES 3.1 window: %s", SDL_GetError());
        return 1;
    }
    SDL_GL_SetSwapInterval(1);

    const cel_gl_desc desc = {.loader = (cel_gl_loader)SDL_GL_GetProcAddress};
    cel_context *context = NULL;
    cel_pipeline *toon = NULL;
    cel_error error;
    bool failed =
        cel_gl_context_create(&desc, &context, &error) ||
        cel_pipeline_create(context, &(cel_pipeline_desc){.style = "toon"}, &toon, &error) ||
        !play(window, toon, &error);
    if (failed)
        SDL_Log("%s", error.message);

    cel_pipeline_destroy(&toon);
    cel_context_destroy(&context); // before GL's
    SDL_Quit();
    return failed;
}
