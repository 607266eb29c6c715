// The sections made of bars: the time of each candidate, and where in a frame it goes.
#include "bench/report/page.h"

#include <math.h>

// Peers this many times slower than our best run off the scale, so that the rest stays legible.
#define OFF_SCALE 6.0

typedef struct {
    size_t index;
    const json_t *facts;
    double best_ms;  // of the schedules
    double scale_ms; // the full width of a bar
} Case;

static bool belongs(const json_t *result, const Case *it) {
    return number_at(result, "case") == (double)it->index;
}

static Case case_at(const Page *page, size_t number) {
    Case it = {.index = number, .facts = json_array_get(page->cases, number), .best_ms = INFINITY};
    size_t index;
    const json_t *result;
    json_array_foreach(page->results, index, result) {
        if (belongs(result, &it) && is_timed(result) && text_is(result, "kind", "schedule"))
            it.best_ms = fmin(it.best_ms, number_at(result, "median_ms"));
    }
    json_array_foreach(page->results, index, result) {
        double ms = number_at(result, "median_ms");
        if (belongs(result, &it) &&
            (!text_is(result, "kind", "peer") || ms < OFF_SCALE * it.best_ms))
            it.scale_ms = fmax(it.scale_ms, 1.1 * ms);
    }
    return it;
}

static double percent(const Case *it, double ms) {
    return fmin(100 * ms / it->scale_ms, 100);
}

// Only the first case starts unfolded.
static void open_case(Page *page, const Case *it) {
    put(page, "<details%s><summary>", it->index == 0 ? " open" : "");
    put_case(page, it->facts, true);
    put(page, "</summary>\n");
}

static void put_name(Page *page, const json_t *result, const char *subtitle_key) {
    put_between(page, "<tr><th>", text_at(result, "name"), "");
    put_between(page, "<small>", text_at(result, subtitle_key), "</small>");
}

// ---- Time by candidate ----

static void put_bar(Page *page, const Case *it, const json_t *result) {
    double width = percent(it, number_at(result, "median_ms"));
    put(page, "<td class=bar><svg class='s%d%s'><rect width='%.2f%%' height='100%%' rx='3'/>",
        page_series(page, text_at(result, "name")), width < 100 ? "" : " off", width);
    if (width < 100)
        put(page, "<line x1='%.2f%%' x2='%.2f%%' y1='50%%' y2='50%%'/>",
            percent(it, number_at(result, "low_ms")), percent(it, number_at(result, "high_ms")));
    put(page, "</svg>");
}

static void put_time_row(Page *page, const Case *it, const json_t *result) {
    put_name(page, result, "detail");
    if (is_timed(result)) {
        put_bar(page, it, result);
        put_cell(page, result, "median_ms");
        put(page, "<td class=n>");
        if (isfinite(it->best_ms))
            put(page, "%.2f×", number_at(result, "median_ms") / it->best_ms);
        put_cell(page, result, "gb_per_s");
    } else if (json_object_get(result, "absent")) {
        put_between(page, "<td colspan=4 class=absent>Absent: ", text_at(result, "absent"), "");
    } else {
        put_between(page, "<td colspan=4 class=wrong>Not timed: ", text_at(result, "problem"), "");
    }
    put(page, "\n");
}

void put_times(Page *page) {
    put(page, "<section><h2>Time by schedule</h2><p>The median time of a frame, with its 95%% "
              "interval. Every picture was verified before it was timed. A bar that fades out runs "
              "off the scale.</p>\n");
    for (size_t number = 0; number < json_array_size(page->cases); number++) {
        Case it = case_at(page, number);
        open_case(page, &it);
        put(page, "<table><thead><tr><th>candidate<th><th class=n>ms<th class=n>over our best"
                  "<th class=n>GB/s<tbody>\n");
        size_t index;
        const json_t *result;
        json_array_foreach(page->results, index, result) {
            if (belongs(result, &it))
                put_time_row(page, &it, result);
        }
        put(page, "</table>");
        if (json_is_number(json_object_get(it.facts, "noise")))
            put(page, "<p>Noise: one candidate, entered twice, differed from itself by %.1f%%.</p>",
                100 * number_at(it.facts, "noise"));
        put(page, "</details>\n");
    }
    put(page, "</section>\n");
}

// ---- Breakdown ----

static const json_t *kernels_of(const json_t *result) {
    return json_object_get(result, "kernels");
}

static size_t kernel_color(size_t index) {
    return index % SERIES_COLORS;
}

static void put_stack_row(Page *page, const Case *it, const json_t *result) {
    static const char *const parts[] = {"kernels_ms", "upload_ms", "handover_ms", "download_ms",
                                        "compile_ms"};
    put_between(page, "<tr><th>", text_at(result, "name"), "<td class=bar><svg>");
    double start = 0;
    size_t index;
    const json_t *kernel;
    json_array_foreach(kernels_of(result), index, kernel) {
        double width = percent(it, number_at(kernel, "median_ms"));
        put(page, "<rect class='s%zu part' x='%.2f%%' width='%.2f%%' height='100%%'>",
            kernel_color(index), start, width);
        put_between(page, "<title>", text_at(kernel, "stages"), "</title></rect>");
        start += width;
    }
    put(page, "</svg>");
    for (int i = 0; i < COUNT_OF(parts); i++)
        put_cell(page, result, parts[i]);
    put(page, "\n");
}

static void put_kernel_table(Page *page, const json_t *result) {
    static const char *const columns[] = {"median_ms", "predicted_ms", "bytes_per_pixel",
                                          "operations_per_pixel"};
    Case scale = {0};
    size_t index;
    const json_t *kernel;
    json_array_foreach(kernels_of(result), index, kernel) {
        scale.scale_ms = fmax(scale.scale_ms, number_at(kernel, "median_ms"));
    }
    put_between(page, "<table><thead><tr><th>kernels of ", text_at(result, "name"),
                "<th><th class=n>ms<th class=n>predicted<th class=n>bytes a pixel"
                "<th class=n>operations<tbody>\n");
    json_array_foreach(kernels_of(result), index, kernel) {
        put_between(page, "<tr><th>", text_at(kernel, "stages"), "");
        put(page,
            "<td class=bar><svg class=s%zu><rect width='%.2f%%' height='100%%' rx='3'/></svg>",
            kernel_color(index), percent(&scale, number_at(kernel, "median_ms")));
        for (int i = 0; i < COUNT_OF(columns); i++)
            put_cell(page, kernel, columns[i]);
        put(page, "\n");
    }
    put(page, "</table>");
}

void put_breakdowns(Page *page) {
    put(page, "<section><h2>Where the time goes</h2><p>Each block is one kernel, timed by the "
              "device. Times are in milliseconds; compiling happens once.</p>\n");
    for (size_t number = 0; number < json_array_size(page->cases); number++) {
        Case it = case_at(page, number);
        open_case(page, &it);
        put(page, "<table><thead><tr><th>schedule<th><th class=n>kernels<th class=n>upload"
                  "<th class=n>hand-over<th class=n>download<th class=n>compile<tbody>\n");
        size_t index;
        const json_t *result, *most_kernels = NULL;
        json_array_foreach(page->results, index, result) {
            if (!belongs(result, &it) || !is_timed(result) || !kernels_of(result))
                continue;
            put_stack_row(page, &it, result);
            if (json_array_size(kernels_of(result)) > json_array_size(kernels_of(most_kernels)))
                most_kernels = result;
        }
        put(page, "</table>");
        if (json_array_size(kernels_of(most_kernels)) > 1)
            put_kernel_table(page, most_kernels);
        put(page, "</details>\n");
    }
    put(page, "</section>\n");
}
