// Passing over zeros between kernels: which planes get marks, and which kernels walk lists.
#include "plan/plan.h"

static bool is_mostly_zero(const Graph *graph, int n) {
    bool found = false;
    for (int reader = n; reader < graph->count; reader++)
        FOR_READS(read, &graph->nodes[reader]) {
            found |= read->or_zero && (reader == n || read->node == n);
        }
    return found && graph->nodes[n].kind == NODE_STAGE && graph->nodes[n].scheduled;
}

// While a round is idle, its readers get the memory and the marks of its source.
void choose_marked_planes(Plan *plan, bool lists) {
    plan->lists = lists;
    for (int n = 0; n < plan->graph.count; n++) {
        int source = plan->graph.nodes[n].optional ? round_source(&plan->graph, n) : NO_NODE;
        plan->marked[n] =
            lists && (source != NO_NODE ? plan->marked[source] : is_mostly_zero(&plan->graph, n));
    }
}

size_t mark_words_before(const Plan *plan, int end, int rows) {
    size_t planes = 0;
    for (int n = 0; n < end; n++)
        planes += plan->marked[n] && plan_stores(plan, n);
    return planes * (size_t)((plan->graph.layout.width + 31) / 32) * (size_t)rows;
}

const Read *list_source(const Plan *plan, const Kernel *kernel, int n) {
    for (const Read *source = NULL;; n = source->node, source = NULL) {
        FOR_READS(read, &plan->graph.nodes[n]) {
            source = read->or_zero ? read : source;
        }
        if (!source || kernel->uses[source->node].source != SOURCE_COMPUTED)
            return source && plan->marked[source->node] ? source : NULL;
    }
}

bool can_walk_list(const Plan *plan, const Kernel *kernel) {
    for (int n = 0; n < plan->graph.count; n++)
        if (kernel->uses[n].stored && !(plan->marked[n] && list_source(plan, kernel, n)))
            return false;
    return !has_stencil_on(plan, kernel, SOURCE_COMPUTED);
}
