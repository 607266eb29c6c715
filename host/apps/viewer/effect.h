// A style with the pipeline that runs it. The viewer tries a new one out before it lets go of the
// old, so a broken style never costs the picture.
#ifndef CEL_VIEWER_EFFECT_H
#define CEL_VIEWER_EFFECT_H

#include "base/text.h"
#include "setup/engine.h"

enum { PLANE_NAME_SIZE = 64 };

// Starts zeroed.
typedef struct {
    cel_style *loaded;          // as its files have it
    cel_style *style;           // with --set and the user's edits; this is what is saved
    char show[PLANE_NAME_SIZE]; // "" for the picture
    const char *schedule;
    cel_pipeline *pipeline; // its copy of the style also has the scene's sun and materials
    // While it waits to run: whether it has come from its files, and for the second time.
    bool from_files, reloaded;
} Effect;

// `settings` may be NULL.
cel_status effect_load(Effect *effect, const char *source, const EngineOptions *settings,
                       cel_error *error);
// All but the pipeline.
cel_status effect_copy(const Effect *from, Effect *effect, cel_error *error);
cel_status effect_start(Effect *effect, cel_context *context, bool strict, cel_error *error);
// Gives the pipeline a scene's hints, but for the parameters that the user has changed.
cel_status effect_follow(const Effect *effect, const char *hints, cel_error *error);
void effect_destroy(Effect *effect);

// Changes when one of the files that the style was made from does.
uint64_t effect_stamp(const cel_style *style);

#endif
