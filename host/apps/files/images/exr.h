// The OpenEXR library, for C. Its C++ API is the one that reads every compression correctly.
#ifndef CEL_FILES_IMAGES_EXR_H
#define CEL_FILES_IMAGES_EXR_H

#ifdef __cplusplus
extern "C" {
#endif

#include "files/images/shot_facts.h"

#include <stdio.h>

typedef struct {
    const char *name;
    cel_component type; // CEL_HALF, CEL_FLOAT or CEL_UINT32
    int part;
} ExrChannel;

typedef struct {
    const char *name;   // "" in a single-part file
    const char *view;   // NULL if it names none
    PixelBox data;      // from the display window's corner
    int band_rows;      // rows that are compressed together
    bool rings;         // DWA compression leaves faint ripples beside edges
    bool rounds_floats; // PXR24 keeps 24 bits of each
    bool zip_lines;     // scanlines with ZIP or ZIPS compression
} ExrPart;

// Deep parts and parts with subsampled channels have no channels here.
typedef struct {
    const char *path;
    PixelBox display;
    float pixel_aspect;
    const char *const *views; // the default one first
    const ExrPart *parts;
    const ExrChannel *channels; // part by part, in the order of storage
    int view_count, part_count, channel_count;
} ExrHeader;

// Belongs to one thread at a time.
typedef struct ExrFile ExrFile;

cel_status exr_open(const char *path, ExrFile **file, cel_error *error);
void exr_close(ExrFile **file);
const ExrHeader *exr_header(const ExrFile *file);
// An int or float if `count` is 1, a vector if it is 2, a matrix if 16. False if there is none.
bool exr_attribute(const ExrFile *file, const char *name, float *values, int count);
// Whether the name of some attribute starts so.
bool exr_has_attributes(const ExrFile *file, const char *prefix);
// The name of the part's first attribute after `last` that starts so, or NULL. `last` may be NULL.
const char *exr_next_attribute(const ExrFile *file, int part, const char *prefix, const char *last);
// These two look in the part, then in the first part. A string, or NULL.
const char *exr_text_attribute(const ExrFile *file, int part, const char *name);
bool exr_chromaticities(const ExrFile *file, int part, float xy[8]);

// `view` may be NULL.
cel_status exr_attributes_copy(const ExrFile *file, const char *view, ExrAttributes **attributes,
                               cel_error *error);
cel_status exr_attributes_add_text(ExrAttributes *attributes, const char *name, const char *text,
                                   cel_error *error);
// A channel to be written beside the picture's. `*pixels` are zeros, for the caller to fill.
cel_status exr_attributes_add_channel(ExrAttributes *attributes, const char *name,
                                      cel_component type, PixelBox data, char **pixels,
                                      cel_error *error);
void exr_attributes_free(ExrAttributes **attributes);

// Decodes one band of a part. `targets` has an entry for each of the file's channels: NULL, or room
// for the band's rows in the channel's own type.
cel_status exr_read_band(ExrFile *file, int part, int band, char *const *targets, cel_error *error);
// The same band of a scanline part as it is stored. `*size` is the room on entry.
cel_status exr_read_stored(ExrFile *file, int part, int band, char *bytes, int *size,
                           cel_error *error);

typedef struct {
    char name[256];
    cel_component type;
    const char *top_left;
    ptrdiff_t step, pitch; // bytes to the next pixel, and to the row below
} ExrOutputChannel;

// One channel of a host plane of halves, floats or 32-bit integers, named `layer`.`component`.
// `layer` may be NULL.
ExrOutputChannel exr_output_channel(const cel_plane *plane, int width, int height, int channel,
                                    const char *layer, char component);

typedef struct {
    const char *name;
    float *values;
    int count; // 1 or 16
} ExrAttribute;

typedef struct {
    const char *name, *text; // it is left out if `text` is NULL
} ExrText;

typedef struct {
    int width, height;
    const ExrOutputChannel *channels;
    const ExrAttribute *attributes;
    int channel_count, attribute_count;
    const ExrText *texts;
    int text_count;
    const ShotFacts *shot; // may be NULL
} ExrOutput;

// Scanlines with ZIP compression. The file appears whole or not at all.
cel_status exr_write(const ExrOutput *output, const char *path, cel_error *error);

#ifdef __cplusplus
}
#endif
#endif
