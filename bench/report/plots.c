// The sections made of plots: scaling with size, the roofline, and predicted against measured.
#include "bench/report/chart.h"

#include <math.h>

// Where a result belongs in a plot; not finite or not positive if it has no place there.
typedef Point Placement(const json_t *result);

static double megapixels(const json_t *object) {
    return number_at(object, "width") * number_at(object, "height") / 1e6;
}

// False if no result has a place.
static bool include_results(Chart *chart, Placement *place) {
    bool any = false;
    size_t index;
    const json_t *result;
    json_array_foreach(chart->page->results, index, result) {
        any |= chart_include(chart, place(result));
    }
    return any;
}

// Backwards, so that the first results lie on top.
static void put_dots(Chart *chart, Placement *place) {
    for (size_t index = json_array_size(chart->page->results); index-- > 0;) {
        const json_t *result = json_array_get(chart->page->results, index);
        chart_dot(chart, place(result), text_at(result, "name"));
    }
}

// ---- Scaling ----

// Of cases or results: they differ in nothing but size.
static bool alike(const json_t *a, const json_t *b) {
    return text_is(a, "style", text_at(b, "style")) && text_is(a, "scene", text_at(b, "scene")) &&
           text_is(a, "cache", text_at(b, "cache"));
}

static bool starts_size_sweep(const Page *page, size_t number) {
    const json_t *start = json_array_get(page->cases, number), *other;
    bool continues = false;
    size_t index;
    json_array_foreach(page->cases, index, other) {
        if (alike(start, other) && index < number)
            return false;
        continues |= alike(start, other) && megapixels(other) != megapixels(start);
    }
    return continues;
}

static Point time_by_size(const json_t *result) {
    return (Point){megapixels(result), number_at(result, "median_ms")};
}

// The same candidate at the next larger size, or NULL.
static const json_t *next_size(const Page *page, const json_t *result) {
    const json_t *next = NULL, *other;
    size_t index;
    json_array_foreach(page->results, index, other) {
        if (text_is(other, "name", text_at(result, "name")) && alike(result, other) &&
            is_timed(other) && megapixels(other) > megapixels(result) &&
            (!next || megapixels(other) < megapixels(next)))
            next = other;
    }
    return next;
}

static void put_size_sweep(Page *page, const json_t *start) {
    Chart chart = {page, .x.title = "megapixels", .y.title = "milliseconds a frame"};
    bool any = false;
    size_t index;
    const json_t *result;
    json_array_foreach(page->results, index, result) {
        any |= alike(start, result) && chart_include(&chart, time_by_size(result));
    }
    if (!any)
        return;
    put(page, "<h3>");
    put_case(page, start, false);
    put(page, "</h3>");
    chart_open(&chart);
    json_array_foreach(page->results, index, result) {
        if (!alike(start, result))
            continue;
        const char *name = text_at(result, "name");
        chart_line(&chart, time_by_size(result), time_by_size(next_size(page, result)), name);
        chart_dot(&chart, time_by_size(result), name);
    }
    chart_close(&chart);
}

void put_scaling(Page *page) {
    put(page, "<section><h2>Scaling with size</h2>\n");
    bool any = false;
    for (size_t number = 0; number < json_array_size(page->cases); number++)
        if (starts_size_sweep(page, number)) {
            put_size_sweep(page, json_array_get(page->cases, number));
            any = true;
        }
    if (!any)
        put(page, "<p>This run has one size. <code>--sweep sizes</code> runs several.</p>");
    put(page, "</section>\n");
}

// ---- Roofline: Williams, Waterman and Patterson, 2009 ----

// Through other interfaces a frame also spends time outside the kernels, which is not modelled.
static double kernel_bound_ms(const json_t *result) {
    bool elsewhere =
        json_object_get(result, "interface") && !text_is(result, "interface", "buffers");
    return elsewhere ? 0 : number_at(result, "median_ms");
}

static Point rate_by_intensity(const json_t *result) {
    double operations = number_at(result, "operations_per_pixel");
    return (Point){operations / number_at(result, "bytes_per_pixel"),
                   operations * megapixels(result) / kernel_bound_ms(result)};
}

void put_roofline(Page *page) {
    double copy = number_at(page->record, "copy_gb_per_s");
    double peak = number_at(page->record, "peak_gops");
    Chart chart = {page, .x.title = "operations a byte", .y.title = "billion operations a second"};
    Point ridge = {peak / copy, peak};
    if (!include_results(&chart, rate_by_intensity) || !chart_include(&chart, ridge))
        return;
    // Room for both roofs and their labels.
    chart_include(&chart, (Point){ridge.x * 2, peak * 1.1});
    chart_include(&chart, (Point){ridge.x / 3, peak / 3});
    double left = fmax(chart.x.low, chart.y.low / copy);

    put(page, "<section><h2>Roofline</h2><p>Fusing moves a schedule to the right: the same work on "
              "fewer bytes. The roofs are measured. Operations and bytes come from the cost model, "
              "so skipped work or a warm cache can lift a point above them.</p>\n");
    chart_open(&chart);
    chart_guide(&chart, (Point){left, left * copy}, ridge, "memory: the copy rate");
    chart_guide(&chart, ridge, (Point){chart.x.high, peak}, "arithmetic");
    put_dots(&chart, rate_by_intensity);
    chart_close(&chart);
    put(page, "</section>\n");
}

// ---- Predictions ----

static Point measured_by_predicted(const json_t *result) {
    return (Point){number_at(result, "predicted_ms"), kernel_bound_ms(result)};
}

static void put_model_scores(Page *page) {
    put(page, "<table><thead><tr><th>case<th class=n>rank correlation"
              "<th class=n>auto over the best<tbody>\n");
    size_t index;
    const json_t *facts;
    json_array_foreach(page->cases, index, facts) {
        put(page, "<tr><td>");
        put_case(page, facts, true);
        put_cell(page, facts, "rank_correlation");
        put_cell(page, facts, "auto_over_best");
    }
    put(page, "</table>");
}

void put_predictions(Page *page) {
    Chart chart = {page, .x.title = "predicted milliseconds", .y.title = "measured milliseconds"};
    if (!include_results(&chart, measured_by_predicted))
        return;
    double low = fmin(chart.x.low, chart.y.low), high = fmax(chart.x.high, chart.y.high);
    chart.x.low = chart.y.low = low;
    chart.x.high = chart.y.high = high;

    put(page, "<section><h2>Predicted against measured</h2><p>The cost model picks "
              "<code>auto</code>, so the order of the points matters more than their distance from "
              "the line.</p>\n");
    chart_open(&chart);
    chart_guide(&chart, (Point){low, low}, (Point){high, high}, "exact");
    put_dots(&chart, measured_by_predicted);
    chart_close(&chart);
    put_model_scores(page);
    put(page, "</section>\n");
}
