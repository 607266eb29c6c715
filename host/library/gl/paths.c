// Making a context for GL: the choice of a path, and the OpenCL behind compute shaders.
#include "gl/bridge.h"
#include "gl/software.h"
#include "opencl/device.h"

#include <stdlib.h>

static void destroy(Interop *interop) {
    GlBridge *bridge = (GlBridge *)interop;
    cel_context_destroy(&bridge->spare);
    gl_slots_clear(bridge);
    gl_native_close(&bridge->native);
    free(bridge);
}

static cel_context *open_spare(Interop *interop, bool for_textures);

static GlBridge *new_bridge(const GlApi *gl, GlNative native, bool keep_shared) {
    GlBridge *bridge = malloc(sizeof *bridge);
    if (bridge)
        *bridge = (GlBridge){
            .interop = {gl_describe, gl_amend, gl_acquire, gl_release, open_spare, destroy},
            .gl = *gl,
            .native = native,
            .keep_shared = keep_shared};
    return bridge;
}

// Hands the bridge to the context that it has opened, or frees it if it has none.
static cel_context *settle(GlBridge *bridge) {
    cel_context *context = bridge->context;
    if (context)
        context->interop = &bridge->interop;
    else
        destroy(&bridge->interop);
    return context;
}

// ---- The paths. Each leaves its reason, or that of its failure. ----

static cel_status share(GlBridge *bridge, const cel_context_desc *desc, bool only_with_events) {
    TRY(gl_connect(&bridge->native, desc, only_with_events, &bridge->context, &bridge->reason));
    bridge->implicit_sync =
        device_has_extension(opencl_of(bridge->context)->device, "cl_khr_gl_event");
    bridge->path = CEL_GL_SHARE;
    error_set(&bridge->reason, CEL_OK, "%s shares with this %s context, %s cl_khr_gl_event",
              bridge->context->info.name, bridge->native.name,
              bridge->implicit_sync ? "with" : "without");
    return CEL_OK;
}

static cel_status copy(GlBridge *bridge, const cel_context_desc *desc) {
    bridge->path = CEL_GL_COPY;
    return cel_context_create(desc, &bridge->context, &bridge->reason);
}

static cel_status share_or_copy(GlBridge *bridge, const cel_context_desc *desc) {
    return !bridge->gl.es && share(bridge, desc, false) == CEL_OK ? CEL_OK : copy(bridge, desc);
}

static cel_status compute(GlBridge *bridge, const cel_context_desc *desc, const char *since) {
    bridge->path = CEL_GL_COMPUTE;
    if (!bridge->gl.DispatchCompute)
        return FAIL(&bridge->reason, CEL_ERROR_NO_DEVICE,
                    "%s, and compute shaders need OpenGL 4.3, where this context has %s", since,
                    (const char *)bridge->gl.GetString(GL_VERSION));
    error_set(&bridge->reason, CEL_OK, "%s", since);
    return gl_compute_create(&bridge->gl, desc, &bridge->context, &bridge->reason);
}

// ---- Choosing ----

static cel_status choose_freely(GlBridge *bridge, const cel_context_desc *desc) {
    const GlApi *gl = &bridge->gl;
    bool hardware =
        gl->DispatchCompute && !gl_is_software((const char *)gl->GetString(GL_RENDERER));
    if (gl->es)
        error_set(&bridge->reason, CEL_OK, "the context is one of OpenGL ES");
    else if ((hardware ? share(bridge, desc, true) : share_or_copy(bridge, desc)) == CEL_OK)
        return CEL_OK;
    cel_error since = bridge->reason;
    bridge->may_open_spare = gl->es || hardware;
    return compute(bridge, desc, since.message);
}

static cel_status choose(GlBridge *bridge, const cel_gl_desc *desc) {
    const cel_context_desc *own = &desc->context;
    bool names_opencl = own->device || own->queue;
    if (desc->path == CEL_GL_COMPUTE && (names_opencl || desc->keep_shared))
        return FAIL(&bridge->reason, CEL_ERROR_ARGUMENT,
                    "compute shaders run on GL's own device, with no device, queue or keep_shared");
    if (desc->path == CEL_GL_COMPUTE)
        return compute(bridge, own, "compute shaders were asked for");
    if (desc->path == CEL_GL_AUTO && !names_opencl)
        return choose_freely(bridge, own);
    if (bridge->gl.es)
        return FAIL(
            &bridge->reason, CEL_ERROR_GL,
            "OpenGL ES has only compute shaders; leave the path, the device and the queue open");
    if (desc->path == CEL_GL_AUTO)
        return share_or_copy(bridge, own);
    error_set(&bridge->reason, CEL_OK, "copying was asked for");
    if (desc->path == CEL_GL_COPY)
        return copy(bridge, own);
    cel_status status = share(bridge, own, false);
    if (status != CEL_OK)
        error_set(&bridge->reason, status, "cannot share textures: %s; allow the copy path",
                  bridge->reason.message);
    return status;
}

static cel_context *open_spare(Interop *interop, bool for_textures) {
    GlBridge *bridge = (GlBridge *)interop;
    if (for_textures && bridge->gl.es)
        return NULL;
    if (!bridge->may_open_spare)
        return bridge->spare;
    bridge->may_open_spare = false;
    GlNative borrowed = bridge->native;
    borrowed.library = NULL;
    GlBridge *spare = new_bridge(&bridge->gl, borrowed, bridge->keep_shared);
    if (!spare)
        return NULL;
    cel_context_desc desc = context_desc_of(bridge->context);
    if (share_or_copy(spare, &desc) != CEL_OK)
        context_log(bridge->context, spare->reason.message);
    return bridge->spare = settle(spare);
}

cel_status cel_gl_context_create(const cel_gl_desc *desc, cel_context **context, cel_error *error) {
    if (context)
        *context = NULL;
    if (!context || !desc || !desc->loader)
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "cel_gl_context_create needs a place for the context, and a loader such as "
                    "glfwGetProcAddress");
    if ((unsigned)desc->path > CEL_GL_COMPUTE)
        return FAIL(error, CEL_ERROR_ARGUMENT, "%d is not a cel_gl_path", (int)desc->path);
    GlApi gl;
    TRY(gl_api_load(&gl, desc->loader, error));
    GlBridge *bridge = new_bridge(&gl, (GlNative){0}, desc->keep_shared);
    if (!bridge)
        return FAIL_MEMORY(error);
    bridge->native = gl_native_open();
    cel_status status = choose(bridge, desc);
    if (status != CEL_OK && error)
        *error = bridge->reason;
    *context = settle(bridge);
    return status;
}
