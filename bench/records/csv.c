// The record for spreadsheets: all that the table says, a row for each result and kernel.
#include "bench/records/record.h"

#include <stdio.h>
#include <string.h>

// Scripts count them, so a new one goes at the end.
static const char columns[] =
    "name,kind,interface,style,scene,width,height,cache,verified,median_ms,low_ms,high_ms,gb_per_s,"
    "compile_ms,first_frame_ms,upload_ms,handover_ms,kernels_ms,download_ms,predicted_ms,"
    "bytes_per_pixel,operations_per_pixel,schedule,detail,absent,problem,device,driver,"
    "over_floor,over_peer,percent_of_copy,start_ms,tuned,kernel_of,stages,warning,"
    "frame_bytes_per_pixel,strict,reference,noise,auto_over_best,rank_correlation,"
    "side_by_side_ms,first_style,over_first_style,platform,copy_gb_per_s,peak_gops";

// A leading apostrophe keeps a spreadsheet from taking the cell for a formula.
static void append_quoted(const char *string, Text *text) {
    char first = string[strspn(string, " \t\r\n")];
    text_printf(text, "\"%s", first && strchr("=+-@", first) ? "'" : "");
    for (; *string; string++)
        text_append(text, *string == '"' ? "\"\"" : string, *string == '"' ? 2 : 1);
    text_printf(text, "\"");
}

static void append_cell(const json_t *value, Text *text) {
    if (json_is_string(value))
        append_quoted(json_string_value(value), text);
    else if (json_is_number(value))
        text_printf(text, "%.*g", RECORD_DIGITS, json_number_value(value));
    else if (json_is_boolean(value))
        text_printf(text, "%s", json_is_true(value) ? "true" : "false");
}

static void append_row(const json_t *row, Text *text) {
    text->failed |= !row;
    for (const char *column = columns, *end = column; *end; column = end + 1) {
        end = column + strcspn(column, ",");
        char key[32];
        snprintf(key, sizeof key, "%.*s", (int)(end - column), column);
        append_cell(json_object_get(row, key), text);
        text_printf(text, "%s", *end ? "," : "\r\n");
    }
}

// What is true of the run and the case. A kernel's row has that too, but not its result's times.
static json_t *start_row(json_t *record, const json_t *result) {
    json_t *row = json_copy(record);
    json_t *its_case = json_array_get(json_object_get(record, "cases"),
                                      (size_t)json_integer_value(json_object_get(result, "case")));
    json_object_update(row, its_case);
    json_object_set(row, "frame_bytes_per_pixel", json_object_get(its_case, "bytes_per_pixel"));
    json_object_del(row, "bytes_per_pixel");
    return row;
}

static void add_warning(const json_t *record, const json_t *kernel, json_t *row) {
    const char *earlier = field_text(row, "warning");
    Text warning = {0};
    kernel_warning(record, kernel, &warning);
    if (warning.data)
        json_object_set_new(row, "warning",
                            json_sprintf("%s%s%s", earlier, *earlier ? "; " : "", warning.data));
    text_free(&warning);
}

static void append_result(json_t *record, json_t *result, Text *text) {
    json_t *row = start_row(record, result), *kernel;
    json_object_update(row, result);
    Figures figures = figures_of(record, result); // JSON has no NaN, so those stay out
    json_object_set_new(row, "over_floor", json_real(figures.over_floor));
    json_object_set_new(row, "over_peer", json_real(figures.over_peer));
    json_object_set_new(row, "percent_of_copy", json_real(figures.percent_of_copy));
    json_object_set_new(row, "start_ms", json_real(figures.start_ms));
    size_t i;
    json_array_foreach(json_object_get(result, "kernels"), i, kernel) {
        add_warning(record, kernel, row);
    }
    append_row(row, text);
    json_decref(row);
}

static void append_kernels(json_t *record, const json_t *result, Text *text) {
    size_t i;
    json_t *kernel;
    json_array_foreach(json_object_get(result, "kernels"), i, kernel) {
        json_t *row = start_row(record, result);
        json_object_update(row, kernel);
        json_object_set_new(row, "kind", json_string("kernel"));
        json_object_set(row, "kernel_of", json_object_get(result, "name"));
        json_object_set(row, "interface", json_object_get(result, "interface"));
        add_warning(record, kernel, row);
        append_row(row, text);
        json_decref(row);
    }
}

void report_csv(json_t *record, bool with_kernels, Text *text) {
    text_printf(text, "%s\r\n", columns);
    size_t i;
    json_t *result;
    json_array_foreach(json_object_get(record, "results"), i, result) {
        append_result(record, result, text);
        if (with_kernels)
            append_kernels(record, result, text);
    }
}
