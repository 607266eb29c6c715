// Small frames drawn pixel by pixel, for analytic cases. All have the same planes and formats, so
// that they share their kernels.
#ifndef CEL_TESTS_TOON_CANVAS_H
#define CEL_TESTS_TOON_CANVAS_H

#include "tests/classic/harness.h"

#define FAR_AWAY 1e10

#define SETTINGS(...) ((const Setting[]){__VA_ARGS__, {NULL, NULL}})

#define assert_near(value, expected, tolerance)                                                    \
    do {                                                                                           \
        double found = (value), wanted = (expected);                                               \
        if (!(found >= wanted - (tolerance) && found <= wanted + (tolerance)))                     \
            fail_with("%s is %g, not %g within %g", #value, found, wanted, (double)(tolerance));   \
    } while (0)

// A wall at depth 10 that faces the camera, of albedo 0.5, in full light, seen at 60 degrees.
cel_frame canvas(int width, int height);

void put(const cel_frame *frame, const cel_plane *plane, int x, int y, double value);
void fill(const cel_frame *frame, const cel_plane *plane, int left, int top, int right, int bottom,
          double value);
void disc(const cel_frame *frame, double x, double y, double radius, double depth);

void draw(const cel_frame *frame, const char *style, const char *show, const Setting *settings);
// The coverage of toon's lines, with the outline's width set.
void draw_lines(const cel_frame *frame, const char *width);

// The output's first channel at a pixel, and its sum over a rectangle.
double at(const cel_frame *frame, int x, int y);
double sum(const cel_frame *frame, int left, int top, int right, int bottom);

// A copy of the output, to free, and its largest difference from the output now.
float *keep_output(const cel_frame *frame);
double change_since(const cel_frame *frame, const float *kept);

#endif
