#include "plan/layout.h"

#include "plan/lens.h"

#include <string.h>

enum { MAX_SUPERSAMPLING = 8 };

// layout_of_frame zeroes the padding too.
bool layouts_equal(const Layout *a, const Layout *b) {
    return memcmp((const char *)a, (const char *)b, sizeof *a) == 0;
}

int layout_widest_line(const Layout *layout) {
    return MAX_LINE_WIDTH * layout->supersampling;
}

bool format_is_packed(cel_format format) {
    return CEL_FORMAT_COMPONENT(format) >= CEL_PACKED_RGB10A2;
}

bool format_is_float(cel_format format) {
    cel_component component = CEL_FORMAT_COMPONENT(format);
    return component == CEL_HALF || component == CEL_FLOAT || component == CEL_PACKED_RG11B10F;
}

bool format_is_whole(cel_format format) {
    cel_component component = CEL_FORMAT_COMPONENT(format);
    return component == CEL_UINT8 || component == CEL_UINT16 || component == CEL_UINT32;
}

size_t component_size(cel_format format) {
    cel_component component = CEL_FORMAT_COMPONENT(format);
    return component <= CEL_UINT8 ? 1 : component <= CEL_HALF ? 2 : 4;
}

size_t cel_format_size(cel_format format) {
    int channels = CEL_FORMAT_CHANNELS(format);
    if (format_is_packed(format))
        return format == CEL_RGB10_A2 || format == CEL_R11F_G11F_B10F || format == CEL_DEPTH24 ? 4
                                                                                               : 0;
    if (CEL_FORMAT_COMPONENT(format) < CEL_UNORM8 || channels > 4)
        return 0;
    return component_size(format) * (size_t)channels;
}

cel_format image_format(cel_format format, Language language) {
    cel_component component = CEL_FORMAT_COMPONENT(format);
    int channels = CEL_FORMAT_CHANNELS(format);
    component = format_is_whole(format)                                     ? CEL_UINT32
                : component <= CEL_SRGB8                                    ? CEL_UNORM8
                : component == CEL_HALF || component == CEL_PACKED_RG11B10F ? CEL_HALF
                                                                            : CEL_FLOAT;
    if (language != LANGUAGE_GLSL_ES)
        return CEL_FORMAT(component, channels == 3 ? 4 : channels);
    if (channels == 1 && component != CEL_UNORM8) // ES has four channels, or one of 32 bits
        return component == CEL_HALF ? CEL_R32F : CEL_FORMAT(component, 1);
    return CEL_FORMAT(component, 4);
}

cel_plane cel_host(const void *pixels, cel_format format) {
    return (cel_plane){.memory = CEL_MEMORY_HOST, .format = format, .data = (void *)pixels};
}

cel_plane cel_buffer(void *buffer, cel_format format) {
    return (cel_plane){.memory = CEL_MEMORY_CL_BUFFER, .format = format, .data = buffer};
}

static bool is_planar(const cel_plane *plane) {
    return plane->channel_pitch && CEL_FORMAT_CHANNELS(plane->format) > 1 &&
           !format_is_packed(plane->format) && plane->memory != CEL_MEMORY_CL_IMAGE;
}

PlaneShape plane_shape(const cel_plane *plane, int width) {
    bool planar = is_planar(plane);
    size_t row_bytes =
        (size_t)width * (planar ? component_size(plane->format) : cel_format_size(plane->format));
    return (PlaneShape){.row_bytes = row_bytes,
                        .pitch = plane->pitch ? plane->pitch : row_bytes,
                        .channel_pitch = planar ? plane->channel_pitch : 0,
                        .layers = planar ? CEL_FORMAT_CHANNELS(plane->format) : 1};
}

size_t shape_extent(PlaneShape shape, int rows) {
    return (size_t)(shape.layers - 1) * shape.channel_pitch + (size_t)(rows - 1) * shape.pitch +
           shape.row_bytes;
}

