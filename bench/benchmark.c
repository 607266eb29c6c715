#include "bench/benchmark.h"

#include "base/clock.h"
#include "bench/peers/peers.h"
#include "bench/reference/pixels.h"
#include "bench/tuning/sweeps.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_OTHERS = 16 };

// One workload being measured.
struct Measurement {
    Benchmark *benchmark;
    Testbed testbed;
    Schedules schedules;
    Entry *entries;
    int count;
    Entry twin;   // of the first entry, to show how much equal things differ
    int cases[2]; // cold and warm; -1 for a state that is not measured
    double noise[2];
};

static void measurement_free(Measurement *measurement) {
    entry_stop(&measurement->twin);
    testbed_close(&measurement->testbed);
    free(measurement);
}

static void keep_rivals(Benchmark *benchmark, int count) {
    while (benchmark->rival_count > count)
        measurement_free(benchmark->rivals[--benchmark->rival_count]);
}

cel_status benchmark_open(Benchmark *benchmark, const BenchDevice *device, const Lineup *lineup,
                          cel_error *error) {
    *benchmark = (Benchmark){.device = *device, .lineup = lineup, .epoch_ms = clock_ms()};
    lineup->progress("measuring", "the device");
    TRY(record_create(&benchmark->device, &benchmark->record, error));
    return lineup->caches & CACHE_COLD
               ? evictor_create(&benchmark->device, &benchmark->evictor, error)
               : CEL_OK;
}

void benchmark_close(Benchmark *benchmark) {
    keep_rivals(benchmark, 0);
    for (int i = 0; i < benchmark->picture_count; i++) {
        free((void *)benchmark->pictures[i].caption);
        free((void *)benchmark->pictures[i].rgba);
    }
    evictor_destroy(&benchmark->evictor);
    json_decref(benchmark->record);
    *benchmark = (Benchmark){0};
}

// ---- Pictures for the report ----

// Room for a picture, or NULL if there is none or one has this caption already.
static uint8_t *new_picture(Benchmark *benchmark, const Testbed *testbed, const char *scene,
                            const char *look) {
    char caption[512];
    snprintf(caption, sizeof caption, "%s: %s", scene, look);
    for (int i = 0; i < benchmark->picture_count; i++)
        if (strcmp(benchmark->pictures[i].caption, caption) == 0)
            return NULL;
    if (!benchmark->lineup->keep_pictures || benchmark->picture_count == MAX_PICTURES)
        return NULL;
    char *copy = strdup(caption);
    uint8_t *rgba = copy ? malloc(4 * testbed_pixels(testbed)) : NULL;
    if (!rgba) {
        free(copy);
        return NULL;
    }
    const cel_frame *frame = &testbed->workload.frame;
    benchmark->pictures[benchmark->picture_count++] =
        (ReportPicture){copy, frame->width, frame->height, rgba};
    return rgba;
}

static void keep_pictures(Benchmark *benchmark, const Testbed *testbed, const WorkloadSpec *spec) {
    const cel_frame *frame = &testbed->workload.frame;
    uint8_t *rgba =
        frame->color.memory ? new_picture(benchmark, testbed, spec->scene, "as rendered") : NULL;
    cel_plane target = cel_host(rgba, CEL_SRGB8_A8);
    for (int y = 0; rgba && y < frame->height; y++)
        for (int x = 0; x < frame->width; x++)
            texel_write(frame, &target, x, y, texel_read(frame, &frame->color, x, y));
    if ((rgba = new_picture(benchmark, testbed, spec->scene, spec->style_name)))
        memcpy(rgba, testbed->oracle.picture.rgba, 4 * testbed_pixels(testbed));
}

// ---- The line-up ----

static cel_status list_schedules(Measurement *measurement, cel_error *error) {
    const Lineup *lineup = measurement->benchmark->lineup;
    for (int i = 0; i < lineup->schedule_count; i++) {
        cel_pipeline *pipeline = NULL;
        cel_plan_info plan;
        if (lineup->insist)
            TRY(testbed_plan(&measurement->testbed, lineup->schedules[i], &pipeline, &plan, error));
        cel_pipeline_destroy(&pipeline);
        Text text = {0};
        text_printf(&text, "%s", lineup->schedules[i]);
        TRY(schedules_take(&measurement->schedules, &text, error));
    }
    if (lineup->sweeps & SWEEP_TILES)
        TRY(sweep_tiles(&measurement->testbed, &measurement->schedules, error));
    if (lineup->sweeps & SWEEP_OPTIONS)
        TRY(sweep_options(&measurement->testbed, &measurement->schedules, error));
    if (lineup->sweeps & SWEEP_PLANES)
        TRY(sweep_planes(&measurement->testbed, lineup->partition_limit, &measurement->schedules,
                         error));
    if (lineup->sweeps & SWEEP_PARTITIONS)
        TRY(sweep_partitions(&measurement->testbed, lineup->partition_limit,
                             &measurement->schedules, error));
    return CEL_OK;
}

