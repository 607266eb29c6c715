#include "viewer/effect.h"

#include "setup/hints.h"

#include <string.h>
#include <sys/stat.h>

cel_status effect_load(Effect *effect, const char *source, const EngineOptions *settings,
                       cel_error *error) {
    TRY(cel_style_load(source, &effect->loaded, error));
    TRY(cel_style_copy(effect->loaded, &effect->style, error));
    return settings ? engine_apply_settings(settings, effect->style, error) : CEL_OK;
}

cel_status effect_copy(const Effect *from, Effect *effect, cel_error *error) {
    *effect = (Effect){
        .schedule = from->schedule, .from_files = from->from_files, .reloaded = from->reloaded};
    memcpy(effect->show, from->show, sizeof effect->show);
    TRY(cel_style_copy(from->loaded, &effect->loaded, error));
    return cel_style_copy(from->style, &effect->style, error);
}

cel_status effect_start(Effect *effect, cel_context *context, bool strict, cel_error *error) {
    cel_pipeline_desc desc = {.from_style = effect->style,
                              .schedule = effect->schedule,
                              .show = effect->show[0] ? effect->show : NULL,
                              .strict = strict};
    return cel_pipeline_create(context, &desc, &effect->pipeline, error);
}

cel_status effect_follow(const Effect *effect, const char *hints, cel_error *error) {
    EngineOptions edits = {0};
    cel_param_info was;
    cel_param_info now;
    for (int i = 0; edits.settings.count < MAX_STRINGS && cel_style_param(effect->loaded, i, &was);
         i++)
        if (cel_style_param(effect->style, i, &now) && strcmp(was.text, now.text) != 0)
            edits.settings.items[edits.settings.count++] = now.key;
    return hints_apply(hints, &edits, effect->loaded, cel_pipeline_style(effect->pipeline), error);
}

void effect_destroy(Effect *effect) {
    cel_pipeline_destroy(&effect->pipeline);
    cel_style_destroy(&effect->style);
    cel_style_destroy(&effect->loaded);
}

uint64_t effect_stamp(const cel_style *style) {
    uint64_t stamp = HASH_SEED;
    for (int i = 0; style && cel_style_file(style, i); i++) {
        struct stat status = {0};
        stat(cel_style_file(style, i), &status);
        const int64_t facts[] = {status.st_mtim.tv_sec, status.st_mtim.tv_nsec, status.st_size,
                                 (int64_t)status.st_ino};
        stamp = hash_bytes(stamp, facts, sizeof facts);
    }
    return stamp;
}
