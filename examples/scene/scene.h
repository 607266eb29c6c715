// The game that the GL examples draw: an island with a lighthouse. It knows nothing of celfuse.
#ifndef SCENE_H
#define SCENE_H

#ifdef SCENE_ES
#include <GLES3/gl31.h>
#else
#define GL_GLEXT_PROTOTYPES // enough on Linux; elsewhere, use your GL loader
#include <GL/glcorearb.h>
#endif
#include <cglm/cglm.h>

typedef struct {
    GLuint sky, forward, gbuffer, lighting, interface; // programs
    mat4 view, projection, to_shadow;
} Scene;

// Needs a current GL context, which owns all that it makes. Exits if a shader is amiss.
Scene scene_create(void);
// Sets the viewport, and moves the camera round the island.
void scene_look(Scene *scene, int width, int height, double seconds);
// These two draw with one of the scene's programs: its shapes, or one triangle over the viewport.
void scene_draw_shapes(const Scene *scene, GLuint program);
void scene_draw_screen(const Scene *scene, GLuint program);

#endif
