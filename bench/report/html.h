// A benchmark record as one page that needs no other file and no scripts.
#ifndef CEL_BENCH_REPORT_HTML_H
#define CEL_BENCH_REPORT_HTML_H

#include <celfuse/celfuse.h>

#include <jansson.h>

// Any size; the page holds a smaller copy.
typedef struct {
    const char *caption;
    int width, height;
    const uint8_t *rgba; // sRGB, top row first, no padding
} ReportPicture;

// docs/benchmarking.md describes `record`. The file appears whole or not at all.
cel_status report_html(const json_t *record, const ReportPicture *pictures, int count,
                       const char *path, cel_error *error);

#endif
