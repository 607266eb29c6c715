// What is made from a record: the verdict on a regression, CSV, and the figures of a whole case.
#include "bench/records/record.h"
#include "tests/test.h"

static json_t *add_result(json_t *record, const char *name, const char *kind, double ms,
                          double spread) {
    json_t *result =
        json_pack("{s:s, s:s, s:s, s:s, s:i, s:b, s:f, s:f, s:f}", "name", name, "kind", kind,
                  "interface", "buffers", "style", "classic", "case", 0, "verified", true,
                  "median_ms", ms, "low_ms", ms - spread, "high_ms", ms + spread);
    json_array_append_new(json_object_get(record, "results"), result);
    return result;
}

typedef struct {
    double fused, spread, floor, noise;
} Run;

static json_t *record_of(Run run) {
    json_t *record = json_pack("{s:[{s:f}], s:[]}", "cases", "noise", run.noise, "results");
    add_result(record, "fused", "schedule", run.fused, run.spread);
    add_result(record, "floor", "floor", run.floor, 0);
    return record;
}

static json_t *first_result(const json_t *record) {
    return json_array_get(json_object_get(record, "results"), 0);
}

// Against 10 ms, with a floor of 2. Frees `after`.
static void assert_verdict(json_t *after, int compared, int regressions, const char *words) {
    json_t *before = record_of((Run){10, 0.1, 2, 0.01});
    Text text = {0};
    Comparison comparison = report_comparison(before, after, 0.05, &text);
    assert_int_equal(comparison.compared, compared);
    assert_int_equal(comparison.regressions, regressions);
    assert_non_null(strstr(text.data, words));
    text_free(&text);
    json_decref(before);
    json_decref(after);
}

static void only_real_slowdowns_are_regressions(void **state) {
    (void)state;
    assert_verdict(record_of((Run){12, 0.1, 2, 0.01}), 1, 1, "REGRESSION");
    assert_verdict(record_of((Run){10.4, 0.1, 2, 0.01}), 1, 0, "no clear change");
    assert_verdict(record_of((Run){12, 2.5, 2, 0.01}), 1, 0, "no clear change");
    assert_verdict(record_of((Run){12, 0.1, 2, 0.3}), 1, 0, "no clear change");
    assert_verdict(record_of((Run){15, 0.1, 3, 0.01}), 1, 0, "so is the floor");
    assert_verdict(record_of((Run){20, 0.1, 3, 0.01}), 1, 1, "REGRESSION");
    assert_verdict(record_of((Run){10, 0.1, 1, 0.01}), 1, 0, "no clear change");
    assert_verdict(record_of((Run){8, 0.1, 2, 0.01}), 1, 0, "faster");
}

static void a_wrong_picture_is_a_regression_and_another_case_is_not_compared(void **state) {
    (void)state;
    json_t *after = record_of((Run){5, 0.1, 2, 0.01});
    json_object_set_new(first_result(after), "verified", json_false());
    assert_verdict(after, 1, 1, "wrong");
    after = record_of((Run){50, 0.1, 2, 0.01});
    json_object_set_new(first_result(after), "style", json_string("toon"));
    assert_verdict(after, 0, 0, "before");
}

static void names_stay_text_in_csv(void **state) {
    (void)state;
    json_t *record = record_of((Run){1.5, 0.25, 1, 0});
    json_object_set_new(first_result(record), "name", json_string("=SUM(1,\"2\")"));
    json_object_set_new(record, "device", json_string(" @cmd\nx"));
    Text text = {0};
    report_csv(record, false, &text);
    assert_non_null(strstr(text.data, "\r\n\"'=SUM(1,\"\"2\"\")\",\"schedule\","));
    assert_non_null(strstr(text.data, ",true,1.5,1.25,1.75,"));
    assert_non_null(strstr(text.data, ",\"' @cmd\nx\","));
    text_free(&text);
    json_decref(record);
}

static void a_slow_kernel_is_named_in_the_table_and_the_csv(void **state) {
    (void)state;
    json_t *record = record_of((Run){1.5, 0.25, 1, 0});
    json_object_set_new(
        first_result(record), "kernels",
        json_pack("[{s:s, s:s, s:i}]", "name", "k0", "stages", "-a", "private_bytes", 64));
    Text table = {0}, csv = {0};
    report_case(record, 0, true, &table);
    report_csv(record, true, &csv);
    assert_non_null(strstr(table.data, "fused: SLOW: the driver gives k0 64 bytes"));
    assert_non_null(strstr(csv.data, ",,,\"SLOW: the driver gives k0 64 bytes"));
    assert_non_null(strstr(csv.data, ",\"fused\",\"'-a\",\"SLOW: the driver gives k0 64 bytes"));
    text_free(&table);
    text_free(&csv);
    json_decref(record);
}

static void add_schedule(json_t *record, const char *name, const char *plan, double ms,
                         double predicted) {
    json_t *result = add_result(record, name, "schedule", ms, 0);
    json_object_set_new(result, "schedule", json_string(plan));
    json_object_set_new(result, "predicted_ms", json_real(predicted));
}

static void a_plan_under_two_names_counts_once(void **state) {
    (void)state;
    json_t *record = json_pack("{s:[{}], s:[]}", "cases", "results");
    add_schedule(record, "auto", "A", 3, 1);
    add_schedule(record, "fused", "A", 1, 1);
    add_schedule(record, "b", "B", 2, 2);
    add_schedule(record, "c", "C", 4, 3);
    add_result(record, "floor", "floor", 0.5, 0);
    record_finish_case(record, 0, 0.02);
    const json_t *its_case = json_array_get(json_object_get(record, "cases"), 0);
    assert_float_equal(field_number(its_case, "auto_over_best"), 1.5, 1e-6);
    assert_float_equal(field_number(its_case, "rank_correlation"), 0.5, 1e-6);
    json_decref(record);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_real_slowdowns_are_regressions),
        cmocka_unit_test(a_wrong_picture_is_a_regression_and_another_case_is_not_compared),
        cmocka_unit_test(names_stay_text_in_csv),
        cmocka_unit_test(a_slow_kernel_is_named_in_the_table_and_the_csv),
        cmocka_unit_test(a_plan_under_two_names_counts_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
