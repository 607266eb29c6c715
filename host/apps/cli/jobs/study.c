#include "cli/jobs/study.h"

#include "style/selector.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

// ---- Styles ----

static bool is_repeated(const StringList *list, int index) {
    for (int i = 0; i < index; i++)
        if (strcmp(list->items[i], list->items[index]) == 0)
            return true;
    return false;
}

static cel_status load_styles(Study *study, const WorkloadOptions *options, cel_error *error) {
    const StringList *given = &options->engine.styles;
    for (int i = 0; i < given->count; i++) {
        if (is_repeated(given, i))
            continue;
        study->names[study->style_count] = given->items[i];
        TRY(cel_style_load(given->items[i], &study->styles[study->style_count++], error));
    }
    for (const Chain *chain = options->chains; chain->depth; chain++)
        TRY(chain_style(*chain, &study->styles[study->style_count++], error));
    return study->style_count
               ? CEL_OK
               : cel_style_load(options->engine.style, &study->styles[study->style_count++], error);
}

// A style goes by its own name, unless another has that too. Then it stays as it was typed.
static void name_styles(Study *study) {
    for (int i = 0; i < study->style_count; i++) {
        const char *own = cel_style_name(study->styles[i]);
        int bearers = 0;
        for (int other = 0; other < study->style_count; other++)
            bearers += strcmp(cel_style_name(study->styles[other]), own) == 0;
        if (bearers == 1 || !study->names[i])
            study->names[i] = own;
    }
}

static bool has_key(const cel_style *style, const char *setting) {
    char key[2 * KEY_SIZE];
    snprintf(key, sizeof key, "%.*s", (int)strcspn(setting, "@="), setting);
    return cel_style_has(style, key);
}

// Each style gets the settings whose keys it has. One style alone says best what it lacks.
static cel_status apply_settings(Study *study, const StringList *settings, cel_error *error) {
    bool taken[MAX_STRINGS] = {0};
    for (int s = 0; s < study->style_count; s++) {
        EngineOptions own = {0};
        for (int i = 0; i < settings->count; i++)
            if (study->style_count == 1 || has_key(study->styles[s], settings->items[i])) {
                own.settings.items[own.settings.count++] = settings->items[i];
                taken[i] = true;
            }
        TRY(engine_adjust_style(&own, study->styles[s], error));
    }
    for (int i = 0; i < settings->count; i++)
        if (!taken[i])
            return FAIL(error, CEL_ERROR_STYLE,
                        "none of the styles has %.*s; 'celfuse styles NAME' lists a style's keys",
                        (int)strcspn(settings->items[i], "@="), settings->items[i]);
    return CEL_OK;
}

// ---- The whole study ----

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
    TRY(load_styles(study, options, error));
    name_styles(study);
    TRY(apply_settings(study, &options->engine.settings, error));
    spec->style = study->styles[0];
    spec->style_name = study->names[0];
    if (gbuffer_first_file(&options->source)) {
        GBufferSource source = options->source;
        for (int i = 0; i < study->style_count; i++)
            TRY(gbuffer_ask_for_named(&source, study->styles[i], error));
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
    for (int i = 0; i < study->style_count; i++)
        cel_style_destroy(&study->styles[i]);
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
