// A file's planes, in whatever formats and encodings, as a PackedFrame.
#include "bench/reference/pixels.h"
#include "bench/workloads/packing.h"
#include "style/inputs.h"

#include <stdlib.h>
#include <string.h>

// The plane as stages see it, four floats a pixel. An absent one stays NULL.
static cel_status decode(cel_context *context, cel_frame frame, int plane, float **values,
                         cel_error *error) {
    const char *name = cel_input_name(plane);
    if (cel_frame_input(&frame, plane)->memory == CEL_MEMORY_NONE)
        return plane >= INPUT_CUSTOM_DEPTH
                   ? CEL_OK
                   : FAIL(error, CEL_ERROR_MISSING_PLANE,
                          "the packed layout needs a %s plane; use --keep-planes", name);
    *values = plane_allocate((size_t)frame.width * (size_t)frame.height * 4 * sizeof(float));
    if (!*values)
        return FAIL_MEMORY(error);
    frame.output = cel_host(*values, CEL_RGBA32F);
    cel_pipeline *pipeline;
    cel_pipeline_desc desc = {.style = "classic", .show = name};
    TRY(cel_pipeline_create(context, &desc, &pipeline, error));
    cel_status status = cel_run(pipeline, &frame, error);
    cel_pipeline_destroy(&pipeline);
    return status;
}

static float packed_depth(float depth) {
    return depth > 0 && depth < 1e9F && depth != 65504 ? depth : PACKED_SKY;
}

static PackedPixel pixel_at(float *const planes[CEL_INPUT_COUNT], size_t index) {
    size_t at = 4 * index;
    PackedPixel pixel = {
        .depth = packed_depth(planes[INPUT_DEPTH][at]),
        .custom_depth =
            packed_depth(planes[planes[INPUT_CUSTOM_DEPTH] ? INPUT_CUSTOM_DEPTH : INPUT_DEPTH][at]),
        .stencil = planes[INPUT_STENCIL] ? (int)planes[INPUT_STENCIL][at] : 0};
    memcpy(pixel.color, planes[INPUT_COLOR] + at, sizeof pixel.color);
    memcpy(pixel.albedo, planes[INPUT_ALBEDO] + at, sizeof pixel.albedo);
    memcpy(pixel.normal, planes[INPUT_NORMAL] + at, sizeof pixel.normal);
    return pixel;
}

static int nearest(int at, int size, int source_size) {
    return (int)((at + 0.5) * source_size / size);
}

static void resample(const cel_frame *frame, float *const planes[CEL_INPUT_COUNT],
                     PackedFrame *packed) {
    const cel_frame target = packed_describe(packed);
    for (int y = 0; y < packed->height; y++)
        for (int x = 0; x < packed->width; x++) {
            int column = nearest(x, packed->width, frame->width);
            int row = nearest(y, packed->height, frame->height);
            PackedPixel pixel =
                pixel_at(planes, (size_t)row * (size_t)frame->width + (size_t)column);
            packed_store(packed, x, y, &pixel);
            for (int i = 0; i < CEL_MAX_NAMED; i++)
                if (target.named[i].plane.memory)
                    texel_write(&target, &target.named[i].plane, x, y,
                                texel_read(frame, &frame->named[i].plane, column, row));
        }
}

PackedFrame packed_like(const cel_frame *frame, int width, int height) {
    PackedFrame packed = {.width = width,
                          .height = height,
                          .camera = frame->camera,
                          .object_names = frame->object_names,
                          .material_names = frame->material_names};
    packed.camera.depth_encoding = CEL_DEPTH_LINEAR;
    for (int i = 0; i < CEL_MAX_NAMED; i++)
        if (frame->named[i].plane.memory)
            packed.named[i] = (cel_named_plane){frame->named[i].name,
                                                cel_host(NULL, frame->named[i].plane.format)};
    return packed;
}

cel_status packed_from_frame(cel_context *context, const cel_frame *frame, int width, int height,
                             PackedFrame *packed, cel_error *error) {
    float *planes[CEL_INPUT_COUNT] = {0};
    *packed = packed_like(frame, width, height);
    const cel_frame layout = packed_describe(packed);
    cel_status status = CEL_OK;
    for (int plane = 0; plane < CEL_INPUT_COUNT && status == CEL_OK; plane++)
        if (frame_plane(&layout, plane)->memory)
            status = decode(context, *frame, plane, &planes[plane], error);
    if (status == CEL_OK && (status = packed_allocate(packed, error)) == CEL_OK)
        resample(frame, planes, packed);
    for (int plane = 0; plane < CEL_INPUT_COUNT; plane++)
        free(planes[plane]);
    return status;
}
