// Compresses an EXR's pixels on all cores, several times faster than OpenEXR does through zlib.
#ifndef CEL_FILES_IMAGES_EXR_ENCODE_H
#define CEL_FILES_IMAGES_EXR_ENCODE_H

#include "files/images/exr.h"

// What follows the header of a scanline file with ZIP compression: the table of chunks, and the
// chunks. `channels` are in the header's order. A failed write stays in the stream's error flag.
cel_status exr_encode(FILE *stream, PixelBox window, const ExrOutputChannel *channels, int count,
                      cel_error *error);

#endif
