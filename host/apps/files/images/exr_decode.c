#include "files/images/exr_decode.h"

#include "files/images/exr_zip.h"
#include "files/images/parallel.h"
#include "files/images/pixels.h"

#include <libdeflate.h>
#include <math.h>
#include <stdlib.h>

typedef struct {
    ExrFile *file; // its own handle, so that workers never wait for each other
    struct libdeflate_decompressor *inflater;
    char **band_channels; // for exr_read_band
    void *scratch;
    size_t scratch_size;
} Decoder;

typedef struct {
    const ExrHeader *header;
    PixelBox frame;
    const ExrTarget *targets;
    int target_count;
    int part;
    Decoder decoders[MAX_WORKERS];
} Decoding;

static int lesser(int a, int b) {
    return a < b ? a : b;
}

static size_t row_size(const Decoding *job, int channel) {
    const ExrChannel *stored = &job->header->channels[channel];
    return (size_t)job->header->parts[stored->part].data.width * exr_type_size(stored->type);
}

static bool wants_row(const Decoding *job, const ExrTarget *target, int y) {
    return y >= 0 && y < job->frame.height && y % target->row_step == 0;
}

static char *target_row(const Decoding *job, const ExrTarget *target, int y) {
    return target->pixels +
           (size_t)(y / target->row_step) * (size_t)job->frame.width * exr_type_size(target->type);
}

static void convert_row(float *to, const void *from, cel_component type, int count, bool add) {
    for (int x = 0; x < count; x++) {
        float value = type == CEL_HALF    ? half_to_float(((const uint16_t *)from)[x])
                      : type == CEL_FLOAT ? ((const float *)from)[x]
                                          : (float)((const uint32_t *)from)[x];
        to[x] = add ? to[x] + value : value;
    }
}

static void flatten_ripples(void *row, cel_component type, int count) {
    const float ripple = 0x1p-12F; // under the darkest level of 8-bit sRGB
    const uint16_t half_ripple = 0x0c00, magnitude = 0x7fff;
    uint16_t *halves = row;
    float *floats = row;
    for (int x = 0; type == CEL_HALF && x < count; x++)
        halves[x] = (halves[x] & magnitude) < half_ripple ? 0 : halves[x];
    for (int x = 0; type == CEL_FLOAT && x < count; x++)
        floats[x] = fabsf(floats[x]) < ripple ? 0 : floats[x];
}

// Hands a row of the data window, `y` rows down the frame, to those who want it.
static void deliver_row(const Decoding *job, int channel, int y, const char *row) {
    const ExrPart *part = &job->header->parts[job->part];
    cel_component type = job->header->channels[channel].type;
    int start = part->data.x - job->frame.x, left = start > 0 ? start : 0;
    int count = lesser(start + part->data.width, job->frame.width) - left;
    for (int i = 0; i < job->target_count && count > 0; i++) {
        const ExrTarget *target = &job->targets[i];
        if (target->channel != channel || !wants_row(job, target, y))
            continue;
        const char *from = row + (size_t)(left - start) * exr_type_size(type);
        void *to = target_row(job, target, y) + (size_t)left * exr_type_size(target->type);
        if (target->type == type && !target->add)
            memcpy(to, from, (size_t)count * exr_type_size(type));
        else
            convert_row(to, from, type, count, target->add);
        if (target->keep_black && part->rings)
            flatten_ripples(to, target->type, count);
    }
}

static bool is_wanted(const Decoding *job, int channel, int top, int rows) {
    for (int i = 0; i < job->target_count; i++)
        for (int y = top; job->targets[i].channel == channel && y < top + rows; y++)
            if (wants_row(job, &job->targets[i], y))
                return job->header->channels[channel].part == job->part;
    return false;
}

typedef struct {
    int index, top, rows;
    size_t size; // of all its channels
} Band;

static cel_status decode_zip_band(const Decoding *job, Decoder *decoder, Band band,
                                  cel_error *error) {
    // A chunk may claim the size of a full band even if it is the short last one.
    size_t room = band.size / (size_t)band.rows * (size_t)job->header->parts[job->part].band_rows;
    TRY(pixels_reserve(&decoder->scratch, &decoder->scratch_size, 3 * room + ZIP_SLACK, error));
    char *row = decoder->scratch, *stored = row + room + ZIP_SLACK;
    int stored_size = (int)room;
    TRY(exr_read_stored(decoder->file, job->part, band.index, stored, &stored_size, error));
    ZipCursor cursor;
    if (!zip_open(&cursor, decoder->inflater, stored, (size_t)stored_size, stored + room,
                  band.size))
        return FAIL(error, CEL_ERROR_FILE, "cannot read %s: its pixels are damaged at row %d",
                    job->header->path, band.top);
    for (int y = band.top; y < band.top + band.rows; y++)
        for (int channel = 0; channel < job->header->channel_count; channel++) {
            if (is_wanted(job, channel, y, 1)) {
                zip_read(&cursor, row, row_size(job, channel));
                deliver_row(job, channel, y, row);
            } else if (job->header->channels[channel].part == job->part) {
                zip_skip(&cursor, row_size(job, channel));
            }
        }
    return CEL_OK;
}

