// The views of a stereo EXR, which are named in its channels or, with several parts, in each part.
#ifndef CEL_FILES_GBUFFERS_VIEWS_H
#define CEL_FILES_GBUFFERS_VIEWS_H

#include "base/text.h"
#include "files/images/exr.h"

enum { EXR_NAME_SIZE = 256 };

// A channel as it would be called in a file of one view.
typedef struct {
    const char *view; // NULL if it belongs to none
    char channel[EXR_NAME_SIZE], part[EXR_NAME_SIZE];
} PlainChannel;

PlainChannel view_of_channel(const ExrHeader *header, int channel);

// `wish` may be NULL for the default view. `*view` is NULL if the file has none.
cel_status view_choose(const ExrHeader *header, const char *wish, const char **view,
                       cel_error *error);
// Appends them with commas between.
void views_list(const ExrHeader *header, Text *text);

#endif
