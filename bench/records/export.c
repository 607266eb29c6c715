// The record for other programs: JSON and a trace.
#include "bench/records/record.h"

#include <math.h>

static int append_chunk(const char *bytes, size_t size, void *text) {
    text_append(text, bytes, size);
    return 0;
}

static void append_json(const json_t *value, size_t flags, Text *text) {
    text->failed |= json_dump_callback(value, append_chunk, text, flags) != 0;
    text_printf(text, "\n");
}

void report_json(const json_t *record, Text *text) {
    append_json(record, JSON_INDENT(1) | JSON_REAL_PRECISION(RECORD_DIGITS), text);
}

// ---- Trace: a process for each case, and a track for each result ----

static double list_item(const json_t *object, const char *key, size_t index) {
    return json_number_value(json_array_get(json_object_get(object, key), index));
}

static void add_span(json_t *events, const json_t *result, size_t track, const char *name,
                     double start_ms, double duration_ms) {
    json_array_append_new(events, json_pack("{s:s, s:s, s:O, s:I, s:f, s:f}", "ph", "X", "name",
                                            name, "pid", json_object_get(result, "case"), "tid",
                                            (json_int_t)track, "ts", 1e3 * start_ms, "dur",
                                            1e3 * duration_ms));
}

static void add_label(json_t *events, const json_t *result, size_t track, const char *kind,
                      json_t *label) {
    json_array_append_new(events, json_pack("{s:s, s:s, s:O, s:I, s:{s:o}}", "ph", "M", "name",
                                            kind, "pid", json_object_get(result, "case"), "tid",
                                            (json_int_t)track, "args", "name", label));
}

// The device has a clock of its own, so the kernels keep their spacing but are centred in the
// frame.
static void add_frame(json_t *events, const json_t *result, size_t track, size_t sample) {
    double start = list_item(result, "starts_ms", sample);
    double wall = list_item(result, "samples_ms", sample);
    add_span(events, result, track, "frame", start, wall);
    const json_t *kernels = json_object_get(result, "kernels"), *kernel;
    const json_t *last = json_array_get(kernels, json_array_size(kernels) - 1);
    start +=
        fmax(wall - list_item(last, "starts_ms", sample) - list_item(last, "samples_ms", sample),
             0) /
        2;
    size_t i;
    json_array_foreach(kernels, i, kernel) {
        add_span(events, result, track, field_text(kernel, "stages"),
                 start + list_item(kernel, "starts_ms", sample),
                 list_item(kernel, "samples_ms", sample));
    }
}

void report_trace(const json_t *record, Text *text) {
    json_t *events = json_array();
    size_t track;
    const json_t *result;
    json_array_foreach(json_object_get(record, "results"), track, result) {
        add_label(events, result, track, "process_name",
                  json_sprintf("%s, %s, %.0fx%.0f, %s cache", field_text(result, "style"),
                               field_text(result, "scene"), field_number(result, "width"),
                               field_number(result, "height"), field_text(result, "cache")));
        add_label(events, result, track, "thread_name", json_string(field_text(result, "name")));
        for (size_t i = 0; i < json_array_size(json_object_get(result, "samples_ms")); i++)
            add_frame(events, result, track, i);
    }
    json_t *trace = json_pack("{s:o}", "traceEvents", events);
    append_json(trace, JSON_COMPACT | JSON_REAL_PRECISION(12), text);
    json_decref(trace);
}
