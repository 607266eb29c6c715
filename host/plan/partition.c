// The partition that `auto` means: of all ways to cut the chain of stages into kernels, the one
// that the cost model expects to be fastest. A kernel's cost depends only on where it starts and
// ends, so dynamic programming finds it.
#include "plan/plan.h"

#include <math.h>

// One kernel needs no memory for intermediates, so it wins unless the model clearly prefers cuts.
#define FUSED_MARGIN 1.07

// The scheduled nodes in order, then the output.
typedef struct {
    int nodes[MAX_NODES];
    int count;
} Chain;

// Of a kernel of the chain's nodes from `first` up to `end`, or infinity if that is illegal. It is
// tried out in the plan's first free place, with all other stages in the one after.
static double kernel_ms(Plan *plan, const Chain *chain, int first, int end,
                        const KernelSchedule *wish) {
    int trial = plan->kernel_count;
    Kernel *kernel = &plan->kernels[trial];
    *kernel = (Kernel){.mean = NO_NODE};
    for (int i = 0; i < chain->count; i++)
        plan->home[chain->nodes[i]] = i >= first && i < end ? trial : trial + 1;
    kernel->uses[chain->nodes[chain->count - 1]].stored = end == chain->count;
    for (int i = end; i < chain->count; i++)
        FOR_READS(read, &plan->graph.nodes[chain->nodes[i]]) {
            kernel->uses[read->node].stored |= plan->home[read->node] == trial;
        }
    if (kernel_trace(plan, trial, wish, NULL) != CEL_OK ||
        kernel_shape(plan, trial, wish, NULL) != CEL_OK)
        return INFINITY;
    return model_nominal_ms(plan, kernel);
}

void auto_partition(Plan *plan, const KernelSchedule *wish, bool *starts) {
    Chain chain = {0};
    for (int n = 0; n < plan->graph.count; n++)
        if (plan->graph.nodes[n].scheduled || plan->graph.nodes[n].kind == NODE_OUTPUT)
            chain.nodes[chain.count++] = n;

    // The best time for the first i nodes, and where its last kernel starts.
    double best_ms[MAX_NODES + 1] = {0};
    int last_start[MAX_NODES + 1] = {0};
    for (int end = 1; end <= chain.count; end++) {
        best_ms[end] = INFINITY;
        // The output is never alone. A kernel that is illegal stays so as it grows.
        for (int first = smaller(end - 1, chain.count - 2); first >= 0; first--) {
            double ms = kernel_ms(plan, &chain, first, end, wish);
            if (isinf(ms))
                break;
            if (best_ms[first] + ms <= best_ms[end])
                best_ms[end] = best_ms[first] + ms, last_start[end] = first;
        }
    }
    if (kernel_ms(plan, &chain, 0, chain.count, wish) <= FUSED_MARGIN * best_ms[chain.count])
        return;
    for (int end = chain.count; end > 0; end = last_start[end])
        starts[chain.nodes[last_start[end]]] = true;
}
