// The camera as an EXR's attributes state it.
#include "files/gbuffers/loaded.h"

#include <cglm/cglm.h>
#include <string.h>

static const char from_header[] = "from the header";

// pbrt writes its matrices for column vectors, and the standard for rows. The translation shows
// which, unless the camera is at the origin.
static bool is_transposed(const ExrFile *file, mat4 matrix) {
    bool as_standard = !glm_vec3_eq(matrix[3], 0);
    bool as_pbrt = matrix[0][3] != 0 || matrix[1][3] != 0 || matrix[2][3] != 0;
    return !as_standard && (as_pbrt || exr_has_attributes(file, "renderTimeSeconds") ||
                            exr_has_attributes(file, "samplesPerPixel"));
}

static bool read_view(const ExrFile *file, mat4 to_camera) {
    if (!exr_attribute(file, "worldToCamera", (float *)to_camera, 16))
        return false;
    if (is_transposed(file, to_camera))
        glm_mat4_transpose(to_camera);
    return isnormal(glm_mat4_det(to_camera));
}

// Arnold's worldToNDC runs from -1 to 1 across the picture, and alone knows of a shifted lens.
// Otherwise the standard's screen window does. The shift is in widths and heights.
static void read_shift(const ExrFile *file, float shift[2]) {
    mat4 to_camera, to_screen;
    float width = 0;
    const ExrHeader *header = exr_header(file);
    if (exr_has_attributes(file, "arnold/") && read_view(file, to_camera) &&
        exr_attribute(file, "worldToNDC", (float *)to_screen, 16)) {
        glm_mat4_inv(to_camera, to_camera);
        glm_mat4_mul(to_screen, to_camera, to_screen);
        glm_vec2_scale(to_screen[2], -0.5F / to_screen[2][3], shift);
    } else if (exr_attribute(file, "screenWindowCenter", shift, 2) &&
               exr_attribute(file, "screenWindowWidth", &width, 1)) {
        shift[0] /= width;
        shift[1] /= width * (float)header->display.height /
                    ((float)header->display.width * header->pixel_aspect);
    }
    for (int i = 0; i < 2; i++)
        shift[i] = isfinite(shift[i]) && fabsf(shift[i]) > 1e-4F ? shift[i] : 0;
}

cel_status header_read_camera(GBuffer *gbuffer, const ExrFile *file, cel_error *error) {
    GBufferFiles *files = gbuffer->files;
    cel_camera *camera = &gbuffer->frame.camera;
    ShotFacts *shot = &gbuffer->shot;
    if (files->lens_origin || files->view_origin)
        return CEL_OK;
    TRY(saved_read_attributes(file, gbuffer, error));
    if (files->saved) {
        files->lens_origin = files->view_origin = files->space_origin = files->depth_origin =
            files->encoding_origin = from_header;
        return CEL_OK;
    }
    float tallness =
        (float)shot->display.height / ((float)shot->display.width * shot->pixel_aspect);
    // Arnold's and V-Ray's angles span the width. V-Ray's projection 0 is perspective.
    float fov_x = 0, projection = 0;
    exr_attribute(file, "cameraProjection", &projection, 1);
    if ((exr_attribute(file, "CameraFov", &fov_x, 1) ||
         exr_attribute(file, "cameraFov", &fov_x, 1)) &&
        projection == 0 && fov_x > 0 && fov_x < 180) {
        camera->projection = CEL_PERSPECTIVE;
        camera->fov_y = glm_deg(2 * atanf(tanf(glm_rad(fov_x) / 2) * tallness));
        files->lens_origin = from_header;
    }
    read_shift(file, shot->shift);
    shot->shift[0] *= fminf(1 / tallness, 1);
    shot->shift[1] *= fminf(tallness, 1);
    mat4 to_camera;
    if (read_view(file, to_camera)) {
        for (int column = 0; column < 4; column++)
            to_camera[column][2] *= -1; // the standard's camera looks along +z
        memcpy(camera->view, to_camera, sizeof to_camera);
        files->view_origin = from_header;
    }
    return CEL_OK;
}
