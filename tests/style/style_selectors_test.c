// Overrides by name, by range and by plane, as text and in files.
#include "fixture.h"

#include "style/selector.h"

#include <stdio.h>

static void patterns_match_as_a_shells_do(void **state) {
    (void)state;
    static const struct {
        const char *pattern, *name;
        bool matches;
    } cases[] = {
        {"Knight_*", "knight_Sword", true},
        {"Knight_*", "Knight", false},
        {"Knight", "Knight_Sword", false},
        {"*", "", true},
        {"*a*b", "xaxbxb", true},
        {"*a*b", "xaxbx", false},
        {"rail[0-4]", "rail3", true},
        {"rail[0-4]", "rail13", false},
        {"rail[!0-4]", "rail7", true},
        {"[a-]", "-", true},
        {"t?te", "t\xC3\xAAte", true},
        {"t??te", "t\xC3\xAAte", false},
        {"\\[x\\]\\*", "[x]*", true},
        {"\\*", "x", false},
        {"/world/*/hair", "/World/hero/Hair", true},
        {"*a*a*a*a*a*a*a*a*a*a*a*a*a*b", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa", false}};
    for (int i = 0; i < COUNT_OF(cases); i++)
        if (name_matches(cases[i].pattern, cases[i].name) != cases[i].matches)
            fail_with("'%s' and '%s'", cases[i].pattern, cases[i].name);
}

// From the one that loses to the one that wins.
static const char *const ranked[][2] = {{"material:*", "material *"},
                                        {"material:2", "material:2"},
                                        {"MATERIAL Skin", "material Skin"},
                                        {"material 1 - 9", "material 1-9"},
                                        {"material2", "material 2"},
                                        {"*", "object *"},
                                        {"id", "object id"},
                                        {"object:id3", "object id3"},
                                        {"ido", "object ido"},
                                        {"rail*", "object rail*"},
                                        {"rail?", "object rail?"},
                                        {"rail[0-4]", "object rail[0-4]"},
                                        {"object rail3", "object rail3"},
                                        {"\"a b; #c, \\]\"", "object a b; #c, \\]"},
                                        {"Material.001", "object Material.001"},
                                        {"id0-100", "id 0-100"},
                                        {"id 3-7", "id 3-7"},
                                        {"ID3", "id 3"},
                                        {"plane:Face-Mask", "plane face-mask"}};

static void selectors_read_print_and_rank(void **state) {
    (void)state;
    Selector selectors[COUNT_OF(ranked)];
    for (int i = 0; i < COUNT_OF(ranked); i++) {
        assert_ok(selector_parse(span_of(ranked[i][0]), &selectors[i], &error));
        assert_string_equal(selector_text(&selectors[i], true).text, ranked[i][1]);
        if (i > 0 && selector_compare(&selectors[i - 1], &selectors[i]) >= 0)
            fail_with("%s does not win over %s", ranked[i][1], ranked[i - 1][1]);
    }
}

static void they_are_saved_inherited_and_removed(void **state) {
    (void)state;
    cel_style *style = load("all.ini");
    for (int i = COUNT_OF(ranked) - 1; i >= 0; i--) {
        char key[64];
        snprintf(key, sizeof key, "all.gain@%s", ranked[i][0]);
        assert_ok(cel_style_set_floats(style, key, &(float){(float)i / 32}, 1, &error));
    }
    assert_ok(cel_style_save(style, "named.ini", &error));
    put("child.ini", "extends = named.ini\n");
    cel_style *child = load("child.ini");
    assert_same_style(style, child);
    assert_int_equal(param_of(child, "all.gain")->override_count, COUNT_OF(ranked));

    cel_style_clear_overrides(child);
    assert_ok(cel_style_save(child, "plain.ini", &error));
    cel_style *plain = load("plain.ini");
    assert_int_equal(param_of(plain, "all.gain")->override_count, 0);
    cel_style_destroy(&style);
    cel_style_destroy(&child);
    cel_style_destroy(&plain);
}

static void a_file_has_them_as_sections_and_as_keys(void **state) {
    (void)state;
    cel_style *style = parse("extends = all.ini\nall.gain@plane:weight = 0.25\n"
                             "[Object Hair[LR]*] ; both sides\nall.gain = 0.5\n"
                             "[all]\ngain@id3: 0.75\n");
    const Param *gain = param_of(style, "all.gain");
    assert_int_equal(gain->override_count, 3);
    assert_string_equal(gain->overrides[0].selector.name, "Hair[LR]*");
    assert_string_equal(gain->overrides[1].value.text, "0.75");
    cel_named_input input;
    assert_true(cel_style_named_input(style, 0, &input));
    assert_string_equal(input.name, "weight");
    assert_false(cel_style_named_input(style, 1, &input));
    assert_true(cel_style_inputs(style, NULL) >> cel_input_find("id") & 1);
    cel_style_destroy(&style);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patterns_match_as_a_shells_do),
        cmocka_unit_test(selectors_read_print_and_rank),
        cmocka_unit_test(they_are_saved_inherited_and_removed),
        cmocka_unit_test(a_file_has_them_as_sections_and_as_keys),
    };
    return cmocka_run_group_tests(tests, put_all_types, NULL);
}
