// The HTML report, from made-up records. browser.sh goes on to open two of the pages.
#include "tests/test.h"

#include "base/file.h"
#include "bench/report/html.h"

#include <stb_image.h>

static const char hostile[] =
    "\"' onload=alert(1) </title></style></svg><script>alert(1)</script><!-- &lt; %s%n";

static json_t *case_facts(const char *word, int height) {
    return json_pack("{ss ss ss si si}", "style", word, "scene", word, "cache", word, "width",
                     height * 16 / 9, "height", height);
}

static json_t *kernel_list(const char *word, int count, double ms) {
    json_t *kernels = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(kernels,
                              json_pack("{ss sf}", "stages", word, "median_ms", ms / count));
    return kernels;
}

// Takes over `facts`.
static void add_result(json_t *record, const char *name, const char *kind, json_t *facts) {
    size_t last = json_array_size(json_object_get(record, "cases")) - 1;
    json_object_update(facts, json_array_get(json_object_get(record, "cases"), last));
    json_object_update_new(facts,
                           json_pack("{ss ss si}", "name", name, "kind", kind, "case", (int)last));
    json_array_append_new(json_object_get(record, "results"), facts);
}

static json_t *timed(double ms) {
    return json_pack("{sf sf sf}", "median_ms", ms, "low_ms", ms * 0.9, "high_ms", ms * 1.05);
}

static json_t *scheduled(const char *word, double ms, int kernels) {
    json_t *facts = timed(ms);
    json_object_update_new(facts, json_pack("{sf si si so}", "predicted_ms", ms * 0.8,
                                            "bytes_per_pixel", 29 * kernels, "operations_per_pixel",
                                            200, "kernels", kernel_list(word, kernels, ms)));
    return facts;
}

// Every string that a user or a driver can choose is `word`.
static json_t *sample_record(const char *word) {
    json_t *record =
        json_pack("{ss ss ss ss ss ss s{ss ss si} sf sf s[] s[]}", "version", word, "date", word,
                  "device", word, "platform", word, "driver", word, "source_hash", word, "machine",
                  "system", word, "processor", word, "cores", 2, "copy_gb_per_s", 40.0, "peak_gops",
                  300.0, "cases", "results");
    for (int scale = 1; scale <= 4; scale *= 2) {
        double area = scale * scale;
        json_array_append_new(json_object_get(record, "cases"), case_facts(word, 360 * scale));
        add_result(record, "fused", "schedule", scheduled(word, 2 * area, 1));
        add_result(record, "per-pass", "schedule", scheduled(word, 5 * area, 3));
        add_result(record, word, "schedule", scheduled(word, 3 * area, 2));
        add_result(record, "floor", "floor", timed(area));
        json_t *slow = timed(100 * area);
        json_object_set_new(slow, "detail", json_string(word));
        add_result(record, "glsl-chain", "peer", slow);
        add_result(record, "glsl-single", "peer", json_pack("{ss}", "problem", word));
        add_result(record, "halide", "peer", json_pack("{ss sn}", "absent", word, "median_ms"));
    }
    return record;
}

// Takes over `record`; the caller frees the page.
static char *page_of(json_t *record, const ReportPicture *picture, const char *path) {
    char *page;
    assert_ok(report_html(record, picture, picture ? 1 : 0, path, &error));
    assert_ok(file_read(path, 1 << 24, &page, NULL, &error));
    json_decref(record);
    return page;
}

static char *sample_page(const char *word, const char *path) {
    static const uint8_t pixel[4] = {255, 128, 0, 255};
    return page_of(sample_record(word), &(ReportPicture){word, 1, 1, pixel}, path);
}

static int occurrences(const char *page, const char *text) {
    int count = 0;
    for (const char *at = page; (at = strstr(at, text)); at++)
        count++;
    return count;
}

static void every_section_shows_the_record(void **state) {
    (void)state;
    char *page = sample_page("plain", "plain.html");
    assert_int_equal(occurrences(page, "<section>"), 5);
    assert_non_null(strstr(page, "2.50<span>×</span></b>as fast as per-pass"));
    assert_int_equal(occurrences(page, "Absent: plain"), 3);
    assert_int_equal(occurrences(page, "Not timed: plain"), 3);
    assert_int_equal(occurrences(page, " off'>"), 3);
    // Five candidates at three sizes; three schedules on the roofline and among the predictions.
    assert_int_equal(occurrences(page, "<circle"), 15 + 9 + 9);
    assert_int_equal(occurrences(page, " trend'>"), 10);
    // 200 operations on 29 bytes, for 0.2304 megapixels in 2 ms.
    assert_non_null(strstr(page, "<title>fused: 6.9, 23</title>"));
    free(page);
}

