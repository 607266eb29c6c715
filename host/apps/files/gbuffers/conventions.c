// The camera and the encodings of a loaded frame. The user's word comes first, then what the planes
// themselves show, then the header, then the habits of the renderer that names its passes so.
#include "files/gbuffers/camera_fit.h"
#include "files/gbuffers/loaded.h"
#include "files/images/pixels.h"

#include <cglm/cglm.h>

static const char from_user[] = "given", from_name[] = "by the name of the pass",
                  from_positions[] = "derived from the position pass";

static void apply_given(GBuffer *gbuffer, const Conventions *given) {
    GBufferFiles *files = gbuffer->files;
    cel_camera *camera = &gbuffer->frame.camera;
    if (camera_has_lens(&given->camera)) {
        memset(camera->clip, 0, sizeof camera->clip);
        camera->fov_y = given->camera.fov_y;
        camera->ortho_width = given->camera.ortho_width;
        camera->projection = camera->ortho_width > 0 ? CEL_ORTHOGRAPHIC : CEL_PERSPECTIVE;
        files->lens_origin = from_user;
    }
    if (camera_has_view(&given->camera)) {
        memcpy(camera->view, given->camera.view, sizeof camera->view);
        files->view_origin = from_user;
    }
    if (given->has_shift)
        memcpy(gbuffer->shot.shift, given->shift, sizeof given->shift);
    if (given->camera.near_plane != 0)
        camera->near_plane = given->camera.near_plane;
    if (given->camera.far_plane != 0)
        camera->far_plane = given->camera.far_plane;
    if (given->has_depth_encoding) {
        camera->depth_encoding = given->camera.depth_encoding;
        files->depth_origin = from_user;
    }
    if (given->has_space) {
        camera->space = given->camera.space;
        files->space_origin = from_user;
    }
    if (given->normal_encoding != CEL_NORMAL_AUTO) {
        gbuffer->frame.normal_encoding = given->normal_encoding;
        files->encoding_origin = from_user;
    }
}

// ---- Vectors ----

static bool holds_vectors(const cel_plane *plane) {
    return CEL_FORMAT_CHANNELS(plane->format) >= 3;
}

static void read_vector(const cel_frame *frame, const cel_plane *plane, int x, int y, vec3 vector) {
    for (int c = 0; c < 3; c++)
        vector[c] = pixel_value(plane, frame->width, frame->height, x, y, c);
}

// Engines write n * 0.5 + 0.5 into float files too. It shows: only one reading gives unit lengths.
static bool normals_are_unsigned(const cel_frame *frame) {
    int as_signed = 0, as_unsigned = 0;
    for (int y = 0; y < frame->height; y += frame->height / 32 + 1)
        for (int x = 0; x < frame->width; x += frame->width / 32 + 1) {
            vec3 normal;
            read_vector(frame, &frame->normal, x, y, normal);
            if (glm_vec3_min(normal) < -0.01F)
                return false;
            as_signed += fabsf(glm_vec3_norm(normal) - 1) < 0.03F;
            as_unsigned +=
                fabsf(2 * glm_vec3_distance(normal, (vec3){0.5F, 0.5F, 0.5F}) - 1) < 0.03F;
        }
    return as_unsigned > 2 * as_signed;
}

static void ray_axes(const GBuffer *gbuffer, int x, int y, mat3 axes) {
    camera_ray(&gbuffer->frame.camera, &gbuffer->shot, x, y, axes[2]);
    glm_vec3_normalize(axes[2]);
    glm_vec3_crossn(axes[2], GLM_YUP, axes[0]);
    glm_vec3_cross(axes[2], axes[0], axes[1]);
}

// Rewrites float normals in view space: by the view matrix, or from each pixel's own axes.
static void turn_normals(GBuffer *gbuffer, bool ray_relative) {
    cel_frame *frame = &gbuffer->frame;
    if (CEL_FORMAT_COMPONENT(frame->normal.format) != CEL_FLOAT || !holds_vectors(&frame->normal))
        return;
    mat3 axes;
    for (size_t column = 0; column < 3; column++)
        glm_vec3_copy(frame->camera.view + 4 * column, axes[column]);
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++) {
            vec3 normal;
            read_vector(frame, &frame->normal, x, y, normal);
            if (ray_relative)
                ray_axes(gbuffer, x, y, axes);
            glm_mat3_mulv(axes, normal, normal);
            for (int c = 0; c < 3; c++)
                memcpy(pixel_address(&frame->normal, frame->width, frame->height, x, y, c),
                       &normal[c], sizeof(float));
        }
    frame->camera.space = CEL_SPACE_VIEW;
    gbuffer->files->space_origin = "converted on loading";
}

// ---- The position pass ----

static bool fit_camera(GBuffer *gbuffer) {
    GBufferFiles *files = gbuffer->files;
    if (!camera_from_positions(&gbuffer->frame, &gbuffer->shot, &files->position,
                               files->position_step))
        return false;
    files->lens_origin = files->view_origin = files->depth_origin = from_positions;
    return true;
}

// The distance from the plane with this equation. Positions that are all zero are sky.
static void fill_depth(GBuffer *gbuffer, vec3 axis, float offset) {
    cel_frame *frame = &gbuffer->frame;
    float *depth = frame->depth.data;
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++) {
            vec3 point;
            read_vector(frame, &gbuffer->files->position, x, y, point);
            *depth++ = glm_vec3_eq(point, 0) ? 0 : fabsf(glm_vec3_dot(point, axis) + offset);
        }
}

