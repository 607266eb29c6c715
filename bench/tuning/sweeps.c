#include "bench/tuning/sweeps.h"

#include "bench/workloads/random.h"
#include "runtime/pipeline.h"

#include <stdlib.h>
#include <string.h>

bool schedules_have(const Schedules *list, const char *schedule) {
    for (int i = 0; i < list->count; i++)
        if (strcmp(list->items[i], schedule) == 0)
            return true;
    return false;
}

cel_status schedules_take(Schedules *list, Text *text, cel_error *error) {
    char *schedule;
    TRY(text_finish(text, &schedule, error));
    if (schedules_have(list, schedule)) {
        free(schedule);
        return CEL_OK;
    }
    char **items = realloc(list->items, ((size_t)list->count + 1) * sizeof(char *));
    if (!items) {
        free(schedule);
        return FAIL_MEMORY(error);
    }
    list->items = items;
    items[list->count++] = schedule;
    return CEL_OK;
}

void schedules_free(Schedules *list) {
    for (int i = 0; i < list->count; i++)
        free(list->items[i]);
    free(list->items);
    *list = (Schedules){0};
}

int stage_count(const char *stages) {
    int count = 1;
    while ((stages = strchr(stages + 1, ' ')))
        count++;
    return count;
}

void append_partition(Text *text, const char *stages, uint64_t cuts) {
    text_printf(text, "[");
    for (const char *space; (space = strchr(stages, ' ')); stages = space + 1, cuts >>= 1)
        text_printf(text, "%.*s%s", (int)(space - stages), stages, cuts & 1 ? "] [" : " ");
    text_printf(text, "%s]", stages);
}

void append_scheduled_stages(Text *text, const char *schedule) {
    for (Span list = span_of(schedule), name; next_name(&list, &name);)
        if (!span_is(name, "[") && !span_is(name, "]"))
            text_printf(text, "%s%.*s", text->length ? " " : "", (int)name.length, name.start);
}

// The number of brackets that open before the word.
static int kernel_of(const char *schedule, const char *stage, size_t length) {
    int kernel = 0;
    while (*schedule) {
        size_t word = strcspn(schedule, " []");
        if (word == length && strncmp(schedule, stage, length) == 0)
            break;
        kernel += *schedule == '[';
        schedule += word ? word : 1;
    }
    return kernel;
}

uint64_t partition_cuts(const char *schedule, const char *stages) {
    uint64_t cuts = 0;
    int place = 0;
    for (const char *next; (next = strchr(stages, ' ')); stages = next + 1, place++)
        if (kernel_of(schedule, stages, (size_t)(next - stages)) !=
            kernel_of(schedule, next + 1, strcspn(next + 1, " ")))
            cuts |= UINT64_C(1) << place;
    return cuts;
}

// A list being extended, and the plans that its schedules stand for.
typedef struct {
    const Testbed *testbed;
    Schedules *list, plans;
} Sweep;

// Adds nothing for a schedule that the planner refuses.
static cel_status note_plan(Sweep *sweep, const char *schedule, cel_error *error) {
    cel_pipeline *pipeline;
    cel_plan_info plan;
    if (testbed_plan(sweep->testbed, schedule, &pipeline, &plan, NULL) != CEL_OK)
        return CEL_OK;
    Text text = {0};
    text_printf(&text, "%s", plan.schedule);
    cel_pipeline_destroy(&pipeline);
    return schedules_take(&sweep->plans, &text, error);
}

static cel_status sweep_begin(Sweep *sweep, cel_error *error) {
    for (int i = 0; i < sweep->list->count; i++)
        TRY(note_plan(sweep, sweep->list->items[i], error));
    return CEL_OK;
}

// Frees `text`.
static cel_status offer(Sweep *sweep, Text *text, cel_error *error) {
    int known = sweep->plans.count;
    cel_status status = text->failed ? FAIL_MEMORY(error) : note_plan(sweep, text->data, error);
    if (status == CEL_OK && sweep->plans.count > known)
        status = schedules_take(sweep->list, text, error);
    text_free(text);
    return status;
}

// Few cuts are as likely as many, so that a sample spans the range from fused to per-pass.
static uint64_t random_cuts(Random *random, int places) {
    uint64_t cuts = 0;
    for (int count = 1 + random_below(random, places); count > 0; count--)
        cuts |= UINT64_C(1) << random_below(random, places);
    return cuts;
}

