// What assimp gets wrong in OBJ, PLY and STL, seen to before it reads them: it takes a file that is
// cut short for a whole one, and rounds coordinates to floats, however far out they lie.
#ifndef CEL_RASTER_IMPORTING_ASSIMP_SCREENING_H
#define CEL_RASTER_IMPORTING_ASSIMP_SCREENING_H

#include "raster/scenes/scene.h"

// Refuses a file that is cut short. Rewrites the coordinates of a far one to count from `origin`.
cel_status screen_model(const char *path, Text *file, Point *origin, cel_error *error);
// Blanks each `Tr` that stands beside a `d` or says 1: exporters disagree on which way it counts.
void screen_mtl(char *text);

// ---- Its parts ----

// Starts zeroed, but for `copied`.
typedef struct {
    Point origin; // of the first vertex, on the axes where that is far
    bool chosen[3];
    Text text;          // the file with its replacements, if there are any
    const char *copied; // how far
} Shift;

// Replaces a stretch of the file, which must come after all earlier ones.
void shift_replace(Shift *shift, const char *from, const char *to, const char *text);
// Counts a coordinate from the origin.
double shift_value(Shift *shift, int axis, double value);
// The same for the number at `at`, which it replaces.
void shift_number(Shift *shift, int axis, const char *at);

cel_status screen_ply(Text *file, Shift *shift, cel_error *error);

#endif
