// One kernel's plan: where each plane comes from, its halo, and the tiles that fit the device.
#include "plan/plan.h"

#include <limits.h>
#include <math.h>

// Recomputing stencils inside stencils multiplies code; past this, compilers take minutes.
enum { MAX_COPIES = 128 };

static bool lists_node(Span list, const Node *node) {
    for (Span name; next_name(&list, &name);)
        if (span_is(name, node->name))
            return true;
    return false;
}

static Source source_of(const Plan *plan, int index, const KernelSchedule *wish, int n) {
    const Node *node = &plan->graph.nodes[n];
    const Kernel *kernel = &plan->kernels[index];
    if (node->kind == NODE_INPUT)
        return SOURCE_MEMORY;
    if (node->kind == NODE_MEAN)
        return kernel->mean == n && !kernel->totals ? SOURCE_COMPUTED : SOURCE_MEAN;
    bool computed = !node->scheduled || kernel->mean != NO_NODE || plan->home[n] == index ||
                    lists_node(wish->recompute, node);
    return computed ? SOURCE_COMPUTED : SOURCE_MEMORY;
}

static cel_status check_names(const Plan *plan, Span list, const char *option, cel_error *error) {
    for (Span name; next_name(&list, &name);) {
        int n = 0;
        while (n < plan->graph.count && !span_is(name, plan->graph.nodes[n].name))
            n++;
        if (n == plan->graph.count)
            return FAIL(error, CEL_ERROR_SCHEDULE,
                        "schedule: %s=%.*s names no live stage and no plane of the frame", option,
                        SHOWN(name));
    }
    return CEL_OK;
}

// A kernel that is not run can hold nothing else, and must find the round's source in memory.
static cel_status check_optional(const Plan *plan, const Kernel *kernel, cel_error *error) {
    for (int n = 0; n < plan->graph.count; n++) {
        const Node *node = &plan->graph.nodes[n];
        if (!node->optional || kernel->uses[n].source != SOURCE_COMPUTED)
            continue;
        int source = round_source(&plan->graph, n);
        bool alone = source != NO_NODE && kernel->uses[source].source == SOURCE_MEMORY;
        for (int other = 0; other < plan->graph.count; other++)
            alone &= other == n || !kernel->uses[other].stored;
        if (!alone)
            return FAIL(error, CEL_ERROR_SCHEDULE,
                        "schedule: '%s' runs only in tall frames, and needs a kernel to itself",
                        node->name);
    }
    return CEL_OK;
}

bool has_stencil_on(const Plan *plan, const Kernel *kernel, Source source) {
    for (int n = 0; n < plan->graph.count; n++)
        if (kernel->uses[n].stencil && kernel->uses[n].source == source)
            return true;
    return false;
}

bool kernel_is_idle(const Plan *plan, const Kernel *kernel) {
    for (int n = 0; n < plan->graph.count; n++)
        if (kernel->uses[n].stored)
            return plan->graph.nodes[n].idle;
    return false;
}

cel_status kernel_trace(Plan *plan, int index, const KernelSchedule *wish, cel_error *error) {
    Kernel *kernel = &plan->kernels[index];
    TRY(check_names(plan, wish->recompute, "recompute", error));
    TRY(check_names(plan, wish->local, "local", error));
    if (kernel->mean != NO_NODE)
        kernel->uses[kernel->mean].stored = true;

    bool needed[MAX_NODES] = {0};
    bool idle = true;
    for (int n = plan->graph.count - 1; n >= 0; n--) {
        const Node *node = &plan->graph.nodes[n];
        Use *use = &kernel->uses[n];
        if (!needed[n] && !use->stored)
            continue;
        idle = false;
        use->source = source_of(plan, index, wish, n);
        kernel->halo =
            (Size){larger(kernel->halo.x, use->halo.x), larger(kernel->halo.y, use->halo.y)};
        if (use->source == SOURCE_MEMORY && node->kind == NODE_STAGE)
            plan->kernels[plan->home[n]].uses[n].stored = true;
        if (use->source != SOURCE_COMPUTED)
            continue;
        FOR_READS(read, node) {
            Use *producer = &kernel->uses[read->node];
            needed[read->node] = true;
            producer->stencil |= has_radius(read);
            producer->halo.x = larger(producer->halo.x, use->halo.x + read->radius_x);
            producer->halo.y = larger(producer->halo.y, use->halo.y + read->radius_y);
        }
    }
    if (idle)
        return FAIL(error, CEL_ERROR_SCHEDULE, "schedule: nothing reads what kernel %s computes",
                    kernel->name);
    if (kernel->mean != NO_NODE && (kernel->halo.x || kernel->halo.y))
        return FAIL(error, CEL_ERROR_STYLE,
                    "stage '%s' is a mean, so it cannot depend on a read with a radius",
                    plan->graph.nodes[kernel->mean].name);
    return check_optional(plan, kernel, error);
}

