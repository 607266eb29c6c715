// Bringing a pipeline's plan, program and tables up to date for a frame.
#include "base/clock.h"
#include "generate/generate.h"
#include "runtime/pipeline.h"
#include "style/check.h"

#include <stdlib.h>

// ---- Programs ----

// The job's kernels replace the pipeline's.
static cel_status collect(cel_pipeline *pipeline, cel_error *error) {
    if (pipeline->executable)
        pipeline->context->backend->discard(pipeline->executable);
    return background_finish(&pipeline->compiling, &pipeline->executable,
                             &pipeline->timings.compiled, error);
}

void pipeline_unload(cel_pipeline *pipeline) {
    if (pipeline->compiling)
        collect(pipeline, NULL);
    if (pipeline->executable)
        pipeline->context->backend->discard(pipeline->executable);
    pipeline->executable = NULL;
    pipeline->rigid = false;
    pipeline->compiled_hash = pipeline->compiling_hash = 0;
    planned_free(&pipeline->planned);
}

// Works towards the plan's program, and says if it is `done`. If it is to `wait`, it always is.
static cel_status compile(cel_pipeline *pipeline, bool wait, bool *done, cel_error *error) {
    const Planned *planned = pipeline->planned;
    cel_context *context = pipeline->context;
    bool resumes = pipeline->compiling_hash == planned->source_hash;
    if (pipeline->compiling && !wait && !background_is_done(pipeline->compiling))
        return CEL_OK;
    if (pipeline->compiling && resumes) {
        *done = true;
        return collect(pipeline, error);
    }
    if (pipeline->compiling) // of a style that has changed since
        collect(pipeline, NULL);
    pipeline->compiling_hash = planned->source_hash;
    pipeline->compiling_since = resumes ? pipeline->compiling_since : clock_ms();
    pipeline->timings.compiled = true;
    *done = wait;
    if (wait)
        return context->backend->compile(context, &planned->plan, planned->source,
                                         &pipeline->executable, &pipeline->timings.compiled, error);
    if (context->backend->compile_some)
        return context->backend->compile_some(context, &planned->plan, planned->source,
                                              &pipeline->executable, done, error);
    return background_start(context, &planned->plan, planned->source, &pipeline->compiling, error);
}

static cel_status update_program(cel_pipeline *pipeline, bool wait, cel_error *error) {
    if (pipeline->compiled_hash == pipeline->planned->source_hash)
        return CEL_OK;
    bool done = false;
    pipeline->compiled_hash = 0;
    pipeline->tables_current = false;
    cel_status status = compile(pipeline, wait, &done, error);
    if (status == CEL_ERROR_COMPILE && error)
        blame_stage(pipeline->style, error);
    if (status == CEL_OK && done)
        pipeline->compiled_hash = pipeline->planned->source_hash;
    if (status != CEL_OK || done)
        pipeline->compiling_hash = 0;
    pipeline->timings.compile_ms = clock_ms() - pipeline->compiling_since;
    return status;
}

// ---- Tables ----

static cel_status hash_names(cel_names names, uint64_t *hash, cel_error *error) {
    *hash = hash_bytes(*hash, &names.count, sizeof names.count);
    for (int i = 0; i < names.count; i++) {
        if (!names.items || !names.items[i].name)
            return FAIL(error, CEL_ERROR_ARGUMENT, "a name of the frame's is NULL");
        *hash = hash_bytes(hash_string(*hash, names.items[i].name), &names.items[i].id,
                           sizeof(uint32_t));
    }
    return CEL_OK;
}

// Before compiling, so that a misspelt name is refused at once. `frame` keeps its names only if the
// style has a use for them.
static cel_status update_names(cel_pipeline *pipeline, cel_frame *frame, cel_error *error) {
    uint64_t hash = hash_bytes(HASH_SEED, &pipeline->style->table_revision, sizeof(unsigned));
    if (!style_has_overrides(pipeline->style, BY_OBJECT_NAME) &&
        !style_has_overrides(pipeline->style, BY_MATERIAL_NAME))
        frame->object_names = frame->material_names = (cel_names){0};
    TRY(hash_names(frame->object_names, &hash, error));
    TRY(hash_names(frame->material_names, &hash, error));
    pipeline->tables_current &= pipeline->tables_hash == hash;
    pipeline->tables_hash = hash;
    return pipeline->tables_current ? CEL_OK : style_check_names(pipeline->style, frame, error);
}

