// No setting is dropped in silence.
#include "base/text.h"
#include "style/check.h"
#include "tests/style/fixture.h"

static void colours_are_not_taken_for_comments(void **state) {
    (void)state;
    static const char *const spellings[] = {
        "#ffcc00\n  #00ff00\n  #aabbcc",
        "#ffcc00 #00ff00 #aabbcc",
        "#fc0\n\t#0F0 ; green\n\t#ABC #add more",
        "\n  #ffcc00 # gold\n  0 1 0\n\n  #aabbcc",
        "#ffcc00,\n  #00ff00\n  #abc\n#ffffff\n  #faded out\n  # #123456",
    };
    for (int i = 0; i < COUNT_OF(spellings); i++) {
        Text text = {0};
        text_printf(&text, "extends = all.ini\n[all]\npalette = %s\ntint = #102030 #abcdef\n",
                    spellings[i]);
        cel_style *style = parse(text.data);
        assert_string_equal(text_of(style, "all.palette"), "#ffcc00, 0 1 0, #aabbcc");
        assert_string_equal(text_of(style, "all.tint"), "#102030");
        cel_style_destroy(&style);
        text_free(&text);
    }
}

static cel_style *bands(void) {
    put("bands.cl", "//!OUTPUT picture half3\n"
                    "//!PARAM starts floats 0.5 range=0..2 rising\n"
                    "//!PARAM tints colors 1 per=starts range=0..4\n" STAGE_BODY);
    cel_style *loaded = parse("stages = bands.cl"), *copy = NULL;
    assert_ok(cel_style_copy(loaded, &copy, &error));
    cel_style_destroy(&loaded);
    return copy;
}

static void lists_keep_the_rules_of_their_stage(void **state) {
    (void)state;
    cel_style *style = bands();
    assert_ok(cel_style_set(style, "bands.starts", "0.2 0.2 0.6", &error));
    assert_ok(style_check_lists(style, &error)); // the default tint asks for nothing
    assert_ok(cel_style_set(style, "bands.tints", "#f00, #0f0", &error));
    assert_refused(style_check_lists(style, &error), CEL_ERROR_STYLE,
                   "bands.tints is unused: it needs as many items as bands.starts, 3 and not 2");
    assert_ok(cel_style_set(style, "bands.starts", "0.6 0.2", &error));
    assert_refused(style_check_lists(style, &error), CEL_ERROR_STYLE, "falls in '0.6 0.2'");
    assert_ok(cel_style_set(style, "bands.starts", "0.2 0.6", &error));
    assert_ok(style_check_lists(style, &error));
    assert_ok(cel_style_set(style, "bands.starts@id2", "0.5 0.4", &error));
    assert_refused(style_check_lists(style, &error), CEL_ERROR_STYLE, "falls in '0.5 0.4'");
    cel_style_destroy(&style);

    put("lost.cl", "//!OUTPUT picture half3\n//!PARAM tints colors 1 per=tints\n" STAGE_BODY);
    assert_refused(cel_style_parse("stages = lost.cl", "text.ini", &style, &error), CEL_ERROR_STYLE,
                   "per=tints must name a list");
}

static void overrides_need_their_plane(void **state) {
    (void)state;
    cel_style *style = bands();
    cel_frame frame = {0};
    assert_ok(style_check_overrides(style, &frame, &error));
    assert_ok(cel_style_set(style, "bands.starts@id3", "0.1", &error));
    assert_ok(cel_style_set(style, "bands.tints@material2", "0.1", &error));
    assert_refused(style_check_overrides(style, &frame, &error), CEL_ERROR_STYLE,
                   "bands.starts@id3 is unused: the frame lacks the id plane. bands.tints@");
    frame.id = cel_host(NULL, CEL_R8UI);
    assert_refused(style_check_overrides(style, &frame, &error), CEL_ERROR_STYLE, "@material2");
    frame.material = frame.id;
    assert_ok(style_check_overrides(style, &frame, &error));
    cel_style_destroy(&style);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(colours_are_not_taken_for_comments),
        cmocka_unit_test(lists_keep_the_rules_of_their_stage),
        cmocka_unit_test(overrides_need_their_plane),
    };
    return cmocka_run_group_tests(tests, put_all_types, NULL);
}
