#include "bench/peers/variant.h"

#include "base/clock.h"
#include "bench/reference/compare.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A race between two variants goes on until it has had both.
enum { RACE_ROUNDS = 2, RACE_MS = 200 };

static bool has_default_structure(const ClassicParams *params) {
    ClassicParams usual = classic_defaults();
    return !params->band_lut && params->outline_width == usual.outline_width &&
           params->crease_power == usual.crease_power && !params->tonemap_clip &&
           params->xray_palette_size == PEER_PALETTE_SIZE;
}

cel_status peer_params(const Workload *workload, PeerParams *params, cel_error *error) {
    ClassicParams classic;
    TRY(classic_from_style(workload->style, &classic, error));
    if (!workload->packed)
        return FAIL(error, CEL_ERROR_ARGUMENT, "peers read only the packed frame");
    if (!has_default_structure(&classic))
        return FAIL(error, CEL_ERROR_STYLE,
                    "peers need the default band.lut, outline.width, crease.power and "
                    "tonemap.curve, and four colours in xray.palette");
    *params = (PeerParams){.band_threshold = classic.band_threshold,
                           .specular_threshold = classic.specular_threshold,
                           .outline_threshold = classic.outline_threshold,
                           .outline_bend = classic.outline_bend,
                           .tint_strength = classic.tint_strength,
                           .crease_limit = classic.crease_limit,
                           .crease_strength = classic.crease_strength,
                           .rim_intensity = classic.rim_intensity,
                           .xray_bias = classic.xray_bias,
                           .xray_opacity = classic.xray_opacity,
                           .exposure = classic.tonemap_exposure};
    memcpy(params->band_shadow, classic.band_shadow, sizeof classic.band_shadow);
    memcpy(params->specular_color, classic.specular_color, sizeof classic.specular_color);
    memcpy(params->outline_color, classic.outline_color, sizeof classic.outline_color);
    for (int i = 0; i < PEER_PALETTE_SIZE; i++)
        memcpy(params->palette[i], classic.xray_palette[i], sizeof classic.xray_palette[i]);
    return CEL_OK;
}

static cel_status verify(const Candidate *candidate, const ReferencePicture *expected,
                         cel_error *error) {
    TRY(candidate->run(candidate->state, error));
    uint8_t *pixels = malloc((size_t)expected->width * (size_t)expected->height * 4);
    if (!pixels)
        return FAIL_MEMORY(error);
    cel_status status = candidate->read(candidate->state, pixels, error);
    if (status == CEL_OK)
        status = reference_compare(expected, pixels, NULL, error);
    free(pixels);
    return status;
}

static double time_once(const Candidate *candidate) {
    double start = clock_ms();
    return candidate->run(candidate->state, NULL) == CEL_OK ? clock_ms() - start : INFINITY;
}

// The two take turns, so that a busy moment on the machine hurts both.
static bool outruns(const Candidate *challenger, const Candidate *holder) {
    double challenger_ms = INFINITY, holder_ms = INFINITY, start = clock_ms();
    for (int round = 0; round < RACE_ROUNDS || clock_ms() - start < RACE_MS; round++) {
        challenger_ms = fmin(challenger_ms, time_once(challenger));
        holder_ms = fmin(holder_ms, time_once(holder));
    }
    return challenger_ms < holder_ms;
}

static cel_status challenge(const Workload *workload, VariantCreate *create, int variant,
                            Candidate *best, cel_error *error) {
    Candidate challenger = {0};
    TRY(create(workload, variant, &challenger, error));
    cel_status status = verify(&challenger, workload->expected, error);
    Candidate loser = challenger;
    if (status == CEL_OK && (!best->run || outruns(&challenger, best))) {
        loser = *best;
        *best = challenger;
    }
    if (loser.destroy)
        loser.destroy(loser.state);
    return status;
}

cel_status fastest_variant(const Workload *workload, VariantCreate *create, int count,
                           Candidate *candidate, cel_error *error) {
    PeerParams params;
    TRY(peer_params(workload, &params, error));
    if (!workload->expected)
        return FAIL(error, CEL_ERROR_ARGUMENT, "there is no reference picture to check it against");
    cel_status first = challenge(workload, create, 0, candidate, error);
    for (int variant = 1; variant < count; variant++)
        challenge(workload, create, variant, candidate, NULL);
    return candidate->run ? CEL_OK : first;
}
