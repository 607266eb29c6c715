#include "cli/commands/commands.h"
#include "cli/jobs/sequence.h"
#include "cli/jobs/supersample.h"
#include "cli/options/engine.h"
#include "cli/options/gbuffer.h"
#include "setup/hints.h"

#include <stdlib.h>

enum { PATH_COUNT = 1 + OUTPUT_SLOT }; // the multilayer file, then the planes

typedef struct {
    EngineOptions options;
    GBufferSource source;
    cel_style *style;
    cel_context *context;
    cel_pipeline *pipeline;
    uint64_t hinted_keys;
    int supersample;
    Picture large; // before supersampling shrinks it
    GBuffer gbuffers[SEQUENCE_SLOTS];
} Job;

static const char **source_path(GBufferSource *source, int index) {
    return index == 0 ? &source->file : &source->planes[index - 1];
}

static cel_status start_engine(void *user, cel_error *error) {
    Job *job = user;
    cel_context_desc desc = engine_context_desc(&job->options);
    TRY(cel_context_create(&desc, &job->context, error));
    return engine_create_pipeline(&job->options, job->context, job->style, &job->pipeline, error);
}

static cel_status read_frame(void *user, SequenceFrame frame, cel_error *error) {
    Job *job = user;
    GBufferSource source = job->source;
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
        status = gbuffer_load(&job->gbuffers[frame.slot], &source, error);
    for (int i = 0; i < PATH_COUNT; i++)
        free(paths[i]);
    return status;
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

static cel_status draw_picture(Job *job, cel_frame *frame, bool may_wait, Picture *picture,
                               cel_error *error) {
    if (job->supersample > 1) {
        frame->supersampling = job->supersample;
        return supersample_run(&job->options, job->pipeline, frame, &job->large, picture, error);
    }
    TRY(engine_attach_picture(&job->options, frame, picture, error));
    return may_wait ? cel_run(job->pipeline, frame, error)
                    : cel_submit(job->pipeline, frame, &picture->fence, error);
}

static cel_status draw_frame(void *user, SequenceFrame frame, Picture *picture, cel_error *error) {
    Job *job = user;
    GBuffer *gbuffer = &job->gbuffers[frame.slot];
    TRY(follow_hints(job, gbuffer->hints, error));
    gbuffer->frame.number = frame.number;
    cel_status status = draw_picture(job, &gbuffer->frame, !frame.numbered, picture, error);
    if (status == CEL_ERROR_MISSING_PLANE || status == CEL_ERROR_MISSING_CAMERA)
        gbuffer_advise(gbuffer, error);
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
    const char *inputs[PATH_COUNT];
    for (int i = 0; i < PATH_COUNT; i++)
        inputs[i] = *source_path(&job->source, i);
    int status = sequence_run(options, &(SequenceJob){.inputs = inputs,
                                                      .input_count = PATH_COUNT,
                                                      .style = job->style,
                                                      .layer_count = job->options.shows.count,
                                                      .user = job,
                                                      .start = start_engine,
                                                      .read = read_frame,
                                                      .draw = draw_frame,
                                                      .traffic = frame_traffic});
    for (int i = 0; i < SEQUENCE_SLOTS; i++)
        gbuffer_free(&job->gbuffers[i]);
    picture_free(&job->large);
    cel_pipeline_destroy(&job->pipeline);
    cel_context_destroy(&job->context);
    return status;
}

int command_stylize(int argc, char **argv) {
    Job job = {.supersample = 1};
    SequenceOptions sequence = {0};
    CommandLine line = {
        .usage = "[FRAME.exr] -o OUT [OPTION...]",
        .about = "Turns a G-buffer into a cel-shaded picture.\n\n"
                 "  celfuse stylize frame.exr -o toon.png\n"
                 "  celfuse stylize --normal n.png --depth z.pfm --style ink -o ink.png\n"
                 "  celfuse stylize 'walk.####.exr' --frames 1-6 -o 'out/toon.####.png'",
        .max_operands = 1};
    const Option own = {"supersample", "N", parse_supersample, &job.supersample,
                        "the frame was rendered N times as large; shrink it (1)"};
    options_add_sequence(&line, &sequence);
    options_add(&line, NULL, &own, 1);
    options_add_engine(&line, &job.options, OPTION_ALL);
    options_add_planes(&line, &job.source);
    options_add_conventions(&line, &job.source.conventions);
    if (!options_parse(&line, argc, argv) || !gbuffer_from_operands(&line, &job.source) ||
        !supersample_fits(job.supersample, &job.options, &line.exit_status))
        return line.exit_status;
    int status = run_job(&job, &sequence);
    cel_style_destroy(&job.style);
    return status;
}
