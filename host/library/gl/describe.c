// From a frame's textures and attachments to the planes that kernels will get for them.
#include "gl/bridge.h"
#include "gl/state.h"
#include "runtime/strip.h"

// Visits the slots whose planes are GL's, the outputs first.
#define FOR_GL_SLOTS(bridge, index)                                                                \
    for (int turn = 0, (index) = OUTPUT_SLOT; turn < SLOT_COUNT;                                   \
         turn++, (index) = ((index) + 1) % SLOT_COUNT)                                             \
        if ((bridge)->slots[index].memory)

static const char *name_of(const cel_frame *frame, int index) {
    return slot_name(frame, index) ? slot_name(frame, index) : "unnamed";
}

static Meaning meaning_of(int index) {
    return index < FIRST_NAMED_SLOT ? input_kinds[index].meaning : MEANING_VALUE;
}

// ---- What the caller gave ----

static cel_status inspect(GlBridge *bridge, const cel_frame *frame, int index, cel_error *error) {
    GlSlot *slot = &bridge->slots[index];
    const cel_plane *plane = frame_plane(frame, index);
    const char *name = name_of(frame, index);
    TRY(plane->attachment
            ? gl_attachment_inspect(&bridge->gl, plane->framebuffer, plane->attachment, name,
                                    &slot->surface, error)
            : gl_texture_inspect(&bridge->gl, plane->texture, name, &slot->surface, error));
    const GlFormat *format = slot->surface.format;
    if (is_output_slot(index) && !gl_format_is_color(format))
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "the %s plane holds depth or stencil; give a colour texture", name);
    bool stencil = meaning_of(index) == MEANING_INDEX || !gl_format_is_depth(format) ||
                   plane->attachment == GL_STENCIL_ATTACHMENT;
    slot->take = format->stored.has_stencil && stencil ? GL_TAKE_STENCIL
                 : meaning_of(index) == MEANING_COLOR  ? GL_TAKE_LIGHT
                                                       : GL_TAKE_DATA;
    slot->in_place = false;
    return CEL_OK;
}

// A viewport may reach beyond its surface, and the frame is then a crop of the picture.
static GlArea visible_part(GlArea viewport, const GlSurface *surface, cel_window *window) {
    int right = viewport.x + viewport.width, top = viewport.y + viewport.height;
    GlArea part = {.x = larger(viewport.x, 0), .y = larger(viewport.y, 0)};
    part.width = (surface->width ? smaller(right, surface->width) : right) - part.x;
    part.height = (surface->height ? smaller(top, surface->height) : top) - part.y;
    if (part.width <= 0 || part.height <= 0)
        return (GlArea){0};
    if (!window->picture_width && (part.width < viewport.width || part.height < viewport.height))
        *window = (cel_window){part.x - viewport.x, top - part.y - part.height, viewport.width,
                               viewport.height};
    return part;
}

// With no size, the frame is all of its first texture. An attachment is drawn to within the
// viewport.
static cel_status find_area(GlBridge *bridge, GlArea viewport, cel_frame *frame, cel_error *error) {
    GlArea *area = &bridge->area;
    *area = (GlArea){frame->viewport_x, frame->viewport_y, frame->width, frame->height};
    bool sized = frame->width || frame->height, whole = false;
    FOR_GL_SLOTS(bridge, index) {
        const GlSurface *surface = &bridge->slots[index].surface;
        if (!sized && frame_plane(frame, index)->attachment) {
            *area = visible_part(viewport, surface, &frame->window);
        } else if (!sized) {
            *area = (GlArea){0, 0, surface->width, surface->height};
            whole = true;
        }
        sized = true;
        if (area->x < 0 || area->y < 0 || area->x > CEL_MAX_SIZE || area->y > CEL_MAX_SIZE)
            return FAIL(error, CEL_ERROR_ARGUMENT, "the viewport cannot start at (%d, %d)", area->x,
                        area->y);
        int spare_x = surface->width - area->x, spare_y = surface->height - area->y;
        bool fits = whole ? spare_x == area->width && spare_y == area->height
                          : spare_x >= area->width && spare_y >= area->height;
        if (surface->width && !fits)
            return FAIL(error, CEL_ERROR_ARGUMENT,
                        "the %s plane is %dx%d, but the frame is %dx%d at (%d, %d)",
                        name_of(frame, index), surface->width, surface->height, area->width,
                        area->height, area->x, area->y);
    }
    frame->width = area->width, frame->height = area->height;
    frame->viewport_x = frame->viewport_y = 0;
    return CEL_OK;
}

