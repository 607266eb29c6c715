// Style files: as people save them, extending each other, and saved by the library.
#include "base/file.h"
#include "base/text.h"
#include "tests/style/fixture.h"

#define PLAIN_STAGE "//!OUTPUT picture half3\n//!PARAM gain float 1\n" STAGE_BODY

static void assert_stages(const cel_style *style, const char *expected) {
    Text names = {0};
    for (int i = 0; i < style->stage_count; i++)
        text_printf(&names, "%s%s", i ? " " : "", style->stages[i].name);
    assert_string_equal(names.data, expected);
    text_free(&names);
}

static void untidy_files_read_like_clean_ones(void **state) {
    (void)state;
    static const char *const variants[] = {
        "\xef\xbb\xbf[style]\r\nstages = all.cl two=one.cl\r\n[all]\r\ngain = 1\r\n"
        "palette = #102030, #a0b0c0\r\n[id 3]\r\nall.tint = #abcdef\r\n",
        "[style]\rstages = all.cl two=one.cl\r[all]\rgain = 1\rpalette = #102030, #a0b0c0\r"
        "[id 3]\rall.tint = #abcdef",
        "[STYLE]\nSTAGES = all.cl TWO=one.cl\n[All]\nGain = 1\nPALETTE = #102030, #A0B0C0\n"
        "[ID 3]\nAll.Tint = #ABCDEF\n",
        "  [ style ]  \n\t stages\t=  all.cl   two=one.cl \n  [all]\n    gain\xc2\xa0=1\n"
        "    palette = #102030 ,#a0b0c0\n\n  [ id3 ]\n  all.tint  =  #abcdef  \n",
        "; one\n# two\n[style] ; three\nstages = all.cl ; four\n  # five\n  ; six\n  two=one.cl\n"
        "[all] # seven\ngain = 1 # eight\n  #gain = 2\npalette = #102030, # nine\n  #a0b0c0 #ten\n"
        "[id 3]\nall.tint = #abcdef ; a=b\n",
        "[id 3]\nall.tint: #abcdef\n[all]\ngain = 2\ngain = \"1\"\npalette =\n  #102030,\n  "
        "#a0b0c0\n"
        "[style]\n  stages =\n    all.cl,\n\n    two=\"one.cl\"\n  description =\n",
        "stages = \"all.cl tonemap cover\"\nremove = \"tonemap, cover\"\n"
        "insert = \"two=one.cl after all\"\nformat = \"2\"\nall.gain = \"1\"\n"
        "all.palette = \"#102030, #a0b0c0\"\nall.tint@id3 = \"#abcdef\"",
        "stages = all.cl two=one.cl\nall.gain = 1\nall.palette = #102030, #a0b0c0\n"
        "all.tint@id3 = #abcdef",
    };
    put("one.cl", PLAIN_STAGE);
    cel_style *clean = parse("[style]\nstages = all.cl two=one.cl\n[all]\ngain = 1\n"
                             "palette = #102030, #a0b0c0\n[id 3]\nall.tint = #abcdef\n");
    assert_stages(clean, "all two");
    assert_string_equal(text_of(clean, "all.palette"), "#102030, #a0b0c0");
    assert_string_equal(param_of(clean, "all.tint")->overrides[0].value.text, "#abcdef");
    for (int i = 0; i < COUNT_OF(variants); i++) {
        put("variant.ini", variants[i]);
        cel_style *style = load("variant.ini");
        assert_same_style(clean, style);
        cel_style_destroy(&style);
    }
    cel_style_destroy(&clean);
}

static void long_lines_are_read_whole(void **state) {
    (void)state;
    Text text = {0};
    text_printf(&text, "; %0900d\n[style]\nextends = all.ini\ndescription = %0900d\n", 1, 2);
    text_printf(&text, "[all]\nsteps =");
    for (int i = 0; i < MAX_LIST_LENGTH; i++)
        text_printf(&text, " %d.000000000000", i);
    cel_style *style = parse(text.data);
    assert_int_equal(strlen(cel_style_description(style)), 900);
    assert_float_equal(param_of(style, "all.steps")->value.values[31], 31, 0);
    cel_style_destroy(&style);
    text_free(&text);
}

