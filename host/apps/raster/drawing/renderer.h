// The deferred rasterizer. It needs a current OpenGL 4.3 context throughout.
#ifndef CEL_RASTER_DRAWING_RENDERER_H
#define CEL_RASTER_DRAWING_RENDERER_H

#include "raster/staging/shot.h"

#include <string.h>

enum { RENDERER_GL_MAJOR = 4, RENDERER_GL_MINOR = 3 };

typedef struct Renderer Renderer;

// The scene must outlast the renderer.
cel_status renderer_create(Scene *scene, Renderer **renderer, cel_error *error);
void renderer_destroy(Renderer **renderer);

typedef struct {
    cel_frame frame; // textures that last until the next draw; all in view space
    vec3s to_sun;    // in view space
} Rendering;

// The view matrix goes into a saved G-buffer, but has no use in a run, which refuses it.
static inline void rendering_drop_view(Rendering *rendering) {
    memset(rendering->frame.camera.view, 0, sizeof rendering->frame.camera.view);
}

// Draws the planes whose bits are set in `planes`, as in cel_style_inputs. There are custom depth
// and stencil only if an object is marked, and the named plane `shade-base` if MToon needs it.
cel_status renderer_draw(Renderer *renderer, const Shot *shot, int width, int height,
                         uint32_t planes, Rendering *rendering, cel_error *error);
// Adds the cure to an engine's complaint that a rendering lacks a plane. Returns `status`.
cel_status renderer_advise(cel_status status, cel_error *error);

#endif
