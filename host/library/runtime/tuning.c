// A style has one entry in the cache, with a line for each result: "WORK WIDTHxHEIGHT SCHEDULE".
#include "runtime/tuning.h"

#include "runtime/cache.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// Each side may differ by this factor: 1080p serves 720p to 1440p. Past that, other tiles fit the
// caches, and launches or halos have another share of the time.
static const double farthest_size = 1.5;

typedef struct {
    uint64_t work;
    Size size;
    const char *line, *schedule;
} Result;

// Of the stages as listed: the graph's own change with the frame's height and planes.
static uint64_t entry_key(const cel_style *style) {
    uint64_t key = hash_string(HASH_SEED, "by frame");
    for (int i = 0; i < style->stage_count; i++)
        key = hash_string(key, style->stages[i].name);
    return key;
}

// The graph, and how its inputs are loaded. A buffer's format is decoded by the kernel, and an
// image's by the device. Shaders are tuned on textures, whatever they will be given.
static uint64_t work_key(const cel_context *context, const Graph *graph) {
    uint64_t key = graph_key(graph), slots = graph_slots(graph);
    for (int slot = 0; slot < OUTPUT_SLOT && context->language == LANGUAGE_OPENCL; slot++) {
        PlaneLayout plane = graph->layout.planes[slot];
        uint32_t words[] = {plane.image ? 0 : plane.format, plane.planar};
        if (slots >> slot & 1)
            key = hash_bytes(key, words, sizeof words);
    }
    return key;
}

static char *read_entry(const cel_context *context, uint64_t key) {
    size_t size;
    return cache_read(context, "tuning", key, &size);
}

// Cuts a line off `rest`, which may point to NULL. False at the end.
static bool next_result(char **rest, Result *result) {
    char *at = *rest, *end = at ? strchr(at, '\n') : NULL;
    if (!end)
        return false;
    *end = '\0';
    *rest = end + 1;
    result->line = at;
    result->work = strtoull(at, &at, 16);
    result->size.x = (int)strtol(at, &at, 10);
    result->size.y = (int)strtol(at + (*at == 'x'), &at, 10);
    result->schedule = at + (*at == ' ');
    return true;
}

static double factor_between(int a, int b) {
    return (double)larger(a, b) / smaller(a, b);
}

// 1 for the same size.
static double size_distance(Size size, const Graph *graph) {
    return fmax(factor_between(size.x, graph->layout.width),
                factor_between(size.y, graph->layout.height));
}

char *tuning_find(const cel_context *context, const cel_style *style, const Graph *graph,
                  Size *tuned_on) {
    char *entry = read_entry(context, entry_key(style)), *rest = entry;
    uint64_t work = work_key(context, graph);
    double nearest = farthest_size;
    Result best = {0};
    for (Result result; next_result(&rest, &result);)
        if (result.work == work && size_distance(result.size, graph) <= nearest)
            best = result, nearest = size_distance(result.size, graph);
    *tuned_on = best.size;
    // 0.1.0 stored a bare schedule for a graph, and nothing else of the frames.
    char *schedule = best.schedule ? strdup(best.schedule) : read_entry(context, graph_key(graph));
    free(entry);
    return schedule;
}

cel_status tuning_store(const cel_context *context, const cel_style *style, const Graph *graph,
                        const char *schedule, cel_error *error) {
    char *entry = read_entry(context, entry_key(style)), *rest = entry;
    uint64_t work = work_key(context, graph);
    Text text = {0};
    for (Result result; next_result(&rest, &result);)
        if (result.work != work || size_distance(result.size, graph) != 1)
            text_printf(&text, "%s\n", result.line);
    free(entry);
    text_printf(&text, "%016" PRIx64 " %dx%d %s\n", work, graph->layout.width, graph->layout.height,
                schedule);
    cel_status status = text.failed ? FAIL_MEMORY(error)
                                    : cache_write(context, "tuning", entry_key(style), text.data,
                                                  text.length, error);
    text_free(&text);
    return status;
}

void tuning_list_others(const cel_context *context, const cel_style *style, const Graph *graph,
                        Text *text) {
    char *entry = read_entry(context, entry_key(style)), *rest = entry;
    uint64_t work = work_key(context, graph);
    const char *comma = "";
    for (Result result; next_result(&rest, &result);) {
        bool near = size_distance(result.size, graph) <= farthest_size;
        if (near && result.work == work)
            continue;
        text_printf(text, "%s%dx%d%s", comma, result.size.x, result.size.y,
                    near ? " with other planes or stages" : "");
        comma = ", ";
    }
    free(entry);
}