// pbrt writes no depth, and positions and normals in the camera's own space unless told otherwise.
static cel_status depth_from_positions(GBuffer *gbuffer, cel_error *error) {
    cel_frame *frame = &gbuffer->frame;
    GBufferFiles *files = gbuffer->files;
    LoadedPlane *depth = &files->planes[INPUT_DEPTH];
    TRY(block_reserve(&depth->block, (size_t)frame->width * (size_t)frame->height * sizeof(float),
                      files->pin_for, error));
    frame->depth = cel_host(depth->block.data, CEL_R32F);
    snprintf(depth->pass, sizeof depth->pass, "computed from position");
    fill_depth(gbuffer, GLM_ZUP, 0);
    if (fit_camera(gbuffer)) {
        turn_normals(gbuffer, false);
        return CEL_OK;
    }
    const float *view = frame->camera.view;
    if (!camera_has_view(&frame->camera))
        return FAIL(
            error, CEL_ERROR_MISSING_CAMERA,
            "%s has positions but neither depth nor a camera; pass --view-matrix or --depth",
            files->planes[INPUT_POSITION].path);
    fill_depth(gbuffer, (vec3){view[2], view[6], view[10]}, view[14]);
    fit_camera(gbuffer);
    return CEL_OK;
}

static bool has_plain_depth(const cel_frame *frame) {
    return frame->depth.memory && (frame->camera.depth_encoding == CEL_DEPTH_LINEAR ||
                                   frame->camera.depth_encoding == CEL_DEPTH_RADIAL);
}

static cel_status use_positions(GBuffer *gbuffer, const GBufferSource *source, cel_error *error) {
    GBufferFiles *files = gbuffer->files;
    if (gbuffer->frame.position.memory) {
        files->position = gbuffer->frame.position;
        files->position_step = 1;
    }
    if (files->saved || !holds_vectors(&files->position))
        return CEL_OK;
    if (has_plain_depth(&gbuffer->frame))
        fit_camera(gbuffer);
    else if (!gbuffer->frame.depth.memory && !source->planes[INPUT_DEPTH] &&
             !(source->unwanted >> INPUT_DEPTH & 1U))
        return depth_from_positions(gbuffer, error);
    return CEL_OK;
}

// Only the default light goes by this: with no lens, looks that need the view vector still refuse.
// A fit to each frame would make the light shake.
static void assume_front_view(GBuffer *gbuffer) {
    mat4 view;
    glm_look(GLM_VEC3_ZERO, (vec3){0, 1, -0.2F}, GLM_ZUP, view);
    memcpy(gbuffer->frame.camera.view, view, sizeof view);
    gbuffer->files->view_origin = "assumed, to place the default light";
}

static bool has_float_normals(const cel_frame *frame) {
    return holds_vectors(&frame->normal) && !format_is_unorm(frame->normal.format);
}

static cel_status settle_encoding(GBuffer *gbuffer, unsigned flipped, cel_error *error) {
    cel_frame *frame = &gbuffer->frame;
    if (has_float_normals(frame) && !gbuffer->files->encoding_origin &&
        normals_are_unsigned(frame)) {
        frame->normal_encoding = CEL_NORMAL_UNSIGNED;
        gbuffer->files->encoding_origin = "by their lengths";
    }
    return recode_normals(gbuffer, flipped, error);
}

static void settle_space(GBuffer *gbuffer) {
    GBufferFiles *files = gbuffer->files;
    cel_frame *frame = &gbuffer->frame;
    unsigned traits = files->planes[INPUT_NORMAL].traits;
    bool plain = has_float_normals(frame) && frame->normal_encoding <= CEL_NORMAL_SIGNED;
    if (!files->space_origin && plain && (traits & PASS_RAY_RELATIVE) && frame->camera.fov_y > 0)
        turn_normals(gbuffer, true);
    if (!files->space_origin && ((traits & PASS_WORLD) || camera_has_view(&frame->camera))) {
        frame->camera.space = CEL_SPACE_WORLD;
        files->space_origin = traits & PASS_WORLD ? from_name : "as there is a view matrix";
    }
    if (frame->camera.space != CEL_SPACE_WORLD || camera_has_view(&frame->camera))
        return;
    if (!camera_has_lens(&frame->camera) && (traits & PASS_Z_UP))
        assume_front_view(gbuffer);
    else if (plain && camera_has_lens(&frame->camera) && has_plain_depth(frame) &&
             camera_from_normals(frame, &gbuffer->shot))
        files->view_origin = "derived from the normals and the depth";
}

cel_status conventions_settle(GBuffer *gbuffer, const GBufferSource *source, cel_error *error) {
    GBufferFiles *files = gbuffer->files;
    if (!files->depth_origin && (files->planes[INPUT_DEPTH].traits & PASS_RADIAL)) {
        gbuffer->frame.camera.depth_encoding = CEL_DEPTH_RADIAL;
        files->depth_origin = from_name;
    }
    apply_given(gbuffer, &source->conventions);
    TRY(recode_depth(gbuffer, INPUT_DEPTH, &source->conventions, error));
    TRY(recode_depth(gbuffer, INPUT_CUSTOM_DEPTH, &source->conventions, error));
    TRY(settle_encoding(gbuffer, source->conventions.flipped, error));
    TRY(use_positions(gbuffer, source, error));
    apply_given(gbuffer, &source->conventions); // again, over what the positions showed
    settle_space(gbuffer);
    files->camera = gbuffer->frame.camera;
    camera_finish(&gbuffer->frame.camera, &gbuffer->shot);
    return CEL_OK;
}
