// The page being written, and what its sections share.
#ifndef CEL_BENCH_REPORT_PAGE_H
#define CEL_BENCH_REPORT_PAGE_H

#include "base/text.h"
#include "bench/report/html.h"

enum { SERIES_COLORS = 12 }; // the classes s0 to s11 of page.css; s12 is grey

typedef struct {
    Text html;
    const json_t *record, *cases, *results;
    const char *series[SERIES_COLORS]; // the names that have a colour of their own
    int series_count;
} Page;

void page_begin(Page *page, const json_t *record);
// The same name has the same colour in every chart. SERIES_COLORS if it has none.
int page_series(const Page *page, const char *name);

// Our own markup. A string from the record goes through put_text and never through this.
#define put(page, ...) text_printf(&(page)->html, __VA_ARGS__)
void put_text(Page *page, const char *text);
// `before` and `after` are markup.
void put_between(Page *page, const char *before, const char *text, const char *after);
// To about three significant digits, with no exponent.
void put_number(Page *page, double value);
// A table cell with a number of `object`, or a dash if it has none.
void put_cell(Page *page, const json_t *object, const char *key);
// "classic, game, 1920 × 1080, cold cache"
void put_case(Page *page, const json_t *object, bool with_size);

// "" or 0 if the key is missing or of another type.
const char *text_at(const json_t *object, const char *key);
double number_at(const json_t *object, const char *key);
bool text_is(const json_t *object, const char *key, const char *value);
bool is_timed(const json_t *result);

// The sections, in order.
cel_status put_pictures(Page *page, const ReportPicture *pictures, int count, cel_error *error);
void put_times(Page *page);
void put_breakdowns(Page *page);
void put_scaling(Page *page);
void put_roofline(Page *page);
void put_predictions(Page *page);

#endif
