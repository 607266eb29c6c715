#include "plan/plan.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

bool plan_stores(const Plan *plan, int n) {
    return plan->graph.nodes[n].scheduled && plan->kernels[plan->home[n]].uses[n].stored;
}

static uint64_t plane_size(const Plan *plan, cel_format format, int rows) {
    return (uint64_t)round_up(plan->graph.layout.width, ROW_ALIGNMENT) * (uint64_t)rows *
           cel_format_size(format);
}

size_t intermediate_size(const Plan *plan, int n, int rows) {
    return plan_stores(plan, n) && !plan->graph.nodes[n].idle
               ? plane_size(plan, plan_plane_layout(plan, n).format, rows)
               : 0;
}

size_t intermediates_size(const Plan *plan, int rows) {
    size_t size = marks_size(plan, rows);
    for (int n = 0; n < plan->graph.count; n++)
        size += intermediate_size(plan, n, rows);
    return size;
}

PlaneLayout plan_plane_layout(const Plan *plan, int n) {
    const Node *node = &plan->graph.nodes[n];
    if (is_frame_plane(node))
        return plan->graph.layout.planes[node->slot];
    cel_component component = plan->float_intermediates && !node->whole
                                  ? CEL_FLOAT
                                  : CEL_FORMAT_COMPONENT(node->stage->output_format);
    if (plan->language != LANGUAGE_OPENCL)
        return (PlaneLayout){
            .format = image_format(CEL_FORMAT(component, node->channels), plan->language),
            .image = true};
    if (plan->image_intermediates) // only four-channel images work everywhere
        return (PlaneLayout){.format = CEL_FORMAT(component, 4), .image = true};
    PlaneLayout layout = {.format = CEL_FORMAT(component, node->channels),
                          .planar = plan->planar_intermediates,
                          .aligned = !plan->planar_intermediates};
    // One load takes a pixel of 4, 8 or 16 bytes.
    if (layout.aligned && node->channels > 1 && (node->channels == 3 || component == CEL_UNORM8))
        layout.format = CEL_FORMAT(component, 4);
    layout.vast = plane_size(plan, layout.format, plan->graph.layout.height) > INT32_MAX;
    return layout;
}

int plan_halo_rows(const Plan *plan) {
    int rows = 0;
    for (int k = 0; k < plan->kernel_count; k++)
        rows += plan->kernels[k].halo.y;
    return rows;
}

static cel_status add_kernel(Plan *plan, int mean, cel_error *error) {
    if (plan->kernel_count == CEL_MAX_KERNELS)
        return FAIL(error, CEL_ERROR_SCHEDULE, "schedule: more than %d kernels", CEL_MAX_KERNELS);
    plan->kernels[plan->kernel_count++] = (Kernel){.mean = mean};
    return CEL_OK;
}

static cel_status partition_by_preset(Plan *plan, const Schedule *schedule, cel_error *error) {
    int kernel_of[MAX_NODES] = {0}, first = plan->kernel_count, passes = 0;
    if (schedule->partition == PARTITION_AUTO)
        auto_partition(plan, &schedule->all, kernel_of);
    TRY(add_kernel(plan, NO_NODE, error));
    for (int n = 0; n < plan->graph.count; n++) {
        if (!plan->graph.nodes[n].scheduled)
            continue;
        plan->home[n] =
            first + (schedule->partition == PARTITION_PER_PASS ? passes++ : kernel_of[n]);
        while (plan->kernel_count <= plan->home[n])
            TRY(add_kernel(plan, NO_NODE, error));
    }
    return CEL_OK;
}

static cel_status place_stage(Plan *plan, Span name, cel_error *error) {
    for (int n = 0; n < plan->graph.count; n++) {
        const Node *node = &plan->graph.nodes[n];
        if (!node->scheduled || !span_is(name, node->name))
            continue;
        if (plan->home[n] >= 0)
            return FAIL(error, CEL_ERROR_SCHEDULE,
                        "schedule: stage '%s' is listed twice; use recompute=%s to repeat it",
                        node->name, node->name);
        plan->home[n] = plan->kernel_count - 1;
        return CEL_OK;
    }
    Text stages = {0};
    plan_print_stages(plan, -1, &stages);
    error_set(error, CEL_ERROR_SCHEDULE, "schedule: '%.*s' is not among the live stages: %s",
              SHOWN(name), stages.data ? stages.data : "none");
    text_free(&stages);
    return CEL_ERROR_SCHEDULE;
}

static cel_status partition_as_listed(Plan *plan, const Schedule *schedule, cel_error *error) {
    for (int k = 0; k < schedule->kernel_count; k++) {
        TRY(add_kernel(plan, NO_NODE, error));
        Span list = schedule->kernels[k].words;
        for (Span name; next_name(&list, &name);)
            TRY(place_stage(plan, name, error));
    }
    for (int n = 0; n < plan->graph.count; n++) {
        const Node *node = &plan->graph.nodes[n];
        if (!node->scheduled)
            continue;
        if (plan->home[n] < 0)
            return FAIL(error, CEL_ERROR_SCHEDULE, "schedule: stage '%s' is in no kernel",
                        node->name);
        FOR_READS(read, node) {
            if (plan->home[read->node] > plan->home[n])
                return FAIL(error, CEL_ERROR_SCHEDULE,
                            "schedule: stage '%s' reads '%s', which is in a later kernel",
                            node->name, plan->graph.nodes[read->node].name);
        }
    }
    return CEL_OK;
}

