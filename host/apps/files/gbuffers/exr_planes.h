// The planes that one EXR gives a G-buffer: first chosen, then decoded once the frame is known.
#ifndef CEL_FILES_GBUFFERS_EXR_PLANES_H
#define CEL_FILES_GBUFFERS_EXR_PLANES_H

#include "files/gbuffers/loaded.h"
#include "files/images/exr_decode.h"

// Starts zeroed but for the first two. Close it after a failure too.
typedef struct {
    GBuffer *gbuffer;
    const GBufferSource *source;
    const char *path; // the G-buffer's own copy
    ExrFile *file;
    Passes passes;
    Pass chosen[OUTPUT_SLOT];
    ExrTarget targets[(OUTPUT_SLOT + 1) * 4 + MAX_CHANNELS];
    int target_count;
} ExrPlanes;

// Takes the planes that the user has named in the multilayer file, and recognizes the others.
cel_status exr_planes_choose_all(ExrPlanes *load, cel_error *error);
// For a plane that has a file of its own.
cel_status exr_planes_choose_one(ExrPlanes *load, int input, cel_error *error);
// Around the data of the chosen passes.
PixelBox exr_planes_window(const ExrPlanes *load);
// Gives the frame all its planes, and decodes those that the camera and the names follow from.
cel_status exr_planes_decode(ExrPlanes *load, cel_error *error);
// The rest: colours and copied passes, where they are in parts of their own.
cel_status exr_planes_finish(ExrPlanes *load, cel_error *error);
void exr_planes_close(ExrPlanes *load);

// ---- copied_passes.c ----

// Marks the channels that the source's `copies` match.
cel_status copied_passes_choose(ExrPlanes *load, cel_error *error);
// Makes room for them in the shot, as targets, and gives it their attributes.
cel_status copied_passes_plan(ExrPlanes *load, cel_error *error);

#endif
