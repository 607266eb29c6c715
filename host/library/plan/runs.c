// Which kernels can walk in runs, and which of their planes then move four pixels at a time.
#include "plan/plan.h"

// A stage that skips work may seldom ask for a plane that it alone reads.
static bool moves_at_every_pixel(const Plan *plan, const Kernel *kernel, int n) {
    const Use *use = &kernel->uses[n];
    int readers = 0;
    for (int reader = n + 1; reader < plan->graph.count; reader++) {
        const Node *node = &plan->graph.nodes[reader];
        FOR_READS(read, node) {
            if (read->node == n && kernel->uses[reader].source == SOURCE_COMPUTED)
                readers += node->skips ? 1 : 2;
        }
    }
    return !plan->marked[n] &&
           (use->stored || (use->source == SOURCE_MEMORY && (use->stencil || readers > 1)));
}

static bool fits_a_run(const Plan *plan, const Kernel *kernel, int n) {
    const Use *use = &kernel->uses[n];
    PlaneLayout layout = plan_plane_layout(plan, n);
    size_t size = cel_format_size(layout.format);
    return layout.aligned && !layout.image && (size == 4 || size == 8) &&
           CEL_FORMAT_COMPONENT(layout.format) != CEL_UINT32 &&
           (use->stored ? !format_is_packed(layout.format) : use->halo.x <= 1 && use->halo.y <= 1);
}

// A stage that is computed again at a neighbour would read beyond the runs.
bool can_walk_runs(const Plan *plan, const Kernel *kernel) {
    return plan->language == LANGUAGE_OPENCL && plan->lanes == 1 && kernel->mean == NO_NODE &&
           !has_stencil_on(plan, kernel, SOURCE_COMPUTED);
}

// With work-items four pixels apart, a narrow load or store wastes most of what memory moves.
bool gains_by_runs(const Plan *plan, const Kernel *kernel) {
    bool gains = can_walk_runs(plan, kernel);
    for (int n = 0; n < plan->graph.count && gains; n++)
        gains = !moves_at_every_pixel(plan, kernel, n) || fits_a_run(plan, kernel, n);
    return gains;
}

void choose_run_planes(const Plan *plan, Kernel *kernel) {
    for (int n = 0; n < plan->graph.count && kernel->walk == WALK_RUN; n++)
        kernel->uses[n].in_runs =
            moves_at_every_pixel(plan, kernel, n) && fits_a_run(plan, kernel, n);
}
