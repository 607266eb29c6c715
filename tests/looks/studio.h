// A small frame in float planes, and a look run on it as far as its lines.
#ifndef CEL_TESTS_LOOKS_STUDIO_H
#define CEL_TESTS_LOOKS_STUDIO_H

#include "tests/looks/formulas.h"
#include "tests/test.h"

enum { WIDTH = 50, HEIGHT = 38, PIXELS = WIDTH * HEIGHT, FOV = 60 };

typedef struct {
    cel_context *context;
    cel_pipeline *pipeline;
    cel_style *style;
    cel_frame frame;
    float color[PIXELS][4], albedo[PIXELS][3], normal[PIXELS][3], emission[PIXELS][3];
    float depth[PIXELS], gloss[PIXELS], rim_mask[PIXELS], id[PIXELS], material[PIXELS];
    float output[PIXELS][4];
} Studio;

// cmocka's setup and teardown. The planes are seeded noise. Normals are of any length, and alike
// over 2x2 pixels, so that no edge is spread.
int studio_open(void **state);
int studio_close(void **state);

void studio_use(Studio *studio, const char *style);
// `settings` are pairs of a key and a value, then NULL.
void style_set_all(cel_style *style, const char *const *settings);
void studio_run(Studio *studio);

// In view space.
Vector to_eye_at(const Studio *studio, int pixel);
void assert_near(double got, double expected, double tolerance, int pixel);
// One pixel of the output is what `formula` gives with the values of `style`.
void assert_formula_at(const Studio *studio, int pixel, const cel_style *style, Formula *formula);
// Runs the look, and checks every pixel.
void assert_formula(Studio *studio, Formula *formula);

#endif
