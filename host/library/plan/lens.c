#include "plan/lens.h"

#include <math.h>

// The entries of a column-major projection, named for their row and column.
enum { XX, YX, ZX, WX, XY, YY, ZY, WY, XZ, YZ, ZZ, WZ, XW, YW, ZW, WW };

bool matrix_is_set(const float matrix[16]) {
    for (int i = 0; i < 16; i++)
        if (matrix[i] != 0)
            return true;
    return false;
}

static bool is_window_depth(cel_depth_encoding encoding) {
    return encoding == CEL_DEPTH_GL || encoding == CEL_DEPTH_REVERSED;
}

// ---- Checking ----

static bool is_projection(const float *m) {
    bool finite = true;
    for (int i = 0; i < 16; i++)
        finite &= isfinite(m[i]);
    bool perspective = fabsf(fabsf(m[WZ]) - 1) < 1e-4F && m[WW] == 0 && m[XW] == 0 && m[YW] == 0;
    bool orthographic = m[WZ] == 0 && m[WW] == 1;
    return finite && (perspective || orthographic) && m[XX] != 0 && m[YY] != 0 && m[YX] == 0 &&
           m[XY] == 0 && m[WX] == 0 && m[WY] == 0;
}

static cel_status check_matrix(const cel_camera *camera, cel_error *error) {
    const float *m = camera->clip;
    if (camera->projection || camera->fov_y != 0 || camera->ortho_width != 0)
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "the camera has a projection matrix; leave its projection, fov_y and "
                    "ortho_width at 0");
    if (!is_projection(m))
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "the camera's matrix is no projection; give it column by column, and without "
                    "the view matrix");
    if (!is_window_depth(camera->depth_encoding))
        return CEL_OK;
    if (camera->near_plane != 0 || camera->far_plane != 0)
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "the camera's matrix has the near and far planes; leave those fields at 0");
    if (m[ZX] != 0 || m[ZY] != 0)
        return FAIL(
            error, CEL_ERROR_ARGUMENT,
            "the camera's matrix has an oblique near plane; give linear depth or positions");
    return CEL_OK;
}

cel_status camera_check(const cel_camera *camera, cel_error *error) {
    if (!(camera->fov_y >= 0 && camera->fov_y < 180))
        return FAIL(error, CEL_ERROR_ARGUMENT, "the field of view must be under 180 degrees");
    if (!(camera->ortho_width >= 0 && isfinite(camera->ortho_width)))
        return FAIL(error, CEL_ERROR_ARGUMENT, "the orthographic width must be positive");
    if ((unsigned)camera->depth_encoding > CEL_DEPTH_LOG)
        return FAIL(error, CEL_ERROR_ARGUMENT, "unknown depth encoding %d", camera->depth_encoding);
    return matrix_is_set(camera->clip) ? check_matrix(camera, error) : CEL_OK;
}

// ---- Lenses ----

// Window depth is affine in the distance when orthographic, and else in its inverse. `near` and
// `far` are that at the two ends of the window's range.
static void set_window(Lens *lens, float near, float far) {
    lens->depth_bias = far;
    lens->depth_scale = near - far;
    lens->has_depth_range = isfinite(near - far) && (lens->orthographic ? near < far : near > far);
    if (lens->orthographic && near <= 0 && lens->has_depth_range)
        lens->depth_shift = (far - near) / 1024 - near;
}

static Lens lens_of_numbers(const cel_camera *camera, float width, float height) {
    const float half_degree = 0.00872664626F;
    float near = camera->near_plane, far = camera->far_plane;
    Lens lens = {.orthographic = camera->projection == CEL_PROJECTION_UNKNOWN
                                     ? camera->ortho_width > 0
                                     : camera->projection == CEL_ORTHOGRAPHIC,
                 .depth_encoding = camera->depth_encoding,
                 .axis_x = width / 2 - 0.5F,
                 .axis_y = height / 2 - 0.5F};
    lens.pixel_size = lens.orthographic ? camera->ortho_width / width
                                        : 2 * tanf(camera->fov_y * half_degree) / height;
    lens.ray_dx = lens.pixel_size;
    lens.ray_dy = -lens.pixel_size;
    if (is_window_depth(lens.depth_encoding) && lens.orthographic)
        set_window(&lens, near, far);
    else if (is_window_depth(lens.depth_encoding) && near > 0 && far > near)
        set_window(&lens, 1 / near, 1 / far);
    return lens;
}

// The distance, or its inverse, that the matrix takes to this normalized device z.
static float unproject(const float *m, float z) {
    return m[WZ] == 0 ? (m[ZW] - z) / m[ZZ] : (z - m[WZ] * m[ZZ]) / m[ZW];
}

static Lens lens_of_matrix(const cel_camera *camera, float width, float height) {
    const float *m = camera->clip;
    Lens lens = {.orthographic = m[WZ] == 0,
                 .left_handed = m[WZ] > 0,
                 .depth_encoding = camera->depth_encoding,
                 .axis_x = (1 + m[WZ] * m[XZ]) * width / 2 - 0.5F,
                 .axis_y = (1 - m[WZ] * m[YZ]) * height / 2 - 0.5F,
                 .ray_dx = 2 / (m[XX] * width),
                 .ray_dy = -2 / (m[YY] * height)};
    lens.pixel_size = fabsf(lens.ray_dy);
    float at_0 = unproject(m, camera->clip_zero_to_one ? 0 : -1), at_1 = unproject(m, 1);
    // An orthographic matrix tells its hand only by the side on which most of its range lies.
    if (lens.orthographic && at_0 + at_1 < -1e-3F * fabsf(at_1 - at_0)) {
        lens.left_handed = true;
        at_0 = -at_0, at_1 = -at_1;
    }
    if (!is_window_depth(lens.depth_encoding))
        return lens;
    bool reversed = lens.orthographic ? at_0 > at_1 : at_0 < at_1;
    lens.depth_encoding = reversed ? CEL_DEPTH_REVERSED : CEL_DEPTH_GL;
    set_window(&lens, reversed ? at_1 : at_0, reversed ? at_0 : at_1);
    return lens;
}

Lens lens_of_camera(const cel_camera *camera, int width, int height) {
    Lens lens = (matrix_is_set(camera->clip) ? lens_of_matrix : lens_of_numbers)(
        camera, (float)width, (float)height);
    bool has_far = camera->far_plane > 0 && isfinite(camera->far_plane);
    if (lens.depth_encoding == CEL_DEPTH_LOG) {
        lens.has_depth_range = has_far;
        lens.depth_scale = log2f(1 + camera->far_plane);
    } else if (!is_window_depth(lens.depth_encoding)) {
        lens.has_depth_range =
            lens.depth_encoding == CEL_DEPTH_LINEAR || lens.orthographic || lens.pixel_size > 0;
        lens.depth_scale = has_far ? camera->far_plane : 1;
    }
    return lens;
}