static void styles_extend_each_other_from_their_own_folders(void **state) {
    (void)state;
    put("my looks/\xe7\xb5\xb5/one.cl", PLAIN_STAGE);
    put("my looks/\xe7\xb5\xb5/base.ini",
        "[style]\nextends = ../../all.ini\ninsert = one.cl before all\n"
        "insert = last=one.cl after all\n[all]\ngain = 2\ntaps = 1\n[last]\ngain = 3\n"
        "[material 2]\nall.gain = -1\n");
    put("my looks/child.ini", "[style]\nextends = \xe7\xb5\xb5/base.ini\nremove = last\n"
                              "insert = mid=\xe7\xb5\xb5/one.cl after one\n[all]\ntaps = 5\n");
    cel_style *style = load("my looks/child.ini");
    assert_stages(style, "one mid all");
    assert_string_equal(cel_style_name(style), "child");
    assert_string_equal(cel_style_description(style), "All types");
    assert_string_equal(text_of(style, "all.gain"), "2");
    assert_string_equal(text_of(style, "all.taps"), "5");
    assert_string_equal(param_of(style, "all.gain")->overrides[0].value.text, "-1");
    const char *files[] = {"/child.ini", "/base.ini", "/all.ini", "/all.cl", "/one.cl"};
    for (int i = 0; i < COUNT_OF(files); i++)
        assert_string_equal(strrchr(cel_style_file(style, i), '/'), files[i]);
    assert_null(cel_style_file(style, COUNT_OF(files)));
    cel_style_destroy(&style);
}

static void mistakes_name_their_line_and_cure(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"[all]\n\ngian = 1",
         "bad.ini:5: unknown key 'all.gian' in style bad; the nearest is all.gain"},
        {"[al]\ngain = 1", "bad.ini:4: unknown key 'al.gain'"},
        {"[all]\nsteps = 1\n  2\ngain = 9", "bad.ini:6: all.gain: 9 is out of range; use -2 to 2"},
        {"[all]\r\ngain = 0,5", "bad.ini:4: all.gain: '0,5' has a decimal comma; write 0.5"},
        {"[all]\nsteps = 1\n  2\ngain 1", "bad.ini:6: write [section] or name = value"},
        {"[all\ngain = 1", "bad.ini:3: write [section]"},
        {"[all] gain = 1", "bad.ini:3: write [section]"},
        {"[id three]\nall.gain = 1", "bad.ini:4: 'id three' names no object or material"},
        {"[id 3]\ngain = 1", "bad.ini:4: unknown key 'gain' in style bad; the nearest is all.gain"},
        {"[id 3]\nall.soft = true", "bad.ini:4: all.soft cannot differ"},
        {"stage = all.cl", "bad.ini:3: unknown key 'stage' in [style]; the nearest is stages"},
        {"extends = all.ini", "bad.ini:3: extends is on line 2 too"},
        {"stages =", "bad.ini:3: list at least one stage"},
        {"stages = nonesuch", "bad.ini:3: there is no stage 'nonesuch'; give a .cl file"},
        {"stages = all.cl all.cl", "bad.ini:3: two stages are named all"},
        {"stages = my_stage.cl", "write name=my_stage.cl"},
        {"insert = b=all.cl", "bad.ini:3: write insert = STAGE after NAME"},
        {"insert = b=all.cl after al",
         "bad.ini:3: the style has no stage 'al'; the nearest is all"},
        {"insert = b=all.cl after all", "all.cl:7: sun.direction is declared twice"},
        {"remove = all", "bad.ini:3: a style keeps at least one stage"},
        {"remove = lines", "bad.ini:3: the style has no stage of the group lines"},
        {"remove = draw-line", "the nearest is draw-lines"},
        {"remove = all.gain@id3", "bad.ini:3: all.gain has no override for id 3 to remove"},
        {"stages = mine=lines", "bad.ini:3: lines is a group, and takes no other name"},
        {"stages = lines draw-lines", "draw-lines.group:2: two stages are named pen"},
        {"stages = loop.group", "loop.group holds itself"},
        {"stages = values.group", "values.group: a group holds stages = STAGE... and nothing else"},
        {"format = 0", "bad.ini:3: format takes a whole number"},
        {"format = two", "bad.ini:3: format takes a whole number"},
        {"new = key\nnew syntax\nformat = 99", "bad.ini:5: the style has format 99, and celfuse"},
        {"stages = all.cl\n  format = 99", "use a newer celfuse"},
    };
    put("loop.group", "stages = ./loop.group");
    put("values.group", "stages = all.cl\nall.gain = 1");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Text text = {0};
        text_printf(&text, "[style]\nextends = all.ini\n%s\n", cases[i][0]);
        put("bad.ini", text.data);
        text_free(&text);
        cel_style *style = NULL;
        assert_refused(cel_style_load("bad.ini", &style, &error), CEL_ERROR_STYLE, cases[i][1]);
        assert_int_equal(cel_style_load("bad.ini", &style, NULL), CEL_ERROR_STYLE);
        assert_null(style);
    }
}