static cel_status update_tables(cel_pipeline *pipeline, const cel_frame *frame, cel_error *error) {
    if (pipeline->tables_current)
        return CEL_OK;
    float *tables = NULL;
    size_t length = 0;
    TRY(tables_build(&pipeline->planned->plan, frame, &tables, &length, error));
    cel_status status =
        pipeline->context->backend->load_tables(pipeline->executable, tables, length, error);
    free(tables);
    pipeline->tables_current = status == CEL_OK;
    return status;
}

static cel_status advance(cel_pipeline *pipeline, const cel_frame *frame, Goal goal,
                          cel_error *error) {
    TRY(pipeline_plan(pipeline, frame, error));
    if (goal == GOAL_PLANNED)
        return CEL_OK;
    cel_frame named = *frame;
    TRY(update_names(pipeline, &named, error));
    TRY(update_program(pipeline, goal == GOAL_READY, error));
    return pipeline->compiled_hash ? update_tables(pipeline, &named, error) : CEL_OK;
}

static bool is_refusal(cel_status status) {
    return status == CEL_ERROR_COMPILE || status == CEL_ERROR_SCHEDULE;
}

// A schedule may name the rounds of one height, and a stage may need its extent as a constant.
cel_status pipeline_prepare(cel_pipeline *pipeline, const cel_frame *frame, Goal goal,
                            cel_error *error) {
    cel_status status = advance(pipeline, frame, goal, error);
    bool was_rigid = pipeline->planned && !pipeline->planned->plan.graph.elastic;
    if (!is_refusal(status) || !pipeline->resizable || pipeline->rigid || was_rigid)
        return status;
    pipeline->rigid = true;
    return advance(pipeline, frame, goal, error);
}

// ---- Contexts ----

static cel_status take_on(cel_pipeline *pipeline, cel_context *context, const cel_frame *frame,
                          Goal goal, cel_frame *resolved, cel_error *error) {
    if (pipeline->context != context)
        pipeline_unload(pipeline);
    pipeline->context = context;
    *resolved = *frame;
    if (context->interop)
        TRY(context->interop->describe(context->interop, resolved, error));
    else if (frame_has(frame, CEL_MEMORY_GL))
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "for planes of GL, create the context with cel_gl_context_create");
    if (resolved->viewport_x || resolved->viewport_y)
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "a viewport is for planes of GL; give others an offset and a pitch");
    return is_blank(resolved) ? CEL_OK : pipeline_prepare(pipeline, resolved, goal, error);
}

// Compute shaders leave to OpenCL the frames that have no texture or have its memory, and the
// styles and schedules that they refuse.
cel_status pipeline_take(cel_pipeline *pipeline, const cel_frame *frame, Goal goal,
                         cel_frame *resolved, cel_error *error) {
    if (!pipeline || !frame)
        return FAIL(error, CEL_ERROR_ARGUMENT, "the pipeline or the frame is NULL");
    cel_context *home = pipeline->home, *spare = NULL;
    bool textures = frame_has(frame, CEL_MEMORY_GL);
    if (pipeline->needs_spare || !textures || frame_has(frame, CEL_MEMORY_CL_BUFFER) ||
        frame_has(frame, CEL_MEMORY_CL_IMAGE))
        spare = context_spare(home, textures);
    cel_status status = take_on(pipeline, spare ? spare : home, frame, goal, resolved, error);
    if (!is_refusal(status) || spare || !(spare = context_spare(home, textures)))
        return status;
    if (error)
        context_log(home, error->message);
    context_log(home, "this pipeline runs on OpenCL, as compute shaders cannot run it");
    pipeline->needs_spare = true;
    return take_on(pipeline, spare, frame, goal, resolved, error);
}

cel_status cel_plan(cel_pipeline *pipeline, const cel_frame *frame, cel_error *error) {
    cel_frame resolved;
    return pipeline_take(pipeline, frame, GOAL_PLANNED, &resolved, error);
}

cel_status cel_prepare(cel_pipeline *pipeline, const cel_frame *frame, cel_error *error) {
    cel_frame resolved;
    return pipeline_take(pipeline, frame, GOAL_READY, &resolved, error);
}

cel_status cel_prepare_async(cel_pipeline *pipeline, const cel_frame *frame, bool *ready,
                             cel_error *error) {
    if (!ready)
        return FAIL(error, CEL_ERROR_ARGUMENT, "there is nowhere to say if the pipeline is ready");
    cel_frame resolved;
    cel_status status = pipeline_take(pipeline, frame, GOAL_COMPILING, &resolved, error);
    *ready = status == CEL_OK && pipeline->compiled_hash;
    return status;
}