static cel_status decode_any_band(const Decoding *job, Decoder *decoder, Band band,
                                  cel_error *error) {
    int count = job->header->channel_count;
    TRY(pixels_reserve(&decoder->scratch, &decoder->scratch_size, band.size + 4 * (size_t)count,
                       error));
    char *room = decoder->scratch;
    for (int channel = 0; channel < count; channel++) {
        bool wanted = is_wanted(job, channel, band.top, band.rows);
        decoder->band_channels[channel] = wanted ? room : NULL;
        if (wanted)
            room += (row_size(job, channel) * (size_t)band.rows + 3) / 4 * 4;
    }
    TRY(exr_read_band(decoder->file, job->part, band.index, decoder->band_channels, error));
    for (int channel = 0; channel < count; channel++)
        for (int row = 0; decoder->band_channels[channel] && row < band.rows; row++)
            deliver_row(job, channel, band.top + row,
                        decoder->band_channels[channel] + (size_t)row * row_size(job, channel));
    return CEL_OK;
}

static bool same_layout(const ExrHeader *a, const ExrHeader *b) {
    bool same = a->part_count == b->part_count && a->channel_count == b->channel_count;
    for (int i = 0; same && i < a->part_count; i++)
        same = memcmp(&a->parts[i].data, &b->parts[i].data, sizeof(PixelBox)) == 0 &&
               a->parts[i].band_rows == b->parts[i].band_rows;
    for (int i = 0; same && i < a->channel_count; i++)
        same = a->channels[i].type == b->channels[i].type &&
               a->channels[i].part == b->channels[i].part;
    return same;
}

static cel_status start_decoder(const ExrHeader *header, Decoder *decoder, cel_error *error) {
    if (!decoder->file)
        TRY(exr_open(header->path, &decoder->file, error));
    if (!same_layout(header, exr_header(decoder->file)))
        return FAIL(error, CEL_ERROR_FILE, "%s changed while it was being read", header->path);
    decoder->band_channels = calloc((size_t)header->channel_count, sizeof(char *));
    decoder->inflater = libdeflate_alloc_decompressor();
    return decoder->band_channels && decoder->inflater ? CEL_OK : FAIL_MEMORY(error);
}

static cel_status decode_band(void *user, int index, int worker, cel_error *error) {
    Decoding *job = user;
    Decoder *decoder = &job->decoders[worker];
    const ExrPart *part = &job->header->parts[job->part];
    int skipped = index * part->band_rows;
    Band band = {index, part->data.y - job->frame.y + skipped,
                 lesser(part->band_rows, part->data.height - skipped), 0};
    bool wanted = false;
    for (int channel = 0; channel < job->header->channel_count; channel++) {
        wanted |= is_wanted(job, channel, band.top, band.rows);
        if (job->header->channels[channel].part == job->part)
            band.size += row_size(job, channel) * (size_t)band.rows;
    }
    if (!wanted)
        return CEL_OK;
    if (!decoder->inflater)
        TRY(start_decoder(job->header, decoder, error));
    return (part->zip_lines ? decode_zip_band : decode_any_band)(job, decoder, band, error);
}

static bool wants_part(const Decoding *job) {
    for (int i = 0; i < job->target_count; i++)
        if (job->header->channels[job->targets[i].channel].part == job->part)
            return true;
    return false;
}

cel_status exr_decode(ExrFile *file, PixelBox frame, const ExrTarget *targets, int count,
                      cel_error *error) {
    Decoding job = {exr_header(file), frame, targets, count, .decoders = {{.file = file}}};
    cel_status status = CEL_OK;
    for (; job.part < job.header->part_count && status == CEL_OK; job.part++) {
        const ExrPart *part = &job.header->parts[job.part];
        if (wants_part(&job))
            status = parallel_run((part->data.height + part->band_rows - 1) / part->band_rows,
                                  decode_band, &job, error);
    }
    for (int i = 0; i < MAX_WORKERS; i++) {
        Decoder *decoder = &job.decoders[i];
        if (decoder->file != file)
            exr_close(&decoder->file);
        libdeflate_free_decompressor(decoder->inflater);
        free(decoder->band_channels);
        free(decoder->scratch);
    }
    return status;
}
