// A row in the table of migrations is all that a rename takes. The table here replaces the
// library's, and tells of a past in which things had other names.
#include "style/migrate.h"
#include "tests/style/fixture.h"

#include <stdio.h>

const int present_format = 4;
const Migration migrations[] = {
    {3, "lines/quill", "lines/nib"},
    {3, "glow-up", "glow"},
    {3, "outline.thickness", "outline.width"},
    {4, "lines/nib", "lines/pen"},
    {4, "inking", "draw-lines"},
    {0},
};
const Addition additions[] = {
    {3, "cover", "lines/ink", NULL},
    {3, "glow", "paper", "tonemap"},
    {0},
};

static void old_names_read_as_todays(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"stages = find-lines paper lines/quill lines/range lines/haze "
         "stroke-lines\n[quill]\nenabled = no",
         "stages = find-lines paper draw-lines\n[pen]\nenabled = no"},
        {"format = 3\nstages = find-lines paper inking", "stages = find-lines paper draw-lines"},
        {"remove = glow-up\ninsert = glow-up after quill",
         "remove = glow\ninsert = glow after pen"},
        {"remove = inking", "remove = draw-lines"},
        {"[outline]\nthickness = 3px\n[id 2]\noutline.thickness = 1px",
         "outline.width = 3px\noutline.width@id2 = 1px"},
        {"extends = thin.ini\nremove = outline.thickness@id2", "extends = toon"},
    };
    put("thin.ini", "outline.thickness@id2 = 1px");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        cel_style *old = parse(cases[i][0]), *new = parse(cases[i][1]);
        assert_same_style(old, new);
        cel_style_destroy(&old);
        cel_style_destroy(&new);
    }
}

static void old_lists_get_the_stages_added_since(void **state) {
    (void)state;
#define INKED "find-lines paper lines/pen lines/seed lines/spread lines/line "
    static const char *const cases[][2] = {
        {"stages = " INKED "top=lines/ink", "stages = " INKED "top=lines/ink cover"},
        {"stages = " INKED "lines/ink\nremove = cover", "stages = " INKED "lines/ink"},
        {"stages = paper tonemap", "stages = paper glow tonemap"},
        {"stages = paper tonemap shine=glow", "stages = paper tonemap shine=glow"},
        {"stages = paper", "stages = paper"},
        {"format = 3\nstages = paper tonemap", "stages = paper tonemap"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char text[256];
        snprintf(text, sizeof text, "format = 4\n%s", cases[i][1]);
        cel_style *old = parse(cases[i][0]), *new = parse(text);
        assert_same_style(old, new);
        cel_style_destroy(&old);
        cel_style_destroy(&new);
    }
}

static void a_users_stage_keeps_an_old_name(void **state) {
    (void)state;
    cel_style *style = parse("insert = quill=all.cl after ink\n[quill]\nenabled = no");
    assert_string_equal(text_of(style, "quill.enabled"), "false");
    assert_string_equal(text_of(style, "pen.enabled"), "true");
    cel_style_destroy(&style);

    // It also keeps one that a built-in stage has taken since.
    style = parse("insert = cover=all.cl after ink\n[cover]\nenabled = no");
    assert_string_equal(text_of(style, "cover.enabled"), "false");
    assert_string_equal(text_of(style, "added-cover.enabled"), "true");
    cel_style_destroy(&style);
    assert_refused(
        cel_style_parse("format = 3\ninsert = cover=glow after ink", NULL, &style, &error),
        CEL_ERROR_STYLE, "two stages are named cover");
}

static void later_formats_do_not_know_old_names(void **state) {
    (void)state;
    cel_style *style = NULL;
    assert_refused(cel_style_parse("format = 3\nremove = quill", NULL, &style, &error),
                   CEL_ERROR_STYLE, "no stage 'quill'");
    assert_refused(cel_style_parse("remove = quills", NULL, &style, &error), CEL_ERROR_STYLE,
                   "no stage 'quills'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(old_names_read_as_todays),
        cmocka_unit_test(old_lists_get_the_stages_added_since),
        cmocka_unit_test(a_users_stage_keeps_an_old_name),
        cmocka_unit_test(later_formats_do_not_know_old_names),
    };
    return cmocka_run_group_tests(tests, put_all_types, NULL);
}
