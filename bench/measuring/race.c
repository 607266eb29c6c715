#include "bench/measuring/race.h"

#include "base/clock.h"
#include "bench/measuring/floats.h"
#include "bench/measuring/interfaces.h"
#include "bench/workloads/random.h"

#include <stdlib.h>

_Static_assert(ENTRY_COMPUTE - ENTRY_GL == CEL_GL_COMPUTE, "kinds and paths are in one order");

static cel_status create(Entry *entry, const Testbed *testbed, cel_error *error) {
    Candidate *candidate = &entry->candidate;
    switch (entry->kind) {
    case ENTRY_BUFFERS:
        return candidate_on_buffers(testbed, entry->name, candidate, error);
    case ENTRY_HOST:
        return candidate_on_host(testbed, entry->name, candidate, error);
    case ENTRY_PINNED:
        return candidate_on_pinned(testbed, entry->name, candidate, error);
    case ENTRY_OVERLAPPED:
        return candidate_overlapped(testbed, entry->name, candidate, error);
    case ENTRY_GL:
    case ENTRY_SHARE:
    case ENTRY_COPY:
    case ENTRY_COMPUTE:
        return candidate_on_gl(testbed, entry->name, (cel_gl_path)(entry->kind - ENTRY_GL),
                               candidate, error);
    case ENTRY_APPLY:
        return candidate_applied(testbed, entry->name, candidate, error);
    case ENTRY_FLOOR:
        return candidate_floor(testbed, candidate, error);
    case ENTRY_PEER:
        break;
    }
    cel_status status = entry->create_peer(&testbed->workload, candidate, error);
    if (status != CEL_OK)
        *candidate = (Candidate){0};
    return status;
}

static cel_status verify(Entry *entry, Testbed *testbed, cel_error *error) {
    const Candidate *candidate = &entry->candidate;
    double start = clock_ms();
    TRY(candidate->run(candidate->state, error));
    entry->first_frame_ms = clock_ms() - start;
    if (!candidate->read)
        return CEL_OK;
    TRY(candidate->read(candidate->state, testbed->picture, error));
    return oracle_check(candidate->oracle ? candidate->oracle : &testbed->oracle, testbed->picture,
                        &entry->comparison, error);
}

void entry_start(Entry *entry, Testbed *testbed) {
    if (create(entry, testbed, &entry->problem) != CEL_OK) {
        entry_stop(entry);
        entry->state = ENTRY_ABSENT;
    } else {
        entry->state =
            verify(entry, testbed, &entry->problem) == CEL_OK ? ENTRY_VERIFIED : ENTRY_WRONG;
    }
}

void entry_check_floats(Entry *entry, Testbed *testbed) {
    size_t wrong = 0;
    if (entry->state != ENTRY_VERIFIED || entry->kind >= ENTRY_FLOOR ||
        floats_check(testbed, entry->name, &wrong, &entry->problem) == CEL_OK)
        return;
    entry->state = ENTRY_WRONG;
    entry->comparison.wrong = wrong;
}

void entry_stop(Entry *entry) {
    if (entry->candidate.destroy)
        entry->candidate.destroy(entry->candidate.state);
    free(entry->samples);
    entry->candidate = (Candidate){0};
    entry->samples = NULL;
    entry->sample_count = 0;
}

Estimate entry_time(const Entry *entry) {
    double times[MAX_SAMPLES];
    for (int i = 0; i < entry->sample_count; i++)
        times[i] = entry->samples[i].wall_ms;
    return estimate_median(times, entry->sample_count);
}

static cel_status take_sample(Entry *entry, const Probe *evictor, cel_error *error) {
    const Candidate *candidate = &entry->candidate;
    TRY(evictor ? probe_run(evictor, error) : candidate->run(candidate->state, error));
    TRY(candidate->enter ? candidate->enter(candidate->state, error) : CEL_OK);
    Sample *sample = &entry->samples[entry->sample_count++];
    sample->start_ms = clock_ms();
    TRY(candidate->run(candidate->state, error));
    sample->wall_ms = (clock_ms() - sample->start_ms) / (1 + candidate->more_frames);
    return candidate->time_parts ? candidate->time_parts(candidate->state, &sample->parts, error)
                                 : CEL_OK;
}

static cel_status run_rounds(Entry **order, int count, const RaceRules *rules, cel_error *error) {
    for (int i = 0; i < count; i++) {
        free(order[i]->samples);
        order[i]->sample_count = 0;
        if (!(order[i]->samples = calloc((size_t)rules->rounds, sizeof(Sample))))
            return FAIL_MEMORY(error);
    }
    Random random = {0};
    double deadline = clock_ms() + 1e3 * rules->seconds;
    for (int round = 0; round < rules->rounds; round++) {
        if (round >= MIN_ROUNDS && clock_ms() > deadline)
            break;
        for (int i = 0; i < count; i++) {
            int pick = i + random_below(&random, count - i);
            Entry *entry = order[pick];
            order[pick] = order[i];
            order[i] = entry;
            TRY(take_sample(entry, rules->evictor, error));
        }
    }
    return CEL_OK;
}

cel_status race(Entry *const *entries, int count, const RaceRules *rules, cel_error *error) {
    Entry **order = calloc((size_t)count + 1, sizeof(Entry *));
    if (!order)
        return FAIL_MEMORY(error);
    int verified = 0;
    for (int i = 0; i < count; i++)
        if (entries[i]->state == ENTRY_VERIFIED)
            order[verified++] = entries[i];
    cel_status status = run_rounds(order, verified, rules, error);
    free(order);
    return status;
}
