// Stage declarations.
#include "base/text.h"
#include "tests/style/fixture.h"

#include "style/survey.h"

#define OUT "//!OUTPUT picture half3\n"

static void declarations_fill_the_stage(void **state) {
    (void)state;
    put("seed.cl", "//!INPUT depth radius=taps,0 or-skip\n"
                   "//!INPUT albedo optional unless=light when=late.on\n"
                   "//!USES late.on\n"
                   "//!OUTPUT normal float2\n"
                   "//!COST 7 taps\n"
                   "//!NEEDS view\n"
                   "//!DISABLED\n"
                   "//!PARAM taps int 2 range=0..4\n"
                   "//!  Two lines\n"
                   "//!  of help.\n" STAGE_BODY);
    put("late.cl", "//!OUTPUT normal half2\n"
                   "//!INPUT normal radius=step\n"
                   "//!INPUT mask radius=reach\n"
                   "//!FLOOD\n"
                   "//!PARAM on bool true\n"
                   "//!PARAM pen.width width 1px\n" STAGE_BODY);
    cel_style *style = parse("stages = seed.cl late.cl");
    const Stage *seed = &style->stages[0], *late = &style->stages[1];
    const Param *taps = param_of(style, "seed.taps");

    assert_string_equal(taps->help, "Two lines of help.");
    assert_int_equal(seed->inputs[0].radius_x.kind, RADIUS_PARAM);
    assert_ptr_equal(&style->params[seed->inputs[0].radius_x.value], taps);
    assert_int_equal(seed->inputs[0].radius_y.kind, RADIUS_FIXED);
    assert_int_equal(seed->inputs[0].without, WITHOUT_SKIP);
    assert_int_equal(seed->inputs[0].when, NO_PARAM);
    assert_int_equal(seed->inputs[1].without, WITHOUT_DEFAULT);
    assert_int_equal(seed->inputs[1].channels, 3);
    assert_string_equal(seed->inputs[1].unless, "light");
    assert_string_equal(style->params[seed->inputs[1].when].key, "late.on");
    assert_int_equal(seed->output_format, CEL_FORMAT(CEL_FLOAT, 2));
    assert_int_equal(seed->cost, 7);
    assert_ptr_equal(&style->params[seed->cost_param], taps);
    assert_true(seed->needs_view && !late->needs_view);
    assert_string_equal(style->params[seed->enabled].value.text, "false");
    assert_string_equal(style->params[late->enabled].value.text, "true");

    assert_int_equal(late->kind, STAGE_FLOOD);
    assert_int_equal(late->inputs[0].channels, 2); // the earlier stage's plane, not the frame's
    assert_int_equal(late->inputs[0].radius_y.kind, RADIUS_STEP);
    assert_int_equal(late->inputs[1].radius_x.kind, RADIUS_REACH);
    assert_string_equal(late->params[0].name, "on");
    assert_string_equal(late->params[1].name, "pen.width");
    cel_style_destroy(&style);
}

static void only_definitions_at_the_top_are_named(void **state) {
    (void)state;
    put("code.cl", OUT "// fake(a) {\n/* also(fake) { */\n#define MACRO(x) \\\n  twice(x) {\n"
                       "__constant float weights[2] = {1, 2}, bias = fabs(1.0f);\n"
                       "INLINE lane helper(lane x);\n"
                       "__attribute__((pure)) lane helper(lane x) { if (x) { return sat(x); } }\n"
                       "INLINE vec3\nstage (PIXEL) { return helper(1) * 2 + 1; }\n");
    cel_style *style = parse("stages = code.cl");
    const char *expected[] = {"weights", "bias", "helper", "stage"};
    assert_int_equal(style->stages[0].function_count, COUNT_OF(expected));
    for (int i = 0; i < COUNT_OF(expected); i++)
        assert_string_equal(style->stages[0].functions[i], expected[i]);
    Survey survey = {0};
    assert_ok(survey_stage(style, &style->stages[0], &survey, &error));
    assert_in_range((unsigned)survey.operations, 3, 10);
    cel_style_destroy(&style);
}

static void windows_files_read_like_clean_ones(void **state) {
    (void)state;
    put("a/s.cl", OUT "//!PARAM gain float 2\n//!  Help.\n" STAGE_BODY);
    put("b/s.cl", "\xef\xbb\xbf//!OUTPUT picture half3\r\n//!PARAM gain float 2\r\n//!  Help.\r\n"
                  "INLINE vec3 stage(PIXEL) { return color(0, 0); }\r\n");
    put("c/S.CL", "  //!output  Picture\tHALF3 \n//!Param GAIN Float 2 \n" STAGE_BODY);
    cel_style *clean = parse("stages = a/s.cl"), *windows = parse("stages = b\\s.cl");
    cel_style *loose = parse("stages = c/S.CL");
    assert_same_style(clean, windows);
    assert_string_equal(loose->stages[0].output, "picture");
    assert_string_equal(text_of(loose, "s.gain"), "2");
    cel_style_destroy(&clean);
    cel_style_destroy(&windows);
    cel_style_destroy(&loose);
}

