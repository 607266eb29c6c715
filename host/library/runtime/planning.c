// A pipeline's plan: making it, describing it, and remembering a tuned one.
#include "generate/generate.h"
#include "runtime/pipeline.h"
#include "runtime/tuning.h"
#include "style/check.h"

#include <stdlib.h>
#include <string.h>

void planned_free(Planned **handle) {
    Planned *planned = *handle;
    if (!planned)
        return;
    for (int k = 0; k < CEL_MAX_KERNELS; k++)
        free(planned->kernel_stages[k]);
    free(planned->source);
    free(planned->schedule);
    free(planned->stages);
    free(planned);
    *handle = NULL;
}

static cel_status apply_schedule(Plan *plan, const char *text, cel_error *error) {
    Schedule schedule;
    TRY(schedule_parse(text, &schedule, error));
    return plan_make(plan, &schedule, error);
}

bool pipeline_is_auto(const cel_pipeline *pipeline) {
    return strcmp(pipeline->schedule, "auto") == 0;
}

static bool apply_tuning(const cel_pipeline *pipeline, Planned *planned) {
    Plan *plan = &planned->plan;
    if (pipeline->ignore_tuning || !pipeline_is_auto(pipeline))
        return false;
    char *stored =
        tuning_find(pipeline->context, pipeline->style, &plan->graph, &planned->tuned_on);
    bool applied = stored && apply_schedule(plan, stored, NULL) == CEL_OK;
    if (stored && !applied)
        context_log(pipeline->context, "ignoring a stale tuning result");
    free(stored);
    return applied;
}

static cel_status describe_plan(Planned *planned, cel_error *error) {
    const Plan *plan = &planned->plan;
    if (!planned->source) {
        TRY(generate_program(plan, &planned->source, error));
        planned->source_hash = hash_string(HASH_SEED, planned->source);
    }
    Text text = {0};
    plan_print(plan, &text);
    TRY(text_finish(&text, &planned->schedule, error));
    for (int k = -1; k < plan->kernel_count; k++) {
        plan_print_stages(plan, k, &text);
        TRY(text_finish(&text, k < 0 ? &planned->stages : &planned->kernel_stages[k], error));
    }
    return CEL_OK;
}

static bool is_resized(const Planned *old, const Planned *planned) {
    if (!old || old->structure_revision != planned->structure_revision)
        return false;
    Layout resized;
    memcpy(&resized, &planned->plan.graph.layout, sizeof resized); // with its padding
    resized.width = old->plan.graph.layout.width, resized.height = old->plan.graph.layout.height;
    resized.picture_width = old->plan.graph.layout.picture_width;
    resized.picture_height = old->plan.graph.layout.picture_height;
    return layouts_equal(&resized, &old->plan.graph.layout) &&
           graph_key(&old->plan.graph) == graph_key(&planned->plan.graph);
}

// Of two plans that differ in their size alone.
static bool have_one_source(const Plan *a, const Plan *b) {
    bool same = a->lanes == b->lanes;
    for (int n = 0; n < a->graph.count; n++)
        same &=
            memcmp(&a->graph.nodes[n].extent, &b->graph.nodes[n].extent, sizeof(Extent)) == 0 &&
            (!plan_stores(a, n) || plan_plane_layout(a, n).vast == plan_plane_layout(b, n).vast);
    return same;
}

static cel_status make_plan(const cel_pipeline *pipeline, const Layout *layout, Planned *old,
                            Planned *planned, cel_error *error) {
    Plan *plan = &planned->plan;
    plan->device = pipeline->context->info;
    plan->language = pipeline->context->language;
    plan->strict = pipeline->strict;
    planned->structure_revision = pipeline->style->structure_revision;
    TRY(graph_build(pipeline->style, layout, pipeline->show, &plan->graph, error));
    bool resized = is_resized(old, planned);
    // Another schedule is another program, so a resizable pipeline stays with its first size's.
    bool stays = resized && pipeline->resizable;
    planned->tuned = !stays && apply_tuning(pipeline, planned);
    // The model's choices do not depend on the size, so resizing is spared its search.
    bool kept = resized && !planned->tuned &&
                (old->tuned ? stays : old->plan.graph.layout.width >= MAX_LANES) &&
                apply_schedule(plan, old->schedule, NULL) == CEL_OK;
    if (kept)
        planned->tuned = old->tuned, planned->tuned_on = old->tuned_on;
    if (!kept && !planned->tuned)
        TRY(apply_schedule(plan, pipeline->schedule, error));
    if (kept && have_one_source(&old->plan, plan)) {
        planned->source = old->source, old->source = NULL;
        planned->source_hash = old->source_hash;
    }
    return describe_plan(planned, error);
}

