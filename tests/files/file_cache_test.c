// The cache of compiled programs stays within its limit.
#include "tests/test.h"

#include "base/file.h"
#include "runtime/cache.h"

#include <unistd.h>
#include <utime.h>

static void the_longest_unused_go_first(void **state) {
    (void)state;
    static const struct {
        const char *path;
        time_t used;
        bool stays;
    } files[] = {{"cache/program/000000000000000a.program", 4000, true},
                 {"cache/program/000000000000000b.program", 1000, false},
                 {"cache/program/000000000000000c.program.77-0.part", 2000, false},
                 {"cache/program/notes.program", 10, true},
                 {"cache/tuning/000000000000000d.tuning", 10, true}};
    cel_context context = {.cache_dir = (char[]){"cache"}};
    assert_int_equal(system("rm -rf cache"), 0);
    assert_ok(cache_write(&context, "program", 1, "read", 4, &error));
    assert_int_equal(system("touch -d @5 cache/program/*"), 0);
    size_t size = 0;
    free(cache_read(&context, "program", 1, &size));
    for (int i = 0; i < COUNT_OF(files); i++) {
        file_make_parents(files[i].path);
        assert_ok(file_write(files[i].path, "", 0, &error));
        assert_int_equal(truncate(files[i].path, CACHE_LIMIT / 2), 0); // takes no room on disk
        assert_int_equal(utime(files[i].path, &(struct utimbuf){files[i].used, files[i].used}), 0);
    }
    assert_ok(cache_write(&context, "program", 2, "new", 3, &error));
    for (int i = 0; i < COUNT_OF(files); i++)
        assert_int_equal(access(files[i].path, F_OK) == 0, files[i].stays);
    for (uint64_t key = 1; key <= 2; key++) {
        char *entry = cache_read(&context, "program", key, &size);
        assert_non_null(entry);
        free(entry);
    }
    assert_int_equal(system("rm -r cache"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_longest_unused_go_first)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
