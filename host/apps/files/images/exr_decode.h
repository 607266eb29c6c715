// Decodes chosen channels of an EXR on all cores, each into an array of its own.
#ifndef CEL_FILES_IMAGES_EXR_DECODE_H
#define CEL_FILES_IMAGES_EXR_DECODE_H

#include "files/images/exr.h"

// Receives the frame, tightly packed. Pixels outside the data window are left alone.
typedef struct {
    int channel;
    cel_component type; // the channel's own, or CEL_FLOAT
    char *pixels;
    int row_step;    // 1, or n to keep only rows 0, n, 2n...
    bool add;        // to the floats that are there
    bool keep_black; // black has a meaning, so a lossy compression's ripples in it are removed
    bool may_wait;   // for the caller: nothing else about the frame depends on these pixels
} ExrTarget;

// `frame` is measured from the corner of the display window.
cel_status exr_decode(ExrFile *file, PixelBox frame, const ExrTarget *targets, int count,
                      cel_error *error);

static inline size_t exr_type_size(cel_component type) {
    return type == CEL_HALF ? 2 : 4;
}

#endif
