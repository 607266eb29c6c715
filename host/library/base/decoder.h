// The library's own copy of stb_image, which no setting or copy of the application's can reach.
#ifndef CEL_BASE_DECODER_H
#define CEL_BASE_DECODER_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    int width, height;
    bool is_hdr;
} ImageHeader;

// False unless `file` starts as an image that stb_image knows. It is shorter than 2 GiB.
bool decoder_header(const void *file, size_t size, ImageHeader *header);
// RGB, top row first: floats if `is_hdr`, else uint16_t, to which 8 bits widen exactly. The caller
// frees it. NULL if the file is damaged.
void *decoder_pixels(const void *file, size_t size, ImageHeader *header);

#endif
