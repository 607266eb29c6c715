#include "cli/commands/commands.h"
#include "cli/jobs/cast.h"
#include "cli/jobs/sequence.h"
#include "cli/jobs/supersample.h"
#include "cli/options/engine.h"
#include "cli/options/gbuffer.h"
#include "files/pattern.h"
#include "glkit/glkit.h"
#include "setup/hints.h"
#include "style/check.h"
#include "style/selector.h"

#include <semaphore.h>
#include <stdlib.h>
#include <string.h>

enum { PATH_COUNT = 1 + OUTPUT_SLOT }; // the multilayer file, then the planes

// The first frame as soon as its layout is known, so that the program loads while the rest is read.
typedef struct {
    sem_t given;
    bool is_given;   // the reader's own
    cel_frame frame; // of no size if it cannot be read
    const char *hints;
} Preview;

typedef struct {
    EngineOptions options;
    GBufferSource source;
    cel_style *style;
    Cast cast;
    Headless gl;
    cel_context *context;
    cel_pipeline *pipeline;
    uint64_t hinted_keys;
    bool doubted, overrides_unused; // each is said once
    int supersample;
    Picture large; // before supersampling shrinks it
    GBuffer gbuffers[SEQUENCE_SLOTS];
    Preview preview;
} Job;

static const char **source_path(GBufferSource *source, int index) {
    return index == 0 ? &source->file : &source->planes[index - 1];
}

static cel_status start_engine(void *user, cel_error *error) {
    Job *job = user;
    cel_context_desc desc = engine_context_desc(&job->options);
    TRY(any_context_open(&desc, &job->gl, &job->context, error));
    return engine_create_pipeline(&job->options, job->context, job->style, &job->pipeline, error);
}

static cel_status load_frame(GBufferSource source, SequenceFrame frame, GBuffer *gbuffer,
                             cel_error *error) {
    source.pin_for = frame.pin_for;
    char *paths[PATH_COUNT] = {0};
    cel_status status = CEL_OK;
    for (int i = 0; i < PATH_COUNT && status == CEL_OK; i++) {
        const char **path = source_path(&source, i);
        if (*path)
            status = sequence_path(*path, frame, &paths[i], error);
        *path = paths[i];
    }
    if (status == CEL_OK)
        status = gbuffer_load(gbuffer, &source, error);
    for (int i = 0; i < PATH_COUNT; i++)
        free(paths[i]);
    return status;
}

static cel_status peek_at_frame(void *user, int number, GBuffer *gbuffer) {
    GBufferSource source = ((const Job *)user)->source;
    source.names_only = true;
    cel_error ignored;
    return load_frame(source, (SequenceFrame){number, .numbered = true}, gbuffer, &ignored);
}

static void give_preview(void *user, const GBuffer *gbuffer) {
    Preview *preview = user;
    if (preview->is_given)
        return;
    preview->is_given = true;
    preview->frame = gbuffer->frame;
    preview->frame.object_names = preview->frame.material_names = (cel_names){0}; // they may grow
    preview->hints = gbuffer->hints;
    sem_post(&preview->given);
}

static cel_status read_frame(void *user, SequenceFrame frame, cel_error *error) {
    Job *job = user;
    GBuffer *gbuffer = &job->gbuffers[frame.slot];
    cel_status status = load_frame(job->source, frame, gbuffer, error);
    give_preview(&job->preview, &(GBuffer){0});
    TRY(status);
    for (int i = 0; frame.numbered && i < PATH_COUNT; i++) {
        const char *path = *source_path(&job->source, i);
        if (path && pattern_has_number(path))
            return cast_complete(&job->cast, path, gbuffer, error);
    }
    return CEL_OK;
}

// No frame may inherit the hints of another, so the pipeline starts afresh when the keys change.
static cel_status follow_hints(Job *job, const char *hints, cel_error *error) {
    if (job->hinted_keys && job->hinted_keys != hints_keys(hints)) {
        cel_pipeline_destroy(&job->pipeline);
        TRY(engine_create_pipeline(&job->options, job->context, job->style, &job->pipeline, error));
    }
    job->hinted_keys = hints_keys(hints);
    return hints_apply(hints, &job->options, job->style, cel_pipeline_style(job->pipeline), error);
}

