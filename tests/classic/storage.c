#include "tests/classic/storage.h"

#include <CL/cl.h>

enum { UNTOUCHED = 0xa5 };

static size_t component_bytes(cel_format format) {
    bool packed = CEL_FORMAT_COMPONENT(format) >= CEL_PACKED_RGB10A2;
    return cel_format_size(format) / (packed ? 1 : (size_t)CEL_FORMAT_CHANNELS(format));
}

cel_plane storage_plane(const cel_frame *frame, cel_format format, Storage storage) {
    size_t width = (size_t)frame->width, pixel = cel_format_size(format);
    size_t component = component_bytes(format);
    cel_plane plane = {.memory = CEL_MEMORY_HOST, .format = format};
    if (storage == PADDED_FROM_BOTTOM) {
        plane.origin = CEL_ORIGIN_BOTTOM;
        plane.offset = 2 * pixel;
        plane.pitch = (width + 3) * pixel;
    } else if (storage == UNALIGNED_BUFFER) {
        plane.memory = CEL_MEMORY_CL_BUFFER;
        plane.offset = component;
        plane.pitch = width * pixel + component;
    } else if (storage == PLANAR && component < pixel) {
        plane.pitch = (width + 1) * component;
        plane.channel_pitch = plane.pitch * (size_t)frame->height + 5 * component;
    } else if (storage == IMAGE) {
        plane.memory = CEL_MEMORY_CL_IMAGE;
        plane.origin = CEL_ORIGIN_BOTTOM;
    }
    size_t size = texel_plane_bytes(frame, &plane);
    plane.data = malloc(size);
    assert_non_null(plane.data);
    memset(plane.data, UNTOUCHED, size);
    return plane;
}

void storage_assert_padding_untouched(const cel_frame *frame, const cel_plane *plane) {
    size_t pixel =
        plane->channel_pitch ? component_bytes(plane->format) : cel_format_size(plane->format);
    size_t row = pixel * (size_t)frame->width, pitch = plane->pitch ? plane->pitch : row;
    for (size_t i = 0; i < texel_plane_bytes(frame, plane); i++) {
        size_t in_channel = plane->channel_pitch ? i % plane->channel_pitch : i - plane->offset;
        if (i < plane->offset || in_channel % pitch >= row ||
            in_channel / pitch >= (size_t)frame->height)
            assert_int_equal(((const uint8_t *)plane->data)[i], UNTOUCHED);
    }
}

// Zeroes where OpenCL has no such format.
static cl_image_format image_format(cel_format format) {
    static const cl_channel_order orders[] = {0, CL_R, CL_RG, 0, CL_RGBA};
    static const cl_channel_type types[CEL_PACKED_DEPTH24 + 1] = {
        [CEL_UNORM8] = CL_UNORM_INT8,     [CEL_SRGB8] = CL_UNORM_INT8,
        [CEL_SNORM8] = CL_SNORM_INT8,     [CEL_UINT8] = CL_UNSIGNED_INT8,
        [CEL_UNORM16] = CL_UNORM_INT16,   [CEL_SNORM16] = CL_SNORM_INT16,
        [CEL_UINT16] = CL_UNSIGNED_INT16, [CEL_HALF] = CL_HALF_FLOAT,
        [CEL_UINT32] = CL_UNSIGNED_INT32, [CEL_FLOAT] = CL_FLOAT,
    };
    return (cl_image_format){orders[CEL_FORMAT_CHANNELS(format)],
                             types[CEL_FORMAT_COMPONENT(format)]};
}

bool storage_has_image(cel_format format) {
    // PoCL 3.1 lists one-channel half images, and reads garbage from them.
    if (format == CEL_FORMAT(CEL_HALF, 1))
        return false;
    cl_image_format wanted = image_format(format), offered[256];
    cl_uint count = 0;
    assert_int_equal(clGetSupportedImageFormats(cel_context_cl(test_context), CL_MEM_READ_WRITE,
                                                CL_MEM_OBJECT_IMAGE2D, COUNT_OF(offered), offered,
                                                &count),
                     CL_SUCCESS);
    for (cl_uint i = 0; i < count && i < COUNT_OF(offered); i++)
        if (memcmp(&offered[i], &wanted, sizeof wanted) == 0)
            return true;
    return false;
}

static void upload(const cel_frame *frame, cel_plane *plane) {
    cl_context context = cel_context_cl(test_context);
    cl_mem_flags flags = CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR;
    cl_int code = CL_SUCCESS;
    if (plane->memory == CEL_MEMORY_CL_BUFFER) {
        plane->data =
            clCreateBuffer(context, flags, texel_plane_bytes(frame, plane), plane->data, &code);
    } else if (plane->memory == CEL_MEMORY_CL_IMAGE) {
        cl_image_format format = image_format(plane->format);
        cl_image_desc desc = {.image_type = CL_MEM_OBJECT_IMAGE2D,
                              .image_width = (size_t)frame->width,
                              .image_height = (size_t)frame->height};
        plane->data = clCreateImage(context, flags, &format, &desc, plane->data, &code);
    }
    assert_int_equal(code, CL_SUCCESS);
}

static void download(const cel_frame *frame, cl_mem memory, const cel_plane *plane) {
    cl_command_queue queue = cel_context_queue(test_context);
    const size_t origin[3] = {0}, region[3] = {(size_t)frame->width, (size_t)frame->height, 1};
    cl_int code = CL_SUCCESS;
    if (plane->memory == CEL_MEMORY_CL_BUFFER)
        code = clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, texel_plane_bytes(frame, plane),
                                   plane->data, 0, NULL, NULL);
    else if (plane->memory == CEL_MEMORY_CL_IMAGE)
        code = clEnqueueReadImage(queue, memory, CL_TRUE, origin, region, 0, 0, plane->data, 0,
                                  NULL, NULL);
    assert_int_equal(code, CL_SUCCESS);
}

static void release(const cel_plane *plane) {
    if (plane->memory == CEL_MEMORY_CL_BUFFER || plane->memory == CEL_MEMORY_CL_IMAGE)
        clReleaseMemObject(plane->data);
}

void storage_run(cel_pipeline *pipeline, const cel_frame *frame) {
    cel_frame moved = *frame;
    for (int input = 0; input < CEL_INPUT_COUNT; input++)
        upload(frame, cel_frame_input(&moved, input));
    upload(frame, &moved.output);
    assert_ok(cel_run(pipeline, &moved, &error));
    download(frame, moved.output.data, &frame->output);
    for (int input = 0; input < CEL_INPUT_COUNT; input++)
        release(cel_frame_input(&moved, input));
    release(&moved.output);
}
