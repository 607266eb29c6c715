// The benchmark's JSON record, which docs/benchmarking.md describes. Every report is made from it.
#ifndef CEL_BENCH_RECORDS_RECORD_H
#define CEL_BENCH_RECORDS_RECORD_H

#include "bench/measuring/race.h"

#include <jansson.h>

enum { RECORD_FORMAT = 1 };

// ---- Making one ----

// It measures the device's copy and arithmetic rates. The caller calls json_decref.
cel_status record_create(const BenchDevice *measured, json_t **record, cel_error *error);
// Returns the case's index.
int record_add_case(json_t *record, const WorkloadSpec *spec, const Testbed *testbed, bool cold);
// Times are counted from `epoch_ms`.
void record_add_result(json_t *record, int case_index, const Entry *entry, double epoch_ms);
// Adds what follows from all of a case's results together.
void record_finish_case(json_t *record, int case_index, double noise);

// ---- Reading one ----

cel_status record_load(const char *path, json_t **record, cel_error *error);
// NaN, and "", where the key is missing or of another type.
double field_number(const json_t *object, const char *key);
const char *field_text(const json_t *object, const char *key);
// The result with this name in that case, or NULL.
const json_t *record_result(const json_t *record, int case_index, const char *name);

// ---- Reports ----

void report_json(const json_t *record, Text *text);
void report_csv(const json_t *record, Text *text);
// In the trace event format of Chrome and Perfetto.
void report_trace(const json_t *record, Text *text);
// For terminals: the device, and one case.
void report_heading(const json_t *record, Text *text);
void report_case(const json_t *record, int case_index, bool with_kernels, Text *text);

typedef struct {
    int compared, regressions;
} Comparison;

// `tolerance` is the least relative change that counts.
Comparison report_comparison(const json_t *before, const json_t *after, double tolerance,
                             Text *text);

#endif