// It first forgets any earlier shape, so that several can be tried.
static void choose_local_planes(const Plan *plan, Kernel *kernel, const KernelSchedule *wish) {
    for (int n = 0; n < plan->graph.count; n++) {
        Use *use = &kernel->uses[n];
        *use = (Use){.source = use->source,
                     .stencil = use->stencil,
                     .stored = use->stored,
                     .halo = use->halo};
        if (use->source == SOURCE_UNUSED || use->source == SOURCE_MEAN ||
            plan->graph.nodes[n].kind == NODE_OUTPUT)
            continue;
        if (wish->local.start)
            use->local = lists_node(wish->local, &plan->graph.nodes[n]);
        else if (wish->reads == READS_AUTO)
            use->local = auto_local(plan, kernel, wish, n) != kernel->overruled[n];
        else
            use->local = wish->reads == READS_TILED && use->stencil;
    }
}

const Read *sparse_source(const Plan *plan, const Kernel *kernel, int n) {
    if (plan->lanes > 1 && kernel->uses[n].source == SOURCE_COMPUTED)
        FOR_READS(read, &plan->graph.nodes[n]) {
            if (read->or_zero && kernel->uses[read->node].local)
                return read;
        }
    return NULL;
}

static void choose_flagged_planes(const Plan *plan, Kernel *kernel) {
    for (int n = 0; n < plan->graph.count && kernel->walk == WALK_ROWS; n++) {
        const Read *source = sparse_source(plan, kernel, n);
        if (source && kernel->uses[n].local)
            kernel->uses[n].flagged = kernel->uses[source->node].flagged = true;
    }
}

// Sizes the local tiles. A walk down the rows keeps only the rows between the newest, which runs
// `halo.y` ahead of the output, and the oldest that a reader still needs.
static void size_tiles(const Plan *plan, Kernel *kernel) {
    int oldest[MAX_NODES] = {0};
    for (int n = 0; n < plan->graph.count; n++)
        oldest[n] = kernel->uses[n].stored ? 0 : INT_MAX;
    kernel->local_bytes = sizeof(int32_t) * list_length(kernel);
    for (int n = plan->graph.count - 1; n >= 0; n--) {
        const Node *node = &plan->graph.nodes[n];
        Use *use = &kernel->uses[n];
        if (use->local) {
            use->extent.x = kernel->tile.x + 2 * round_up(use->halo.x, plan->lanes);
            // Rows that lie whole kilobytes apart would crowd into a few sets of a CPU's cache.
            if (kernel->walk == WALK_ROWS && use->extent.x % 256 == 0)
                use->extent.x += 2 * MAX_LANES;
            use->extent.y = kernel->walk == WALK_ROWS ? use->halo.y - oldest[n] + 1
                                                      : kernel->tile.y + 2 * use->halo.y;
            size_t cells = (size_t)use->extent.x * (size_t)use->extent.y * (size_t)node->channels;
            kernel->local_bytes += (cells + 2 * (size_t)plan->lanes) * sizeof(float);
        }
        if (use->flagged)
            kernel->local_bytes += (size_t)flags_length(plan, kernel, n) * sizeof(uint32_t);
        if (use->source != SOURCE_COMPUTED)
            continue;
        FOR_READS(read, node) {
            int row = (use->local ? use->halo.y : oldest[n]) - read->radius_y;
            oldest[read->node] = smaller(row, oldest[read->node]);
        }
    }
}

Size kernel_groups(const Plan *plan, const Kernel *kernel, int width, int rows) {
    if (kernel->mean != NO_NODE)
        return (Size){1, kernel->totals ? 1 : MEAN_ROWS};
    Size groups = {round_up(width, kernel->tile.x) / kernel->tile.x,
                   round_up(rows, kernel->tile.y) / kernel->tile.y};
    if (!walks_rows(kernel))
        return groups;
    // The same number for each core, unless halos would then be most of the work.
    int worthwhile = larger(groups.x * rows / (4 * kernel->halo.y + 4), groups.y);
    return (Size){1,
                  smaller(round_up(groups.y, larger(plan->device.compute_units, 1)), worthwhile)};
}

int plan_shares(const Plan *plan) {
    int most = 0;
    for (const Kernel *kernel = plan->kernels; kernel < plan->kernels + plan->kernel_count;
         kernel++) {
        Size groups =
            kernel_groups(plan, kernel, plan->graph.layout.width, plan->graph.layout.height);
        most = larger(most, walks_rows(kernel) ? groups.y : 0);
    }
    return most;
}

