// The reference's picture of a whole frame, and how far another picture is from it.
#ifndef CEL_BENCH_REFERENCE_COMPARE_H
#define CEL_BENCH_REFERENCE_COMPARE_H

#include "classic.h"

// With more borderline pixels than this, a comparison would prove too little.
#define REFERENCE_MAX_BORDERLINE_SHARE 0.05

// Now and then a rounded intermediate crosses a threshold.
#define MAX_FLIPPED_SHARE 0.002

// Rows are tightly packed, top row first. One that a schedule made has `rgba` alone.
typedef struct {
    int width, height;
    uint8_t *rgba;        // sRGB
    uint8_t *alternative; // as right as `rgba`; see ClassicPixel
    bool *borderline;
} ReferencePicture;

// `params` may be NULL for the defaults.
cel_status reference_render(const cel_frame *frame, const ClassicParams *params,
                            ReferencePicture *picture, cel_error *error);
void reference_free(ReferencePicture *picture);

typedef struct {
    size_t wrong;           // pixels that are not borderline and differ by more than 1/255
    int largest_difference; // in 255ths, of those that are not borderline
    double borderline_share;
} ReferenceComparison;

// `rgba` is laid out like the reference's. Fails, naming the first wrong pixel, unless the pictures
// agree. `comparison` may be NULL, and is filled either way.
cel_status reference_compare(const ReferencePicture *picture, const uint8_t *rgba,
                             ReferenceComparison *comparison, cel_error *error);

// The same, or for a schedule's picture as near as rounding allows, unless it must be `exact`.
cel_status picture_compare(const ReferencePicture *picture, const uint8_t *rgba, bool exact,
                           ReferenceComparison *comparison, cel_error *error);

// The largest difference between the channels of two RGBA8 pixels.
int pixel_difference(const uint8_t *a, const uint8_t *b);

#endif
