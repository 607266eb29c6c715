// Recovers a camera from the planes that it rendered. The frame is the shot's data window, and the
// lens that of the whole picture.
#ifndef CEL_FILES_GBUFFERS_CAMERA_FIT_H
#define CEL_FILES_GBUFFERS_CAMERA_FIT_H

#include "files/images/shot_facts.h"

// Finds the lens with its shift, the view matrix, and whether the frame's depth is linear or
// radial, from `position`, which holds one row in every `row_step`. False, with nothing touched, if
// no camera explains them.
bool camera_from_positions(cel_frame *frame, ShotFacts *shot, const cel_plane *position,
                           int row_step);

// Given the lens, finds the rotation that turns the frame's world normals into the slopes that its
// depth shows. The position of the camera stays unknown.
bool camera_from_normals(cel_frame *frame, const ShotFacts *shot);

// The direction in view space, with z = -1, in which a perspective camera sees a pixel of the
// frame.
void camera_ray(const cel_camera *camera, const ShotFacts *shot, int x, int y, float ray[3]);

// A shift, or pixels that are not square, can reach the engine only as a projection matrix.
void camera_finish(cel_camera *camera, const ShotFacts *shot);

#endif
