// Setting parameters and overrides through the API.
#include "bench/workloads/random.h"
#include "tests/style/fixture.h"

#include <locale.h>
#include <math.h>

static void values_read_and_print(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"all.gain", " -1.50 ", "-1.5"},
        {"ALL.Gain", "1e-1", "0.1"},
        {"all.tint", "0.5 0.5 0.5", "0.5"},
        {"all.tint", "#FF8040", "#ff8040"},
        {"all.tint", "#f80", "#ff8800"},
        {"all.tint", "4, 0.5,0.25", "4 0.5 0.25"},
        {"sun.direction", "1,2,-3", "1 2 -3"},
        {"all.width", "0.01 World 3PX", "3px 0.01world"},
        {"all.width", "1px,2%", "1px 2%"},
        {"all.width", "64px", "64px"},
        {"all.width", "0", "0"},
        {"all.steps", "0.1, 0.2 0.3", "0.1 0.2 0.3"},
        {"all.palette", "#102030,#405060, 0.5, 0 1 0", "#102030, #405060, 0.5, 0 1 0"},
        {"all.taps", "8", "8"},
        {"all.soft", "On", "true"},
        {"all.mode", "OUTLINE", "outline"},
        {"all.lut", "Three-Band", "three-band"},
        {"all.lut", "None", "none"},
    };
    cel_style *style = load("all.ini");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_ok(cel_style_set(style, cases[i][0], cases[i][1], &error));
        assert_string_equal(text_of(style, cases[i][0]), cases[i][2]);
    }
    assert_ok(cel_style_set(style, "all.tint", "#ff8000", &error));
    assert_float_equal(param_of(style, "all.tint")->value.values[1], 0.2158605f, 1e-7f);
    assert_float_equal(param_of(style, "all.mode")->value.values[0], 1, 0);
    cel_style_destroy(&style);
}

static void bad_values_change_nothing(void **state) {
    (void)state;
    static const char *const cases[][3] = {
        {"all.gian", "1", "unknown key 'all.gian' in style all; the nearest is all.gain"},
        {"direction", "1", "the nearest is sun.direction"},
        {"all.gain", "2.5", "all.gain: 2.5 is out of range; use -2 to 2"},
        {"all.gain", "0,5", "'0,5' has a decimal comma; write 0.5"},
        {"all.gain", "nan", "takes a number, not 'nan'"},
        {"all.gain", "1e999", "takes a number"},
        {"all.gain", "1x", "takes a number"},
        {"all.gain", "", "takes a number"},
        {"all.gain", "1 1", "takes a number"},
        {"all.tint", "1 0,5 0", "write 0.5"},
        {"all.tint", "1 0", "takes a colour"},
        {"all.tint", "#ff80", "takes a colour"},
        {"all.tint", "-1", "out of range"},
        {"sun.direction", "1", "takes three numbers"},
        {"all.steps", "0,25 0,5", "write 0.25, or a space after the comma"},
        {"all.width", "2", "2 needs a unit; write 2px"},
        {"all.width", "1,5px", "write 1.5px"},
        {"all.width", "65px", "65px is out of range; use 0 to 64px"},
        {"all.width", "2pt", "takes a width"},
        {"all.taps", "2.5", "takes a whole number"},
        {"all.soft", "maybe", "takes true or false"},
        {"all.mode", "dots", "takes fill|outline"},
        {"all.lut", "five-band", "four-band, moonlight"},
        {"all.taps@id1", "2", "cannot differ by object or material"},
        {"all.lut@id1", "two-band", "cannot differ by object or material"},
        {"all.gain@id65536", "1", "a number up to 65535"},
        {"all.gain@id three", "1", "write id or material"},
        {"all.gain@id7-3", "1", "a range such as 3-7"},
        {"all.gain@", "1", "write a name"},
        {"all.gain@rail[0-4", "1", "for plain brackets"},
        {"all.gain@plane:two words", "1", "is no plane"},
        {"all.steps@id1", "0.5", "has 2 items, and an override needs as many"},
    };
    cel_style *style = load("all.ini"), *before = NULL;
    assert_ok(cel_style_copy(style, &before, &error));
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_refused(cel_style_set(style, cases[i][0], cases[i][1], &error), CEL_ERROR_STYLE,
                       cases[i][2]);
    float many[200] = {NAN};
    assert_refused(cel_style_set_floats(style, "all.gain", many, 1, &error), CEL_ERROR_STYLE,
                   "out of range");
    assert_refused(cel_style_set_floats(style, "all.steps", many + 1, 199, &error), CEL_ERROR_STYLE,
                   "1 to 32");
    assert_refused(cel_style_set_floats(style, "all.lut", many, 1, &error), CEL_ERROR_STYLE,
                   "is an image");
    assert_refused(cel_style_set(style, NULL, "1", &error), CEL_ERROR_ARGUMENT, "key");
    assert_same_style(style, before);
    assert_int_equal(style->structure_revision, before->structure_revision);
    assert_int_equal(style->table_revision, before->table_revision);
    cel_style_destroy(&style);
    cel_style_destroy(&before);
}

