// A pipeline's life.
#include "runtime/pipeline.h"

#include <stdlib.h>
#include <string.h>

static cel_status configure(cel_pipeline *pipeline, const cel_pipeline_desc *desc,
                            cel_error *error) {
    if ((unsigned)desc->resizing > CEL_RESIZING_RARE)
        return FAIL(error, CEL_ERROR_ARGUMENT, "%d is not a cel_resizing", (int)desc->resizing);
    pipeline->resizable =
        desc->resizing ? desc->resizing == CEL_RESIZING_EXPECTED : pipeline->home->interop != NULL;
    pipeline->strict = desc->strict;
    pipeline->schedule = strdup(desc->schedule ? desc->schedule : "auto");
    pipeline->show = desc->show ? strdup(desc->show) : NULL;
    if (!pipeline->schedule || (desc->show && !pipeline->show))
        return FAIL_MEMORY(error);
    Schedule schedule;
    TRY(schedule_parse(pipeline->schedule, &schedule, error));
    return desc->from_style ? cel_style_copy(desc->from_style, &pipeline->style, error)
                            : cel_style_load(desc->style, &pipeline->style, error);
}

cel_status cel_pipeline_create(cel_context *context, const cel_pipeline_desc *desc,
                               cel_pipeline **pipeline, cel_error *error) {
    static const cel_pipeline_desc defaults = {0};
    if (!context || !pipeline)
        return FAIL(error, CEL_ERROR_ARGUMENT, "a pipeline needs a context, and somewhere to go");
    *pipeline = calloc(1, sizeof **pipeline);
    if (!*pipeline)
        return FAIL_MEMORY(error);
    (*pipeline)->home = (*pipeline)->context = context;
    cel_status status = configure(*pipeline, desc ? desc : &defaults, error);
    if (status != CEL_OK)
        cel_pipeline_destroy(pipeline);
    return status;
}

void cel_pipeline_destroy(cel_pipeline **handle) {
    cel_pipeline *pipeline = handle ? *handle : NULL;
    if (!pipeline)
        return;
    pipeline_unload(pipeline);
    cel_style_destroy(&pipeline->style);
    free(pipeline->schedule);
    free(pipeline->show);
    free(pipeline);
    *handle = NULL;
}

cel_style *cel_pipeline_style(cel_pipeline *pipeline) {
    return pipeline ? pipeline->style : NULL;
}

cel_status cel_pipeline_timings(cel_pipeline *pipeline, cel_timings *timings, cel_error *error) {
    if (!pipeline || !timings)
        return FAIL(error, CEL_ERROR_ARGUMENT, "the pipeline or the timings are NULL");
    TRY(cel_finish(pipeline->context, error));
    *timings = pipeline->timings;
    double now = 0;
    for (int k = 0; k < timings->kernel_count; k++) {
        KernelTime time = pipeline->kernel_times[k];
        timings->kernels[k].start_ms = now + time.wait_ms;
        timings->kernels[k].duration_ms = time.duration_ms;
        timings->kernels_ms += time.duration_ms;
        now += time.wait_ms + time.duration_ms;
    }
    return CEL_OK;
}
