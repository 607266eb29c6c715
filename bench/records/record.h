// The benchmark's JSON record, which docs/benchmarking.md describes. Every report is made from it.
#ifndef CEL_BENCH_RECORDS_RECORD_H
#define CEL_BENCH_RECORDS_RECORD_H

#include "bench/measuring/race.h"

#include <jansson.h>

enum { RECORD_FORMAT = 1, RECORD_DIGITS = 9 };

// ---- Making one ----

// It measures the device's copy and arithmetic rates. The caller calls json_decref.
cel_status record_create(const BenchDevice *measured, json_t **record, cel_error *error);
// Returns the case's index.
int record_add_case(json_t *record, const WorkloadSpec *spec, const Testbed *testbed, bool cold);
// Times are counted from `epoch_ms`.
void record_add_result(json_t *record, int case_index, const Entry *entry, double epoch_ms);
// Adds what follows from all of a case's results together.
void record_finish_case(json_t *record, int case_index, double noise);
// A case's first schedule, timed beside that of the first style on the same frame.
void record_add_rival(json_t *record, int case_index, const Entry *entry, int first_case,
                      const Entry *first);

// ---- Reading one ----

cel_status record_load(const char *path, json_t **record, cel_error *error);
// NaN, and "", where the key is missing or of another type.
double field_number(const json_t *object, const char *key);
const char *field_text(const json_t *object, const char *key);
// The result with this name in that case, or NULL.
const json_t *record_result(const json_t *record, int case_index, const char *name);
// The first result of a case, or NULL.
const json_t *record_first_result(const json_t *record, int case_index);

// ---- figures.c: what the table and the CSV work out. NaN where it does not apply. ----

typedef struct {
    double over_floor, over_peer; // of the median; the peer is the fastest of the case
    double percent_of_copy, start_ms;
} Figures;

Figures figures_of(const json_t *record, const json_t *result);
// Appends a warning if the driver could not keep the kernel in registers.
void kernel_warning(const json_t *record, const json_t *kernel, Text *text);

// ---- Reports ----

void report_json(const json_t *record, Text *text);
void report_csv(json_t *record, bool with_kernels, Text *text);
// In the trace event format of Chrome and Perfetto.
void report_trace(const json_t *record, Text *text);
// For terminals: the device; one case; the styles that were timed side by side, if any.
void report_heading(const json_t *record, Text *text);
void report_case(const json_t *record, int case_index, bool with_kernels, Text *text);
void report_styles(const json_t *record, Text *text);

typedef struct {
    int compared, regressions;
} Comparison;

// `tolerance` is the least relative change that counts.
Comparison report_comparison(const json_t *before, const json_t *after, double tolerance,
                             Text *text);

#endif