static cel_status find_twins(GlBridge *bridge, const cel_frame *frame, int output,
                             cel_error *error) {
    GlSlot *written = &bridge->slots[output];
    FOR_GL_SLOTS(bridge, index) {
        if (index == output || !gl_surface_equal(&bridge->slots[index].surface, &written->surface))
            continue;
        if (is_output_slot(index))
            return FAIL(
                error, CEL_ERROR_ARGUMENT,
                "one texture is both the %s plane and the %s plane; give each output its own",
                name_of(frame, output), name_of(frame, index));
        written->in_place = bridge->slots[index].in_place = true;
    }
    return CEL_OK;
}

// ---- What the kernels get ----

static cel_format as_bytes(cel_format format) {
    bool srgb = CEL_FORMAT_COMPONENT(format) == CEL_SRGB8;
    return srgb ? CEL_FORMAT(CEL_UNORM8, CEL_FORMAT_CHANNELS(format)) : format;
}

// Colours of 8 bits are display values, unless the caller says otherwise.
static cel_status choose_format(const GlSlot *slot, const char *name, cel_plane *plane,
                                cel_error *error) {
    cel_format own = gl_taken_format(&slot->surface, slot->take);
    cel_component component = CEL_FORMAT_COMPONENT(plane->format ? plane->format : own);
    int channels = slot->surface.format->stored.channels;
    if (plane->format && as_bytes(plane->format) != as_bytes(own) &&
        as_bytes(plane->format) != CEL_FORMAT(CEL_FORMAT_COMPONENT(as_bytes(own)), channels))
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "the %s plane's format is not its texture's; leave it at 0, or say with "
                    "CEL_RGBA8 or CEL_SRGB8_A8 how 8 bits are meant",
                    name);
    if (channels && (int)plane->channel > channels)
        return FAIL(error, CEL_ERROR_ARGUMENT, "the %s plane has %d channels, and no channel %d",
                    name, channels, (int)plane->channel);
    if (!plane->format && component == CEL_UNORM8 && slot->take == GL_TAKE_LIGHT)
        component = CEL_SRGB8;
    plane->format = CEL_FORMAT(component, CEL_FORMAT_CHANNELS(own));
    return CEL_OK;
}

static bool needs_stand_in(const GlBridge *bridge, const GlSlot *slot, bool output) {
    const GlFormat *format = slot->surface.format;
    if (!gl_surface_is_flat(&slot->surface))
        return true;
    if (bridge->path != CEL_GL_COMPUTE)
        return false;
    if (!output) // a texture is sampled for its depth or for its stencil, never for both
        return slot->take == GL_TAKE_STENCIL && gl_format_is_depth(format);
    return slot->in_place || !slot->surface.storable ||
           format != gl_format_holding(image_format(format->format, bridge->context->language));
}

static cel_status describe_plane(GlBridge *bridge, cel_frame *frame, int index, cel_error *error) {
    GlSlot *slot = &bridge->slots[index];
    cel_plane *plane = frame_plane(frame, index);
    TRY(choose_format(slot, name_of(frame, index), plane, error));
    slot->indirect = needs_stand_in(bridge, slot, is_output_slot(index));
    slot->memory = bridge->path == CEL_GL_COMPUTE ? CEL_MEMORY_GL : CEL_MEMORY_HOST;
    if (bridge->path == CEL_GL_SHARE)
        TRY(gl_share_choose(bridge, slot, error));
    *plane = (cel_plane){.memory = slot->memory,
                         .format = plane->format,
                         .origin = plane->origin,
                         .channel = plane->channel};
    return CEL_OK;
}

