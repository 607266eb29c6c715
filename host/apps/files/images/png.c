#include "files/images/png.h"

#include "files/images/parallel.h"
#include "files/images/pixels.h"

#include <libdeflate.h>
#include <math.h>
#include <stdlib.h>
#include <zlib.h>

enum { FILTER_NONE = 0, FILTER_UP = 2, LEVEL = 2, STRIP_BYTES = 256 << 10, CHUNK_FRAMING = 12 };

static uint8_t *put_word(uint8_t *at, size_t word) {
    for (int shift = 24; shift >= 0; shift -= 8)
        *at++ = (uint8_t)(word >> shift);
    return at;
}

// `data` may be in its place already.
static uint8_t *put_chunk(uint8_t *at, const char type[4], const void *data, size_t size) {
    uint8_t *body = put_word(at, size);
    memmove(body + 4, data, size);
    memcpy(body, type, 4);
    return put_word(body + 4 + size, libdeflate_crc32(0, body, 4 + size));
}

static uint8_t *put_header(uint8_t *at, int width, int height, int channels) {
    static const uint8_t signature[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};
    static const uint8_t color_types[] = {0, 4, 2, 6}, perceptual = 0, zlib_header[] = {0x78, 0x5e};
    uint8_t header[13] = {[8] = 8, [9] = color_types[channels - 1]};
    put_word(put_word(header, (size_t)width), (size_t)height);
    memcpy(at, signature, sizeof signature);
    at = put_chunk(at + sizeof signature, "IHDR", header, sizeof header);
    at = put_chunk(at, "sRGB", &perceptual, 1);
    return put_chunk(at, "IDAT", zlib_header, sizeof zlib_header);
}

// Strips of rows are deflated apart, each to a chunk, and join into one stream. Only zlib can end
// one so that another may follow. They do not depend on the cores, so neither does the file.
typedef struct {
    size_t chunk_size, filtered_size;
    uint32_t adler;
} Strip;

typedef struct {
    const cel_plane *plane;
    int width, height, strip_rows;
    size_t row_size;
    Strip *strips;
    uint8_t *chunks; // each strip has `room` here
    size_t room;
    struct {
        z_stream stream;
        uint8_t *filtered;
    } workers[MAX_WORKERS];
} Encoding;

// Flat colours repeat from row to row, so each row is stored as its difference from the one above.
static void filter_row(const Encoding *job, int y, uint8_t *restrict to) {
    size_t size = job->row_size;
    const char *row = pixel_address(job->plane, job->width, job->height, 0, y, 0);
    *to++ = y ? FILTER_UP : FILTER_NONE;
    if (y == 0) {
        memcpy(to, row, size);
        return;
    }
    const char *above = pixel_address(job->plane, job->width, job->height, 0, y - 1, 0);
    for (size_t i = 0; i < size; i++)
        to[i] = (uint8_t)(row[i] - above[i]);
}

static cel_status encode_strip(void *user, int index, int worker, cel_error *error) {
    Encoding *job = user;
    z_stream *stream = &job->workers[worker].stream;
    uint8_t **filtered = &job->workers[worker].filtered;
    if (!*filtered && (!(*filtered = malloc((job->row_size + 1) * (size_t)job->strip_rows)) ||
                       deflateInit2(stream, LEVEL, Z_DEFLATED, -MAX_WBITS, 8, 0) != Z_OK))
        return FAIL_MEMORY(error);
    size_t size = 0;
    int y = index * job->strip_rows;
    for (int end = y + job->strip_rows; y < end && y < job->height; size += job->row_size + 1)
        filter_row(job, y++, *filtered + size);
    uint8_t *chunk = job->chunks + (size_t)index * job->room, *packed = chunk + 8;
    deflateReset(stream);
    stream->next_in = *filtered, stream->avail_in = (uInt)size;
    stream->next_out = packed, stream->avail_out = (uInt)(job->room - CHUNK_FRAMING);
    deflate(stream, y == job->height ? Z_FINISH : Z_SYNC_FLUSH);
    job->strips[index] =
        (Strip){(size_t)(put_chunk(chunk, "IDAT", packed, stream->total_out) - chunk), size,
                libdeflate_adler32(1, *filtered, size)};
    return CEL_OK;
}

static uint8_t *join_strips(const Encoding *job, int count, uint8_t *at) {
    uLong adler = 1;
    for (int i = 0; i < count; i++) {
        const Strip *strip = &job->strips[i];
        memmove(at, job->chunks + (size_t)i * job->room, strip->chunk_size);
        at += strip->chunk_size;
        adler = adler32_combine(adler, strip->adler, (z_off_t)strip->filtered_size);
    }
    uint8_t checksum[4];
    put_word(checksum, adler);
    return put_chunk(put_chunk(at, "IDAT", checksum, sizeof checksum), "IEND", "", 0);
}

cel_status png_encode(const cel_plane *plane, int width, int height, char **bytes, size_t *size,
                      cel_error *error) {
    enum { FRAMING = 256, FLUSH_BYTES = 16 }; // the former for all that is not pixels
    int channels = CEL_FORMAT_CHANNELS(plane->format);
    Encoding job = {plane, width, height, .row_size = (size_t)width * (size_t)channels};
    job.strip_rows = (int)(STRIP_BYTES / job.row_size) + 1;
    job.room =
        compressBound((job.row_size + 1) * (size_t)job.strip_rows) + FLUSH_BYTES + CHUNK_FRAMING;
    int count = (height + job.strip_rows - 1) / job.strip_rows;
    uint8_t *file = malloc(FRAMING + (size_t)count * job.room);
    job.strips = calloc((size_t)count, sizeof *job.strips);
    job.chunks = file ? put_header(file, width, height, channels) : NULL;
    cel_status status =
        file && job.strips ? parallel_run(count, encode_strip, &job, error) : FAIL_MEMORY(error);
    if (status == CEL_OK)
        *size = (size_t)(join_strips(&job, count, job.chunks) - file);
    else
        free(file);
    *bytes = status == CEL_OK ? (char *)file : NULL;
    for (int i = 0; i < MAX_WORKERS; i++) {
        deflateEnd(&job.workers[i].stream);
        free(job.workers[i].filtered);
    }
    free(job.strips);
    return status;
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
