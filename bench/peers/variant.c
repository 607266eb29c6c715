#include "bench/peers/variant.h"

#include "base/clock.h"
#include "bench/reference/compare.h"

#include <math.h>
#include <stdlib.h>

// A race between two variants goes on until it has had both its rounds and its time. It ends early
// for a challenger whose one frame is longer than that, and HOPELESS times the holder's.
enum { RACE_ROUNDS = 2, RACE_MS = 200, HOPELESS = 4 };

static cel_status verify(const Candidate *candidate, const ReferencePicture *expected,
                         cel_error *error) {
    TRY(candidate->run(candidate->state, error));
    uint8_t *pixels = malloc((size_t)expected->width * (size_t)expected->height * 4);
    if (!pixels)
        return FAIL_MEMORY(error);
    cel_status status = candidate->read(candidate->state, pixels, error);
    if (status == CEL_OK)
        status = picture_compare(expected, pixels, false, &(ReferenceComparison){0}, error);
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
        if (challenger_ms > HOPELESS * holder_ms && challenger_ms > RACE_MS)
            break;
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
    cel_status first = challenge(workload, create, 0, candidate, error);
    for (int variant = 1; variant < count; variant++)
        challenge(workload, create, variant, candidate, NULL);
    return candidate->run ? CEL_OK : first;
}
