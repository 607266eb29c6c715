#include "cli/jobs/study.h"

#include "style/selector.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

cel_status study_restyle(Study *study, const WorkloadOptions *options, cel_error *error) {
    cel_style_destroy(&study->style);
    if (options->chain.depth) {
        TRY(chain_style(options->chain, &study->style, error));
        TRY(engine_apply_settings(&options->engine, study->style, error));
    } else {
        TRY(engine_load_style(&options->engine, &study->style, error));
    }
    study->spec.style = study->style;
    return CEL_OK;
}

// The packed layout has no id or material plane, so names need their numbers in named inputs.
static void set_numbers_apart(cel_frame *frame) {
    for (cel_named_plane *named = frame->named; named < frame->named + CEL_MAX_NAMED; named++)
        for (OverrideKind kind = 0; named->name && !named->plane.memory && kind < BY_PLANE; kind++)
            if (strcmp(named->name, numbers_plane(kind)) == 0)
                named->plane = selects_materials(kind) ? frame->material : frame->id;
}

cel_status study_open(Study *study, const WorkloadOptions *options, cel_error *error) {
    WorkloadSpec *spec = &study->spec;
    *study = (Study){.spec = {.scene = options->scene ? options->scene : scene_name(0),
                              .keep_planes = options->keep_planes,
                              .dropped = options->planes ? ~options->planes : 0,
                              .width = 1920,
                              .height = 1080,
                              .strict = options->engine.strict}};
    TRY(study_restyle(study, options, error));
    if (gbuffer_first_file(&options->source)) {
        GBufferSource source = options->source;
        TRY(gbuffer_ask_for_named(&source, study->style, error));
        TRY(gbuffer_load(&study->file, &source, error));
        if (!spec->keep_planes)
            set_numbers_apart(&study->file.frame);
        spec->file = &study->file.frame;
        spec->scene = options->source.file ? options->source.file : "files";
        spec->width = spec->file->width;
        spec->height = spec->file->height;
    }
    if (options->size.width)
        spec->width = options->size.width, spec->height = options->size.height;
    study->device.context_desc = engine_context_desc(&options->engine);
    study->device.context_desc.profile = true;
    return any_context_open(&study->device.context_desc, &study->device.gl, &study->device.context,
                            error);
}

void study_close(Study *study) {
    any_context_close(&study->device.gl, &study->device.context);
    gbuffer_free(&study->file);
    cel_style_destroy(&study->style);
}

int study_report(const Study *study, cel_error *error) {
    show_progress(NULL, NULL);
    if (study->spec.file)
        gbuffer_advise(&study->file, error);
    return report_failure(error);
}

void show_progress(const char *doing, const char *what) {
    if (isatty(fileno(stderr)))
        fprintf(stderr, doing ? "\r\033[K%s %.60s" : "\r\033[K", doing, what);
}