static cel_status describe_camera(const GlBridge *bridge, cel_frame *frame, cel_error *error) {
    const GlApi *gl = &bridge->gl;
    const GlSlot *depth = &bridge->slots[frame->depth.memory ? INPUT_DEPTH : INPUT_CUSTOM_DEPTH];
    cel_camera *camera = &frame->camera;
    if (depth->memory && gl_format_is_depth(depth->surface.format) &&
        camera->depth_encoding == CEL_DEPTH_LINEAR)
        camera->depth_encoding = CEL_DEPTH_GL;
    if (gl->clip_control && gl_integer(gl, GL_CLIP_DEPTH_MODE) == GL_ZERO_TO_ONE)
        camera->clip_zero_to_one = true;
    // The picture then lies upside down, unless the caller has turned its planes round.
    if (gl->clip_control && gl_integer(gl, GL_CLIP_ORIGIN) == GL_UPPER_LEFT &&
        frame->output.origin == CEL_ORIGIN_BOTTOM)
        for (int entry = 1; entry < 16; entry += 4)
            camera->clip[entry] *= -1;
    const GlSlot *color = &bridge->slots[INPUT_COLOR];
    if (frame->transparent && color->memory && color->surface.format->stored.channels < 4)
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "the frame is transparent, but its color has no alpha");
    return CEL_OK;
}

static cel_status describe_planes(GlBridge *bridge, cel_frame *frame, cel_error *error) {
    TRY(gl_check_fields(frame, error));
    GLint box[4];
    bridge->gl.GetIntegerv(GL_VIEWPORT, box);
    GlArea viewport = {box[0], box[1], box[2], box[3]};
    // A minimized window has a viewport of no pixels, and may have no buffers.
    if (!frame->width && !frame->height && frame->output.attachment &&
        (!viewport.width || !viewport.height))
        return CEL_OK;
    FOR_GL_SLOTS(bridge, index) {
        TRY(inspect(bridge, frame, index, error));
    }
    TRY(find_area(bridge, viewport, frame, error));
    if (!frame->width && !frame->height)
        return CEL_OK;
    FOR_GL_SLOTS(bridge, index) {
        TRY(is_output_slot(index) ? find_twins(bridge, frame, index, error) : CEL_OK);
        TRY(describe_plane(bridge, frame, index, error));
    }
    TRY(describe_camera(bridge, frame, error));
    return gl_check(&bridge->gl, "inspecting the textures", error);
}

static cel_status enter(const GlBridge *bridge, cel_error *error) {
    if (!gl_native_is_current(&bridge->native))
        return FAIL(error, CEL_ERROR_GL,
                    "the OpenGL context that celfuse was created with is not current on this "
                    "thread; make it current first");
    // GL keeps one set of error flags, and the caller's must not pass for ours.
    cel_error earlier;
    if (gl_check(&bridge->gl, "the application was using it", &earlier) != CEL_OK)
        context_log(bridge->context, earlier.message);
    return CEL_OK;
}

cel_status gl_describe(Interop *interop, cel_frame *frame, cel_error *error) {
    GlBridge *bridge = (GlBridge *)interop;
    bool shaders = bridge->path == CEL_GL_COMPUTE;
    if (shaders &&
        (frame_has(frame, CEL_MEMORY_CL_BUFFER) || frame_has(frame, CEL_MEMORY_CL_IMAGE)))
        return FAIL(error, CEL_ERROR_ARGUMENT, "compute shaders cannot reach OpenCL's memory");
    for (int i = 0; i < SLOT_COUNT; i++)
        bridge->slots[i].memory =
            frame_plane(frame, i)->memory == CEL_MEMORY_GL ? CEL_MEMORY_GL : CEL_MEMORY_NONE;
    bridge->frame_has_textures = frame_has(frame, CEL_MEMORY_GL);
    if (bridge->frame_has_textures || shaders)
        TRY(enter(bridge, error));
    if (!bridge->frame_has_textures)
        return CEL_OK;
    GlTransferState saved = gl_transfer_begin(&bridge->gl);
    cel_status status = describe_planes(bridge, frame, error);
    gl_transfer_end(&bridge->gl, &saved);
    return status;
}

// A normalized output gets display values, so that is what a colour holds that it replaces.
void gl_amend(const Interop *interop, Layout *layout) {
    const GlBridge *bridge = (const GlBridge *)interop;
    FOR_GL_SLOTS(bridge, index) {
        const GlSlot *slot = &bridge->slots[index];
        GlBits bits = slot->surface.format->stored;
        layout->planes[index].encoded = slot->in_place && slot->take == GL_TAKE_LIGHT &&
                                        bits.kind == GL_UNSIGNED_NORMALIZED && bits.bits > 8;
        if (slot->memory == CEL_MEMORY_GL && !is_output_slot(index))
            layout->planes[index].sampling = bits.srgb             ? SAMPLING_DECODES
                                             : bits.kind == GL_INT ? SAMPLING_SIGNED
                                                                   : SAMPLING_PLAIN;
    }
}
