#include "files/images/pixels.h"

#include "base/srgb.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

cel_status pixels_check_size(const char *path, int64_t width, int64_t height, cel_error *error) {
    if (width < 1 || height < 1 || width > CEL_MAX_SIZE || height > CEL_MAX_SIZE)
        return FAIL(error, CEL_ERROR_LIMIT,
                    "%s is %" PRId64 "x%" PRId64 " pixels; the limit is 1 to %d each way", path,
                    width, height, CEL_MAX_SIZE);
    return CEL_OK;
}

cel_status pixels_reserve(void **memory, size_t *capacity, size_t size, cel_error *error) {
    enum { PAGE = 4096, HUGE_PAGE = 2 << 20 };
    if (*memory && size <= *capacity)
        return CEL_OK;
    free(*memory);
    *memory = NULL;
    *capacity = 0;
    // Past the machine's memory, allocation may succeed and the process be killed later.
    bool fits = size / (size_t)sysconf(_SC_PAGESIZE) < (size_t)sysconf(_SC_PHYS_PAGES);
    if (!fits || posix_memalign(memory, size < HUGE_PAGE ? PAGE : HUGE_PAGE, size) != 0)
        return FAIL(error, CEL_ERROR_MEMORY, "out of memory for %zu MiB of pixels", size >> 20);
#ifdef MADV_HUGEPAGE
    if (size >= HUGE_PAGE) // a fault for each small page takes as long as decoding it
        madvise(*memory, size, MADV_HUGEPAGE);
#endif
    *capacity = size;
    return CEL_OK;
}

bool format_is_unorm(cel_format format) {
    cel_component type = CEL_FORMAT_COMPONENT(format);
    return type == CEL_UNORM8 || type == CEL_SRGB8 || type == CEL_UNORM16 ||
           type == CEL_PACKED_RGB10A2 || type == CEL_PACKED_DEPTH24;
}

char *pixel_address(const cel_plane *plane, int width, int height, int x, int y, int channel) {
    size_t pixel = cel_format_size(plane->format);
    size_t component = pixel / (size_t)CEL_FORMAT_CHANNELS(plane->format);
    size_t step = plane->channel_pitch ? component : pixel;
    size_t pitch = plane->pitch ? plane->pitch : (size_t)width * step;
    size_t row = (size_t)(plane->origin == CEL_ORIGIN_BOTTOM ? height - 1 - y : y);
    return (char *)plane->data + plane->offset + row * pitch + (size_t)x * step +
           (size_t)channel * (plane->channel_pitch ? plane->channel_pitch : component);
}

void pixels_crop(cel_plane *plane, int width, int height, PixelBox box) {
    size_t row_size = (size_t)box.width * cel_format_size(plane->format);
    for (int row = 0; row < box.height; row++) {
        int y = box.y + (plane->origin == CEL_ORIGIN_BOTTOM ? box.height - 1 - row : row);
        memmove((char *)plane->data + plane->offset + (size_t)row * row_size,
                pixel_address(plane, width, height, box.x, y, 0), row_size);
    }
    plane->pitch = 0;
}

static float packed_value(cel_component type, uint32_t word, int channel) {
    if (type == CEL_PACKED_DEPTH24)
        return (float)(word >> 8) / 16777215.0F;
    if (type == CEL_PACKED_RGB10A2)
        return (float)(word >> (10 * channel) & 1023U) / (channel == 3 ? 3.0F : 1023.0F);
    // The small floats are halves without a sign and the last bits.
    uint32_t half = channel == 2 ? word >> 22 << 5 : (word >> (11 * channel) & 2047U) << 4;
    return half_to_float((uint16_t)half);
}

float pixel_value(const cel_plane *plane, int width, int height, int x, int y, int channel) {
    cel_component type = CEL_FORMAT_COMPONENT(plane->format);
    bool packed = type >= CEL_PACKED_RGB10A2;
    const void *at = pixel_address(plane, width, height, x, y, packed ? 0 : channel);
    switch (type) {
    case CEL_SRGB8:
    case CEL_UNORM8: {
        float value = *(const uint8_t *)at / 255.0F;
        return type == CEL_SRGB8 && channel < 3 ? (float)srgb_to_linear(value) : value;
    }
    case CEL_SNORM8:
        return fmaxf(*(const int8_t *)at / 127.0F, -1);
    case CEL_UINT8:
        return *(const uint8_t *)at;
    case CEL_UNORM16:
        return *(const uint16_t *)at / 65535.0F;
    case CEL_SNORM16:
        return fmaxf(*(const int16_t *)at / 32767.0F, -1);
    case CEL_UINT16:
        return *(const uint16_t *)at;
    case CEL_HALF:
        return half_to_float(*(const uint16_t *)at);
    case CEL_UINT32:
        return (float)*(const uint32_t *)at;
    case CEL_FLOAT:
        return *(const float *)at;
    default:
        return packed_value(type, *(const uint32_t *)at, channel);
    }
}