static cel_status layout_of_plane(const cel_plane *plane, const char *name, const cel_frame *frame,
                                  PlaneLayout *layout, cel_error *error) {
    if ((unsigned)plane->memory > CEL_MEMORY_GL)
        return FAIL(error, CEL_ERROR_ARGUMENT, "the %s plane's memory is no cel_memory", name);
    if (plane->memory != CEL_MEMORY_GL &&
        (plane->texture || plane->framebuffer || plane->attachment))
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "the %s plane names an object of GL, but its memory is not CEL_MEMORY_GL",
                    name);
    size_t pixel = cel_format_size(plane->format);
    if (!pixel)
        return FAIL(error, CEL_ERROR_ARGUMENT, "the %s plane has no valid format", name);
    layout->format = plane->format;
    layout->image = plane->memory >= CEL_MEMORY_CL_IMAGE;
    if (layout->image)
        return CEL_OK;

    PlaneShape shape = plane_shape(plane, frame->width);
    if (shape.pitch < shape.row_bytes)
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "the %s plane's pitch is %zu bytes, but a row takes %zu", name, shape.pitch,
                    shape.row_bytes);
    // Sums of such sizes would wrap round, and pass for small ones.
    if (shape.pitch > PTRDIFF_MAX / CEL_MAX_SIZE || shape.channel_pitch > PTRDIFF_MAX / 8 ||
        plane->offset > PTRDIFF_MAX / 2)
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "the %s plane's offset or a pitch is negative or too large; for rows that go "
                    "upwards, set its origin",
                    name);
    uintptr_t start = plane->memory == CEL_MEMORY_HOST ? (uintptr_t)plane->data : 0;
    uintptr_t places = (start + plane->offset) | shape.pitch | shape.channel_pitch;
    if (places % component_size(plane->format))
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "the %s plane's start and pitches must be multiples of %zu bytes", name,
                    component_size(plane->format));
    layout->planar = shape.layers > 1;
    layout->aligned = !layout->planar && (pixel & (pixel - 1)) == 0 && places % pixel == 0;
    // Kernels get the plane itself, or a tightly packed copy.
    layout->vast = shape_extent(shape, frame->height) > INT32_MAX ||
                   pixel * (uint64_t)frame->width * (uint64_t)frame->height > INT32_MAX;
    return CEL_OK;
}

static cel_status layout_of_normals(const cel_frame *frame, Layout *layout, cel_error *error) {
    cel_format format = layout->planes[INPUT_NORMAL].format;
    cel_component component = CEL_FORMAT_COMPONENT(format);
    bool is_unsigned = component == CEL_UNORM8 || component == CEL_SRGB8 ||
                       component == CEL_UNORM16 || format_is_packed(format);
    cel_normal_encoding encoding = frame->normal_encoding;
    if ((unsigned)encoding > CEL_NORMAL_OCTAHEDRAL_UNSIGNED)
        return FAIL(error, CEL_ERROR_ARGUMENT, "unknown normal encoding %d", encoding);
    if (encoding == CEL_NORMAL_AUTO && CEL_FORMAT_CHANNELS(format) == 2)
        encoding = is_unsigned ? CEL_NORMAL_OCTAHEDRAL_UNSIGNED : CEL_NORMAL_OCTAHEDRAL;
    else if (encoding == CEL_NORMAL_AUTO)
        encoding = is_unsigned ? CEL_NORMAL_UNSIGNED : CEL_NORMAL_SIGNED;
    int needed = encoding >= CEL_NORMAL_OCTAHEDRAL ? 2 : 3;
    int channels = layout_channels(layout->planes[INPUT_NORMAL]);
    if (format && channels < needed)
        return FAIL(error, CEL_ERROR_ARGUMENT, "the normal plane needs %d channels, and has %d",
                    needed, channels);
    layout->normal_encoding = encoding;
    return CEL_OK;
}

static cel_status layout_of_camera(const cel_camera *camera, Layout *layout, cel_error *error) {
    TRY(camera_check(camera, error));
    Lens lens = lens_of_camera(camera, layout->picture_width, layout->picture_height);
    layout->depth_encoding = lens.depth_encoding;
    layout->orthographic = lens.orthographic;
    layout->has_scale = lens.pixel_size > 0;
    layout->has_lens = lens.orthographic || layout->has_scale;
    layout->has_orientation = camera->space == CEL_SPACE_VIEW || matrix_is_set(camera->view);
    layout->has_depth_range = lens.has_depth_range;
    return CEL_OK;
}

