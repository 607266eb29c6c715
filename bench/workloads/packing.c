#include "bench/workloads/packing.h"

#include "style/inputs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PAGE = 4096, SPARE = 64 };

void *plane_allocate(size_t size) {
    size_t rounded = (size + SPARE + PAGE - 1) / PAGE * PAGE;
    void *plane = aligned_alloc(PAGE, rounded);
    return plane ? memset(plane, 0, rounded) : NULL;
}

cel_status packed_allocate(PackedFrame *packed, cel_error *error) {
    int width = packed->width, height = packed->height;
    if (width < 1 || height < 1 || width > CEL_MAX_SIZE || height > CEL_MAX_SIZE)
        return FAIL(error, CEL_ERROR_LIMIT, "a frame of %dx%d: each side must be 1 to %d", width,
                    height, CEL_MAX_SIZE);
    size_t pixels = (size_t)width * (size_t)height;
    bool fits = true;
    for (cel_named_plane *named = packed->named; named < packed->named + CEL_MAX_NAMED; named++)
        if (named->plane.memory)
            fits &= (named->plane.data =
                         plane_allocate(cel_format_size(named->plane.format) * pixels)) != NULL;
    if (fits && (packed->color = plane_allocate(8 * pixels)) &&
        (packed->albedo = plane_allocate(4 * pixels)) &&
        (packed->normal = plane_allocate(4 * pixels)) &&
        (packed->depth = plane_allocate(4 * pixels)) &&
        (packed->custom_depth = plane_allocate(4 * pixels)) &&
        (packed->stencil = plane_allocate(pixels)))
        return CEL_OK;
    packed_free(packed);
    return FAIL_MEMORY(error);
}

void packed_free(PackedFrame *packed) {
    free(packed->color);
    free(packed->albedo);
    free(packed->normal);
    free(packed->depth);
    free(packed->custom_depth);
    free(packed->stencil);
    for (int i = 0; i < CEL_MAX_NAMED; i++)
        free(packed->named[i].plane.data);
    *packed = (PackedFrame){0};
}

cel_frame packed_describe(const PackedFrame *packed) {
    cel_frame frame = {.width = packed->width,
                       .height = packed->height,
                       .color = cel_host(packed->color, CEL_RGBA16F),
                       .albedo = cel_host(packed->albedo, CEL_SRGB8_A8),
                       .normal = cel_host(packed->normal, CEL_RGB10_A2),
                       .depth = cel_host(packed->depth, CEL_R32F),
                       .custom_depth = cel_host(packed->custom_depth, CEL_R32F),
                       .stencil = cel_host(packed->stencil, CEL_R8UI),
                       .camera = packed->camera,
                       .object_names = packed->object_names,
                       .material_names = packed->material_names};
    memcpy(frame.named, packed->named, sizeof frame.named);
    for (int input = 0; input < CEL_INPUT_COUNT; input++)
        if (packed->absent >> input & 1)
            *frame_plane(&frame, input) = (cel_plane){0};
    return frame;
}

// NaN becomes 0.
static float clamped(float value, float high) {
    return value > 0 ? (value < high ? value : high) : 0;
}

// Scaling by 2^-112 turns a float's exponent into a half's.
static uint16_t to_half(float value) {
    float scaled = clamped(value, 65504) * 0x1p-112F;
    uint32_t bits;
    memcpy(&bits, &scaled, sizeof bits);
    return (uint16_t)((bits + 0x1000) >> 13);
}

static uint32_t to_unorm(float value, float steps) {
    return (uint32_t)(clamped(value, 1) * steps + 0.5F);
}

static uint8_t to_srgb8(float linear) {
    float encoded =
        linear <= 0.0031308F ? 12.92F * linear : 1.055F * powf(linear, 1 / 2.4F) - 0.055F;
    return (uint8_t)to_unorm(encoded, 255);
}

void packed_store(PackedFrame *packed, int x, int y, const PackedPixel *pixel) {
    size_t at = (size_t)y * (size_t)packed->width + (size_t)x;
    uint32_t normal = 3U << 30;
    for (size_t c = 0; c < 3; c++) {
        packed->color[4 * at + c] = to_half(pixel->color[c]);
        packed->albedo[4 * at + c] = to_srgb8(pixel->albedo[c]);
        normal |= to_unorm(pixel->normal[c] * 0.5F + 0.5F, 1023) << (10 * c);
    }
    packed->color[4 * at + 3] = to_half(1);
    packed->albedo[4 * at + 3] = 255;
    packed->normal[at] = normal;
    packed->depth[at] = pixel->depth;
    packed->custom_depth[at] = pixel->custom_depth;
    packed->stencil[at] = (uint8_t)pixel->stencil;
}
