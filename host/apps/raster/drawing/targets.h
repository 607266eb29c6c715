// The textures that the rasterizer draws into: one for each plane.
#ifndef CEL_RASTER_DRAWING_TARGETS_H
#define CEL_RASTER_DRAWING_TARGETS_H

#include "glkit/glkit.h"
#include "style/inputs.h"

// Planes go by their slots: the inputs, and one named plane.
enum { PLANE_SHADE_BASE = FIRST_NAMED_SLOT, PLANE_COUNT };

// Starts zeroed.
typedef struct {
    int width, height;
    GLuint planes[PLANE_COUNT]; // 0 where there is none
    GLuint depth_buffer, framebuffer;
} Targets;

// A texture of one level, left bound.
GLuint texture_create(GLenum format, int width, int height);

// Makes the planes whose bits are set, and drops the others.
cel_status targets_resize(Targets *targets, int width, int height, uint32_t planes,
                          cel_error *error);
// Draws go to these planes, by their order, with the depth buffer.
void targets_bind(const Targets *targets, const int *planes, int count);
// Binds them, and clears them to 0 and the depth buffer to far.
void targets_clear(const Targets *targets, const int *planes, int count);
void targets_destroy(Targets *targets);

// Moves a frame's planes from textures to host memory: one block, which the caller frees.
cel_status targets_download(cel_frame *frame, void **memory, cel_error *error);

#endif
