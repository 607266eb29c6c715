#include "tests/test.h"

#include "base/file.h"
#include "base/text.h"
#include "files/pattern.h"

static void numbers_take_their_place(void **state) {
    (void)state;
    static const struct {
        const char *pattern;
        int frame;
        const char *path;
    } cases[] = {
        {"a.####.exr", 7, "a.0007.exr"},     {"a.%04d.exr", 12345, "a.12345.exr"},
        {"a%d.png", -3, "a-3.png"},          {"take#2/v#1_##.exr", 5, "take#2/v#1_05.exr"},
        {"take#2/a.exr", 5, "take#2/a.exr"}, {"%s%n 50%.###", 1, "%s%n 50%.001"},
        {"my%20dog.exr", 1, "my%20dog.exr"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        char *path = NULL;
        assert_ok(pattern_expand(cases[i].pattern, cases[i].frame, &path, &error));
        assert_string_equal(path, cases[i].path);
        assert_int_equal(pattern_has_number(cases[i].pattern), strcmp(path, cases[i].pattern) != 0);
        free(path);
    }
}

static void check_list(FrameList *frames, const char *expected) {
    Text text = {0};
    for (int i = 0; i < frames->count; i++)
        text_printf(&text, "%s%d", i ? " " : "", frames->numbers[i]);
    assert_string_equal(text.data, expected);
    text_free(&text);
    frames_free(frames);
}

static void lists_have_ranges_and_steps(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"7", "7"},         {"1-3", "1 2 3"},     {"1-10x4", "1 5 9"},      {"0-4:2", "0 2 4"},
        {"-2--1", "-2 -1"}, {"0008-0009", "8 9"}, {"9, 1 - 3,2", "1 2 3 9"}};
    FrameList frames;
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_ok(frames_parse(cases[i][0], &frames, &error));
        check_list(&frames, cases[i][1]);
    }
    static const char *const wrong[] = {"", "a", "1-", "5-1", "1-9x0", "1,", "1.5", "99999999999"};
    for (int i = 0; i < COUNT_OF(wrong); i++)
        assert_refused(frames_parse(wrong[i], &frames, &error), CEL_ERROR_ARGUMENT, "1-100x2");
    assert_refused(frames_parse("1-99999999", &frames, &error), CEL_ERROR_LIMIT, "at most");
}

static void frames_are_found_on_disk(void **state) {
    (void)state;
    static const char *const names[] = {"shot/a.0010.exr",  "shot/a.0002.exr",
                                        "shot/a.12345.exr", "shot/a.03.exr",
                                        "shot/b.0004.exr",  "shot/a.0005.exr.part"};
    file_make_parents(names[0]);
    for (int i = 0; i < COUNT_OF(names); i++)
        assert_ok(file_write(names[i], "", 0, &error));
    FrameList frames;
    assert_ok(frames_find("shot/a.####.exr", &frames, &error));
    check_list(&frames, "2 10 12345");
    assert_refused(frames_find("shot/c.####.exr", &frames, &error), CEL_ERROR_FILE, "no file");
    assert_refused(frames_find("absent/#", &frames, &error), CEL_ERROR_FILE, "absent/#");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_take_their_place),
        cmocka_unit_test(lists_have_ranges_and_steps),
        cmocka_unit_test(frames_are_found_on_disk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
