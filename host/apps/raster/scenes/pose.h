// Animation: nodes, morphs and skins become vertices in world space.
#ifndef CEL_RASTER_SCENES_POSE_H
#define CEL_RASTER_SCENES_POSE_H

#include "raster/scenes/scene.h"

// Makes room for the posed vertices of all objects. Call it again after adding one.
cel_status pose_allocate(Scene *scene, cel_error *error);
// Poses the scene at `time` seconds into its playing clips, which loop.
void pose_scene(Scene *scene, float time);
// Call it after changing the nodes, or which clips play.
void pose_forget(Scene *scene);
// Of the longest playing clip; 0 if nothing moves.
float pose_duration(const Scene *scene);

// Calls `visit` with the framed vertices of poses spread over the playing clips.
void pose_visit(Scene *scene, void (*visit)(void *user, vec3s position), void *user);
// Fills scene->bounds. False if there is nothing to frame. With `bring_near`, a model that is far
// from the origin is first moved there, where floats are fine enough for its details.
bool pose_measure(Scene *scene, bool bring_near);

#endif
