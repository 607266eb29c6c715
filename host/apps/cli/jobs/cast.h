// Objects come and go in a sequence, and a frame's manifest may list only those that are in it. So
// a name is a mistake only if no frame has it.
#ifndef CEL_CLI_JOBS_CAST_H
#define CEL_CLI_JOBS_CAST_H

#include "files/gbuffers/gbuffer.h"
#include "files/gbuffers/name_list.h"

// Set the first three, and zero the rest.
typedef struct {
    const cel_style *style;
    // Loads that frame with `names_only`.
    cel_status (*peek)(void *user, int number, GBuffer *gbuffer);
    void *user;
    NameList found[2]; // of objects and of materials, in other frames
} Cast;

// Gives the frame those of the style's names that it lacks and another file of `pattern` has.
cel_status cast_complete(Cast *cast, const char *pattern, GBuffer *gbuffer, cel_error *error);
void cast_free(Cast *cast);

#endif