cel_status sweep_partitions(const Testbed *testbed, int limit, Schedules *list, cel_error *error) {
    Sweep sweep = {testbed, list, {0}};
    cel_status status = sweep_begin(&sweep, error);
    int places = stage_count(testbed->stages) - 1, first = list->count;
    uint64_t total = UINT64_C(1) << places;
    bool all = total <= (uint64_t)limit;
    uint64_t tries = all ? total : 20 * (uint64_t)limit;
    Random random = {0};
    for (uint64_t i = 0; status == CEL_OK && i < tries && list->count - first < limit; i++) {
        Text text = {0};
        append_partition(&text, testbed->stages, all ? i : random_cuts(&random, places));
        status = offer(&sweep, &text, error);
    }
    schedules_free(&sweep.plans);
    return status;
}

// Keeps each plane that the plan needs beyond a tile, or does not, by the toss of a coin.
static void append_random_planes(Text *text, const Plan *plan, Random *random) {
    for (int n = 0; n < plan->graph.count; n++) {
        bool has_halo = false;
        for (const Kernel *k = plan->kernels; k < plan->kernels + plan->kernel_count; k++)
            has_halo |= k->uses[n].halo.x || k->uses[n].halo.y;
        if (has_halo && random_below(random, 2))
            text_printf(text, "%s%s",
                        text->length ? "," : "fused local=", plan->graph.nodes[n].name);
    }
    text_printf(text, "%s", text->length ? "" : "fused direct");
}

cel_status sweep_planes(const Testbed *testbed, int limit, Schedules *list, cel_error *error) {
    cel_pipeline *pipeline;
    cel_plan_info info;
    TRY(testbed_plan(testbed, "auto", &pipeline, &info, error));
    Sweep sweep = {testbed, list, {0}};
    cel_status status = sweep_begin(&sweep, error);
    Random random = {0};
    int first = list->count;
    for (int i = 0; status == CEL_OK && i < 20 * limit && list->count - first < limit; i++) {
        Text text = {0};
        append_random_planes(&text, &pipeline->planned->plan, &random);
        status = offer(&sweep, &text, error);
    }
    cel_pipeline_destroy(&pipeline);
    schedules_free(&sweep.plans);
    return status;
}

const char *tile_shape(const cel_device_info *device, int index) {
    static const char *const cpu[] = {"walk=rows tile=4096x8",
                                      "walk=rows tile=4096x32",
                                      "walk=rows tile=4096x128",
                                      "walk=rows tile=1024x32",
                                      "walk=rows tile=256x64",
                                      "walk=tile tile=1024x8 group=1x1",
                                      "walk=tile tile=256x16 group=1x1",
                                      "walk=tile tile=64x64 group=1x1",
                                      NULL};
    static const char *const gpu[] = {
        "tile=32x8 group=32x8",  "tile=32x16 group=32x8", "tile=32x32 group=32x8",
        "tile=64x4 group=64x4",  "tile=64x16 group=64x4", "tile=128x2 group=128x2",
        "tile=128x8 group=32x8", "tile=32x4 group=32x4",  "tile=16x16 group=16x16",
        "tile=64x16 group=32x8", "tile=256x8 group=32x8", NULL};
    return device->type == CEL_DEVICE_CPU ? cpu[index] : gpu[index];
}

cel_status sweep_tiles(const Testbed *testbed, Schedules *list, cel_error *error) {
    Sweep sweep = {testbed, list, {0}};
    cel_status status = sweep_begin(&sweep, error);
    const cel_device_info *device = cel_context_device(testbed->workload.context);
    for (int i = 0; status == CEL_OK && tile_shape(device, i / 2); i++) {
        Text text = {0};
        text_printf(&text, "fused %s %s", i % 2 ? "tiled" : "direct", tile_shape(device, i / 2));
        status = offer(&sweep, &text, error);
    }
    schedules_free(&sweep.plans);
    return status;
}

cel_status sweep_options(const Testbed *testbed, Schedules *list, cel_error *error) {
    static const char *const schedules[] = {"fused lanes=1",
                                            "fused lanes=4",
                                            "fused lanes=8",
                                            "fused lanes=16",
                                            "per-pass precision=float",
                                            "per-pass precision=compact",
                                            "per-pass memory=planar",
                                            "per-pass memory=image",
                                            "per-pass walk=tile",
                                            "per-pass walk=list",
                                            "auto walk=tile",
                                            "auto walk=list",
                                            "auto walk=run"};
    Sweep sweep = {testbed, list, {0}};
    cel_status status = sweep_begin(&sweep, error);
    for (int i = 0; status == CEL_OK && i < COUNT_OF(schedules); i++) {
        Text text = {0};
        text_printf(&text, "%s", schedules[i]);
        status = offer(&sweep, &text, error);
    }
    schedules_free(&sweep.plans);
    return status;
}
