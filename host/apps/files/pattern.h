// Frame numbers: their place in file names, and lists of them.
#ifndef CEL_FILES_PATTERN_H
#define CEL_FILES_PATTERN_H

#include "base/text.h"

#define FRAME_LIMIT 99999999 // the largest frame number, either side of zero

// Whether the file name in `path` holds a run of '#', or %d or %04d.
bool pattern_has_number(const char *path);
// `pattern` with the number in its last such place, if there is one. The caller frees `*path`.
cel_status pattern_expand(const char *pattern, int frame, char **path, cel_error *error);
// The same, unless a negative frame's file exists with all its digits after the sign: -0001.
cel_status pattern_locate(const char *pattern, int frame, char **path, cel_error *error);

// Ascending, without repeats.
typedef struct {
    int *numbers;
    int count;
} FrameList;

// Reads "7", "1-100", "1-100x2" or "1-100:2", or several with commas between.
cel_status frames_parse(const char *text, FrameList *frames, cel_error *error);
// The frames whose files exist; none is an error.
cel_status frames_find(const char *pattern, FrameList *frames, cel_error *error);
// Appends the first few runs of numbers that the list skips, and counts all that it does.
int frames_list_gaps(const FrameList *frames, Text *text);
void frames_free(FrameList *frames);

#endif
