#include "bench/tuning/tuner.h"

#include "base/clock.h"
#include "bench/tuning/sweeps.h"
#include "runtime/pipeline.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ACCESS, WALK, TILE, LANES, PRECISION, MEMORY, KNOBS };

// A schedule as the search sees it. A NULL word leaves the choice to the planner.
typedef struct {
    uint64_t cuts;
    const char *words[KNOBS];
} Knobs;

typedef struct {
    Knobs knobs;
    char *schedule; // in full
    double predicted_ms;
    Entry entry;
} Contender;

typedef struct {
    Testbed *testbed;
    const TuneRules *rules;
    Evictor evictor;
    char *stages; // in the order of the untuned schedule
    Schedules tried;
    Contender untuned, best, next; // `best` is empty until one beats `untuned`
} Search;

static const char *knob_word(const Search *search, int knob, int index) {
    static const char *const words[KNOBS][5] = {
        [ACCESS] = {"direct", "tiled"},
        [WALK] = {"walk=tile", "walk=list", "walk=run"},
        [LANES] = {"lanes=16", "lanes=8", "lanes=4", "lanes=1"},
        [PRECISION] = {"precision=compact", "precision=float"},
        [MEMORY] = {"memory=buffer", "memory=planar", "memory=image"},
    };
    const cel_device_info *device = cel_context_device(search->testbed->workload.context);
    if (knob == WALK && device->type == CEL_DEVICE_CPU) // its shapes of tile name their walks
        return NULL;
    return knob == TILE ? tile_shape(device, index) : words[knob][index];
}

static void dismiss(Contender *contender) {
    entry_stop(&contender->entry);
    free(contender->schedule);
    *contender = (Contender){0};
}

static Contender *leader(Search *search) {
    return search->best.schedule ? &search->best : &search->untuned;
}

// ---- Choosing what to try ----

// Makes it the next contender if it is legal, new, and predicted to beat the present next. One
// that serves a single height where "auto" serves all would be stored where "auto" never looks.
static void consider(Search *search, Knobs knobs) {
    Text text = {0};
    append_partition(&text, search->stages, knobs.cuts);
    for (int knob = 0; knob < KNOBS; knob++)
        if (knobs.words[knob])
            text_printf(&text, " %s", knobs.words[knob]);
    cel_pipeline *pipeline = NULL;
    cel_plan_info plan;
    if (!text.failed &&
        testbed_plan(search->testbed, text.data, &pipeline, &plan, NULL) == CEL_OK &&
        (!pipeline->rigid || search->untuned.entry.candidate.pipeline->rigid) &&
        !schedules_have(&search->tried, plan.schedule) &&
        (!search->next.schedule || plan.predicted_ms < search->next.predicted_ms)) {
        dismiss(&search->next);
        search->next = (Contender){knobs, strdup(plan.schedule), plan.predicted_ms, {0}};
    }
    cel_pipeline_destroy(&pipeline);
    text_free(&text);
}

static void choose_next(Search *search) {
    const Knobs present = leader(search)->knobs;
    int places = stage_count(search->stages) - 1;
    for (int place = 0; place < places; place++) {
        Knobs knobs = present;
        knobs.cuts ^= UINT64_C(1) << place;
        consider(search, knobs);
        if (place + 1 < places && (present.cuts >> place & 3) % 3) { // or move a cut by one stage
            knobs.cuts ^= UINT64_C(2) << place;
            consider(search, knobs);
        }
    }
    // The last knobs are about the planes between kernels.
    for (int knob = 0; knob < (present.cuts ? KNOBS : PRECISION); knob++) {
        Knobs knobs = present;
        for (int i = 0; (knobs.words[knob] = knob_word(search, knob, i)); i++)
            consider(search, knobs);
    }
}

// ---- Trying it ----

// The time of `b` over that of `a`, round by round, which drift in the machine hardly touches.
static cel_status duel(Search *search, Contender *a, Contender *b, int rounds, Estimate *ratio,
                       cel_error *error) {
    RaceRules rules = {&search->evictor.probe, rounds, 0.025 * rounds};
    TRY(race((Entry *[]){&a->entry, &b->entry}, 2, &rules, error));
    double ratios[MAX_SAMPLES];
    for (int i = 0; i < a->entry.sample_count; i++)
        ratios[i] = b->entry.samples[i].wall_ms / a->entry.samples[i].wall_ms;
    *ratio = estimate_median(ratios, a->entry.sample_count);
    return CEL_OK;
}