// A kernel's own options, and the general ones where it has none.
static KernelSchedule wishes_for(const Schedule *schedule, int listed) {
    const KernelSchedule *all = &schedule->all;
    if (listed < 0)
        return (KernelSchedule){.reads = READS_DIRECT};
    if (listed >= schedule->kernel_count)
        return *all;
    KernelSchedule own = schedule->kernels[listed];
    own.reads = own.reads ? own.reads : all->reads;
    own.walk = own.walk ? own.walk : all->walk;
    own.tile = own.tile.x ? own.tile : all->tile;
    own.group = own.group.x ? own.group : all->group;
    own.local = own.local.start ? own.local : all->local;
    own.recompute = own.recompute.start ? own.recompute : all->recompute;
    return own;
}

// After the last stage that it holds.
static void name_kernel(Plan *plan, int k) {
    const char *name = "output";
    for (int n = 0; n < plan->graph.count; n++)
        if (plan->kernels[k].mean == n || (plan->graph.nodes[n].scheduled && plan->home[n] == k))
            name = plan->graph.nodes[n].name;
    char *own = plan->kernels[k].name;
    snprintf(own, sizeof plan->kernels[k].name, "k%d_%s", k % CEL_MAX_KERNELS, name);
    for (char *hyphen; (hyphen = strchr(own, '-'));)
        *hyphen = '_';
}

// Vectors load each channel whole; a GPU's work-item does best with one load for its pixel.
static bool can_pack(const Plan *plan) {
    return !is_cpu(plan) && plan->lanes == 1;
}

// A shader has one pixel to a lane and textures for its planes, and no promise of equal bits.
static cel_status check_language(const Plan *plan, const Schedule *schedule, cel_error *error) {
    const char *foreign = plan->strict                             ? "strict mode"
                          : schedule->lanes > 1                    ? "lanes above 1"
                          : schedule->planar_intermediates         ? "memory=planar"
                          : schedule_has_walk(schedule, WALK_ROWS) ? "walk=rows"
                          : schedule_has_walk(schedule, WALK_RUN)  ? "walk=run"
                                                                   : NULL;
    if (foreign && plan->language != LANGUAGE_OPENCL)
        return FAIL(error, CEL_ERROR_SCHEDULE, "schedule: only OpenCL has %s", foreign);
    return CEL_OK;
}

static cel_status choose_lanes_and_lists(Plan *plan, const Schedule *schedule, cel_error *error) {
    bool asked = schedule_has_walk(schedule, WALK_LIST);
    bool possible = schedule->lanes <= 1 && !schedule_has_walk(schedule, WALK_ROWS);
    if (asked && !possible)
        return FAIL(error, CEL_ERROR_SCHEDULE,
                    "schedule: walk=list goes with neither walk=rows nor lanes above 1");
    plan->lanes = schedule->lanes                                  ? schedule->lanes
                  : asked || schedule_has_walk(schedule, WALK_RUN) ? 1
                                                                   : auto_lanes(plan);
    if (plan->graph.layout.width < plan->lanes) // loads move whole lanes
        plan->lanes = 1;
    bool usual = !is_cpu(plan) && !is_software_gl(plan) && schedule->all.walk != WALK_TILE;
    choose_marked_planes(plan, asked || (possible && usual));
    return CEL_OK;
}

static cel_status plan_kernel(Plan *plan, int k, const Schedule *schedule, int listed,
                              cel_error *error) {
    KernelSchedule wish = wishes_for(schedule, listed);
    name_kernel(plan, k);
    TRY(kernel_trace(plan, k, &wish, error));
    auto_walk(plan, &plan->kernels[k], &wish);
    Walk own = listed >= 0 ? schedule->kernels[listed].walk : WALK_AUTO;
    if (own && own != wish.walk)
        return FAIL(
            error, CEL_ERROR_SCHEDULE,
            "schedule: kernel %s cannot have walk=%s, which needs no local plane, no stencil on "
            "the kernel's own stages, and %s",
            plan->kernels[k].name, walk_names[own],
            own == WALK_RUN ? "one lane"
                            : "results that all follow from or-zero reads of earlier kernels");
    TRY(auto_shape(plan, k, &wish, error));
    return is_cpu(plan) ? auto_planes(plan, k, &wish, error) : CEL_OK;
}