static void hostile_names_add_no_markup(void **state) {
    (void)state;
    char *plain = sample_page("plain", "plain.html"), *page = sample_page(hostile, "hostile.html");
    static const char *const markup[] = {"<", ">", "\"", "'", "&lt;"};
    for (int i = 0; i < COUNT_OF(markup); i++)
        assert_int_equal(occurrences(page, markup[i]), occurrences(plain, markup[i]));
    assert_int_equal(occurrences(page, "%s%n"), occurrences(plain, "plain"));
    free(plain);
    free(page);
}

static void it_needs_no_other_file(void **state) {
    (void)state;
    char *page = sample_page("plain", "plain.html");
    static const char *const outside[] = {"<script", "<link", "href", "url(", "@import", "://"};
    for (int i = 0; i < COUNT_OF(outside); i++)
        assert_null(strstr(page, outside[i]));
    assert_int_equal(occurrences(page, " src="), occurrences(page, " src=\"data:"));
    free(page);
}

// Decodes in place, up to the padding or the closing quote.
static int decode_base64(char *text) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    int size = 0, held = 0;
    uint32_t bits = 0;
    for (const char *at = text; *at != '=' && *at != '"'; at++) {
        bits = bits << 6 | (uint32_t)(strchr(digits, *at) - digits);
        if ((held += 6) >= 8)
            text[size++] = (char)(bits >> (held -= 8));
    }
    return size;
}

static void a_large_picture_is_averaged_down(void **state) {
    (void)state;
    enum { WIDTH = 1919, HEIGHT = 3 };
    static uint8_t stripes[HEIGHT][WIDTH][4];
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            memcpy(stripes[y][x], (uint8_t[]){x % 2 ? 100 : 200, (uint8_t)(10 * y), 7, 255}, 4);
    ReportPicture picture = {"stripes", WIDTH, HEIGHT, &stripes[0][0][0]};
    char *page = page_of(json_object(), &picture, "picture.html");
    char *png = strstr(page, "base64,") + strlen("base64,");
    int width, height, channels, size = decode_base64(png);
    uint8_t *pixels = stbi_load_from_memory((uint8_t *)png, size, &width, &height, &channels, 4);
    assert_non_null(pixels);
    assert_int_equal(width, 960);
    assert_int_equal(height, 2);
    assert_memory_equal(pixels, ((uint8_t[]){150, 5, 7, 255}), 4);
    assert_memory_equal(pixels + (size_t)4 * (960 * 2 - 1), ((uint8_t[]){200, 20, 7, 255}), 4);
    stbi_image_free(pixels);
    free(page);
}

static void missing_and_extreme_numbers_draw_nothing_false(void **state) {
    (void)state;
    json_t *record = json_pack("{s[o] s[]}", "cases", case_facts("odd", 0), "results");
    add_result(record, "fused", "schedule", scheduled("odd", 0, 2));
    add_result(record, "per-pass", "schedule", scheduled("odd", 1e300, 0));
    add_result(record, "floor", "floor", json_object());
    char *page = page_of(record, NULL, "odd.html");
    assert_null(strstr(page, "nan"));
    assert_null(strstr(page, "inf"));
    assert_null(strstr(page, "<circle"));
    free(page);
}

static void an_unwritable_path_is_named(void **state) {
    (void)state;
    assert_ok(file_write("not-a-folder", "", 0, &error));
    json_t *record = json_object();
    assert_refused(report_html(record, NULL, 0, "not-a-folder/report.html", &error), CEL_ERROR_FILE,
                   "not-a-folder/report.html");
    json_decref(record);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_section_shows_the_record),
        cmocka_unit_test(hostile_names_add_no_markup),
        cmocka_unit_test(it_needs_no_other_file),
        cmocka_unit_test(a_large_picture_is_averaged_down),
        cmocka_unit_test(missing_and_extreme_numbers_draw_nothing_false),
        cmocka_unit_test(an_unwritable_path_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
