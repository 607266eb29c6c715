// The public functions of celfuse/gl.h, but for making a context.
#include "gl/bridge.h"

#include "runtime/pipeline.h"

#include <string.h>

cel_plane cel_gl(unsigned texture) {
    return (cel_plane){.memory = CEL_MEMORY_GL, .origin = CEL_ORIGIN_BOTTOM, .texture = texture};
}

cel_plane cel_gl_attachment(unsigned framebuffer, unsigned attachment) {
    cel_plane plane = cel_gl(0);
    plane.framebuffer = framebuffer;
    plane.attachment = attachment;
    return plane;
}

cel_frame cel_gl_frame(unsigned framebuffer, const float projection[16]) {
    cel_frame frame = {.color = cel_gl_attachment(framebuffer, GL_COLOR_ATTACHMENT0),
                       .depth = cel_gl_attachment(framebuffer, GL_DEPTH_ATTACHMENT),
                       .output = cel_gl_attachment(framebuffer, GL_COLOR_ATTACHMENT0)};
    if (projection)
        memcpy(frame.camera.clip, projection, sizeof frame.camera.clip);
    return frame;
}

cel_status cel_gl_apply(cel_pipeline *pipeline, unsigned framebuffer, const float projection[16],
                        cel_error *error) {
    if (!pipeline || !bridge_of(pipeline->home) || !projection)
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "cel_gl_apply needs a projection matrix, and a pipeline of a context from "
                    "cel_gl_context_create");
    cel_frame frame = cel_gl_frame(framebuffer, projection);
    return cel_run(pipeline, &frame, error);
}

void cel_gl_forget(cel_context *context) {
    GlBridge *bridge = bridge_of(context);
    if (!bridge)
        return;
    gl_slots_clear(bridge);
    cel_gl_forget(bridge->spare);
}

cel_gl_path cel_gl_context_path(const cel_context *context) {
    const GlBridge *bridge = bridge_of(context);
    return bridge ? bridge->path : CEL_GL_AUTO;
}

const char *cel_gl_context_reason(const cel_context *context) {
    const GlBridge *bridge = bridge_of(context);
    return bridge ? bridge->reason.message : "the context was not made by cel_gl_context_create";
}
