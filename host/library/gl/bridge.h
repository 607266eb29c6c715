// What the parts of the GL bridge share. A compute shader reads a texture itself. OpenCL's kernels
// get it as a shared image; through a shared pixel buffer, if OpenCL cannot take it as it is; or,
// on the copy path, through a mapped pixel buffer. On every path, a texture of our own stands in
// for a surface that cannot be reached so.
#ifndef CEL_GL_BRIDGE_H
#define CEL_GL_BRIDGE_H

#include "gl/native.h"
#include "gl/transfer.h"
#include "opencl/context.h"
#include "plan/layout.h"

enum { GL_SAMPLING_PARAMETERS = 6 };

// One plane of a frame.
typedef struct {
    GlSurface surface; // the caller's
    GlTake take;
    cel_memory memory; // what the kernels get; CEL_MEMORY_NONE if the plane is not GL's
    bool in_place;     // the surface is both an input and an output
    bool indirect;     // kernels work on the stand-in
    bool lent;         // to the kernels, in this frame
    GlSurface stand_in;

    GLint parameters[GL_SAMPLING_PARAMETERS]; // the caller's, while a shader samples the texture

    GLuint buffer;
    size_t buffer_size;
    void *mapped;
    cl_mem shared_buffer;
    cl_mem image;
    GlSurface imaged; // the texture as it was when `image` was made
} GlSlot;

typedef enum { GL_IMAGE_UNTRIED, GL_IMAGE_SHARES, GL_IMAGE_FAILS } GlImageSupport;

typedef struct {
    Interop interop;
    cel_context *context; // which owns the bridge
    GlApi gl;
    GlNative native;
    GlTools tools;
    GlSlot slots[SLOT_COUNT];
    GlArea area; // of the frame, in every surface
    bool frame_has_textures;
    cel_gl_path path;
    cel_error reason;

    // For sharing.
    bool implicit_sync; // cl_khr_gl_event
    bool keep_shared;
    GlImageSupport image_support[GL_FORMAT_CAPACITY];

    // For compute shaders: OpenCL, opened at the first frame that needs it.
    cel_context *spare;
    bool may_open_spare;
} GlBridge;

static inline GlBridge *bridge_of(const cel_context *context) {
    return context ? (GlBridge *)context->interop : NULL;
}

// What kernels read or write of the slot.
static inline const GlSurface *gl_slot_texture(const GlSlot *slot) {
    return slot->indirect ? &slot->stand_in : &slot->surface;
}

// ---- connect.c ----

// Makes a context that shares with the current GL context, or says why there is none. With
// `only_with_events`, the device also needs cl_khr_gl_event.
cel_status gl_connect(const GlNative *native, const cel_context_desc *desc, bool only_with_events,
                      cel_context **context, cel_error *error);

// ---- compute/context.c ----

// Makes a context that runs compute shaders, once it has a bridge.
cel_status gl_compute_create(const GlApi *gl, const cel_context_desc *desc, cel_context **context,
                             cel_error *error);

// ---- The paths. These work on the slots that are lent. ----

// copy.c
cel_status gl_copy_acquire(GlBridge *bridge, cel_error *error);
cel_status gl_copy_release(GlBridge *bridge, cel_error *error);

// sample.c
cel_status gl_sample_acquire(GlBridge *bridge, cel_error *error);
cel_status gl_sample_release(GlBridge *bridge, cel_error *error);

// share.c
cel_status gl_share_acquire(GlBridge *bridge, cel_error *error);
cel_status gl_share_release(GlBridge *bridge, cel_error *error);
// Chooses between an image and a buffer.
cel_status gl_share_choose(GlBridge *bridge, GlSlot *slot, cel_error *error);
// Waits for the kernels, then lets go of every OpenCL object that stands for one of GL's.
void gl_share_forget(GlBridge *bridge);

// ---- The runtime's hooks ----

// describe.c
cel_status gl_describe(Interop *interop, cel_frame *frame, cel_error *error);
void gl_amend(const Interop *interop, Layout *layout);

// check.c: refuses fields that a frame of GL's planes would ignore.
cel_status gl_check_fields(const cel_frame *frame, cel_error *error);

// lend.c
cel_status gl_acquire(Interop *interop, cel_frame *frame, uint64_t slots, cel_error *error);
cel_status gl_release(Interop *interop, bool ran, cel_error *error);
// Frees all that the slots hold, in OpenCL and in GL.
void gl_slots_clear(GlBridge *bridge);

#endif
