// What reports work out from a record, so that they all agree.
#include "bench/records/record.h"

#include <math.h>
#include <string.h>

static double fastest_ms(const json_t *record, const json_t *beside, const char *kind) {
    double fastest = NAN; // which fmin passes over
    size_t i;
    const json_t *result;
    json_array_foreach(json_object_get(record, "results"), i, result) {
        if (field_number(result, "case") == field_number(beside, "case") &&
            strcmp(field_text(result, "kind"), kind) == 0)
            fastest = fmin(fastest, field_number(result, "median_ms"));
    }
    return fastest;
}

Figures figures_of(const json_t *record, const json_t *result) {
    double median = field_number(result, "median_ms");
    return (Figures){
        .over_floor = median / fastest_ms(record, result, "floor"),
        .over_peer = median / fastest_ms(record, result, "peer"),
        .percent_of_copy =
            100 * field_number(result, "gb_per_s") / field_number(record, "copy_gb_per_s"),
        .start_ms = field_number(result, "compile_ms") + field_number(result, "first_frame_ms")};
}

// A CPU's private memory is its stack, and costs nothing. GL reports none of its own device's.
void kernel_warning(const json_t *record, const json_t *kernel, Text *text) {
    if (field_number(kernel, "private_bytes") > 0 &&
        strcmp(field_text(record, "device_type"), "cpu") != 0 &&
        strcmp(field_text(record, "platform"), "OpenGL") != 0)
        text_printf(text,
                    "SLOW: the driver gives %s %.0f bytes of private memory in place of registers",
                    field_text(kernel, "name"), field_number(kernel, "private_bytes"));
}
