// The compute path: shaders sample the caller's textures. A sampler object of our own replaces
// their filters, and here the parameters that it lacks are put aside for the frame.
#include "gl/bridge.h"

static const GLenum names[GL_SAMPLING_PARAMETERS] = {
    GL_TEXTURE_BASE_LEVEL, GL_TEXTURE_SWIZZLE_R, GL_TEXTURE_SWIZZLE_G,
    GL_TEXTURE_SWIZZLE_B,  GL_TEXTURE_SWIZZLE_A, GL_DEPTH_STENCIL_TEXTURE_MODE};

static void visit_inputs(GlBridge *bridge, bool acquiring) {
    const GlApi *gl = &bridge->gl;
    for (GlSlot *slot = bridge->slots; slot < bridge->slots + OUTPUT_SLOT; slot++) {
        if (!slot->lent)
            continue;
        const GLint plain[GL_SAMPLING_PARAMETERS] = {
            0,        GL_RED,
            GL_GREEN, GL_BLUE,
            GL_ALPHA, slot->take == GL_TAKE_STENCIL ? GL_STENCIL_INDEX : GL_DEPTH_COMPONENT};
        gl->BindTexture(GL_TEXTURE_2D, gl_slot_texture(slot)->name);
        for (int i = 0; i < GL_SAMPLING_PARAMETERS; i++) {
            if (acquiring)
                gl->GetTexParameteriv(GL_TEXTURE_2D, names[i], &slot->parameters[i]);
            if (slot->parameters[i] != plain[i])
                gl->TexParameteri(GL_TEXTURE_2D, names[i],
                                  acquiring ? plain[i] : slot->parameters[i]);
        }
    }
}

cel_status gl_sample_acquire(GlBridge *bridge, cel_error *error) {
    (void)error;
    visit_inputs(bridge, true);
    return CEL_OK;
}

cel_status gl_sample_release(GlBridge *bridge, cel_error *error) {
    (void)error;
    visit_inputs(bridge, false);
    return CEL_OK;
}
