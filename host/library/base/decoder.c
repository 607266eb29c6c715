#include "base/decoder.h"

#ifndef __clang_analyzer__ // the linter is for our own code
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#pragma GCC diagnostic ignored "-Wunused-function"
#endif
#define STBI_NO_STDIO
#define STBI_NO_FAILURE_STRINGS
#define STBI_NO_THREAD_LOCALS // nothing sets its options
#include <stb_image.h>

bool decoder_header(const void *file, size_t size, ImageHeader *header) {
    int channels = 0;
    *header = (ImageHeader){.is_hdr = stbi_is_hdr_from_memory(file, (int)size)};
    return stbi_info_from_memory(file, (int)size, &header->width, &header->height, &channels) &&
           header->width > 0 && header->height > 0;
}

void *decoder_pixels(const void *file, size_t size, ImageHeader *header) {
    int channels = 0;
    if (header->is_hdr)
        return stbi_loadf_from_memory(file, (int)size, &header->width, &header->height, &channels,
                                      3);
    return stbi_load_16_from_memory(file, (int)size, &header->width, &header->height, &channels, 3);
}
