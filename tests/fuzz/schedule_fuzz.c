// Any text is refused with a message, or is a schedule whose lists of names lie inside it and end.
#include "plan/schedule.h"
#include "tests/fuzz/fuzz.h"

static void check_names(Span list, Span text) {
    size_t count = 0;
    for (Span name; next_name(&list, &name); count++) {
        assert_true(count < text.length && name.length > 0);
        assert_true(name.start >= text.start &&
                    name.start + name.length <= text.start + text.length);
    }
}

static void check_kernel(const KernelSchedule *kernel, Span text) {
    check_names(kernel->words, text);
    check_names(kernel->local, text);
    check_names(kernel->recompute, text);
    assert_int_equal(kernel->tile.x > 0, kernel->tile.y > 0);
    assert_int_equal(kernel->group.x > 0, kernel->group.y > 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = fuzz_text(data, size);
    Schedule schedule;
    cel_error error = {0};
    if (accepted(schedule_parse(text, &schedule, &error), &error)) {
        assert_in_range(schedule.kernel_count, 0, CEL_MAX_KERNELS);
        check_kernel(&schedule.all, span_of(text));
        for (int i = 0; i < schedule.kernel_count; i++)
            check_kernel(&schedule.kernels[i], span_of(text));
    }
    free(text);
    return 0;
}
