#include "tests/style/fixture.h"

#include "base/file.h"
#include "style/param.h"
#include "style/selector.h"
#include "style/value.h"

void put(const char *path, const char *text) {
    file_make_parents(path);
    assert_ok(file_write(path, text, strlen(text), &error));
}

int put_all_types(void **state) {
    (void)state;
    put("all.cl", "//!DESC Has | everything.\n"
                  "//!INPUT color radius=taps,1\n"
                  "//!OUTPUT picture half3\n"
                  "//!PARAM gain float 0.5 range=-2..2\n"
                  "//!  How bright.\n"
                  "//!PARAM tint color 1\n"
                  "//!PARAM sun.direction vector 0 0 1\n"
                  "//!PARAM width width 2px\n"
                  "//!PARAM steps floats 0.25 0.5\n"
                  "//!PARAM palette colors #ff0000, 1 1 0\n"
                  "//!PARAM taps int 3 range=0..8\n"
                  "//!PARAM soft bool false\n"
                  "//!PARAM mode choice(fill|outline) fill\n"
                  "//!PARAM lut lut none\n"
                  "//!PARAM paper image none\n" STAGE_BODY);
    put("all.ini", "[style]\ndescription = All types\nstages = all.cl\n");
    return 0;
}

cel_style *load(const char *source) {
    cel_style *style = NULL;
    assert_ok(cel_style_load(source, &style, &error));
    return style;
}

cel_style *parse(const char *text) {
    cel_style *style = NULL;
    assert_ok(cel_style_parse(text, "text.ini", &style, &error));
    return style;
}

const Param *param_of(const cel_style *style, const char *key) {
    int index = param_find(style, span_of(key));
    if (index == NO_PARAM)
        fail_with("no parameter %s", key);
    return &style->params[index];
}

const char *text_of(const cel_style *style, const char *key) {
    return param_of(style, key)->value.text;
}

static void assert_same_param(const Param *a, const Param *b) {
    assert_string_equal(a->key, b->key);
    assert_string_equal(a->help, b->help);
    assert_string_equal(a->value.text, b->value.text);
    assert_true(value_equals(&a->value, &b->value));
    assert_int_equal(a->override_count, b->override_count);
    for (int i = 0; i < a->override_count; i++) {
        assert_int_equal(selector_compare(&a->overrides[i].selector, &b->overrides[i].selector), 0);
        assert_true(value_equals(&a->overrides[i].value, &b->overrides[i].value));
    }
}

void assert_same_style(const cel_style *a, const cel_style *b) {
    assert_string_equal(a->description, b->description);
    assert_int_equal(a->stage_count, b->stage_count);
    for (int i = 0; i < a->stage_count; i++) {
        assert_string_equal(a->stages[i].name, b->stages[i].name);
        assert_string_equal(a->stages[i].source, b->stages[i].source);
    }
    assert_int_equal(a->param_count, b->param_count);
    for (int i = 0; i < a->param_count; i++)
        assert_same_param(&a->params[i], &b->params[i]);
}
