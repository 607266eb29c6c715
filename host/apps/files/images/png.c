#include "files/images/png.h"

#include "files/images/pixels.h"

#include <libdeflate.h>
#include <math.h>
#include <stdlib.h>

enum { FILTER_NONE = 0, FILTER_UP = 2, LEVEL = 2, MAX_CHUNK = 1 << 30 };

static uint8_t *put_word(uint8_t *at, size_t word) {
    for (int shift = 24; shift >= 0; shift -= 8)
        *at++ = (uint8_t)(word >> shift);
    return at;
}

// `data` may lie further on in the same buffer.
static uint8_t *put_chunk(uint8_t *at, const char type[4], const void *data, size_t size) {
    uint8_t *body = put_word(at, size);
    memmove(body + 4, data, size);
    memcpy(body, type, 4);
    return put_word(body + 4 + size, libdeflate_crc32(0, body, 4 + size));
}

static uint8_t *put_header(uint8_t *at, int width, int height, int channels) {
    static const uint8_t signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
    static const uint8_t color_types[] = {0, 4, 2, 6}, perceptual = 0;
    uint8_t header[13] = {[8] = 8, [9] = color_types[channels - 1]};
    put_word(put_word(header, (size_t)width), (size_t)height);
    memcpy(at, signature, sizeof signature);
    at = put_chunk(at + sizeof signature, "IHDR", header, sizeof header);
    return put_chunk(at, "sRGB", &perceptual, 1);
}

// Flat colours repeat from row to row, so each row is stored as its difference from the one above.
static void filter_rows(const cel_plane *plane, int width, int height, size_t row_size,
                        uint8_t *restrict to) {
    const uint8_t *above = NULL;
    for (int y = 0; y < height; y++, to += row_size) {
        const uint8_t *row = (const uint8_t *)pixel_address(plane, width, height, 0, y, 0);
        *to++ = above ? FILTER_UP : FILTER_NONE;
        for (size_t i = 0; i < row_size; i++)
            to[i] = (uint8_t)(row[i] - (above ? above[i] : 0));
        above = row;
    }
}

cel_status png_encode(const cel_plane *plane, int width, int height, char **bytes, size_t *size,
                      cel_error *error) {
    enum { FRAMING = 256 }; // for all that is not pixels
    int channels = CEL_FORMAT_CHANNELS(plane->format);
    size_t row_size = (size_t)width * (size_t)channels, capacity = 0;
    size_t filtered_size = (row_size + 1) * (size_t)height;
    void *filtered = NULL;
    TRY(pixels_reserve(&filtered, &capacity, filtered_size, error));
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(LEVEL);
    size_t bound = libdeflate_zlib_compress_bound(compressor, filtered_size);
    uint8_t *file = compressor ? malloc(FRAMING + bound) : NULL;
    if (file) {
        filter_rows(plane, width, height, row_size, filtered);
        uint8_t *packed = file + FRAMING;
        size_t left = libdeflate_zlib_compress(compressor, filtered, filtered_size, packed, bound);
        uint8_t *at = put_header(file, width, height, channels);
        for (size_t part; (part = left < MAX_CHUNK ? left : MAX_CHUNK) > 0; left -= part) {
            at = put_chunk(at, "IDAT", packed, part);
            packed += part;
        }
        *size = (size_t)(put_chunk(at, "IEND", "", 0) - file);
    }
    libdeflate_free_compressor(compressor);
    free(filtered);
    *bytes = (char *)file;
    return file ? CEL_OK : FAIL_MEMORY(error);
}

// ---- Reading ----

static uint32_t get_word(const uint8_t *at) {
    return (uint32_t)at[0] << 24 | (uint32_t)at[1] << 16 | (uint32_t)at[2] << 8 | at[3];
}

// The start of a chunk before the pixels. False if there is none of that size.
static bool find_chunk(FILE *stream, const char type[4], uint8_t *data, size_t size) {
    uint8_t head[8];
    for (long at = 8; fseek(stream, at, SEEK_SET) == 0 && fread(head, sizeof head, 1, stream) &&
                      memcmp(head + 4, "IDAT", 4) != 0;
         at += 12 + (long)get_word(head))
        if (memcmp(head + 4, type, 4) == 0)
            return get_word(head) == size && fread(data, size, 1, stream);
    return false;
}

// The numbers are those of ITU-T H.273. Video's curve is shown with a gamma of 2.4.
static bool read_code_points(const uint8_t codes[4], ColorSpace *space) {
    static const char *const gamuts[256] = {[1] = "rec709", [9] = "rec2020", [12] = "p3d65"};
    static const char *const curves[256] = {[1] = "g24",   [4] = "g22",  [6] = "g24", [8] = "lin",
                                            [13] = "srgb", [14] = "g24", [15] = "g24"};
    if (!gamuts[codes[0]] || !curves[codes[1]] || codes[3] != 1)
        return false;
    char id[32];
    snprintf(id, sizeof id, "%s_%s", curves[codes[1]], gamuts[codes[0]]);
    return color_space_named(id, space);
}

cel_status png_read_color_space(FILE *stream, const char *path, ColorSpace *space,
                                cel_error *error) {
    const float unit = 100000;
    uint8_t data[32];
    color_space_named("srgb", space);
    if (find_chunk(stream, "cICP", data, 4))
        return read_code_points(data, space)
                   ? CEL_OK
                   : FAIL(error, CEL_ERROR_FILE,
                          "%s has the colour code points %d/%d, as HDR video has; convert it, or "
                          "pass --color-space",
                          path, data[0], data[1]);
    if (find_chunk(stream, "sRGB", data, 1))
        return CEL_OK;
    // Writers that mean sRGB put 1 / 2.2.
    if (find_chunk(stream, "gAMA", data, 4) && get_word(data) > 0 &&
        fabsf(unit / (float)get_word(data) - 2.2F) > 0.03F)
        space->gamma = unit / (float)get_word(data);
    if (find_chunk(stream, "cHRM", data, 32)) {
        float xy[8];
        for (size_t i = 0; i < 8; i++) // white comes first here
            xy[i] = (float)get_word(data + 4 * ((i + 2) % 8)) / unit;
        color_space_set_primaries(space, xy);
    }
    return CEL_OK;
}
