// A field that would have no effect is a mistake, and else shows only as a wrong picture.
#include "gl/bridge.h"
#include "plan/lens.h"

static cel_status check_plane(const cel_frame *frame, int slot, cel_error *error) {
    const cel_plane *plane = frame_plane(frame, slot);
    const char *name = slot_name(frame, slot) ? slot_name(frame, slot) : "unnamed";
    if (plane->memory == CEL_MEMORY_NONE && (plane->texture || plane->attachment || plane->data))
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "the %s plane's memory is not set; make it with cel_gl or its kin", name);
    if (plane->memory != CEL_MEMORY_GL)
        return CEL_OK;
    if (plane->data || plane->offset || plane->pitch || plane->channel_pitch)
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "the %s plane is GL's, and has no data, offset or pitch; for a part of it, set "
                    "the frame's viewport_x, viewport_y, width and height",
                    name);
    if (plane->attachment ? plane->texture != 0 : plane->framebuffer != 0)
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "the %s plane is either a texture, or a framebuffer and an attachment", name);
    return CEL_OK;
}

static const char *idle_field(const cel_frame *frame) {
    const cel_camera *camera = &frame->camera;
    bool orthographic = camera->projection == CEL_ORTHOGRAPHIC ||
                        (camera->projection == CEL_PROJECTION_UNKNOWN && camera->ortho_width > 0);
    if (camera->space == CEL_SPACE_VIEW && matrix_is_set(camera->view))
        return "the camera's view matrix has no use in view space; for normals and positions in "
               "world space, set camera.space to CEL_SPACE_WORLD";
    if (orthographic ? camera->fov_y != 0 : camera->ortho_width != 0)
        return "the camera takes fov_y in perspective and ortho_width if orthographic; leave the "
               "other at 0";
    if (camera->clip_zero_to_one && !matrix_is_set(camera->clip))
        return "the camera has clip_zero_to_one, but no projection matrix";
    if (frame->normal_encoding && !frame->normal.memory)
        return "the frame has a normal_encoding, but no normal plane";
    if (frame->transparent && !frame->color.memory)
        return "the frame is transparent, but has no color plane to hold the coverage";
    if ((frame->viewport_x || frame->viewport_y) && !frame->width && !frame->height)
        return "the frame has a viewport_x or a viewport_y; give its width and height too";
    return NULL;
}

cel_status gl_check_fields(const cel_frame *frame, cel_error *error) {
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        TRY(check_plane(frame, slot, error));
    const char *complaint = idle_field(frame);
    return complaint ? FAIL(error, CEL_ERROR_ARGUMENT, "%s", complaint) : CEL_OK;
}
