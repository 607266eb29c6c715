// Running a frame: whole, beside others, or in strips if it would take too much of the device's
// memory.
#include "base/clock.h"
#include "runtime/pipeline.h"

#include <math.h>
#include <string.h>

// Left to itself, a CPU device keeps the planes between its kernels within this many bytes.
enum { CPU_INTERMEDIATE_BYTES = 256 << 20 };

_Static_assert(SLOT_COUNT < 64, "a set of slots can be shifted until it is empty");

// Visits each slot of a set.
#define FOR_SLOTS(slot, set)                                                                       \
    for (int(slot) = 0; (set) >> (slot); (slot)++)                                                 \
        if ((set) >> (slot)&1)

// ---- Checking ----

static bool start_alike(const cel_plane *a, const cel_plane *b) {
    if (a->memory != b->memory)
        return false;
    if (a->memory == CEL_MEMORY_HOST)
        return (uintptr_t)a->data + a->offset == (uintptr_t)b->data + b->offset;
    return a->data == b->data && (a->offset == b->offset || a->memory == CEL_MEMORY_CL_IMAGE);
}

// Refuses planes that are missing or written over.
static cel_status check_planes(const Plan *plan, const cel_frame *frame, cel_error *error) {
    uint64_t slots = graph_slots(&plan->graph);
    FOR_SLOTS(slot, slots) {
        const cel_plane *plane = frame_plane(frame, slot);
        if (plane->memory == CEL_MEMORY_GL) // the bridge has seen to it
            continue;
        if (!plane->data)
            return FAIL(error, CEL_ERROR_ARGUMENT, "the %s plane has no data",
                        slot_name(frame, slot));
        for (int output = larger(slot + 1, OUTPUT_SLOT); slots >> output; output++)
            if (start_alike(plane, frame_plane(frame, output)))
                return FAIL(error, CEL_ERROR_ARGUMENT, "an output cannot be the %s plane too",
                            slot_name(frame, slot));
    }
    return CEL_OK;
}

// ---- Strips ----

static cel_status start_strip(cel_pipeline *pipeline, const Strip *strip, cel_error *error) {
    cel_context *context = pipeline->context;
    double start = clock_ms();
    TRY(context->backend->bind(pipeline->executable, strip, error));
    if (context->profile) {
        TRY(cel_finish(context, error));
        pipeline->timings.upload_ms += clock_ms() - start;
        pipeline->timings.kernel_count = strip->end_kernel;
    }
    return context->backend->dispatch(pipeline->executable, strip,
                                      context->profile ? pipeline->kernel_times : NULL, error);
}

// Runs some of the kernels over the frame, `rows` rows at a time with `halo` more on each side.
static cel_status sweep(cel_pipeline *pipeline, Strip strip, int rows, int halo, int first_kernel,
                        int end_kernel, cel_error *error) {
    View *view = &strip.view;
    strip.first_kernel = first_kernel;
    strip.end_kernel = end_kernel;
    for (int first = 0; first < view->full_height; first += rows) {
        int end = smaller(first + rows, view->full_height);
        view->top = larger(first - halo, 0);
        view->height = smaller(end + halo, view->full_height) - view->top;
        view->first_row = first - view->top;
        view->end_row = end - view->top;
        cel_status status = start_strip(pipeline, &strip, error);
        double start = clock_ms();
        cel_status unbound = pipeline->context->backend->unbind(
            pipeline->executable, &strip, status == CEL_OK, status == CEL_OK ? error : NULL);
        TRY(status);
        TRY(unbound);
        if (pipeline->context->profile)
            pipeline->timings.download_ms += clock_ms() - start;
    }
    return CEL_OK;
}

// A quarter is left to the driver and to other programs. GL does not tell what a device has.
static double memory_limit(const cel_context *context) {
    return context->memory_limit         ? (double)context->memory_limit
           : context->info.global_memory ? 0.75 * (double)context->info.global_memory
                                         : 0x1p31;
}

// How many rows of every plane that needs device memory fit there at once, with `copies` of each
// host plane.
static int rows_that_fit(const cel_pipeline *pipeline, const cel_frame *frame, int copies) {
    const Plan *plan = &pipeline->planned->plan;
    double all = 1, largest = 1;
    for (int n = 0; n < plan->graph.count; n++) {
        double row = (double)intermediate_size(plan, n, 1);
        all += row;
        largest = fmax(largest, row);
    }
    uint64_t slots = graph_slots(&plan->graph);
    FOR_SLOTS(slot, slots) {
        const cel_plane *plane = frame_plane(frame, slot);
        if (plane->memory != CEL_MEMORY_HOST)
            continue;
        double row = (double)cel_format_size(plane->format) * frame->width;
        all += row * copies;
        largest = fmax(largest, row);
    }
    return (int)fmin(CEL_MAX_SIZE, fmin(memory_limit(pipeline->context) / all,
                                        (double)pipeline->context->info.max_allocation / largest));
}