// An override in a style file may be meant for other shots, but one that was typed is for this.
static cel_status require_override_planes(const StringList *settings, const cel_frame *frame,
                                          cel_error *error) {
    for (int i = 0; i < settings->count; i++) {
        const char *setting = settings->items[i], *at = setting + strcspn(setting, "@=");
        Selector selector;
        if (*at != '@' ||
            selector_parse((Span){at + 1, strcspn(at + 1, "=")}, &selector, NULL) != CEL_OK)
            continue;
        int input = selector.kind == BY_ID ? INPUT_ID : INPUT_MATERIAL;
        if (!selector.name[0] && !frame_plane(frame, input)->memory)
            return FAIL(error, CEL_ERROR_MISSING_PLANE, "--set %s needs the %s plane", setting,
                        cel_input_name(input));
    }
    return CEL_OK;
}

static void warn_once(const cel_error *remark, bool *said) {
    if (remark->status != CEL_OK && !*said)
        report_warning(remark);
    *said |= remark->status != CEL_OK;
}

static void warn_of_frame(Job *job, const GBuffer *gbuffer) {
    cel_error unused = {0};
    style_check_overrides(job->style, &gbuffer->frame, &unused);
    warn_once(&unused, &job->overrides_unused);
    warn_once(&gbuffer->doubt, &job->doubted);
}

static void pass_on_shot(const Job *job, GBuffer *gbuffer, Picture *picture) {
    shot_move(&gbuffer->shot, &picture->shot);
    shot_shrink(&picture->shot, job->supersample);
    for (int i = 0; i < picture->layer_count; i++) {
        const char *shown = gbuffer->frame.shown[i].name;
        int input = cel_input_find(shown);
        const Stage *writer = last_writer(job->style, shown);
        picture->layers[i].content = !shown || (writer && writer->is_rgba) ? LAYER_PICTURE
                                     : input >= 0 && input_kinds[input].meaning == MEANING_COLOR
                                         ? LAYER_COLOR
                                         : LAYER_DATA;
    }
}

static cel_status draw_picture(Job *job, cel_frame *frame, bool may_wait, Picture *picture,
                               cel_error *error) {
    TRY(require_override_planes(&job->options.settings, frame, error));
    if (job->supersample > 1) {
        frame->supersampling = job->supersample;
        return supersample_run(&job->options, job->pipeline, frame, &job->large, picture, error);
    }
    TRY(engine_attach_picture(&job->options, job->style, frame, picture, error));
    return may_wait ? cel_run(job->pipeline, frame, error)
                    : cel_submit(job->pipeline, frame, &picture->fence, error);
}

// Whatever fails here fails again in draw_frame, which reports it.
static void warm_up(void *user, Picture *picture) {
    Job *job = user;
    cel_frame *frame = &job->preview.frame;
    cel_error ignored;
    while (sem_wait(&job->preview.given) != 0)
        continue;
    frame->supersampling = job->supersample;
    job->large.type = picture->type;
    if (frame->width && follow_hints(job, job->preview.hints, &ignored) == CEL_OK &&
        require_override_planes(&job->options.settings, frame, &ignored) == CEL_OK &&
        engine_attach_picture(&job->options, job->style, frame,
                              job->supersample > 1 ? &job->large : picture, &ignored) == CEL_OK)
        cel_prepare(job->pipeline, frame, &ignored);
}

static cel_status draw_frame(void *user, SequenceFrame frame, Picture *picture, cel_error *error) {
    Job *job = user;
    GBuffer *gbuffer = &job->gbuffers[frame.slot];
    TRY(follow_hints(job, gbuffer->hints, error));
    gbuffer->frame.number = frame.number;
    cel_status status = draw_picture(job, &gbuffer->frame, !frame.numbered, picture, error);
    if (status == CEL_ERROR_MISSING_PLANE || status == CEL_ERROR_MISSING_CAMERA)
        gbuffer_advise(gbuffer, error);
    if (status == CEL_OK) {
        warn_of_frame(job, gbuffer);
        pass_on_shot(job, gbuffer, picture);
    }
    if (!frame.numbered)
        gbuffer_free(gbuffer); // so that a still's encoder adds nothing to the peak
    return status;
}

