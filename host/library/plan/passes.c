// A kernel's loops: one fills each group of local tiles, and the last stores the results.
#include "plan/plan.h"

#include <string.h>

void mark_pass(const Plan *plan, const Kernel *kernel, int n, bool roots[MAX_NODES]) {
    memset(roots, 0, MAX_NODES * sizeof *roots);
    for (int m = 0; m < plan->graph.count; m++) {
        const Use *use = &kernel->uses[m];
        roots[m] = n == NO_NODE ? use->stored && !use->local
                                : use->local && use->pass == kernel->uses[n].pass;
    }
}

void count_point_readers(const Plan *plan, const Kernel *kernel, const bool *roots, int *readers) {
    memset(readers, 0, MAX_NODES * sizeof *readers);
    for (int n = plan->graph.count - 1; n >= 0; n--) {
        const Use *use = &kernel->uses[n];
        if (use->source == SOURCE_COMPUTED && (roots[n] || (readers[n] && !use->local)))
            FOR_READS(read, &plan->graph.nodes[n]) {
                readers[read->node] +=
                    1 + (read->often && kernel->uses[read->node].source == SOURCE_COMPUTED);
            }
    }
}

static void count_readers_in_pass(const Plan *plan, const Kernel *kernel, int n, bool *roots,
                                  int *readers) {
    mark_pass(plan, kernel, n, roots);
    count_point_readers(plan, kernel, roots, readers);
}

// One loop saves reading or computing again what two tiles have in common, if neither needs the
// other. A ring that passes over zeros goes its own way.
static bool gains_by_joining(const Plan *plan, const Kernel *kernel, int earlier, int n) {
    const Use *a = &kernel->uses[earlier], *b = &kernel->uses[n];
    if (a->halo.x != b->halo.x || a->halo.y != b->halo.y || a->flagged || b->flagged)
        return false;
    bool roots[MAX_NODES], common = false;
    int own[MAX_NODES], others[MAX_NODES];
    count_readers_in_pass(plan, kernel, n, roots, own);
    count_readers_in_pass(plan, kernel, earlier, roots, others);
    for (int m = 0; m < n; m++) {
        if (own[m] && roots[m])
            return false;
        common |= own[m] && others[m] && kernel->uses[m].source != SOURCE_MEAN;
    }
    return common;
}

static void join_passes(const Plan *plan, Kernel *kernel) {
    for (int n = 0; n < plan->graph.count; n++)
        kernel->uses[n].pass = n;
    for (int n = 0, earlier = NO_NODE; n < plan->graph.count; n++) {
        if (!kernel->uses[n].local)
            continue;
        if (earlier != NO_NODE && gains_by_joining(plan, kernel, earlier, n))
            for (Use *use = kernel->uses; use < kernel->uses + n; use++)
                use->pass = use->pass == earlier ? n : use->pass;
        earlier = n;
    }
}

// A plane with one reader is worked out only if that reader asks, which skips idle stages.
static void share_within_pass(const Plan *plan, Kernel *kernel, int last) {
    bool roots[MAX_NODES];
    int readers[MAX_NODES];
    count_readers_in_pass(plan, kernel, last, roots, readers);
    for (int n = 0; n < plan->graph.count; n++) {
        Use *use = &kernel->uses[n];
        use->shared |= readers[n] + roots[n] > 1 && !use->local && use->source != SOURCE_MEAN;
        use->passes += !use->local && (readers[n] || roots[n]);
    }
}

void arrange_passes(const Plan *plan, Kernel *kernel) {
    join_passes(plan, kernel);
    for (int n = 0; n < plan->graph.count; n++)
        if (ends_pass(kernel, n))
            share_within_pass(plan, kernel, n);
    share_within_pass(plan, kernel, NO_NODE);
}

// In the loop of a stage with a tile, that stage may be a plane's only reader.
bool reads_shared(const Plan *plan, const Kernel *kernel, int reader, int n) {
    if (!kernel->uses[n].shared || !kernel->uses[reader].local)
        return kernel->uses[n].shared;
    bool roots[MAX_NODES];
    int readers[MAX_NODES];
    count_readers_in_pass(plan, kernel, reader, roots, readers);
    return readers[n] > 1;
}
