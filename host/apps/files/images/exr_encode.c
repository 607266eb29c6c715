#include "files/images/exr_encode.h"

#include "files/images/exr_decode.h"
#include "files/images/exr_zip.h"
#include "files/images/parallel.h"
#include "files/images/pixels.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <sys/param.h>

// Chunks are written in order, so they are made a batch at a time.
enum { BAND_ROWS = 16, LEVEL = 1, CHUNKS_A_WORKER = 4 };

typedef struct {
    void *bytes;
    size_t capacity, size;
} Buffer;

typedef struct {
    PixelBox window;
    const ExrOutputChannel *channels;
    int channel_count;
    size_t row_size; // of all channels
    int first_band;  // of the batch
    Buffer chunks[MAX_WORKERS * CHUNKS_A_WORKER];
    struct {
        struct libdeflate_compressor *deflater;
        Buffer scratch;
    } workers[MAX_WORKERS];
} Encoding;

// Inlined for each size, so that a value is one move.
static inline char *gather(char *to, const char *from, ptrdiff_t step, int count, size_t size) {
    for (int x = 0; x < count; x++, to += size)
        memcpy(to, from + x * step, size);
    return to;
}

static char *gather_row(const Encoding *job, int y, char *to) {
    for (int c = 0; c < job->channel_count; c++) {
        const ExrOutputChannel *channel = &job->channels[c];
        const char *from = channel->top_left + y * channel->pitch;
        to = channel->type == CEL_HALF ? gather(to, from, channel->step, job->window.width, 2)
                                       : gather(to, from, channel->step, job->window.width, 4);
    }
    return to;
}

static cel_status encode_band(void *user, int index, int worker, cel_error *error) {
    Encoding *job = user;
    int top = (job->first_band + index) * BAND_ROWS;
    int rows = MIN(BAND_ROWS, job->window.height - top);
    size_t size = job->row_size * (size_t)rows;
    Buffer *chunk = &job->chunks[index], *scratch = &job->workers[worker].scratch;
    struct libdeflate_compressor **deflater = &job->workers[worker].deflater;
    if (!*deflater && !(*deflater = libdeflate_alloc_compressor(LEVEL)))
        return FAIL_MEMORY(error);
    TRY(pixels_reserve(&scratch->bytes, &scratch->capacity, 2 * size, error));
    TRY(pixels_reserve(&chunk->bytes, &chunk->capacity, size, error));
    char *end = scratch->bytes;
    for (int y = top; y < top + rows; y++)
        end = gather_row(job, y, end);
    chunk->size = zip_pack(*deflater, scratch->bytes, size, end, chunk->bytes);
    return CEL_OK;
}

static cel_status write_chunks(Encoding *job, FILE *stream, uint64_t *offsets, int bands,
                               cel_error *error) {
    int batch = parallel_workers() * CHUNKS_A_WORKER;
    for (; job->first_band < bands && !ferror(stream); job->first_band += batch) {
        int count = MIN(batch, bands - job->first_band);
        TRY(parallel_run(count, encode_band, job, error));
        for (int i = 0, band = job->first_band; i < count; i++, band++) {
            int32_t head[] = {job->window.y + band * BAND_ROWS, (int32_t)job->chunks[i].size};
            offsets[band] = (uint64_t)ftello(stream);
            fwrite(head, sizeof head, 1, stream);
            fwrite(job->chunks[i].bytes, 1, job->chunks[i].size, stream);
        }
    }
    return CEL_OK;
}

cel_status exr_encode(FILE *stream, PixelBox window, const ExrOutputChannel *channels, int count,
                      cel_error *error) {
    Encoding job = {window, channels, .channel_count = count};
    for (int c = 0; c < count; c++)
        job.row_size += (size_t)window.width * exr_type_size(channels[c].type);
    if (job.row_size > INT32_MAX / BAND_ROWS)
        return FAIL(error, CEL_ERROR_LIMIT, "an EXR cannot hold %d channels of %d pixels a row",
                    count, window.width);
    int bands = (window.height + BAND_ROWS - 1) / BAND_ROWS;
    uint64_t offsets[CEL_MAX_SIZE / BAND_ROWS] = {0};
    off_t table = ftello(stream);
    fwrite(offsets, sizeof *offsets, (size_t)bands, stream);
    cel_status status = write_chunks(&job, stream, offsets, bands, error);
    if (fseeko(stream, table, SEEK_SET) == 0) // which fails only if flushing does
        fwrite(offsets, sizeof *offsets, (size_t)bands, stream);
    for (int i = 0; i < COUNT_OF(job.chunks); i++)
        free(job.chunks[i].bytes);
    for (int i = 0; i < MAX_WORKERS; i++) {
        libdeflate_free_compressor(job.workers[i].deflater);
        free(job.workers[i].scratch.bytes);
    }
    return status;
}