static cel_context *frame_traffic(void *user, SequenceFrame frame, size_t *bytes) {
    Job *job = user;
    *bytes = gbuffer_bytes(&job->gbuffers[frame.slot]);
    return job->context;
}

static int run_job(Job *job, const SequenceOptions *options) {
    cel_error error;
    if (engine_load_style(&job->options, &job->style, &error) != CEL_OK ||
        gbuffer_ask_for_named(&job->source, job->style, &error) != CEL_OK)
        return report_failure(&error);
    job->source.unwanted = ~engine_inputs(&job->options, job->style);
    job->source.for_exr = is_exr_name(options->output);
    job->source.on_layout = give_preview;
    job->source.user = &job->preview;
    sem_init(&job->preview.given, 0, 0);
    job->cast = (Cast){job->style, peek_at_frame, .user = job};
    const char *inputs[PATH_COUNT];
    for (int i = 0; i < PATH_COUNT; i++)
        inputs[i] = *source_path(&job->source, i);
    int status = sequence_run(options, &(SequenceJob){.inputs = inputs,
                                                      .input_count = PATH_COUNT,
                                                      .style = job->style,
                                                      .layer_count = job->options.shows.count,
                                                      .user = job,
                                                      .start = start_engine,
                                                      .warm_up = warm_up,
                                                      .read = read_frame,
                                                      .draw = draw_frame,
                                                      .traffic = frame_traffic});
    for (int i = 0; i < SEQUENCE_SLOTS; i++)
        gbuffer_free(&job->gbuffers[i]);
    cast_free(&job->cast);
    picture_free(&job->large);
    // OpenCL's objects are left to the exit, which is quicker. GL stores its shaders as it closes.
    if (job->gl.context) {
        cel_pipeline_destroy(&job->pipeline);
        any_context_close(&job->gl, &job->context);
    }
    return status;
}

static const char *parse_copy(const char *text, void *target) {
    GBufferSource *source = target;
    _Static_assert(MAX_COPIES == 32, "the message states the limit");
    for (int i = 0; i < MAX_COPIES; i++)
        if (!source->copies[i])
            return parse_string(text, (void *)&source->copies[i]);
    return "at most 32 patterns";
}

int command_stylize(int argc, char **argv) {
    static Job job; // so that what it leaves is no leak
    job.supersample = 1;
    SequenceOptions sequence = {0};
    CommandLine line = {
        .usage = "[FRAME.exr] -o OUT [OPTION...]",
        .about = "Turns a G-buffer into a cel-shaded picture.\n\n"
                 "  celfuse stylize frame.exr -o toon.png\n"
                 "  celfuse stylize --normal n.png --depth z.pfm --style ink -o ink.png\n"
                 "  celfuse stylize 'walk.####.exr' --frames 1-6 -o 'out/toon.####.png'",
        .max_operands = 1};
    const Option own[] = {
        {"supersample", "N", parse_supersample, &job.supersample,
         "the frame was rendered N times as large; shrink it (1)"},
        {"copy-pass", "PATTERN", parse_copy, &job.source,
         "put passes such as 'Crypto*' in the EXR too; may be repeated"},
    };
    options_add_sequence(&line, &sequence);
    options_add(&line, NULL, own, COUNT_OF(own));
    options_add_engine(&line, &job.options, OPTION_ALL);
    options_add_planes(&line, &job.source);
    options_add_conventions(&line, &job.source.conventions);
    if (!options_parse(&line, argc, argv) || !gbuffer_from_operands(&line, &job.source) ||
        !supersample_fits(job.supersample, &job.options, &line.exit_status))
        return line.exit_status;
    if (*job.source.copies && !is_exr_name(sequence.output))
        return report_usage("only an EXR can take --copy-pass; end the output's name in .exr");
    if (*job.source.copies && job.supersample > 1)
        return report_usage("--supersample would change the passes of --copy-pass; drop one");
    int status = run_job(&job, &sequence);
    cel_style_destroy(&job.style);
    return status;
}
