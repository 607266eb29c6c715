// A camera's lens and depth range, whether they were given as numbers or as a matrix.
#ifndef CEL_PLAN_LENS_H
#define CEL_PLAN_LENS_H

#include "base/error.h"

typedef struct {
    bool orthographic;
    bool left_handed; // view space looks along +z
    cel_depth_encoding depth_encoding;
    bool has_depth_range; // the camera has what that encoding needs
    float pixel_size;     // in world units: at depth 1, or anywhere if orthographic; 0 if unknown
    float axis_x, axis_y; // the pixel that the view's axis goes through
    float ray_dx, ray_dy; // how the ray with z = -1 changes from one pixel to the next
    float depth_scale, depth_bias; // for clean_depth in kernels/common/frame.cl
    float depth_shift; // brings an orthographic range that starts behind the camera in front of it
} Lens;

cel_status camera_check(const cel_camera *camera, cel_error *error);
// For a camera that passed the check.
Lens lens_of_camera(const cel_camera *camera, int width, int height);

bool matrix_is_set(const float matrix[16]);

#endif