static void revisions_rise_only_when_they_must(void **state) {
    (void)state;
    static const struct {
        const char *key, *value;
        bool structure, table;
    } steps[] = {
        {"all.gain", "1", false, false},        {"all.taps", "4", true, false},
        {"all.enabled", "false", true, false},  {"all.width", "3px", true, false},
        {"all.steps", "0.1 0.2", false, false}, {"all.steps", "0.1", true, false},
        {"all.lut", "two-band", true, true},    {"all.lut", "sunset", false, true},
        {"all.gain@id3", "0", true, true},      {"all.gain@id4", "0", false, true},
        {"all.gain@id3", "1", false, true},     {"all.gain@material3", "0", true, true},
        {"all.gain", "2", false, true},         {"all.width@id1", "1px", true, true},
        {"all.width@id1", "9px", true, true},
    };
    cel_style *style = load("all.ini");
    for (int i = 0; i < 2 * COUNT_OF(steps); i++) {
        unsigned structure = style->structure_revision, table = style->table_revision;
        bool is_repeat = i % 2;
        assert_ok(cel_style_set(style, steps[i / 2].key, steps[i / 2].value, &error));
        assert_int_equal(style->structure_revision != structure,
                         steps[i / 2].structure && !is_repeat);
        assert_int_equal(style->table_revision != table, steps[i / 2].table && !is_repeat);
    }
    for (int round = 0; round < 2; round++) {
        unsigned structure = style->structure_revision;
        cel_style_clear_overrides(style);
        assert_int_equal(style->structure_revision != structure, round == 0);
    }
    assert_int_equal(param_of(style, "all.gain")->override_count, 0);
    cel_style_destroy(&style);
}

static void overrides_stay_sorted_and_keep_their_length(void **state) {
    (void)state;
    cel_style *style = load("all.ini");
    const char *keys[] = {"all.steps@id65535", "all.steps@material9", "all.steps@id0",
                          "all.steps@material2", "all.steps@id7"};
    for (int i = 0; i < COUNT_OF(keys); i++)
        assert_ok(cel_style_set_floats(style, keys[i], (float[]){(float)i, 1}, 2, &error));
    const float order[] = {3, 1, 2, 4, 0};
    for (int i = 0; i < COUNT_OF(order); i++)
        assert_float_equal(param_of(style, "all.steps")->overrides[i].value.values[0], order[i], 0);
    assert_refused(cel_style_set(style, "all.steps", "1 2 3", &error), CEL_ERROR_STYLE,
                   "has overrides of 2 items");
    cel_style_destroy(&style);
}

static void any_floats_survive_their_text_in_place(void **state) {
    (void)state;
    cel_style *style = load("all.ini"), *other = load("all.ini");
    const char *text = text_of(style, "all.palette");
    Random random = {1};
    for (int round = 0; round < 100; round++) {
        float values[3 * MAX_LIST_LENGTH];
        for (int i = 0; i < COUNT_OF(values); i++)
            values[i] = ldexpf(random_between(&random, 0, 65536), -round);
        assert_ok(cel_style_set_floats(style, "all.palette", values, COUNT_OF(values), &error));
        assert_ptr_equal(text_of(style, "all.palette"), text); // nothing was allocated
        assert_ok(cel_style_set(other, "all.palette", text, &error));
        assert_memory_equal(param_of(other, "all.palette")->value.values, values, sizeof values);
    }
    cel_style_destroy(&style);
    cel_style_destroy(&other);
}

static void the_hosts_locale_changes_nothing(void **state) {
    (void)state;
    // It has a decimal comma, and an I whose lower case is not i.
    assert_non_null(setlocale(LC_ALL, "tr_TR"));
    assert_string_equal(localeconv()->decimal_point, ",");
    cel_style *style = parse("[STYLE]\nEXTENDS = all.ini\n[ALL]\nGAIN = 0.75\nWIDTH = 1.5PX");
    assert_float_equal(param_of(style, "all.gain")->value.values[0], 0.75f, 0);
    assert_string_equal(text_of(style, "all.width"), "1.5px");
    assert_refused(cel_style_set(style, "all.gain", "2.5", &error), CEL_ERROR_STYLE, "2.5 is out");
    assert_ok(cel_style_save(style, "local.ini", &error));
    assert_string_equal(localeconv()->decimal_point, ",");
    setlocale(LC_ALL, "C");
    cel_style *saved = load("local.ini");
    assert_same_style(style, saved);
    cel_style_destroy(&style);
    cel_style_destroy(&saved);
}

static void parameters_describe_themselves(void **state) {
    (void)state;
    cel_style *style = load("all.ini");
    assert_ok(cel_style_set(style, "all.gain", "1.25", &error));
    cel_param_info info;
    assert_true(cel_style_param(style, 1, &info));
    assert_string_equal(info.key, "all.gain");
    assert_string_equal(info.help, "How bright.");
    assert_string_equal(info.default_text, "0.5");
    assert_true(info.count == 1 && info.values[0] == 1.25f && info.min == -2 && info.max == 2);
    assert_false(cel_style_param(style, style->param_count, &info));
    assert_true(cel_style_has(style, "sun.direction") && !cel_style_has(style, "all.direction"));

    char *page = NULL;
    assert_ok(cel_style_reference(style, &page, &error));
    assert_non_null(strstr(page, "Reads `color` (radius `all.taps` x 1). Writes `picture`."));
    assert_non_null(strstr(page, "| `all.gain` | float -2..2 | 1.25 | How bright. |\n"));
    assert_non_null(strstr(page, "| `all.mode` | fill\\|outline | fill |"));
    free(page);
    cel_style_destroy(&style);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_read_and_print),
        cmocka_unit_test(bad_values_change_nothing),
        cmocka_unit_test(revisions_rise_only_when_they_must),
        cmocka_unit_test(overrides_stay_sorted_and_keep_their_length),
        cmocka_unit_test(any_floats_survive_their_text_in_place),
        cmocka_unit_test(the_hosts_locale_changes_nothing),
        cmocka_unit_test(parameters_describe_themselves),
    };
    return cmocka_run_group_tests(tests, put_all_types, NULL);
}