static void mistakes_name_their_line_and_cure(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"//!IMPUT color", "bad.cl:2: unknown declaration //!IMPUT; the nearest is //!INPUT"},
        {"//! INPUT color", "bad.cl:2: help text belongs under a //!PARAM"},
        {"//!INPUT my_plane", "bad.cl:2: 'my_plane' cannot name a plane"},
        {"//!INPUT color radius=65", "bad.cl:2: a radius is 0 to 64"},
        {"//!INPUT color radius=taps", "bad.cl:2: 'taps' is not an int parameter"},
        {"//!INPUT color radius=n\n//!PARAM n int 1",
         "bad.cl:2: bad.n is a radius; give it a range"},
        {"//!INPUT color radius=step", "bad.cl:2: radius=step needs //!FLOOD"},
        {"//!INPUT color radius=reach", "bad.cl:2: radius=reach needs a width"},
        {"//!INPUT color radius=1\n//!MEAN", "bad.cl:2: a //!MEAN stage reads with no radius"},
        {"//!INPUT color when=x\n//!PARAM x float 1",
         "bad.cl:2: 'x' is not an int, bool or choice"},
        {"//!INPUT color maybe", "bad.cl:2: unknown option 'maybe'"},
        {"//!INPUT color\n//!INPUT color", "bad.cl:3: color is an input twice"},
        {"//!OUTPUT other half", "bad.cl:2: a stage has one output"},
        {"//!FLOOD", "bad.cl:1: a //!FLOOD stage reads what it writes"},
        {"//!FLOOD\n//!MEAN", "bad.cl:3: give one of"},
        {"//!NEEDS coffee", "bad.cl:2: write //!NEEDS view"},
        {"//!DORMANT nap", "bad.cl:2: 'nap' is not a parameter that the stage"},
        {"//!WAKES bad", "bad.cl:2: the style has no earlier stage 'bad' to wake"},
        {"//!SIDELONG 2", "bad.cl:2: remove '2' after the keyword"},
        {"//!COST lots", "bad.cl:2: write //!COST n"},
        {"//!USES bad.enable", "bad.cl:2: unknown key 'bad.enable' in style text; the nearest is"},
        {"//!PARAM x", "bad.cl:2: write //!PARAM name type default"},
        {"//!PARAM x colour 1", "bad.cl:2: unknown type 'colour'; the nearest is color"},
        {"//!PARAM x float", "bad.cl:2: bad.x takes a number"},
        {"//!PARAM x float 0,5", "bad.cl:2: bad.x: '0,5' has a decimal comma; write 0.5"},
        {"//!PARAM x float 3 range=0..1", "bad.cl:2: bad.x: 3 is out of range; use 0 to 1"},
        {"//!PARAM x float 0 range=1..0", "bad.cl:2: write range=MIN..MAX"},
        {"//!PARAM x width 1px range=0..99", "bad.cl:2: a width's range"},
        {"//!PARAM x choice(a|b) c", "bad.cl:2: bad.x takes a|b, not 'c'"},
        {"//!PARAM x choice(a||b) a", "bad.cl:2: write choice(a|b)"},
        {"//!PARAM x int 1\n//!PARAM bad.x int 1", "bad.cl:3: bad.x is declared twice"},
        {"//!PARAM a-b int 1\n//!PARAM a.b int 1",
         "bad.cl:3: the stage already has a parameter a-b"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Text source = {0};
        text_printf(&source, OUT "%s\n" STAGE_BODY, cases[i][0]);
        put("bad.cl", source.data);
        text_free(&source);
        cel_style *style = NULL;
        assert_refused(cel_style_parse("stages = bad.cl", "text.ini", &style, &error),
                       CEL_ERROR_STYLE, cases[i][1]);
        assert_null(style);
    }
}

static void incomplete_stages_are_refused(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {STAGE_BODY, "bad.cl:1: the stage writes nothing"},
        {OUT "lane other(PIXEL) { return stage(0); }", "bad.cl:2: the stage has no function"},
        {"//!OUTPUT picture half5\n" STAGE_BODY, "bad.cl:1: 'half5' is not a format"},
        {"", "bad.cl is empty"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        put("bad.cl", cases[i][0]);
        cel_style *style = NULL;
        assert_refused(cel_style_parse("stages = bad.cl", NULL, &style, &error), CEL_ERROR_STYLE,
                       cases[i][1]);
    }
}

static void limits_are_reached_and_not_passed(void **state) {
    (void)state;
    static const struct {
        const char *before, *after;
        int limit;
    } cases[] = {{"//!INPUT p", "", MAX_STAGE_INPUTS},
                 {"//!PARAM p", " int 1", MAX_STAGE_PARAMS},
                 {"int f", "(void) {}", MAX_STAGE_FUNCTIONS - 1}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Text source = {0};
        text_printf(&source, OUT STAGE_BODY);
        for (int count = 1; count <= cases[i].limit + 1; count++) {
            text_printf(&source, "%s%d%s\n", cases[i].before, count, cases[i].after);
            put("many.cl", source.data);
            cel_style *style = NULL;
            assert_int_equal(cel_style_parse("stages = many.cl", NULL, &style, NULL),
                             count <= cases[i].limit ? CEL_OK : CEL_ERROR_LIMIT);
            cel_style_destroy(&style);
        }
        text_free(&source);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(declarations_fill_the_stage),
        cmocka_unit_test(only_definitions_at_the_top_are_named),
        cmocka_unit_test(windows_files_read_like_clean_ones),
        cmocka_unit_test(mistakes_name_their_line_and_cure),
        cmocka_unit_test(incomplete_stages_are_refused),
        cmocka_unit_test(limits_are_reached_and_not_passed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
