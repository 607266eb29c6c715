// cmocka with the headers that it needs before it, and the assertions that all tests share.
#ifndef CEL_TESTS_TEST_H
#define CEL_TESTS_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

// Like fail_msg, but static analysis knows that it does not return.
#define fail_with(...)                                                                             \
    do {                                                                                           \
        fail_msg(__VA_ARGS__);                                                                     \
        abort();                                                                                   \
    } while (0)

// `call` passes `&error` as its cel_error.
#define assert_ok(call)                                                                            \
    do {                                                                                           \
        cel_error error = {0};                                                                     \
        if ((call) != CEL_OK)                                                                      \
            fail_with("%s", error.message);                                                        \
    } while (0)

// `call` passes `&error`, and fails with `expected` and a message that holds `words`.
#define assert_refused(call, expected, words)                                                      \
    do {                                                                                           \
        cel_error error = {0};                                                                     \
        cel_status refusal = (call);                                                               \
        if (refusal != (expected) || !strstr(error.message, words))                                \
            fail_with("status %d, \"%s\"; expected %d with \"%s\"", refusal, error.message,        \
                      expected, words);                                                            \
    } while (0)

#endif