// Halves the tile's longer side while the group still divides it. Rings lose only as much of their
// width as they must.
static bool shrink_tile(const Plan *plan, Kernel *kernel) {
    if (kernel->walk == WALK_ROWS && kernel->tile.x > 2 * ROW_ALIGNMENT) {
        kernel->tile.x -= ROW_ALIGNMENT;
        return true;
    }
    bool can_narrow = kernel->tile.x % (2 * kernel->group.x * plan->lanes) == 0;
    bool can_flatten = kernel->tile.y % (2 * kernel->group.y) == 0 && kernel->walk != WALK_ROWS;
    if (can_narrow && (!can_flatten || kernel->tile.x > kernel->tile.y * plan->lanes))
        kernel->tile.x /= 2;
    else if (can_flatten)
        kernel->tile.y /= 2;
    return can_narrow || can_flatten;
}

// Once the tile is as small as the group, both shrink, down to two warps.
static bool shrink_group(const Plan *plan, Kernel *kernel) {
    if (kernel->group.x * kernel->group.y <= 64)
        return false;
    *(kernel->group.x > kernel->group.y ? &kernel->group.x : &kernel->group.y) /= 2;
    return shrink_tile(plan, kernel);
}

static cel_status fit_geometry(const Plan *plan, Kernel *kernel, const KernelSchedule *wish,
                               cel_error *error) {
    kernel->walk = wish->walk;
    kernel->tile = wish->tile;
    kernel->group = wish->group;
    auto_geometry(plan, kernel);
    Size tile = kernel->tile, group = kernel->group;
    if ((size_t)group.x * (size_t)group.y > plan->device.max_group_size)
        return FAIL(error, CEL_ERROR_SCHEDULE,
                    "schedule: group=%dx%d is more than the device's %zu work-items", group.x,
                    group.y, plan->device.max_group_size);
    if (tile.x % (group.x * plan->lanes) || tile.y % group.y)
        return FAIL(error, CEL_ERROR_SCHEDULE,
                    "schedule: tile=%dx%d is not a multiple of group=%dx%d with %d lanes", tile.x,
                    tile.y, group.x, group.y, plan->lanes);
    if (kernel->walk == WALK_ROWS && group.x * group.y > 1)
        return FAIL(error, CEL_ERROR_SCHEDULE, "schedule: walk=rows needs group=1x1");
    if (kernel->walk == WALK_RUN && (tile.x != RUN_LENGTH * group.x || tile.y != group.y))
        return FAIL(error, CEL_ERROR_SCHEDULE,
                    "schedule: walk=run needs a tile as tall as the group, and %d times as wide",
                    RUN_LENGTH);
    choose_flagged_planes(plan, kernel);
    choose_run_planes(plan, kernel);
    do
        size_tiles(plan, kernel);
    while (kernel->local_bytes > plan->device.local_memory && !wish->tile.x &&
           (shrink_tile(plan, kernel) || (!wish->group.x && shrink_group(plan, kernel))));
    if (kernel->local_bytes > plan->device.local_memory)
        return FAIL(error, CEL_ERROR_SCHEDULE,
                    "schedule: kernel %s needs %zu bytes of local memory, and the device has %llu; "
                    "use a smaller tile or more kernels",
                    kernel->name, kernel->local_bytes,
                    (unsigned long long)plan->device.local_memory);
    return CEL_OK;
}

static cel_status count_copies(const Plan *plan, Kernel *kernel, cel_error *error) {
    for (int n = plan->graph.count - 1; n >= 0; n--) {
        const Node *node = &plan->graph.nodes[n];
        Use *use = &kernel->uses[n];
        if (use->local || (use->stored && use->copies < 1))
            use->copies = use->work = 1;
        if (use->local)
            use->work = (double)use->extent.x * (kernel->tile.y + 2 * use->halo.y) /
                        ((double)kernel->tile.x * kernel->tile.y);
        if (use->source != SOURCE_COMPUTED)
            continue;
        if (use->copies > MAX_COPIES)
            return FAIL(
                error, CEL_ERROR_SCHEDULE,
                "schedule: stage '%s' would be recomputed %.0f times a pixel, and the limit "
                "is %d; use 'tiled' or more kernels",
                node->name, use->copies, MAX_COPIES);
        FOR_READS(read, node) {
            Use *producer = &kernel->uses[read->node];
            double others = read->taps - 1; // the pixel itself is shared among readers
            producer->copies = fmax(producer->copies, use->copies) + use->copies * others;
            producer->work = fmax(producer->work, use->work) + use->work * others;
        }
    }
    return CEL_OK;
}

cel_status kernel_shape(Plan *plan, int index, const KernelSchedule *wish, cel_error *error) {
    Kernel *kernel = &plan->kernels[index];
    choose_local_planes(plan, kernel, wish);
    TRY(fit_geometry(plan, kernel, wish, error));
    arrange_passes(plan, kernel);
    return count_copies(plan, kernel, error);
}
