// A file's planes, in whatever formats and encodings, as a PackedFrame.
#include "bench/reference/pixels.h"
#include "bench/workloads/packing.h"
#include "style/inputs.h"

#include <limits.h>
#include <stb_image_resize.h>
#include <stdlib.h>
#include <string.h>

// A plane as stages see it, four floats a pixel.
typedef struct {
    float *values; // NULL if it is absent
    int width, height;
} Decoded;

static cel_status allocate(Decoded *plane, int width, int height, cel_error *error) {
    size_t size = (size_t)width * (size_t)height * 4 * sizeof(float);
    *plane = (Decoded){plane_allocate(size), width, height};
    return plane->values ? CEL_OK : FAIL_MEMORY(error);
}

static cel_status decode(cel_context *context, cel_frame frame, int input, Decoded *plane,
                         cel_error *error) {
    TRY(allocate(plane, frame.width, frame.height, error));
    frame.output = cel_host(plane->values, CEL_RGBA32F);
    cel_pipeline *pipeline;
    cel_pipeline_desc desc = {.style = "classic", .show = cel_input_name(input)};
    TRY(cel_pipeline_create(context, &desc, &pipeline, error));
    cel_status status = cel_run(pipeline, &frame, error);
    cel_pipeline_destroy(&pipeline);
    return status;
}

// In linear light, with a cubic that widens as the picture shrinks.
static cel_status filter(Decoded *plane, int width, int height, cel_error *error) {
    if (plane->width == width && plane->height == height)
        return CEL_OK;
    if ((size_t)width * (size_t)height > INT_MAX / (4 * sizeof(float))) // stb counts in ints
        return FAIL(error, CEL_ERROR_LIMIT,
                    "a picture is resampled to at most 134 million pixels; use a smaller --size");
    Decoded from = *plane;
    cel_status status = allocate(plane, width, height, error);
    if (status == CEL_OK && !stbir_resize_float(from.values, from.width, from.height, 0,
                                                plane->values, width, height, 0, 4))
        status = FAIL_MEMORY(error);
    free(from.values);
    return status;
}

static float packed_depth(float depth) {
    return depth > 0 && depth < 1e9F && depth != 65504 ? depth : PACKED_SKY;
}

static int nearest(int at, int size, int source_size) {
    return (int)((at + 0.5) * source_size / size);
}

static const float *values_at(const Decoded *plane, const PackedFrame *packed, int x, int y) {
    static const float nothing[4];
    size_t column = (size_t)nearest(x, packed->width, plane->width);
    size_t row = (size_t)nearest(y, packed->height, plane->height);
    return plane->values ? plane->values + 4 * (row * (size_t)plane->width + column) : nothing;
}

static PackedPixel pixel_at(const Decoded *planes, const PackedFrame *packed, int x, int y) {
    int marked = planes[INPUT_CUSTOM_DEPTH].values ? INPUT_CUSTOM_DEPTH : INPUT_DEPTH;
    PackedPixel pixel = {.depth = packed_depth(*values_at(&planes[INPUT_DEPTH], packed, x, y)),
                         .custom_depth = packed_depth(*values_at(&planes[marked], packed, x, y)),
                         .stencil = (int)*values_at(&planes[INPUT_STENCIL], packed, x, y)};
    memcpy(pixel.color, values_at(&planes[INPUT_COLOR], packed, x, y), sizeof pixel.color);
    memcpy(pixel.albedo, values_at(&planes[INPUT_ALBEDO], packed, x, y), sizeof pixel.albedo);
    memcpy(pixel.normal, values_at(&planes[INPUT_NORMAL], packed, x, y), sizeof pixel.normal);
    return pixel;
}

static void pack(const cel_frame *frame, const Decoded *planes, PackedFrame *packed) {
    const cel_frame target = packed_describe(packed);
    for (int y = 0; y < packed->height; y++)
        for (int x = 0; x < packed->width; x++) {
            PackedPixel pixel = pixel_at(planes, packed, x, y);
            packed_store(packed, x, y, &pixel);
            for (int i = 0; i < CEL_MAX_NAMED; i++)
                if (target.named[i].plane.memory)
                    texel_write(&target, &target.named[i].plane, x, y,
                                texel_read(frame, &frame->named[i].plane,
                                           nearest(x, packed->width, frame->width),
                                           nearest(y, packed->height, frame->height)));
        }
}

PackedFrame packed_like(const cel_frame *frame, int width, int height) {
    PackedFrame packed = {.width = width,
                          .height = height,
                          .camera = frame->camera,
                          .object_names = frame->object_names,
                          .material_names = frame->material_names};
    packed.camera.depth_encoding = CEL_DEPTH_LINEAR;
    const cel_frame whole = packed_describe(&packed);
    for (int input = 0; input < CEL_INPUT_COUNT; input++)
        if (frame_plane(&whole, input)->memory && !frame_plane(frame, input)->memory)
            packed.absent |= 1U << input;
    if (frame->depth.memory)
        packed.absent &= ~(1U << INPUT_CUSTOM_DEPTH | 1U << INPUT_STENCIL);
    for (int i = 0; i < CEL_MAX_NAMED; i++)
        if (frame->named[i].plane.memory)
            packed.named[i] = (cel_named_plane){frame->named[i].name,
                                                cel_host(NULL, frame->named[i].plane.format)};
    return packed;
}

static cel_status decode_all(cel_context *context, const cel_frame *frame,
                             const PackedFrame *packed, Decoded *planes, cel_error *error) {
    const cel_frame layout = packed_describe(packed);
    bool is_picture = !frame->depth.memory && !frame->normal.memory;
    for (int input = 0; input < CEL_INPUT_COUNT; input++) {
        if (!frame_plane(&layout, input)->memory || !frame_plane(frame, input)->memory)
            continue;
        TRY(decode(context, *frame, input, &planes[input], error));
        if (is_picture && input_kinds[input].meaning == MEANING_COLOR)
            TRY(filter(&planes[input], packed->width, packed->height, error));
    }
    return CEL_OK;
}

cel_status packed_from_frame(cel_context *context, const cel_frame *frame, int width, int height,
                             PackedFrame *packed, cel_error *error) {
    Decoded planes[CEL_INPUT_COUNT] = {0};
    *packed = packed_like(frame, width, height);
    cel_status status = decode_all(context, frame, packed, planes, error);
    if (status == CEL_OK && (status = packed_allocate(packed, error)) == CEL_OK)
        pack(frame, planes, packed);
    for (int input = 0; input < CEL_INPUT_COUNT; input++)
        free(planes[input].values);
    return status;
}