static cel_status make_as_told(Plan *plan, const Schedule *schedule, cel_error *error) {
    TRY(check_language(plan, schedule, error));
    TRY(choose_lanes_and_lists(plan, schedule, error));
    plan->float_intermediates = plan->strict || schedule->float_intermediates;
    plan->image_intermediates = schedule->image_intermediates;
    plan->planar_intermediates = schedule->planar_intermediates || !can_pack(plan);
    if (plan->image_intermediates && !plan->device.images)
        return FAIL(error, CEL_ERROR_SCHEDULE, "schedule: this device has no images");
    plan->kernel_count = 0;
    for (int n = 0; n < plan->graph.count; n++) {
        plan->home[n] = -1;
        if (plan->graph.nodes[n].kind != NODE_MEAN)
            continue;
        TRY(add_kernel(plan, n, error));
        TRY(add_kernel(plan, n, error));
        plan->kernels[plan->kernel_count - 1].totals = true;
    }
    int means = plan->kernel_count;
    TRY(schedule->partition == PARTITION_LISTED ? partition_as_listed(plan, schedule, error)
                                                : partition_by_preset(plan, schedule, error));
    for (int n = plan->graph.count - 1; plan->graph.nodes[n].kind == NODE_OUTPUT; n--) {
        plan->home[n] = plan->kernel_count - 1;
        plan->kernels[plan->home[n]].uses[n].stored = true;
    }

    // Last to first: a kernel stores what later ones turn out to load.
    bool lists = false;
    for (int k = plan->kernel_count - 1; k >= 0; k--) {
        TRY(plan_kernel(plan, k, schedule, k - means, error));
        lists |= plan->kernels[k].walk == WALK_LIST;
    }
    choose_marked_planes(plan, lists);
    for (int k = 0; k < plan->kernel_count; k++)
        model_kernel(plan, &plan->kernels[k]);
    return CEL_OK;
}

// Infinity if the schedule is illegal.
static double nominal_ms(Plan *plan, const Schedule *schedule) {
    double ms = make_as_told(plan, schedule, NULL) == CEL_OK ? 0 : INFINITY;
    for (int k = 0; k < plan->kernel_count && isfinite(ms); k++)
        ms += model_nominal_ms(plan, &plan->kernels[k]);
    return ms;
}

static bool skips_work(const Graph *graph) {
    bool skips = false;
    for (int n = 0; n < graph->count; n++)
        skips |= graph->nodes[n].skips;
    return skips;
}

// The search weighs only some choices of planes, so the plainest alternative gets the last word,
// where the model knows how often planes are read.
cel_status plan_make(Plan *plan, const Schedule *schedule, cel_error *error) {
    if (schedule->partition != PARTITION_AUTO || schedule->all.reads || schedule->all.local.start)
        return make_as_told(plan, schedule, error);
    Schedule tiled = *schedule, direct = *schedule;
    direct.all.reads = READS_DIRECT;
    if (is_software_gl(plan))
        return make_as_told(plan, &direct, error);
    if (skips_work(&plan->graph))
        return make_as_told(plan, schedule, error);
    tiled.partition = PARTITION_FUSED;
    tiled.all.reads = READS_TILED;
    double tiled_ms = nominal_ms(plan, &tiled), own_ms = nominal_ms(plan, schedule);
    if (isfinite(own_ms) && own_ms <= tiled_ms)
        return CEL_OK;
    return make_as_told(plan, tiled_ms < own_ms ? &tiled : schedule, error);
}

void plan_print_stages(const Plan *plan, int kernel, Text *text) {
    const char *gap = "";
    for (int n = 0; n < plan->graph.count; n++) {
        const Node *node = &plan->graph.nodes[n];
        if ((node->scheduled && (kernel < 0 || plan->home[n] == kernel)) ||
            (kernel >= 0 && plan->kernels[kernel].mean == n)) {
            text_printf(text, "%s%s", gap, node->name);
            gap = " ";
        }
    }
}

static void print_kernel(const Plan *plan, int k, Text *text) {
    const Kernel *kernel = &plan->kernels[k];
    text_printf(text, "[");
    plan_print_stages(plan, k, text);
    const char *lead = " recompute=";
    for (int n = 0; n < plan->graph.count; n++)
        if (kernel->uses[n].source == SOURCE_COMPUTED && plan->graph.nodes[n].scheduled &&
            plan->home[n] != k) {
            text_printf(text, "%s%s", lead, plan->graph.nodes[n].name);
            lead = ",";
        }
    lead = " local=";
    for (int n = 0; n < plan->graph.count; n++)
        if (kernel->uses[n].local) {
            text_printf(text, "%s%s", lead, plan->graph.nodes[n].name);
            lead = ",";
        }
    bool plain = kernel->local_bytes == 0 && kernel->walk != WALK_RUN;
    text_printf(text, "%s tile=%dx%d group=%dx%d%s%s] ", plain ? " direct" : "", kernel->tile.x,
                kernel->tile.y, kernel->group.x, kernel->group.y,
                plain ? "" : " walk=", plain ? "" : walk_names[kernel->walk]);
}

void plan_print(const Plan *plan, Text *text) {
    for (int k = 0; k < plan->kernel_count; k++)
        if (plan->kernels[k].mean == NO_NODE)
            print_kernel(plan, k, text);
    text_printf(text, "lanes=%d%s%s", plan->lanes,
                plan->float_intermediates && !plan->strict ? " precision=float" : "",
                plan->image_intermediates                      ? " memory=image"
                : plan->planar_intermediates && can_pack(plan) ? " memory=planar"
                                                               : "");
}
