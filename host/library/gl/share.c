// The sharing path: OpenCL acquires GL's own textures and buffers (cl_khr_gl_sharing).
#include "gl/bridge.h"

#include <CL/cl_gl.h>

void gl_share_forget(GlBridge *bridge) {
    clFinish(opencl_of(bridge->context)->queue);
    for (GlSlot *slot = bridge->slots; slot < bridge->slots + SLOT_COUNT; slot++) {
        release_memory(&slot->image);
        release_memory(&slot->shared_buffer);
    }
}

// ---- Which formats share as images ----

static bool is_refusal(cl_int code) {
    return code == CL_INVALID_IMAGE_FORMAT_DESCRIPTOR || code == CL_IMAGE_FORMAT_NOT_SUPPORTED ||
           code == CL_INVALID_GL_OBJECT || code == CL_INVALID_OPERATION;
}

// Kernels do the sRGB coding themselves, so an image that does it too (CL_sRGBA) is of no use.
static bool has_plain_channels(cl_image_format format) {
    cl_channel_order order = format.image_channel_order;
    return order == CL_R || order == CL_RG || order == CL_RGBA || order == CL_BGRA;
}

// Drivers differ, and list no shareable formats, so this tries a small texture.
static cel_status try_format(GlBridge *bridge, const GlFormat *format, GlImageSupport *support,
                             cel_error *error) {
    enum { SIDE = 16 };
    const GlApi *gl = &bridge->gl;
    GlSurface trial = {0};
    gl_texture_reserve(gl, &trial, format, SIDE, SIDE);
    gl->Finish();
    cl_int code = CL_SUCCESS;
    cl_mem image = clCreateFromGLTexture(opencl_of(bridge->context)->cl, CL_MEM_READ_WRITE,
                                         GL_TEXTURE_2D, 0, trial.name, &code);
    cl_image_format given = {0};
    if (image)
        code = clGetImageInfo(image, CL_IMAGE_FORMAT, sizeof given, &given, NULL);
    release_memory(&image);
    gl_texture_delete(gl, &trial);
    TRY(gl_check(gl, "trying a texture format", error));
    if (!is_refusal(code))
        CL_TRY(code, "to share a texture");
    *support = has_plain_channels(given) ? GL_IMAGE_SHARES : GL_IMAGE_FAILS;
    return CEL_OK;
}

cel_status gl_share_choose(GlBridge *bridge, GlSlot *slot, cel_error *error) {
    const GlFormat *format = slot->surface.format;
    slot->memory = CEL_MEMORY_CL_BUFFER;
    if (!slot->surface.plain || !format->may_share || slot->in_place || bridge->area.x ||
        bridge->area.y)
        return CEL_OK;
    GlImageSupport *support = &bridge->image_support[gl_format_number(format)];
    if (*support == GL_IMAGE_UNTRIED)
        TRY(try_format(bridge, format, support, error));
    if (*support == GL_IMAGE_SHARES)
        slot->memory = CEL_MEMORY_CL_IMAGE;
    return CEL_OK;
}

// ---- Frames ----

static cel_status wrap(GlBridge *bridge, GlSlot *slot, cl_mem_flags access, cel_error *error) {
    cl_int code = CL_SUCCESS;
    if (slot->memory == CEL_MEMORY_CL_BUFFER) {
        if (!slot->shared_buffer)
            slot->shared_buffer =
                clCreateFromGLBuffer(opencl_of(bridge->context)->cl, access, slot->buffer, &code);
        return opencl_status(code, "to share a pixel buffer", error);
    }
    if (!gl_surface_equal(&slot->imaged, &slot->surface))
        release_memory(&slot->image);
    if (!slot->image)
        slot->image = clCreateFromGLTexture(opencl_of(bridge->context)->cl, access, GL_TEXTURE_2D,
                                            0, slot->surface.name, &code);
    slot->imaged = slot->surface;
    return opencl_status(code, "to share a texture", error);
}

static cl_uint list_lent(const GlBridge *bridge, cl_mem objects[SLOT_COUNT]) {
    cl_uint count = 0;
    for (const GlSlot *slot = bridge->slots; slot < bridge->slots + SLOT_COUNT; slot++)
        if (slot->lent)
            objects[count++] =
                slot->memory == CEL_MEMORY_CL_IMAGE ? slot->image : slot->shared_buffer;
    return count;
}

cel_status gl_share_acquire(GlBridge *bridge, cel_error *error) {
    if (!bridge->implicit_sync)
        bridge->gl.Finish();
    for (int i = 0; i < SLOT_COUNT; i++)
        if (bridge->slots[i].lent)
            TRY(wrap(bridge, &bridge->slots[i],
                     is_output_slot(i) ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY, error));
    cl_mem objects[SLOT_COUNT];
    cl_uint count = list_lent(bridge, objects);
    cl_int code = clEnqueueAcquireGLObjects(opencl_of(bridge->context)->queue, count,
                                            count ? objects : NULL, 0, NULL, NULL);
    return opencl_status(code, "to acquire the textures", error);
}

cel_status gl_share_release(GlBridge *bridge, cel_error *error) {
    cl_mem objects[SLOT_COUNT];
    cl_uint count = list_lent(bridge, objects);
    cl_int code = clEnqueueReleaseGLObjects(opencl_of(bridge->context)->queue, count,
                                            count ? objects : NULL, 0, NULL, NULL);
    CL_TRY(code, "to hand the textures back");
    if (bridge->implicit_sync)
        CL_TRY(clFlush(opencl_of(bridge->context)->queue), "to start the frame");
    else
        CL_TRY(clFinish(opencl_of(bridge->context)->queue), "to finish the frame");
    // GL cannot tell us of a texture that is made anew under its old name, so an image outlives
    // its frame only if the caller has promised to.
    for (int i = 0; i < SLOT_COUNT && !bridge->keep_shared; i++)
        release_memory(&bridge->slots[i].image);
    return CEL_OK;
}