static cel_status list_entries(Measurement *measurement, cel_error *error) {
    const Lineup *lineup = measurement->benchmark->lineup;
    TRY(list_schedules(measurement, error));
    Entry *entry = measurement->entries =
        calloc((size_t)measurement->schedules.count + MAX_OTHERS, sizeof(Entry));
    if (!entry)
        return FAIL_MEMORY(error);
    // What is compared with the first schedule comes early, to share its heat.
    for (int i = 0; i < measurement->schedules.count; i++) {
        *entry++ = (Entry){.name = measurement->schedules.items[i]};
        if (i + 1 != (lineup->schedule_count < measurement->schedules.count
                          ? lineup->schedule_count
                          : measurement->schedules.count))
            continue;
        *entry++ = (Entry){.name = "floor", .kind = ENTRY_FLOOR};
        for (const Peer *peer = peers; lineup->peers && peer->name; peer++)
            *entry++ = (Entry){.name = peer->name, .kind = ENTRY_PEER, .create_peer = peer->create};
        for (EntryKind kind = ENTRY_HOST; kind < ENTRY_FLOOR; kind++)
            if (lineup->interfaces >> kind & 1)
                *entry++ = (Entry){.name = measurement->schedules.items[0], .kind = kind};
    }
    measurement->count = (int)(entry - measurement->entries);
    measurement->twin = (Entry){.name = lineup->schedules[0]};
    return CEL_OK;
}

// ---- Heats ----

static uint64_t heat_bytes(const Benchmark *benchmark) {
    uint64_t memory = cel_context_device(benchmark->device.context)->global_memory / 4;
    uint64_t most = UINT64_C(2) << 30;
    return memory && memory < most ? memory : most;
}

static uint64_t intermediate_bytes(const Entry *entry) {
    cel_plan_info plan;
    return cel_pipeline_plan(entry->candidate.pipeline, &plan) ? plan.intermediate_bytes : 0;
}

static RaceRules rules_for(const Benchmark *benchmark, int state) {
    return (RaceRules){state == 0 ? &benchmark->evictor.probe : NULL, benchmark->lineup->rounds,
                       benchmark->lineup->seconds};
}

// Starts entries from `first` on, and returns how many.
static int start_heat(Measurement *measurement, int first, Entry **heat) {
    uint64_t bytes = 0, limit = heat_bytes(measurement->benchmark);
    int count = 0;
    while (first + count < measurement->count && count < MAX_HEAT && (!count || bytes < limit)) {
        Entry *entry = heat[count] = &measurement->entries[first + count];
        count++;
        measurement->benchmark->lineup->progress("preparing", entry->name);
        entry_start(entry, &measurement->testbed);
        entry_check_floats(entry, &measurement->testbed);
        measurement->benchmark->wrong += entry->state == ENTRY_WRONG && entry->kind != ENTRY_PEER;
        bytes += intermediate_bytes(entry);
    }
    return count;
}

// The twin runs in every heat, so the noise also holds the drift from one heat to another.
static cel_status run_heat(Measurement *measurement, Entry **heat, int count, int state,
                           cel_error *error) {
    Benchmark *benchmark = measurement->benchmark;
    RaceRules rules = rules_for(benchmark, state);
    benchmark->lineup->progress("timing", state == 0 ? "with cold caches" : "with warm caches");
    heat[count] = &measurement->twin;
    TRY(race(heat, count + 1, &rules, error));
    for (int i = 0; i < count; i++)
        record_add_result(benchmark->record, measurement->cases[state], heat[i],
                          benchmark->epoch_ms);
    if (measurement->twin.state == ENTRY_VERIFIED) {
        const json_t *first =
            record_result(benchmark->record, measurement->cases[state], measurement->twin.name);
        double gap =
            fabs(entry_time(&measurement->twin).median / field_number(first, "median_ms") - 1);
        measurement->noise[state] = fmax(measurement->noise[state], gap);
    }
    return CEL_OK;
}

