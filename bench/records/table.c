// The record for terminals.
#include "bench/records/record.h"

#include <math.h>
#include <string.h>

void report_heading(const json_t *record, Text *text) {
    text_printf(text, "%s (%s, %s)\ncopies %.1f GB/s, computes %.0f Gop/s\n",
                field_text(record, "device"), field_text(record, "platform"),
                field_text(record, "driver"), field_number(record, "copy_gb_per_s"),
                field_number(record, "peak_gops"));
}

static void append_number(Text *text, int width, int decimals, double value) {
    if (isnan(value))
        text_printf(text, " %*s", width, "-");
    else
        text_printf(text, " %*.*f", width, decimals, value);
}

static void append_kernels(const json_t *result, Text *text) {
    size_t i;
    const json_t *kernel;
    json_array_foreach(json_object_get(result, "kernels"), i, kernel) {
        append_number(text, 9, 3, field_number(kernel, "median_ms"));
        append_number(text, 48, 3, field_number(kernel, "predicted_ms"));
        text_printf(text, "%13s[%s]\n", "", field_text(kernel, "stages"));
    }
}

static void append_row(const json_t *record, const json_t *result, Text *text) {
    double median = field_number(result, "median_ms"), rate = field_number(result, "gb_per_s");
    Figures figures = figures_of(record, result);
    char interval[64] = "";
    if (isnan(median)) {
        bool absent = json_object_get(result, "absent");
        text_printf(text, " %9s%60s%s: %s\n", absent ? "absent" : "WRONG", "",
                    field_text(result, "name"), field_text(result, absent ? "absent" : "problem"));
        return;
    }
    snprintf(interval, sizeof interval, "%.3f-%.3f", field_number(result, "low_ms"),
             field_number(result, "high_ms"));
    append_number(text, 9, 3, median);
    text_printf(text, " %15s", interval);
    append_number(text, 7, 2, figures.over_floor);
    append_number(text, 7, 1, rate);
    append_number(text, 7, 0, figures.percent_of_copy);
    append_number(text, 8, 3, field_number(result, "predicted_ms"));
    append_number(text, 8, 0, figures.start_ms);
    text_printf(text, "  %s%s\n", field_text(result, "name"),
                json_is_true(json_object_get(result, "tuned")) ? " (tuned)" : "");
}

static void append_notes(const json_t *result, Text *text) {
    const char *name = field_text(result, "name");
    if (isnan(field_number(result, "median_ms")))
        return;
    if (strcmp(name, "auto") == 0)
        text_printf(text, "auto: %s\n", field_text(result, "schedule"));
    if (strcmp(field_text(result, "interface"), "buffers") != 0 &&
        json_object_get(result, "upload_ms"))
        text_printf(text, "%s: upload %.3f, hand-over %.3f, kernels %.3f, download %.3f ms\n", name,
                    field_number(result, "upload_ms"), field_number(result, "handover_ms"),
                    field_number(result, "kernels_ms"), field_number(result, "download_ms"));
    if (field_text(result, "detail")[0])
        text_printf(text, "%s: %s\n", name, field_text(result, "detail"));
}

static void append_warnings(const json_t *record, const json_t *result, Text *text) {
    size_t i;
    const json_t *kernel;
    json_array_foreach(json_object_get(result, "kernels"), i, kernel) {
        Text warning = {0};
        kernel_warning(record, kernel, &warning);
        if (warning.data)
            text_printf(text, "%s: %s\n", field_text(result, "name"), warning.data);
        text_free(&warning);
    }
}

static void append_summary(const json_t *its_case, Text *text) {
    text_printf(text, "Checked against the %s picture.", field_text(its_case, "reference"));
    if (!isnan(field_number(its_case, "noise")))
        text_printf(text, " Noise, A against A: %.1f%%.", 100 * field_number(its_case, "noise"));
    if (!isnan(field_number(its_case, "auto_over_best")))
        text_printf(text, "\nauto takes %.3f times the best schedule's time.",
                    field_number(its_case, "auto_over_best"));
    if (!isnan(field_number(its_case, "rank_correlation")))
        text_printf(text, " Rank correlation of model and measurement: %.2f.",
                    field_number(its_case, "rank_correlation"));
    text_printf(text, "\n");
}

void report_case(const json_t *record, int case_index, bool with_kernels, Text *text) {
    const json_t *its_case = json_array_get(json_object_get(record, "cases"), (size_t)case_index);
    const json_t *results = json_object_get(record, "results"), *result;
    text_printf(text, "\n%s on %s, %.0fx%.0f, %.0f bytes a pixel, %s cache\n",
                field_text(its_case, "style"), field_text(its_case, "scene"),
                field_number(its_case, "width"), field_number(its_case, "height"),
                field_number(its_case, "bytes_per_pixel"), field_text(its_case, "cache"));
    text_printf(text, " %9s %15s %7s %7s %7s %8s %8s  %s\n", "median ms", "95% interval", "x floor",
                "GB/s", "% copy", "model ms", "start ms", "name");
    Text notes = {0};
    size_t i;
    json_array_foreach(results, i, result) {
        if (field_number(result, "case") != case_index)
            continue;
        append_row(record, result, text);
        if (with_kernels)
            append_kernels(result, text);
        append_notes(result, &notes);
        append_warnings(record, result, &notes);
    }
    text_printf(text, "%s", notes.data ? notes.data : "");
    text_free(&notes);
    append_summary(its_case, text);
}

static void append_style(const json_t *record, const json_t *its_case, int index, Text *text) {
    Figures figures = figures_of(record, record_first_result(record, index));
    append_number(text, 9, 3, field_number(its_case, "side_by_side_ms"));
    append_number(text, 7, 2, field_number(its_case, "over_first_style"));
    append_number(text, 7, 2, figures.over_floor);
    append_number(text, 7, 2, figures.over_peer);
    text_printf(text, "  %s\n", field_text(its_case, "style"));
}

static bool is_beside(const json_t *its_case, const json_t *first) {
    static const char *const keys[] = {"first_style", "scene", "width", "height", "cache"};
    bool same = true;
    for (int i = 0; i < COUNT_OF(keys); i++)
        same &= json_equal(json_object_get(its_case, keys[i]), json_object_get(first, keys[i]));
    return same;
}

void report_styles(const json_t *record, Text *text) {
    const json_t *cases = json_object_get(record, "cases"), *first, *its_case;
    size_t f, i;
    json_array_foreach(cases, f, first) {
        if (!json_equal(json_object_get(first, "first_style"), json_object_get(first, "style")))
            continue;
        text_printf(text, "\nThe styles side by side as %s, on %s, %.0fx%.0f, %s cache\n",
                    field_text(record_first_result(record, (int)f), "name"),
                    field_text(first, "scene"), field_number(first, "width"),
                    field_number(first, "height"), field_text(first, "cache"));
        text_printf(text, " %9s %7s %7s %7s  %s\n", "median ms", "x first", "x floor", "x peer",
                    "style");
        json_array_foreach(cases, i, its_case) {
            if (is_beside(its_case, first))
                append_style(record, its_case, (int)i, text);
        }
    }
}
