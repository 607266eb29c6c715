// A PNG, JPEG, Radiance HDR or PFM file as one plane.
#ifndef CEL_FILES_IMAGES_IMAGE_H
#define CEL_FILES_IMAGES_IMAGE_H

#include "files/images/block.h"
#include "files/images/color.h"
#include "style/inputs.h"

static inline bool is_named(const InputKind *kind) {
    return input_find(kind->name) < 0;
}

// One number cannot stand for it, as grey does for a colour.
static inline bool is_vector(const InputKind *kind) {
    return kind->channels > 1 && kind->meaning != MEANING_COLOR && !is_named(kind);
}

typedef enum { IMAGE_EXR, IMAGE_PFM, IMAGE_PNG, IMAGE_JPEG, IMAGE_HDR } ImageType;

// By the file's first bytes, whatever its name.
cel_status image_type(const char *path, ImageType *type, cel_error *error);

// The caller sets the first three.
typedef struct {
    PixelBlock *block;
    cel_context *pin_for;
    ColorSpace color; // as the user says, if at all; then as a colour was stored
    cel_plane plane;  // in `block`, or in `decoded` while there is one
    int width, height;
    void *decoded; // stb_image allocates for itself; free it, after a failure too
} Image;

// Not for EXR. `kind` says what the values mean: only colours have a colour space.
cel_status image_load(const char *path, const InputKind *kind, Image *image, cel_error *error);
// Multiplies a colour by its straight alpha, if it has one.
cel_status image_premultiply(Image *image, cel_error *error);
// Moves the pixels to the block, if they are not there yet.
cel_status image_keep(Image *image, cel_error *error);

#endif
