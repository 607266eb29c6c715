#include "setup/engine.h"

#include "setup/diagnostics.h"
#include "style/check.h"

#include <celfuse/gl.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

cel_status engine_apply_settings(const EngineOptions *options, cel_style *style, cel_error *error) {
    for (int i = 0; i < options->settings.count; i++) {
        const char *setting = options->settings.items[i];
        size_t length = strcspn(setting, "=");
        char *key = strndup(setting, length);
        cel_status status =
            key ? cel_style_set(style, key, setting + length + 1, error) : FAIL_MEMORY(error);
        free(key);
        TRY(status);
    }
    return CEL_OK;
}

cel_status engine_adjust_style(const EngineOptions *options, cel_style *style, cel_error *error) {
    // A stored style must still run, but a fault that --set causes is a mistake.
    bool was_sound = style_check_lists(style, NULL) == CEL_OK;
    TRY(engine_apply_settings(options, style, error));
    if (was_sound)
        return style_check_lists(style, error);
    cel_error remark;
    if (style_check_lists(style, &remark) != CEL_OK)
        report_warning(&remark);
    return CEL_OK;
}

cel_status engine_load_style(const EngineOptions *options, cel_style **style, cel_error *error) {
    TRY(cel_style_load(options->style, style, error));
    cel_status status = engine_adjust_style(options, *style, error);
    if (status != CEL_OK)
        cel_style_destroy(style);
    return status;
}

static void print_remark(void *user, const char *message) {
    (void)user;
    fprintf(stderr, "%s\n", message);
}

cel_context_desc engine_context_desc(const EngineOptions *options) {
    return (cel_context_desc){.device = options->device,
                              .log = options->verbose ? print_remark : NULL};
}

static int layer_count(const EngineOptions *options) {
    return options->shows.count > 0 ? options->shows.count : 1;
}

// NULL for the finished picture.
static const char *shown_in_layer(const EngineOptions *options, int layer) {
    const char *show = layer < options->shows.count ? options->shows.items[layer] : NULL;
    return show && strcmp(show, "picture") != 0 ? show : NULL;
}

uint32_t engine_inputs(const EngineOptions *options, const cel_style *style) {
    uint32_t inputs = 0;
    for (int i = 0; i < layer_count(options); i++)
        inputs |= cel_style_inputs(style, shown_in_layer(options, i));
    return inputs;
}

cel_status engine_create_pipeline(const EngineOptions *options, cel_context *context,
                                  const cel_style *style, cel_pipeline **pipeline,
                                  cel_error *error) {
    // Shaders are planned as a game's are, so that one tuning result serves both.
    bool shaders = cel_gl_context_path(context) == CEL_GL_COMPUTE;
    cel_pipeline_desc desc = {.from_style = style,
                              .schedule = options->schedule,
                              .strict = options->strict,
                              .resizing = shaders ? CEL_RESIZING_EXPECTED : CEL_RESIZING_RARE};
    return cel_pipeline_create(context, &desc, pipeline, error);
}

// A display would take any fourth channel for coverage, so only an EXR gets that of other planes.
static bool has_alpha(const cel_style *style, const char *shown, PictureType type) {
    const Stage *writer = last_writer(style, shown);
    return writer && (writer->is_rgba ||
                      (type == PICTURE_EXR && CEL_FORMAT_CHANNELS(writer->output_format) == 4));
}

cel_status engine_attach_picture(const EngineOptions *options, const cel_style *style,
                                 cel_frame *frame, Picture *picture, cel_error *error) {
    int count = layer_count(options);
    uint32_t alphas = 0;
    for (int i = 0; i < count; i++) {
        const char *shown = shown_in_layer(options, i);
        picture->layers[i].name = count > 1 ? shown : NULL;
        alphas |= (uint32_t)(shown ? has_alpha(style, shown, picture->type) : frame->transparent)
                  << i;
    }
    TRY(picture_allocate(picture, frame->width, frame->height, count, alphas, error));
    for (int i = 0; i < count; i++) {
        frame->shown[i].name = shown_in_layer(options, i);
        *(frame->shown[i].name ? &frame->shown[i].plane : &frame->output) =
            picture->layers[i].plane;
    }
    return CEL_OK;
}
