// What a device's name means to our programs: "gl" besides the library's own names.
#include "glkit/glkit.h"

#include <strings.h>

bool device_is_gl(const char *device) {
    return device && strcasecmp(device, GL_DEVICE) == 0;
}

bool device_is_open(const cel_context_desc *desc) {
    return !desc->queue && (!desc->device || !*desc->device);
}

cel_gl_desc gl_desc_for(cel_gl_loader loader, cel_context_desc desc) {
    bool compute = device_is_gl(desc.device);
    if (compute || device_is_open(&desc))
        desc.device = NULL;
    return (cel_gl_desc){
        .loader = loader, .path = compute ? CEL_GL_COMPUTE : CEL_GL_AUTO, .context = desc};
}

static cel_status open_on_gl(cel_context_desc desc, Headless *gl, cel_context **context,
                             cel_error *error) {
    desc.device = GL_DEVICE;
    TRY(headless_create(gl, &(HeadlessDesc){.major = 4, .minor = 3, .opencl = desc}, error));
    cel_gl_desc gl_desc = gl_desc_for(headless_function, desc);
    return cel_gl_context_create(&gl_desc, context, error);
}

cel_status any_context_open(const cel_context_desc *desc, Headless *gl, cel_context **context,
                            cel_error *error) {
    if (device_is_gl(desc->device))
        return open_on_gl(*desc, gl, context, error);
    cel_error opencl, opengl;
    if (!device_is_open(desc) || cel_check_device(NULL, &opencl) == CEL_OK)
        return cel_context_create(desc, context, error);
    if (desc->log)
        desc->log(desc->log_user, opencl.message);
    if (open_on_gl(*desc, gl, context, &opengl) == CEL_OK)
        return CEL_OK;
    return FAIL(error, opencl.status, "%s; and %s", opencl.message, opengl.message);
}

void any_context_close(Headless *gl, cel_context **context) {
    if (gl->context)
        headless_use(gl, NULL);
    cel_context_destroy(context);
    headless_destroy(gl);
}
