// Planes in host memory: their storage, and their values one at a time.
#ifndef CEL_FILES_IMAGES_PIXELS_H
#define CEL_FILES_IMAGES_PIXELS_H

#include "files/images/shot_facts.h"

#include <string.h>

// Refuses a size past the limit, naming the file.
cel_status pixels_check_size(const char *path, int64_t width, int64_t height, cel_error *error);

// Makes `*memory` hold at least `size` bytes, keeping the block if it is big enough. The contents
// are undefined. Release it with free.
cel_status pixels_reserve(void **memory, size_t *capacity, size_t size, cel_error *error);

// Where a channel of the pixel `y` rows from the top lies. For packed formats, channel 0.
char *pixel_address(const cel_plane *plane, int width, int height, int x, int y, int channel);
// Its value: 0..1 or -1..1 if normalized, linear if sRGB.
float pixel_value(const cel_plane *plane, int width, int height, int x, int y, int channel);

// Cuts an interleaved plane down to `box`, which lies inside it, in place.
void pixels_crop(cel_plane *plane, int width, int height, PixelBox box);

bool format_is_unorm(cel_format format);

static inline float half_to_float(uint16_t half) {
    // Shifted into place, the bits are a float that is 2^112 too small, denormals included.
    uint32_t bits = (uint32_t)(half & 0x7fffU) << 13;
    float value;
    memcpy(&value, &bits, sizeof value);
    value *= 0x1p112F;
    memcpy(&bits, &value, sizeof bits);
    bits |= (value >= 65536.0F ? 0x7f800000U : 0U) | (uint32_t)(half & 0x8000U) << 16;
    memcpy(&value, &bits, sizeof value);
    return value;
}

#endif
