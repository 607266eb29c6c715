#include "tests/fuzz/fuzz.h"

#include "style/words.h"

#include <errno.h>
#include <limits.h>
#include <unistd.h>

char *fuzz_text(const uint8_t *data, size_t size) {
    char *text = span_copy((Span){(const char *)data, size});
    assert_non_null(text);
    return text;
}

bool accepted(cel_status status, const cel_error *error) {
    if (status == CEL_OK)
        return true;
    assert_int_equal(error->status, status);
    assert_true(error->message[0] && !strchr(error->message, '\n'));
    return false;
}

// Styles name files. The linker sends realpath here, so that only the working folder exists.
char *real_realpath(const char *path, char *buffer) __asm__("__real_realpath");
char *confined_realpath(const char *path, char *buffer) __asm__("__wrap_realpath");

char *confined_realpath(const char *path, char *buffer) {
    char folder[PATH_MAX];
    assert_non_null(getcwd(folder, sizeof folder));
    char *resolved = real_realpath(path, buffer);
    if (!resolved || strncmp(resolved, folder, strlen(folder)) == 0)
        return resolved;
    if (!buffer)
        free(resolved);
    errno = ENOENT;
    return NULL;
}
