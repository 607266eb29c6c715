// Any text is refused with a message, or is a file name pattern or an ascending list of frames.
#include "files/pattern.h"
#include "tests/fuzz/fuzz.h"

static void check_pattern(const char *pattern) {
    char *first = NULL, *last = NULL;
    cel_error error = {0};
    if (accepted(pattern_expand(pattern, -7, &first, &error), &error) &&
        accepted(pattern_expand(pattern, FRAME_LIMIT, &last, &error), &error))
        assert_int_equal(strcmp(first, last) != 0, pattern_has_number(pattern));
    free(first);
    free(last);
}

static void check_frames(const char *text) {
    FrameList frames = {0};
    cel_error error = {0};
    if (!accepted(frames_parse(text, &frames, &error), &error))
        return;
    assert_true(frames.count > 0 && frames.numbers[0] >= -FRAME_LIMIT &&
                frames.numbers[frames.count - 1] <= FRAME_LIMIT);
    for (int i = 1; i < frames.count; i++)
        assert_true(frames.numbers[i - 1] < frames.numbers[i]);
    frames_free(&frames);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size);
    check_pattern(text);
    check_frames(text);
    free(text);
    return 0;
}
