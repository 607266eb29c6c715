// EXR's ZIP chunks, the commonest kind, through libdeflate. A chunk is deflated differences of
// bytes, the even bytes first; only the spans that are wanted need to be put back together.
#ifndef CEL_FILES_IMAGES_EXR_ZIP_H
#define CEL_FILES_IMAGES_EXR_ZIP_H

#include "base/error.h"

// Reads an inflated chunk from its start.
typedef struct {
    const uint8_t *even, *odd; // the next differences; NULL `odd` if the chunk is stored plain
    uint8_t last_even, last_odd;
} ZipCursor;

struct libdeflate_compressor;
struct libdeflate_decompressor;

// `scratch` has room for `size` bytes, the size of the chunk's pixels. False if it is damaged.
bool zip_open(ZipCursor *cursor, struct libdeflate_decompressor *inflater, const char *stored,
              size_t stored_size, char *scratch, size_t size);
// Sizes are even and not zero. `bytes` has ZIP_SLACK to spare at its end.
enum { ZIP_SLACK = 16 };
void zip_read(ZipCursor *cursor, char *restrict bytes, size_t size);
void zip_skip(ZipCursor *cursor, size_t size);

// The other way. `scratch` and `stored` have room for `size` bytes; returns how many are stored.
size_t zip_pack(struct libdeflate_compressor *deflater, const char *restrict pixels, size_t size,
                char *restrict scratch, char *stored);

#endif
