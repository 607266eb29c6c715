// Colour spaces. Kernels and styles work in linear Rec. 709, so colours go there and back.
#ifndef CEL_FILES_IMAGES_COLOR_H
#define CEL_FILES_IMAGES_COLOR_H

#include "base/error.h"

#define SRGB_CURVE (-1.0F)

// Zero if nobody has said.
typedef struct {
    float xy[8]; // CIE x and y of red, green, blue and white
    float gamma; // 1 if linear, or SRGB_CURVE
} ColorSpace;

// By its Color Interop Forum ID, such as lin_ap1_scene, or a common name such as ACEScg.
bool color_space_named(const char *name, ColorSpace *space);
// False, with `space` untouched, if they span no space.
bool color_space_set_primaries(ColorSpace *space, const float xy[8]);

typedef struct {
    char text[32];
} ColorSpaceId;
// "" if it has none.
ColorSpaceId color_space_id(const ColorSpace *space);

static inline bool color_space_is_known(const ColorSpace *space) {
    return space->gamma != 0;
}

// True of an unknown space too.
bool color_space_has_rec709(const ColorSpace *space);
bool color_space_is_working(const ColorSpace *space);

float color_decode(const ColorSpace *space, float stored);

// These convert a host plane of floats in place. With under three channels it is grey.
void color_to_working(const ColorSpace *from, const cel_plane *plane, int width, int height);
// The result is linear, whatever the curve of `to`.
void color_from_working(const ColorSpace *to, const cel_plane *plane, int width, int height);

#endif
