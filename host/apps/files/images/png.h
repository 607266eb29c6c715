// Writes PNG on all cores, and reads the chunks that stb_image skips.
#ifndef CEL_FILES_IMAGES_PNG_H
#define CEL_FILES_IMAGES_PNG_H

#include "files/images/color.h"

#include <stdio.h>

// `plane` has 1 to 4 interleaved 8-bit channels. The caller frees `*bytes`.
cel_status png_encode(const cel_plane *plane, int width, int height, char **bytes, size_t *size,
                      cel_error *error);

// From cICP, else sRGB, else gAMA and cHRM; sRGB if there are none. `path` is for messages.
cel_status png_read_color_space(FILE *stream, const char *path, ColorSpace *space,
                                cel_error *error);

#endif
