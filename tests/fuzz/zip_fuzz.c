// Any bytes as an EXR's ZIP chunk are refused, or give what the format's plain definition does,
// however the reads and skips fall. Buffers have their exact sizes, so that ASan sees an overrun.
#include "files/images/exr_zip.h"
#include "tests/fuzz/fuzz.h"

#include <libdeflate.h>

static void undo_plainly(const uint8_t *differences, size_t size, char *pixels) {
    uint8_t value = 128;
    for (size_t i = 0; i < size; i++) {
        value = (uint8_t)(value + differences[i] - 128);
        pixels[i < size / 2 ? 2 * i : 2 * (i - size / 2) + 1] = (char)value;
    }
}

static void check_spans(ZipCursor *cursor, const char *expected, size_t size, uint32_t seed) {
    for (size_t at = 0, span; at < size; at += span) {
        seed = seed * 1664525U + 1013904223U;
        span = 2 * (1 + (size_t)(seed >> 16) % 70);
        span = span < size - at ? span : size - at;
        if (seed >> 30 == 0) {
            zip_skip(cursor, span);
            continue;
        }
        char *row = malloc(span + ZIP_SLACK);
        zip_read(cursor, row, span);
        assert_memory_equal(row, expected + at, span);
        free(row);
    }
}

static bool check_chunk(const void *stored, size_t stored_size, size_t size, uint32_t seed) {
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    char *scratch = malloc(size), *expected = malloc(size);
    uint8_t *differences = malloc(size);
    size_t inflated = 0;
    bool sound = stored_size == size;
    if (sound)
        memcpy(expected, stored, size);
    else if ((sound = libdeflate_zlib_decompress(inflater, stored, stored_size, differences, size,
                                                 &inflated) == 0 &&
                      inflated == size))
        undo_plainly(differences, size, expected);
    ZipCursor cursor;
    assert_int_equal(zip_open(&cursor, inflater, stored, stored_size, scratch, size), sound);
    if (sound)
        check_spans(&cursor, expected, size, seed);
    free(differences);
    free(expected);
    free(scratch);
    libdeflate_free_decompressor(inflater);
    return sound;
}

// The first two bytes are the pixels' size in halves, less one, and the seed of the spans.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < 4)
        return 0;
    check_chunk(data + 2, size - 2, 2 * ((size_t)data[0] + 1), data[1]);

    // Few mutations pass zlib's checksum, so the bytes also serve as a sound chunk's contents.
    size_t even = size / 2 * 2;
    struct libdeflate_compressor *deflater = libdeflate_alloc_compressor(1);
    size_t room = libdeflate_zlib_compress_bound(deflater, even);
    char *packed = malloc(room);
    size_t packed_size = libdeflate_zlib_compress(deflater, data, even, packed, room);
    assert_true(check_chunk(packed, packed_size, even, data[1]));
    check_chunk(packed, packed_size, even + 2, data[1]);
    free(packed);
    libdeflate_free_compressor(deflater);
    return 0;
}
