// Finished pictures in memory, and their way into PNG, JPEG, EXR and PFM files.
#ifndef CEL_FILES_IMAGES_PICTURE_H
#define CEL_FILES_IMAGES_PICTURE_H

#include "files/images/block.h"
#include "files/images/shot_facts.h"

#define PICTURE_MAX_LAYERS CEL_MAX_SHOWN

typedef enum { PICTURE_PNG, PICTURE_JPEG, PICTURE_EXR, PICTURE_PFM } PictureType;

// By the extension, in any letter case.
cel_status picture_type(const char *path, PictureType *type, cel_error *error);
// `path` may be NULL.
bool is_exr_name(const char *path);

// What the engine writes for a file of this type.
cel_format picture_format(PictureType type, bool alpha);

typedef enum {
    LAYER_PICTURE, // or a part of it, such as its ink
    LAYER_COLOR,   // a colour plane as it was given
    LAYER_DATA,    // the same in every colour space
} LayerContent;

typedef struct {
    const char *name; // of the layer in an EXR; NULL for its plain R, G, B and A
    cel_plane plane;  // host memory, interleaved
    LayerContent content;
} PictureLayer;

// PNG and JPEG take one layer of 8-bit channels, PFM one of floats, EXR several of halves or
// floats.
typedef struct {
    PictureType type;
    int width, height;
    int layer_count;
    PictureLayer layers[PICTURE_MAX_LAYERS];
    ShotFacts
        shot; // its data window is the size of the layers, which are in linear Rec. 709 or sRGB
    PixelBlock block;     // holds the layers, if picture_allocate made them
    cel_fence *fence;     // while a device is still to fill them
    cel_context *pin_for; // picture_allocate pins them for this context; may be NULL
} Picture;

// Gives a picture whose type is set `layer_count` layers in the format that the type stores, each
// fit to be a frame's output. Layer i has alpha if bit i of `alphas` is set. Memory is reused.
cel_status picture_allocate(Picture *picture, int width, int height, int layer_count,
                            uint32_t alphas, cel_error *error);
void picture_free(Picture *picture);

// The file appears whole or not at all. Missing folders are created.
cel_status picture_save(const Picture *picture, const char *path, cel_error *error);
// Saves one host plane of either origin, as the type that `path` names.
cel_status picture_save_plane(const cel_plane *plane, int width, int height, const char *path,
                              cel_error *error);
// The bytes of the file, which the caller frees. Not for EXR.
cel_status picture_encode(const Picture *picture, char **bytes, size_t *size, cel_error *error);

#endif
