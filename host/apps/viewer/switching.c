// From one effect to the next, and reloading.
#include "base/clock.h"
#include "viewer/viewer.h"

#include <stdio.h>

static const double check_interval_ms = 200;

const Effect *viewer_latest(const Viewer *viewer) {
    return viewer->queued.style      ? &viewer->queued
           : viewer->compiling.style ? &viewer->compiling
                                     : &viewer->effect;
}

static void replace(Effect *effect, Effect *successor) {
    effect_destroy(effect);
    *effect = *successor;
    *successor = (Effect){0};
}

// ---- Compiling ----

static cel_status start_queued(Viewer *viewer, cel_error *error) {
    replace(&viewer->compiling, &viewer->queued);
    viewer->trial.width = 0;
    viewer->unsettled = true;
    return effect_start(&viewer->compiling, viewer->context, viewer->options->engine.strict, error);
}

// `compiling` takes over, unless it has failed already or does so now.
static cel_status conclude(Viewer *viewer, cel_status status, cel_error *error) {
    Effect *effect = &viewer->compiling;
    if (status == CEL_OK)
        status = viewer_draw_with(viewer, effect, error);
    if (effect->from_files)
        viewer->watch.refused = status != CEL_OK;
    if (status == CEL_OK && effect->reloaded)
        viewer_say(viewer, "reloaded %s", cel_style_name(effect->style));
    effect->from_files = effect->reloaded = false;
    if (status == CEL_OK)
        replace(&viewer->effect, effect);
    effect_destroy(effect);
    viewer->unsettled = true;
    return status;
}

cel_status viewer_settle(Viewer *viewer, cel_error *error) {
    if (viewer->queued.style)
        return conclude(viewer, start_queued(viewer, error), error);
    return viewer->compiling.style ? conclude(viewer, CEL_OK, error) : CEL_OK;
}

static void keep_compiling(Viewer *viewer) {
    cel_error error;
    bool ready = true;
    cel_status status = viewer->compiling.style ? viewer_compile(viewer, &ready, &error) : CEL_OK;
    if (status == CEL_OK && !ready)
        return;
    if (viewer->queued.style && (status = start_queued(viewer, &error)) == CEL_OK)
        return;
    if (viewer->compiling.style)
        viewer_report(viewer, conclude(viewer, status, &error), &error);
}

// ---- Wishes ----

cel_status viewer_switch(Viewer *viewer, const char *show, const char *schedule, cel_error *error) {
    Effect effect;
    cel_status status = effect_copy(viewer_latest(viewer), &effect, error);
    snprintf(effect.show, sizeof effect.show, "%s", show);
    effect.schedule = schedule;
    if (status == CEL_OK)
        replace(&viewer->queued, &effect);
    effect_destroy(&effect);
    return status;
}

cel_status viewer_load_style(Viewer *viewer, const char *source, cel_error *error) {
    Watch *watch = &viewer->watch;
    const EngineOptions *options = &viewer->options->engine;
    Effect effect = {.schedule = viewer_latest(viewer)->schedule, .from_files = true};
    if (source == watch->source) // other styles have other planes
        snprintf(effect.show, sizeof effect.show, "%s", viewer_latest(viewer)->show);
    watch->source = source;
    cel_style_destroy(&watch->newest);
    // --set belongs to the style of the command line.
    cel_status status =
        effect_load(&effect, source, source == options->style ? options : NULL, error);
    if (status == CEL_OK)
        status = cel_style_copy(effect.loaded, &watch->newest, error);
    watch->stamp = effect_stamp(watch->newest);
    if (status == CEL_OK)
        replace(&viewer->queued, &effect);
    effect_destroy(&effect);
    return status;
}

static void check_files(Viewer *viewer) {
    Watch *watch = &viewer->watch;
    if (clock_ms() - watch->checked_ms < check_interval_ms)
        return;
    watch->checked_ms = clock_ms();
    // Nobody knows the files of a style that does not load, but trying again is cheap.
    if (watch->newest && effect_stamp(watch->newest) == watch->stamp)
        return;
    cel_error error;
    cel_status status = viewer_load_style(viewer, watch->source, &error);
    if (status == CEL_OK)
        viewer->queued.reloaded = true;
    else
        viewer_report(viewer, status, &error);
}

void viewer_keep_up(Viewer *viewer) {
    check_files(viewer);
    keep_compiling(viewer);
}
