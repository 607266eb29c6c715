// The copy path: pixel buffers are mapped, and the engine takes them as host memory.
#include "gl/bridge.h"

cel_status gl_copy_acquire(GlBridge *bridge, cel_error *error) {
    const GlApi *gl = &bridge->gl;
    bool mapped = true;
    for (int i = 0; i < SLOT_COUNT && mapped; i++) {
        GlSlot *slot = &bridge->slots[i];
        if (!slot->lent)
            continue;
        GLbitfield access =
            is_output_slot(i) ? GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT : GL_MAP_READ_BIT;
        gl->BindBuffer(GL_PIXEL_PACK_BUFFER, slot->buffer);
        slot->mapped =
            gl->MapBufferRange(GL_PIXEL_PACK_BUFFER, 0, (GLsizeiptr)slot->buffer_size, access);
        mapped = slot->mapped != NULL;
    }
    TRY(gl_check(gl, "mapping a pixel buffer", error));
    return mapped ? CEL_OK : FAIL(error, CEL_ERROR_GL, "OpenGL could not map a pixel buffer");
}

cel_status gl_copy_release(GlBridge *bridge, cel_error *error) {
    const GlApi *gl = &bridge->gl;
    bool intact = true;
    for (GlSlot *slot = bridge->slots; slot < bridge->slots + SLOT_COUNT; slot++) {
        if (!slot->mapped)
            continue;
        gl->BindBuffer(GL_PIXEL_PACK_BUFFER, slot->buffer);
        intact &= gl->UnmapBuffer(GL_PIXEL_PACK_BUFFER) == GL_TRUE;
        slot->mapped = NULL;
    }
    return intact ? CEL_OK
                  : FAIL(error, CEL_ERROR_GL,
                         "OpenGL lost the contents of a pixel buffer; run the frame again");
}
