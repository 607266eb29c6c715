// Where the camera and the sun stand, and what else decides one frame.
#ifndef CEL_RASTER_STAGING_SHOT_H
#define CEL_RASTER_STAGING_SHOT_H

#include "raster/scenes/scene.h"

typedef struct {
    int camera; // one of the scene's; or -1 for one that orbits, as the next five say
    vec3s target;
    Bearing bearing;
    float distance;
    float fov_y;
    float ortho_height; // 0 for perspective

    Bearing sun;
    float turn; // degrees that the model has turned about its centre
    float time; // seconds
    bool ground, shadows;
    bool transparent;    // in place of the sky
    bool vertex_stepped; // the `stepped` look, computed at vertices and interpolated
    vec3s sky_low, sky_high;
} Shot;

// What the user says. NAN, 0 or false leaves a thing to the scene, or to shot_frame.
typedef struct {
    const char *camera;
    Bearing bearing, sun;
    Point target; // in the coordinates of the model
    vec3s background;
    float distance, zoom, fov_y, ortho_width, time;
    bool orthographic, turning;
    bool ground, no_ground, no_shadows, transparent, vertex_stepped;
} ShotChoice;

ShotChoice shot_no_choice(void);

// Frames all that the scene does in its playing clips, from every side if it is `turning`.
// `aspect` is width over height.
cel_status shot_compose(Scene *scene, const ShotChoice *choice, float aspect, Shot *shot,
                        cel_error *error);

// Between perspective and orthographic, keeping the size of things at the target.
void shot_swap_projection(const Scene *scene, Shot *shot);

// A shot as matrices, for a scene in the shot's pose.
typedef struct {
    mat4s view, projection;
    vec2s half_size; // of the picture: at distance 1, or at any if orthographic
    vec3s to_sun;    // in the world
    cel_camera camera;
} Lens;

Lens shot_lens(const Scene *scene, const Shot *shot, float aspect);

#endif
