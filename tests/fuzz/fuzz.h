// What the fuzz targets share. They check promises with cmocka's assertions, which end the run.
#ifndef CEL_TESTS_FUZZ_H
#define CEL_TESTS_FUZZ_H

#include "tests/test.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// A terminated copy, which the caller frees.
char *fuzz_text(const uint8_t *data, size_t size);
// True for CEL_OK. Any other status must come with one line that says why.
bool accepted(cel_status status, const cel_error *error);

#endif
