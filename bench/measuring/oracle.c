#include "bench/measuring/oracle.h"

#include "base/text.h"

#include <celfuse/gl.h>

#include <stdlib.h>

bool has_strict_mode(const Workload *workload) {
    return cel_gl_context_path(workload->context) != CEL_GL_COMPUTE;
}

cel_status oracle_pipeline(const Workload *workload, const char *schedule, cel_pipeline **pipeline,
                           cel_error *error) {
    bool strict = has_strict_mode(workload);
    Text text = {0};
    text_printf(&text, strict ? "%s" : "%s precision=float", schedule);
    cel_pipeline_desc desc = {
        .from_style = workload->style, .schedule = text.data, .strict = strict};
    cel_status status = text.failed
                            ? FAIL_MEMORY(error)
                            : cel_pipeline_create(workload->context, &desc, pipeline, error);
    text_free(&text);
    return status;
}

cel_status oracle_from_schedule(const Workload *workload, const char *schedule, Oracle *oracle,
                                cel_error *error) {
    cel_frame frame = workload->frame;
    *oracle = (Oracle){.picture = {.width = frame.width, .height = frame.height},
                       .exact = workload->strict};
    if (!(oracle->picture.rgba = calloc((size_t)frame.width * (size_t)frame.height, 4)))
        return FAIL_MEMORY(error);
    frame.output = cel_host(oracle->picture.rgba, CEL_SRGB8_A8);
    cel_pipeline *pipeline;
    TRY(oracle_pipeline(workload, schedule, &pipeline, error));
    cel_pipeline_ignore_tuning(pipeline);
    cel_status status = cel_run(pipeline, &frame, error);
    cel_pipeline_destroy(&pipeline);
    return status;
}

cel_status oracle_create(const Workload *workload, const char *schedule, Oracle *oracle,
                         cel_error *error) {
    ClassicParams params;
    if (classic_from_style(workload->style, &params, NULL) != CEL_OK ||
        classic_covers(&workload->frame, NULL) != CEL_OK)
        return oracle_from_schedule(workload, schedule, oracle, error);
    *oracle = (Oracle){.independent = true};
    return reference_render(&workload->frame, &params, &oracle->picture, error);
}

void oracle_destroy(Oracle *oracle) {
    reference_free(&oracle->picture);
}

cel_status oracle_check(const Oracle *oracle, const uint8_t *rgba, ReferenceComparison *comparison,
                        cel_error *error) {
    return picture_compare(&oracle->picture, rgba, oracle->exact, comparison, error);
}