static void unreadable_files_are_named(void **state) {
    (void)state;
    cel_style *style = NULL;
    put("ping.ini", "extends = pong.ini");
    put("pong.ini", "\nextends = ./ping.ini");
    assert_refused(cel_style_load("ping.ini", &style, &error), CEL_ERROR_STYLE,
                   "ping.ini extends itself");
    assert_ok(file_write("wide.ini", "\xff\xfe[\0s\0", 6, &error));
    assert_refused(cel_style_load("wide.ini", &style, &error), CEL_ERROR_STYLE,
                   "wide.ini is in UTF-16; save it as UTF-8");
    assert_ok(file_write("binary.ini", "\x89PNG\0\0", 6, &error));
    assert_refused(cel_style_load("binary.ini", &style, &error), CEL_ERROR_STYLE,
                   "binary.ini is not a text file");
    put("empty.ini", "");
    assert_refused(cel_style_load("empty.ini", &style, &error), CEL_ERROR_STYLE,
                   "empty.ini is empty");
    assert_refused(cel_style_load("absent.ini", &style, &error), CEL_ERROR_FILE,
                   "cannot read absent.ini");
    assert_refused(cel_style_load("tooon", &style, &error), CEL_ERROR_STYLE,
                   "there is no style 'tooon'");
}

static void saved_styles_load_the_same_and_move_with_their_folder(void **state) {
    (void)state;
    put("from/odd ; name.cl", PLAIN_STAGE);
    cel_style *style = parse("extends = all.ini\ndescription = \"Look ; # two\"\n"
                             "insert = odd=\"from/odd ; name.cl\" before all\n"
                             "[all]\nenabled = no\ntint = #804020\nwidth = 1px 2%\nmode = outline\n"
                             "lut = sunset\npalette = #123456, 0.1\n[sun]\ndirection = 0.1 0.2 3\n"
                             "[id 9]\nall.gain = 1\nodd.gain = 2\n[material 9]\nall.width = 0\n");
    assert_string_equal(cel_style_description(style), "Look ; # two");
    assert_ok(cel_style_save(style, "from/saved.ini", &error));
    remove("to/saved.ini");
    remove("to/odd ; name.cl");
    assert_int_equal(rename("from", "to"), 0);
    cel_style *saved = load("to/saved.ini");
    assert_same_style(style, saved);
    assert_refused(cel_style_save(style, "absent/saved.ini", &error), CEL_ERROR_FILE,
                   "cannot write absent/saved.ini");
    cel_style_destroy(&style);
    cel_style_destroy(&saved);
}

