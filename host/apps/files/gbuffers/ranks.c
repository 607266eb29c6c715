#include "files/gbuffers/ranks.h"

#include "files/images/parallel.h"
#include "files/images/pixels.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

enum { BAND_ROWS = 32 };
static const float same_depth = 0.03F; // of itself
static const float least_lead = 0.25F; // in coverage

typedef struct {
    const cel_frame *frame;
    uint32_t *hashes[2];
    const float *coverages[2];
    bool *second; // for each pixel, whether that rank is chosen
} Ranks;

static float coverage_of(const Ranks *ranks, uint32_t hash, size_t at) {
    return ranks->hashes[0][at] == hash   ? ranks->coverages[0][at]
           : ranks->hashes[1][at] == hash ? ranks->coverages[1][at]
                                          : 0;
}

// The surface at a pixel's depth covers more of the neighbours at that depth than of the others.
static bool depth_is_of_second(const Ranks *ranks, int x, int y) {
    const cel_frame *frame = ranks->frame;
    int width = frame->width, height = frame->height;
    size_t here = (size_t)y * (size_t)width + (size_t)x;
    float depth = pixel_value(&frame->depth, width, height, x, y, 0), leads[2] = {0};
    int counts[2] = {0};
    for (int v = MAX(y - 1, 0); v <= MIN(y + 1, height - 1); v++)
        for (int u = MAX(x - 1, 0); u <= MIN(x + 1, width - 1); u++) {
            size_t at = (size_t)v * (size_t)width + (size_t)u;
            float step = pixel_value(&frame->depth, width, height, u, v, 0) - depth;
            bool same = fabsf(step) < same_depth * depth;
            leads[same] += coverage_of(ranks, ranks->hashes[1][here], at) -
                           coverage_of(ranks, ranks->hashes[0][here], at);
            counts[same]++;
        }
    return counts[0] && counts[1] &&
           leads[1] / (float)counts[1] > leads[0] / (float)counts[0] + least_lead;
}

static cel_status choose_in_band(void *user, int band, int worker, cel_error *error) {
    (void)worker, (void)error;
    const Ranks *ranks = user;
    const cel_frame *frame = ranks->frame;
    for (int y = band * BAND_ROWS; y < MIN((band + 1) * BAND_ROWS, frame->height); y++)
        for (int x = 0; x < frame->width; x++) {
            size_t at = (size_t)y * (size_t)frame->width + (size_t)x;
            ranks->second[at] = ranks->coverages[1][at] > 0 && depth_is_of_second(ranks, x, y);
        }
    return CEL_OK;
}

cel_status ranks_choose(const cel_frame *frame, const cel_plane *matte, cel_error *error) {
    size_t pixels = (size_t)frame->width * (size_t)frame->height;
    void *channels[4];
    for (int c = 0; c < COUNT_OF(channels); c++)
        channels[c] = pixel_address(matte, frame->width, frame->height, 0, 0, c);
    Ranks ranks = {frame,
                   {channels[0], channels[2]},
                   {channels[1], channels[3]},
                   calloc(pixels, sizeof(bool))};
    if (!ranks.second)
        return FAIL_MEMORY(error);
    cel_status status =
        parallel_run((frame->height + BAND_ROWS - 1) / BAND_ROWS, choose_in_band, &ranks, error);
    for (size_t at = 0; at < pixels; at++)
        ranks.hashes[0][at] = ranks.hashes[ranks.second[at]][at];
    free(ranks.second);
    return status;
}
