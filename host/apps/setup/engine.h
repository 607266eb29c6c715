// The look and the device that the user chose, and the engine objects made from them.
#ifndef CEL_SETUP_ENGINE_H
#define CEL_SETUP_ENGINE_H

#include "files/images/picture.h"
#include "setup/values.h"

typedef struct {
    const char *style;
    StringList styles;   // in its place, for a command that takes several
    StringList settings; // "stage.key=value"
    StringList shows;    // one plane each; "picture" is the picture itself
    const char *schedule;
    bool strict;
    const char *device;
    bool verbose;
} EngineOptions;

// Applies every --set.
cel_status engine_apply_settings(const EngineOptions *options, cel_style *style, cel_error *error);
// The same for a style that was just loaded, which must stay sound.
cel_status engine_adjust_style(const EngineOptions *options, cel_style *style, cel_error *error);
// Loads --style and adjusts it.
cel_status engine_load_style(const EngineOptions *options, cel_style **style, cel_error *error);
// --device and --verbose, for any_context_open or gl_desc_for.
cel_context_desc engine_context_desc(const EngineOptions *options);
// The input planes that the style can read for any --show.
uint32_t engine_inputs(const EngineOptions *options, const cel_style *style);

cel_status engine_create_pipeline(const EngineOptions *options, cel_context *context,
                                  const cel_style *style, cel_pipeline **pipeline,
                                  cel_error *error);
// Gives `picture`, whose type is set, a layer for each --show, and makes them the frame's outputs.
cel_status engine_attach_picture(const EngineOptions *options, const cel_style *style,
                                 cel_frame *frame, Picture *picture, cel_error *error);

#endif
