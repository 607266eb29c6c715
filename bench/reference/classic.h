// The `classic` style, straight from its formulas in double precision. Every schedule is made from
// one source and would share its mistakes, so this second copy is what they are checked against.
#ifndef CEL_BENCH_REFERENCE_CLASSIC_H
#define CEL_BENCH_REFERENCE_CLASSIC_H

#include <celfuse/celfuse.h>

#define CLASSIC_MAX_PALETTE 32

// Named after the style's keys.
typedef struct {
    float band_threshold;
    float band_shadow[3];
    const float *band_lut; // RGB triples, or NULL
    int band_lut_size;
    float tint_strength;
    float specular_threshold;
    float specular_intensity;
    float specular_color[3];
    float outline_threshold, outline_bend;
    float outline_width; // pixels
    float outline_color[3];
    float crease_limit;
    int crease_power;
    float crease_strength;
    float rim_intensity;
    float xray_bias;
    float xray_opacity;
    float xray_palette[CLASSIC_MAX_PALETTE][3];
    int xray_palette_size;
    float tonemap_exposure;
    bool tonemap_clip; // in place of the shoulder, which 8-bit sRGB colours never get
} ClassicParams;

ClassicParams classic_defaults(void);

// Refuses any style but `classic`, and changes to it that ClassicParams cannot hold. The LUT stays
// the style's.
cel_status classic_from_style(const cel_style *style, ClassicParams *params, cel_error *error);

// Each stage's plane at one pixel.
typedef struct {
    double light;
    double band[3];
    double tint[3];
    double highlight;
    double outline, crease, line;
    double picture[3];  // linear
    uint8_t display[4]; // tone mapped, sRGB, opaque
    // A value is within rounding of a threshold, so a correct program may fall on its other side.
    bool borderline;
    // Sky on opposite sides cancels in the Sobel sum, and what is left then depends on the order of
    // its terms. Either outline is right, and `alternative` is the display with the other one.
    bool outline_in_doubt;
    uint8_t alternative[4]; // the same as `display` if there is no doubt
} ClassicPixel;

// Refuses what the reference does not cover. It needs colour and albedo, all planes in host memory,
// linear depth and no transparency.
cel_status classic_covers(const cel_frame *frame, cel_error *error);

// `y` counts from the top.
ClassicPixel classic_pixel(const cel_frame *frame, const ClassicParams *params, int x, int y);

#endif