static cel_status enter(Search *search, Contender *contender, cel_error *error) {
    contender->entry = (Entry){.name = contender->schedule};
    entry_start(&contender->entry, search->testbed);
    Text text = {0};
    text_printf(&text, "%s", contender->schedule);
    return schedules_take(&search->tried, &text, error);
}

// One that comes close in a short duel must win a long one, so that luck seldom promotes it.
static cel_status try_next(Search *search, cel_error *error) {
    TRY(enter(search, &search->next, error));
    Entry *entry = &search->next.entry;
    Estimate ratio = {INFINITY, INFINITY, INFINITY};
    if (entry->state == ENTRY_VERIFIED)
        TRY(duel(search, leader(search), &search->next, 11, &ratio, error));
    if (ratio.median < 1.01)
        entry_check_floats(entry, search->testbed);
    bool contends = ratio.median < 1.01 && entry->state == ENTRY_VERIFIED;
    if (contends)
        TRY(duel(search, leader(search), &search->next, 41, &ratio, error));
    Trial trial = {entry, ratio.median, contends && ratio.high < 1 && ratio.median < 0.99};
    search->rules->report(search->rules->user, &trial);
    if (trial.best) {
        dismiss(&search->best);
        search->best = search->next;
        search->next = (Contender){0};
    }
    dismiss(&search->next);
    return CEL_OK;
}

// ---- The search ----

static cel_status start(Search *search, cel_error *error) {
    TRY(evictor_create(&search->testbed->device, &search->evictor, error));
    cel_pipeline *pipeline;
    cel_plan_info plan;
    Contender *untuned = &search->untuned;
    TRY(testbed_plan(search->testbed, UNTUNED, &pipeline, &plan, error));
    untuned->schedule = strdup(plan.schedule);
    cel_pipeline_destroy(&pipeline);
    if (!untuned->schedule)
        return FAIL_MEMORY(error);
    Text stages = {0};
    append_scheduled_stages(&stages, untuned->schedule);
    TRY(text_finish(&stages, &search->stages, error));
    untuned->knobs.cuts = partition_cuts(untuned->schedule, search->stages);
    TRY(enter(search, untuned, error));
    entry_check_floats(&untuned->entry, search->testbed);
    if (untuned->entry.state != ENTRY_VERIFIED)
        return FAIL(error, CEL_ERROR_SCHEDULE, "the untuned schedule fails: %s",
                    untuned->entry.problem.message);
    TRY(race((Entry *[]){&untuned->entry}, 1, &(RaceRules){&search->evictor.probe, 11, 0.3},
             error));
    search->rules->report(search->rules->user, &(Trial){&untuned->entry, 1, true});
    return CEL_OK;
}

static cel_status finish(Search *search, Tuning *tuning, cel_error *error) {
    Estimate ratio = {1, 1, 1};
    if (search->best.schedule)
        TRY(duel(search, &search->untuned, &search->best, 61, &ratio, error));
    if (ratio.median >= 1)
        dismiss(&search->best);
    Contender *winner = leader(search);
    TRY(cel_pipeline_remember(winner->entry.candidate.pipeline, error));
    tuning->untuned_ms = entry_time(&search->untuned.entry).median;
    tuning->tuned_ms = entry_time(&winner->entry).median;
    tuning->trials = search->tried.count;
    tuning->schedule = strdup(winner->schedule);
    return tuning->schedule ? CEL_OK : FAIL_MEMORY(error);
}

static cel_status run_search(Search *search, Tuning *tuning, cel_error *error) {
    const double final_duel_ms = 1600;
    double started = clock_ms();
    TRY(start(search, error));
    double longest_ms = clock_ms() - started;
    while ((started = clock_ms()) + longest_ms + final_duel_ms < search->rules->deadline_ms) {
        choose_next(search);
        if ((tuning->exhausted = !search->next.schedule))
            break;
        TRY(try_next(search, error));
        longest_ms = fmax(longest_ms, clock_ms() - started);
    }
    return finish(search, tuning, error);
}

cel_status tune(Testbed *testbed, const TuneRules *rules, Tuning *tuning, cel_error *error) {
    Search search = {.testbed = testbed, .rules = rules};
    *tuning = (Tuning){0};
    cel_status status = run_search(&search, tuning, error);
    dismiss(&search.untuned);
    dismiss(&search.best);
    dismiss(&search.next);
    schedules_free(&search.tried);
    free(search.stages);
    evictor_destroy(&search.evictor);
    return status;
}