// A CPU's device memory is the host's, and strips cost it little while their halos are a small
// share.
static int rows_worth_keeping(const cel_pipeline *pipeline) {
    const Plan *plan = &pipeline->planned->plan;
    size_t row = intermediates_size(plan, 1);
    if (!row || !is_cpu(plan) || !pipeline_is_auto(pipeline))
        return CEL_MAX_SIZE;
    return larger((int)(CPU_INTERMEDIATE_BYTES / row), 8 * plan_halo_rows(plan) + 1);
}

static Strip whole_frame(const cel_pipeline *pipeline, const cel_frame *frame) {
    const Plan *plan = &pipeline->planned->plan;
    return (Strip){.plan = plan,
                   .frame = frame,
                   .view = view_of_frame(frame, &plan->graph.layout),
                   .end_kernel = plan->kernel_count,
                   .crowded = rows_that_fit(pipeline, frame, COPY_SETS) < frame->height};
}

// ---- Frames ----

static cel_status run_resolved(cel_pipeline *pipeline, const cel_frame *frame, cel_error *error) {
    const Plan *plan = &pipeline->planned->plan;
    TRY(check_planes(plan, frame, error));
    Strip whole = whole_frame(pipeline, frame);
    int fitting = smaller(rows_that_fit(pipeline, frame, 1), rows_worth_keeping(pipeline));
    int halo = plan_halo_rows(plan);
    if (fitting >= frame->height)
        return sweep(pipeline, whole, frame->height, 0, 0, plan->kernel_count, error);
    if (fitting <= 2 * halo)
        return FAIL(error, CEL_ERROR_LIMIT,
                    "the device's memory holds %d rows of this frame, and the style needs %d",
                    fitting, 2 * halo + 1);
    // A mean is of the whole frame, so it sees every strip before the next kernel sees any.
    int means = 0;
    for (; plan->kernels[means].mean != NO_NODE; means++)
        TRY(sweep(pipeline, whole, fitting, 0, means, means + 1, error));
    return sweep(pipeline, whole, fitting - 2 * halo, halo, means, plan->kernel_count, error);
}

static cel_status run_borrowed(cel_pipeline *pipeline, cel_frame *frame, cel_error *error) {
    Interop *interop = pipeline->context->interop;
    double *handover = &pipeline->timings.handover_ms;
    double start = clock_ms();
    TRY(interop->acquire(interop, frame, graph_slots(&pipeline->planned->plan.graph), error));
    *handover = clock_ms() - start;
    // Only now is it known how the borrowed memory is aligned.
    cel_status status = pipeline_prepare(pipeline, frame, GOAL_READY, error);
    if (status == CEL_OK)
        status = run_resolved(pipeline, frame, error);
    start = clock_ms();
    cel_status released = interop->release(interop, status == CEL_OK, status == CEL_OK ? error : 0);
    *handover += clock_ms() - start;
    return status == CEL_OK ? released : status;
}

static cel_status begin_frame(cel_pipeline *pipeline, const cel_frame *frame, cel_frame *resolved,
                              cel_error *error) {
    TRY(pipeline_take(pipeline, frame, GOAL_READY, resolved, error));
    cel_timings *timings = &pipeline->timings;
    *timings = (cel_timings){.compile_ms = timings->compile_ms, .compiled = timings->compiled};
    memset(pipeline->kernel_times, 0, sizeof pipeline->kernel_times);
    return CEL_OK;
}

static cel_status run_alone(cel_pipeline *pipeline, cel_frame *resolved, cel_error *error) {
    return pipeline->context->interop ? run_borrowed(pipeline, resolved, error)
                                      : run_resolved(pipeline, resolved, error);
}

cel_status cel_run(cel_pipeline *pipeline, const cel_frame *frame, cel_error *error) {
    cel_frame resolved;
    TRY(begin_frame(pipeline, frame, &resolved, error));
    return is_blank(&resolved) ? CEL_OK : run_alone(pipeline, &resolved, error);
}

cel_status cel_submit(cel_pipeline *pipeline, const cel_frame *frame, cel_fence **fence,
                      cel_error *error) {
    if (!fence)
        return FAIL(error, CEL_ERROR_ARGUMENT, "there is nowhere to put the fence");
    *fence = NULL;
    cel_frame resolved;
    TRY(begin_frame(pipeline, frame, &resolved, error));
    if (is_blank(&resolved))
        return CEL_OK;
    cel_context *context = pipeline->context;
    Strip whole = whole_frame(pipeline, &resolved);
    if (!context_copies(context) || !context->backend->submit || frame_has(frame, CEL_MEMORY_GL) ||
        whole.crowded) {
        TRY(run_alone(pipeline, &resolved, error));
        return cel_finish(context, error);
    }
    TRY(check_planes(whole.plan, &resolved, error));
    cel_status status = context->backend->submit(pipeline->executable, &whole, fence, error);
    if (status != CEL_OK) // the caller is about to get its memory back
        cel_finish(context, NULL);
    return status;
}
