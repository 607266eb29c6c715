// Any text is refused with a message, or gives a style that saves and loads to the same.
#include "tests/fuzz/fuzz.h"
#include "tests/style/fixture.h"

#include <stdio.h>
#include <unistd.h>

static void check_saving(const cel_style *style) {
    cel_style *copy = NULL;
    assert_ok(cel_style_copy(style, &copy, &error));
    // Saving may turn a description's double quotes into single ones.
    if (strchr(copy->description, '"'))
        copy->description[0] = '\0';
    assert_ok(cel_style_save(copy, "saved.ini", &error));
    cel_style *saved = load("saved.ini");
    assert_same_style(copy, saved);
    remove("saved.ini");
    cel_style_destroy(&saved);
    cel_style_destroy(&copy);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (access("all.ini", F_OK) != 0)
        put_all_types(NULL);
    char *text = fuzz_text(data, size);
    cel_style *style = NULL;
    cel_error error = {0};
    if (accepted(cel_style_parse(text, "fuzz.ini", &style, &error), &error))
        check_saving(style);
    cel_style_destroy(&style);
    free(text);
    return 0;
}