cel_status pipeline_plan(cel_pipeline *pipeline, const cel_frame *frame, cel_error *error) {
    Layout layout;
    TRY(layout_of_frame(frame, &layout, error));
    layout.resizable = pipeline->resizable && !pipeline->rigid;
    const Interop *interop = pipeline->context->interop;
    if (interop)
        interop->amend(interop, &layout);
    Planned *old = pipeline->planned;
    if (old && old->structure_revision == pipeline->style->structure_revision &&
        layouts_equal(&old->plan.graph.layout, &layout))
        return CEL_OK;

    cel_error remark;
    if (style_check_lists(pipeline->style, &remark) != CEL_OK)
        context_log(pipeline->context, remark.message);
    if (style_check_overrides(pipeline->style, frame, &remark) != CEL_OK)
        context_log(pipeline->context, remark.message);
    pipeline->tables_current = false;
    pipeline->planned = calloc(1, sizeof *pipeline->planned);
    cel_status status = pipeline->planned
                            ? make_plan(pipeline, &layout, old, pipeline->planned, error)
                            : FAIL_MEMORY(error);
    planned_free(&old);
    if (status != CEL_OK)
        planned_free(&pipeline->planned);
    return status;
}

cel_status cel_pipeline_remember(cel_pipeline *pipeline, cel_error *error) {
    if (!pipeline || !pipeline->planned)
        return FAIL(error, CEL_ERROR_ARGUMENT, "there is no plan to remember; run a frame first");
    const Planned *planned = pipeline->planned;
    return tuning_store(pipeline->context, pipeline->style, &planned->plan.graph, planned->schedule,
                        error);
}

void cel_pipeline_ignore_tuning(cel_pipeline *pipeline) {
    if (!pipeline)
        return;
    pipeline->ignore_tuning = true;
    planned_free(&pipeline->planned);
}

bool cel_pipeline_plan(const cel_pipeline *pipeline, cel_plan_info *info) {
    const Planned *planned = pipeline ? pipeline->planned : NULL;
    if (!planned || !info)
        return false;
    const Plan *plan = &planned->plan;
    *info =
        (cel_plan_info){.schedule = planned->schedule,
                        .source = planned->source,
                        .stages = planned->stages,
                        .source_hash = planned->source_hash,
                        .inputs = (uint32_t)graph_slots(&plan->graph) & ((1U << OUTPUT_SLOT) - 1),
                        .kernel_count = plan->kernel_count,
                        .lanes = plan->lanes,
                        .glsl = plan->language != LANGUAGE_OPENCL,
                        .tuned = planned->tuned};
    info->intermediate_bytes = intermediates_size(plan, plan->graph.layout.height);
    for (int k = 0; k < plan->kernel_count; k++) {
        info->bytes_per_pixel += plan->kernels[k].bytes;
        info->operations_per_pixel += plan->kernels[k].operations;
        info->predicted_ms += plan->kernels[k].predicted_ms;
    }
    return true;
}

bool cel_pipeline_kernel(const cel_pipeline *pipeline, int index, cel_kernel_info *info) {
    const Planned *planned = pipeline ? pipeline->planned : NULL;
    if (!planned || !info || index < 0 || index >= planned->plan.kernel_count)
        return false;
    const Kernel *kernel = &planned->plan.kernels[index];
    *info = (cel_kernel_info){.name = kernel->name,
                              .stages = planned->kernel_stages[index],
                              .halo_x = kernel->halo.x,
                              .halo_y = kernel->halo.y,
                              .local_bytes = kernel->local_bytes,
                              .bytes_per_pixel = kernel->bytes,
                              .operations_per_pixel = kernel->operations,
                              .recomputed = kernel->recomputed,
                              .predicted_ms = kernel->predicted_ms};
    if (pipeline->compiled_hash == planned->source_hash)
        info->private_bytes =
            pipeline->context->backend->private_bytes(pipeline->executable, index);
    return true;
}
