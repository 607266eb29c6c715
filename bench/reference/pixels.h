// Single pixels of any format in host memory, in plain C that shares nothing with the kernels.
#ifndef CEL_BENCH_REFERENCE_PIXELS_H
#define CEL_BENCH_REFERENCE_PIXELS_H

#include <celfuse/celfuse.h>

// What a plane holds at one pixel: normalized formats as 0..1 or -1..1, sRGB as linear light.
typedef struct {
    double channel[4];
} Texel;

// `y` counts from the top, and coordinates are clamped to the frame. Only the size of `frame` is
// used. Channels that the format lacks are 0, and the fourth 1.
Texel texel_read(const cel_frame *frame, const cel_plane *plane, int x, int y);
// Stores the nearest values that the format has.
void texel_write(const cel_frame *frame, const cel_plane *plane, int x, int y, Texel texel);

// The bytes from `data` to the end of the plane's last row, padding included.
size_t texel_plane_bytes(const cel_frame *frame, const cel_plane *plane);
// The stored number that stands for 1 in a normalized format; 0 in the other formats.
double texel_unit(cel_format format, int channel);

double texel_decode_srgb(double encoded);
double texel_encode_srgb(double linear);

#endif
