// A frame's surfaces on their way to the kernels and back, on any path.
#include "gl/bridge.h"
#include "gl/state.h"

static const struct {
    cel_status (*acquire)(GlBridge *bridge, cel_error *error);
    cel_status (*release)(GlBridge *bridge, cel_error *error);
} paths[] = {[CEL_GL_SHARE] = {gl_share_acquire, gl_share_release},
             [CEL_GL_COPY] = {gl_copy_acquire, gl_copy_release},
             [CEL_GL_COMPUTE] = {gl_sample_acquire, gl_sample_release}};

void gl_slots_clear(GlBridge *bridge) {
    if (bridge->path == CEL_GL_SHARE)
        gl_share_forget(bridge);
    // In another context our names would be those of the caller's objects.
    if (!gl_native_is_current(&bridge->native))
        return;
    for (GlSlot *slot = bridge->slots; slot < bridge->slots + SLOT_COUNT; slot++) {
        bridge->gl.DeleteBuffers(1, &slot->buffer);
        gl_texture_delete(&bridge->gl, &slot->stand_in);
        *slot = (GlSlot){0};
    }
    gl_tools_delete(&bridge->gl, &bridge->tools);
}

static bool goes_by_buffer(const GlSlot *slot) {
    return slot->memory == CEL_MEMORY_HOST || slot->memory == CEL_MEMORY_CL_BUFFER;
}

// A lent input with the same pixels, so that a texture given as two planes travels once.
static GlSlot *find_lender(GlBridge *bridge, const GlSlot *slot) {
    for (GlSlot *other = bridge->slots; other < bridge->slots + OUTPUT_SLOT; other++) {
        if (!other->lent || !gl_surface_equal(&other->surface, &slot->surface))
            continue;
        bool one_kind = slot->surface.target != GL_TEXTURE_2D_MULTISAMPLE &&
                        !slot->surface.format->stored.has_stencil;
        if (one_kind || other->take == slot->take)
            return other;
    }
    return NULL;
}

static void prepare_stand_in(GlBridge *bridge, GlSlot *slot, bool output) {
    const GlFormat *format = slot->surface.format;
    GlArea area = bridge->area;
    if (output)
        format = gl_format_holding(bridge->path == CEL_GL_COMPUTE
                                       ? image_format(format->format, bridge->context->language)
                                       : format->format);
    gl_texture_grow(&bridge->gl, &slot->stand_in, format, area.x + area.width,
                    area.y + area.height);
    if (!output)
        gl_gather(&bridge->gl, &bridge->tools, &slot->surface, slot->take, area, &slot->stand_in);
}

// An input's buffer holds all of its texture, and an output's the frame alone.
static void prepare_buffer(GlBridge *bridge, GlSlot *slot, bool output) {
    const GlApi *gl = &bridge->gl;
    const GlSurface *texture = gl_slot_texture(slot);
    size_t size = cel_format_size(gl_taken_format(texture, slot->take)) *
                  (output ? (size_t)bridge->area.width * (size_t)bridge->area.height
                          : (size_t)texture->width * (size_t)texture->height);
    if (!slot->buffer)
        gl->GenBuffers(1, &slot->buffer);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, slot->buffer);
    if (slot->buffer_size < size) {
        release_memory(&slot->shared_buffer);
        GLenum mapped_usage = output ? GL_STREAM_DRAW : GL_STREAM_READ;
        gl->BufferData(GL_PIXEL_PACK_BUFFER, (GLsizeiptr)size, NULL,
                       bridge->path == CEL_GL_SHARE ? GL_STREAM_COPY : mapped_usage);
        slot->buffer_size = size;
    }
    if (!output)
        gl_download(gl, &bridge->tools, texture, slot->take);
}

static void point_at(const GlBridge *bridge, const GlSlot *slot, bool output, cel_plane *plane) {
    if (slot->memory == CEL_MEMORY_GL)
        plane->texture = gl_slot_texture(slot)->name;
    else if (slot->memory == CEL_MEMORY_CL_IMAGE)
        plane->data = slot->image;
    else
        plane->data = slot->memory == CEL_MEMORY_HOST ? slot->mapped : slot->shared_buffer;
    if (output || !goes_by_buffer(slot))
        return;
    size_t pixel = cel_format_size(plane->format);
    plane->pitch = (size_t)gl_slot_texture(slot)->width * pixel;
    plane->offset = (size_t)bridge->area.y * plane->pitch + (size_t)bridge->area.x * pixel;
}

// All downloads start before the first is waited for.
static cel_status lend(GlBridge *bridge, cel_frame *frame, uint64_t wanted, cel_error *error) {
    const GlSlot *lenders[SLOT_COUNT] = {0};
    for (int i = 0; i < SLOT_COUNT; i++)
        bridge->slots[i].lent = false;
    for (int i = 0; i < SLOT_COUNT; i++) {
        GlSlot *slot = &bridge->slots[i];
        if (!slot->memory || !(wanted >> i & 1) ||
            (!is_output_slot(i) && (lenders[i] = find_lender(bridge, slot))))
            continue;
        lenders[i] = slot;
        slot->lent = true;
        if (slot->indirect)
            prepare_stand_in(bridge, slot, is_output_slot(i));
        if (goes_by_buffer(slot))
            prepare_buffer(bridge, slot, is_output_slot(i));
    }
    TRY(gl_check(&bridge->gl, "reading the textures", error));
    TRY(paths[bridge->path].acquire(bridge, error));
    for (int i = 0; i < SLOT_COUNT; i++)
        if (lenders[i])
            point_at(bridge, lenders[i], is_output_slot(i), frame_plane(frame, i));
    return CEL_OK;
}

static cel_status take_back(GlBridge *bridge, bool ran, cel_error *error) {
    const GlApi *gl = &bridge->gl;
    TRY(paths[bridge->path].release(bridge, error));
    for (GlSlot *slot = bridge->slots + OUTPUT_SLOT; slot < bridge->slots + SLOT_COUNT; slot++) {
        if (!ran || !slot->lent)
            continue;
        if (goes_by_buffer(slot)) {
            gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, slot->buffer);
            gl_upload(gl, gl_slot_texture(slot)->format, NULL, bridge->area, gl_slot_texture(slot));
        }
        if (slot->indirect)
            gl_deliver(gl, &bridge->tools, &slot->stand_in, bridge->area, &slot->surface);
    }
    return gl_check(gl, "writing the output, whose format it must be able to draw to", error);
}

// After a failure any object may be half made, mapped or acquired, so the next frame starts afresh.
static cel_status leave(GlBridge *bridge, const GlTransferState *saved, cel_status status) {
    if (status != CEL_OK) {
        gl_slots_clear(bridge);
        gl_check(&bridge->gl, "", NULL);
    }
    gl_transfer_end(&bridge->gl, saved);
    return status;
}

cel_status gl_acquire(Interop *interop, cel_frame *frame, uint64_t slots, cel_error *error) {
    GlBridge *bridge = (GlBridge *)interop;
    if (!bridge->frame_has_textures)
        return CEL_OK;
    GlTransferState saved = gl_transfer_begin(&bridge->gl);
    return leave(bridge, &saved, lend(bridge, frame, slots, error));
}

cel_status gl_release(Interop *interop, bool ran, cel_error *error) {
    GlBridge *bridge = (GlBridge *)interop;
    if (!bridge->frame_has_textures)
        return CEL_OK;
    GlTransferState saved = gl_transfer_begin(&bridge->gl);
    return leave(bridge, &saved, take_back(bridge, ran, error));
}
