// What a frame's files say besides their pixels, and its picture inherits.
#ifndef CEL_FILES_IMAGES_SHOT_FACTS_H
#define CEL_FILES_IMAGES_SHOT_FACTS_H

#include "files/images/color.h"
#include "files/images/gamut.h"

typedef struct {
    int x, y, width, height;
} PixelBox;

// Boxes of no width count for nothing.
PixelBox box_union(PixelBox a, PixelBox b);
// Of no width if they do not meet.
PixelBox box_overlap(PixelBox a, PixelBox b);

// A header's attributes that describe the shot, as against how it was stored, and any channels
// that are copied along.
typedef struct ExrAttributes ExrAttributes;

// Zero for a plain picture.
typedef struct {
    PixelBox display; // the whole picture
    PixelBox data;    // where the pixels lie, from the corner of `display`
    float pixel_aspect;
    float shift[2]; // of the lens, right and up, in lengths of the picture's longer side
    ColorSpace color;
    GamutLoss loss;            // owned
    ExrAttributes *attributes; // owned; may be NULL
} ShotFacts;

// Whether the pixels are the whole picture, no more and no less.
bool shot_is_whole(const ShotFacts *shot);
// For a picture that is `factor` times smaller, rounded up.
void shot_shrink(ShotFacts *shot, int factor);
// Hands over what `from` owns.
void shot_move(ShotFacts *from, ShotFacts *to);
void shot_free(ShotFacts *shot);

#endif
