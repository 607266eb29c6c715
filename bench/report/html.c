#include "bench/report/html.h"

#include "base/file.h"
#include "bench/report/page.h"
#include "style/embedded.h"

extern const EmbeddedFile report_files[];

static void put_head(Page *page) {
    put(page, "<!doctype html>\n<html lang=en><meta charset=utf-8>\n"
              "<meta name=viewport content='width=device-width, initial-scale=1'>\n"
              "<meta http-equiv=Content-Security-Policy "
              "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n");
    put_between(page, "<title>celfuse on ", text_at(page->record, "device"), "</title>\n");
    put(page, "<style>\n%s</style>\n", report_files[0].data);
}

static void put_title(Page *page) {
    const json_t *record = page->record;
    put_between(page, "<header><p class=brand>celfuse ", text_at(record, "version"), " benchmark");
    put_between(page, "<h1>", text_at(record, "device"), "</h1>");
    put_between(page, "<p>", text_at(record, "platform"), ", driver ");
    put_between(page, "", text_at(record, "driver"), "</header>\n");
}

// In the first case; 0 if it was not timed.
static double median_of(const Page *page, const char *name) {
    size_t index;
    const json_t *result;
    json_array_foreach(page->results, index, result) {
        if (number_at(result, "case") == 0 && text_is(result, "name", name))
            return number_at(result, "median_ms");
    }
    return 0;
}

static void put_figure(Page *page, double value, const char *unit, const char *meaning) {
    if (value <= 0)
        return;
    put(page, "<li><b>");
    put_number(page, value);
    put(page, "<span>%s</span></b>%s\n", unit, meaning);
}

static void put_headlines(Page *page) {
    double fused = median_of(page, "fused"), floor_ms = median_of(page, "floor");
    put(page, "<ul class=figures>");
    put_figure(page, fused, " ms", "a frame, fused");
    if (fused > 0)
        put_figure(page, median_of(page, "per-pass") / fused, "×", "as fast as per-pass");
    if (floor_ms > 0)
        put_figure(page, fused / floor_ms, "×", "the memory floor");
    put_figure(page, number_at(page->record, "copy_gb_per_s"), " GB/s", "the device's copy rate");
    put(page, "</ul>\n");
}

static void put_footer(Page *page) {
    const json_t *machine = json_object_get(page->record, "machine");
    put_between(page, "<footer>", text_at(page->record, "date"), " · ");
    put_between(page, "", text_at(machine, "processor"), ", ");
    put(page, "%.0f cores · ", number_at(machine, "cores"));
    put_between(page, "", text_at(machine, "system"), " · source ");
    put_between(page, "", text_at(page->record, "source_hash"), "</footer>\n");
}

static cel_status put_page(Page *page, const ReportPicture *pictures, int count, cel_error *error) {
    put_head(page);
    put_title(page);
    put_headlines(page);
    TRY(put_pictures(page, pictures, count, error));
    put_times(page);
    put_breakdowns(page);
    put_scaling(page);
    put_roofline(page);
    put_predictions(page);
    put_footer(page);
    return CEL_OK;
}

cel_status report_html(const json_t *record, const ReportPicture *pictures, int count,
                       const char *path, cel_error *error) {
    Page page;
    page_begin(&page, record);
    cel_status status = put_page(&page, pictures, count, error);
    if (status == CEL_OK)
        status = page.html.failed ? FAIL_MEMORY(error)
                                  : file_write(path, page.html.data, page.html.length, error);
    text_free(&page.html);
    return status;
}