static cel_status layout_of_channel(const cel_plane *plane, int slot, const char *name,
                                    PlaneLayout *layout, cel_error *error) {
    if (plane->channel && is_output_slot(slot))
        return FAIL(error, CEL_ERROR_ARGUMENT, "the %s plane is written whole; give it no channel",
                    name);
    if ((unsigned)plane->channel > (unsigned)CEL_FORMAT_CHANNELS(plane->format))
        return FAIL(error, CEL_ERROR_ARGUMENT, "the %s plane has %d channels, and no channel %d",
                    name, CEL_FORMAT_CHANNELS(plane->format), (int)plane->channel);
    layout->channel = plane->channel;
    return CEL_OK;
}

static cel_status layout_of_slot(const cel_frame *frame, int slot, Layout *layout,
                                 cel_error *error) {
    const char *name = slot_name(frame, slot);
    if (!name || !*name || strlen(name) >= KEY_SIZE)
        return FAIL(error, CEL_ERROR_ARGUMENT, "a %s plane needs a name of 1 to %d bytes",
                    is_output_slot(slot) ? "shown" : "named", KEY_SIZE - 1);
    bool taken = input_find(name) >= 0;
    for (int other = FIRST_NAMED_SLOT; other < slot; other++)
        taken |= strcmp(layout->names[other], name) == 0;
    if (taken && slot >= FIRST_NAMED_SLOT && !is_output_slot(slot))
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "the frame has another place for the %s plane; give each name once", name);
    memcpy(layout->names[slot], name, strlen(name));
    TRY(layout_of_plane(frame_plane(frame, slot), name, frame, &layout->planes[slot], error));
    return layout_of_channel(frame_plane(frame, slot), slot, name, &layout->planes[slot], error);
}

static cel_status layout_of_window(cel_window window, Layout *layout, cel_error *error) {
    enum { FARTHEST = 1 << 28 };
    if (!window.x && !window.y && !window.picture_width && !window.picture_height)
        window = (cel_window){0, 0, layout->width, layout->height};
    if (window.picture_width < 1 || window.picture_width > CEL_MAX_SIZE ||
        window.picture_height < 1 || window.picture_height > CEL_MAX_SIZE)
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "a window's picture is 1 to %d pixels each way, not %dx%d", CEL_MAX_SIZE,
                    window.picture_width, window.picture_height);
    if (window.x < -FARTHEST || window.x > FARTHEST || window.y < -FARTHEST || window.y > FARTHEST)
        return FAIL(error, CEL_ERROR_ARGUMENT, "the window lies far outside its picture");
    layout->picture_width = window.picture_width;
    layout->picture_height = window.picture_height;
    return CEL_OK;
}

cel_status layout_of_frame(const cel_frame *frame, Layout *layout, cel_error *error) {
    memset(layout, 0, sizeof *layout);
    if (frame->width < 1 || frame->height < 1)
        return FAIL(error, CEL_ERROR_ARGUMENT, "a frame is at least 1x1 pixels, not %dx%d",
                    frame->width, frame->height);
    if (frame->width > CEL_MAX_SIZE || frame->height > CEL_MAX_SIZE)
        return FAIL(error, CEL_ERROR_LIMIT, "a frame is at most %dx%d pixels, not %dx%d",
                    CEL_MAX_SIZE, CEL_MAX_SIZE, frame->width, frame->height);
    if (frame->supersampling < 0 || frame->supersampling > MAX_SUPERSAMPLING)
        return FAIL(error, CEL_ERROR_ARGUMENT, "supersampling is at most %d, not %d",
                    MAX_SUPERSAMPLING, frame->supersampling);
    layout->supersampling = frame->supersampling ? frame->supersampling : 1;
    layout->width = frame->width;
    layout->height = frame->height;
    TRY(layout_of_window(frame->window, layout, error));

    bool has_output = false;
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        if (frame_plane(frame, slot)->memory == CEL_MEMORY_NONE)
            continue;
        TRY(layout_of_slot(frame, slot, layout, error));
        has_output |= is_output_slot(slot);
    }
    if (!has_output)
        return FAIL(error, CEL_ERROR_ARGUMENT, "the frame has no output plane");
    layout->has_alpha = frame->transparent && layout_channels(layout->planes[INPUT_COLOR]) == 4;
    TRY(layout_of_normals(frame, layout, error));
    return layout_of_camera(&frame->camera, layout, error);
}
