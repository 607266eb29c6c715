// Small stage and style files, written to the test's working folder.
#ifndef CEL_TESTS_STYLE_FIXTURE_H
#define CEL_TESTS_STYLE_FIXTURE_H

#include "style/style.h"
#include "tests/test.h"

#define STAGE_BODY "INLINE vec3 stage(PIXEL) { return color(0, 0); }\n"

void put(const char *path, const char *text);
// A cmocka group setup that writes all.cl, with a parameter of each type, and all.ini that lists
// it.
int put_all_types(void **state);

cel_style *load(const char *source);
cel_style *parse(const char *text);
const Param *param_of(const cel_style *style, const char *key);
const char *text_of(const cel_style *style, const char *key);

// The same description, stages, values and overrides.
void assert_same_style(const cel_style *a, const cel_style *b);

#endif
