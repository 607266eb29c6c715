#include "files/images/shot_facts.h"

#include "files/images/exr.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

static PixelBox between(int left, int top, int right, int bottom) {
    return right > left && bottom > top ? (PixelBox){left, top, right - left, bottom - top}
                                        : (PixelBox){0};
}

PixelBox box_union(PixelBox a, PixelBox b) {
    if (a.width == 0 || b.width == 0)
        return a.width ? a : b;
    return between(MIN(a.x, b.x), MIN(a.y, b.y), MAX(a.x + a.width, b.x + b.width),
                   MAX(a.y + a.height, b.y + b.height));
}

PixelBox box_overlap(PixelBox a, PixelBox b) {
    return between(MAX(a.x, b.x), MAX(a.y, b.y), MIN(a.x + a.width, b.x + b.width),
                   MIN(a.y + a.height, b.y + b.height));
}

bool shot_is_whole(const ShotFacts *shot) {
    return shot->data.x == 0 && shot->data.y == 0 && shot->data.width == shot->display.width &&
           shot->data.height == shot->display.height;
}

static PixelBox shrunk(PixelBox box, int factor) {
    return (PixelBox){(int)lround((double)box.x / factor), (int)lround((double)box.y / factor),
                      (box.width + factor - 1) / factor, (box.height + factor - 1) / factor};
}

void shot_shrink(ShotFacts *shot, int factor) {
    shot->display = shrunk(shot->display, factor);
    shot->data = shrunk(shot->data, factor);
}

void shot_move(ShotFacts *from, ShotFacts *to) {
    shot_free(to);
    *to = *from;
    from->loss.parts = NULL;
    from->attributes = NULL;
}

void shot_free(ShotFacts *shot) {
    free(shot->loss.parts);
    exr_attributes_free(&shot->attributes);
    *shot = (ShotFacts){0};
}