static void built_in_styles_load_copy_and_save(void **state) {
    (void)state;
    for (int i = 0; cel_builtin_style(i); i++) {
        cel_style *style = load(cel_builtin_style(i)), *copy = NULL;
        assert_string_equal(cel_style_name(style), cel_builtin_style(i));
        assert_null(cel_style_file(style, 0));
        assert_ok(cel_style_copy(style, &copy, &error));
        cel_style_destroy(&style);
        assert_ok(cel_style_save(copy, "built-in.ini", &error));
        style = load("built-in.ini");
        assert_same_style(style, copy);
        cel_style_destroy(&style);
        cel_style_destroy(&copy);
    }
}

static void a_file_of_values_alone_extends_the_default(void **state) {
    (void)state;
    cel_style *style = parse("[outline]\nwidth = 3px\n"), *toon = load(NULL);
    assert_string_equal(cel_style_name(toon), "toon");
    assert_ok(cel_style_set(toon, "outline.width", "3px", &error));
    assert_same_style(style, toon);
    cel_style_destroy(&style);
    cel_style_destroy(&toon);
}

static void groups_stand_for_their_stages(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"stages = paper lines",
         "paper suspect edge hairline stray tally sift column-word row-word pen range haze seed "
         "crowd subject by-distance by-light balance tapering wobbling siding diluting sorting "
         "spread line trimming ink fill-layer veil veil-line cover ink-layer outline-matte "
         "id-edge-matte material-edge-matte crease-matte color-edge-matte"},
        {"extends = ink\nremove = lines", "backdrop paper tonemap"},
        {"extends = ink\nremove = stroke-lines\ninsert = a=one.cl before lines\n"
         "insert = b=one.cl after lines\ninsert = c=one.cl after find-lines",
         "backdrop a suspect edge hairline stray tally sift column-word row-word c paper pen range "
         "haze b tonemap"},
        {"extends = xray\nremove = Lines", "silhouette fill tonemap"},
        {"stages = paper tonemap\ninsert = find-lines after paper",
         "paper suspect edge hairline stray tally sift column-word row-word tonemap"},
        {"stages = \"my groups/pair.group\" paper", "left column-word row-word right paper"},
        {"stages = paper \"my groups/pair.group\"\nremove = \"my groups/pair.group\"", "paper"},
        // A user's stage may have the name of a group, or of the key that numbers the format.
        {"stages = lines=one.cl\n  format=one.cl pack-cracks\nremove = lines",
         "format column-word row-word"},
    };
    put("one.cl", PLAIN_STAGE);
    put("my groups/side.cl", PLAIN_STAGE);
    put("my groups/pair.group", "; Two.\r\nstages = left=side.cl pack-cracks\r\n  right=side.cl");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        cel_style *style = parse(cases[i][0]);
        assert_stages(style, cases[i][1]);
        cel_style_destroy(&style);
    }
    cel_style *style = parse("stages = \"my groups/pair.group\"");
    assert_string_equal(strrchr(cel_style_file(style, 1), '/'), "/pair.group");
    cel_style_destroy(&style);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(untidy_files_read_like_clean_ones),
        cmocka_unit_test(long_lines_are_read_whole),
        cmocka_unit_test(styles_extend_each_other_from_their_own_folders),
        cmocka_unit_test(groups_stand_for_their_stages),
        cmocka_unit_test(mistakes_name_their_line_and_cure),
        cmocka_unit_test(unreadable_files_are_named),
        cmocka_unit_test(saved_styles_load_the_same_and_move_with_their_folder),
        cmocka_unit_test(built_in_styles_load_copy_and_save),
        cmocka_unit_test(a_file_of_values_alone_extends_the_default),
    };
    return cmocka_run_group_tests(tests, put_all_types, NULL);
}