static cel_status run_heats(Measurement *measurement, cel_error *error) {
    for (int first = 0, count; first < measurement->count; first += count) {
        Entry *heat[MAX_HEAT + 1];
        count = start_heat(measurement, first, heat);
        if (first == 0 && heat[0]->state == ENTRY_VERIFIED)
            entry_start(&measurement->twin, &measurement->testbed);
        for (int state = 0; state < 2; state++)
            if (measurement->cases[state] >= 0)
                TRY(run_heat(measurement, heat, count, state, error));
        for (int i = 0; i < count; i++)
            entry_stop(heat[i]);
    }
    return CEL_OK;
}

static cel_status take_measurement(Measurement *measurement, const WorkloadSpec *spec,
                                   cel_error *error) {
    Benchmark *benchmark = measurement->benchmark;
    benchmark->lineup->progress("making", "the frame and its reference picture");
    TRY(testbed_open(&measurement->testbed, &benchmark->device, spec, error));
    keep_pictures(benchmark, &measurement->testbed, spec);
    TRY(list_entries(measurement, error));
    for (int state = 0; state < 2; state++)
        if (benchmark->lineup->caches >> state & 1)
            measurement->cases[state] =
                record_add_case(benchmark->record, spec, &measurement->testbed, state == 0);
    TRY(run_heats(measurement, error));
    for (int state = 0; state < 2; state++)
        if (measurement->cases[state] >= 0)
            record_finish_case(benchmark->record, measurement->cases[state],
                               measurement->noise[state]);
    return CEL_OK;
}

// ---- Styles side by side ----

// Cases run one after another, and the machine drifts. So their twins meet in a heat of their own.
static cel_status race_rivals(Benchmark *benchmark, cel_error *error) {
    Measurement *const *rivals = benchmark->rivals;
    Entry *heat[MAX_HEAT];
    for (int i = 0; i < benchmark->rival_count; i++)
        heat[i] = &rivals[i]->twin;
    for (int state = 0; state < 2 && benchmark->rival_count > 1; state++) {
        if (rivals[0]->cases[state] < 0)
            continue;
        RaceRules rules = rules_for(benchmark, state);
        benchmark->lineup->progress("timing", "the styles side by side");
        TRY(race(heat, benchmark->rival_count, &rules, error));
        for (int i = 0; i < benchmark->rival_count; i++)
            record_add_rival(benchmark->record, rivals[i]->cases[state], heat[i],
                             rivals[0]->cases[state], heat[0]);
    }
    return CEL_OK;
}

// When the heat is full it is run, and the first style stays for the next.
static cel_status add_rival(Benchmark *benchmark, Measurement *measurement, cel_error *error) {
    testbed_trim(&measurement->testbed);
    benchmark->rivals[benchmark->rival_count++] = measurement;
    uint64_t bytes = 0;
    for (int i = 0; i < benchmark->rival_count; i++) {
        const Measurement *rival = benchmark->rivals[i];
        bytes += intermediate_bytes(&rival->twin) +
                 testbed_pixels(&rival->testbed) * testbed_bytes_per_pixel(&rival->testbed);
    }
    if (benchmark->rival_count < MAX_HEAT && bytes < heat_bytes(benchmark))
        return CEL_OK;
    cel_status status = race_rivals(benchmark, error);
    keep_rivals(benchmark, 1);
    return status;
}

cel_status benchmark_measure(Benchmark *benchmark, const WorkloadSpec *spec, cel_error *error) {
    Measurement *measurement = malloc(sizeof *measurement);
    if (!measurement)
        return FAIL_MEMORY(error);
    *measurement = (Measurement){.benchmark = benchmark, .cases = {-1, -1}, .noise = {NAN, NAN}};
    cel_status status = take_measurement(measurement, spec, error);
    for (int i = 0; i < measurement->count; i++)
        entry_stop(&measurement->entries[i]);
    free(measurement->entries);
    schedules_free(&measurement->schedules);
    if (status == CEL_OK && measurement->twin.state == ENTRY_VERIFIED)
        return add_rival(benchmark, measurement, error);
    measurement_free(measurement);
    return status;
}

cel_status benchmark_compare(Benchmark *benchmark, cel_error *error) {
    cel_status status = race_rivals(benchmark, error);
    keep_rivals(benchmark, 0);
    return status;
}
