// The partition that `auto` means: the one that the cost model expects to be fastest. Dynamic
// programming finds the best way to cut the chain of stages, and on a GPU, where each kernel pays
// for its own registers and its own pass over the frame, stages then move to wherever they cost
// least.
#include "plan/plan.h"

#include <math.h>
#include <string.h>

// One kernel needs no memory for intermediates, so it wins unless the model clearly prefers cuts.
#define FUSED_MARGIN 1.07

enum { REMEMBERED = 2048 };

typedef struct {
    Plan *plan;
    const KernelSchedule *wish;
    int nodes[MAX_NODES]; // the scheduled ones in order, then the last output for them all
    int count;
    struct {
        uint64_t members;
        double ms;
    } known[REMEMBERED];
} Search;

// The kernel is tried out in the plan's first free place, with all other stages in the one after.
static double try_kernel(const Search *search, const bool *members) {
    Plan *plan = search->plan;
    int trial = plan->kernel_count, output = search->nodes[search->count - 1], stages = 0;
    Kernel *kernel = &plan->kernels[trial];
    *kernel = (Kernel){.mean = NO_NODE};
    for (int n = 0; n <= output; n++) {
        const Node *node = &plan->graph.nodes[n];
        bool member = members[node->kind == NODE_OUTPUT ? output : n];
        if (!node->scheduled && node->kind != NODE_OUTPUT)
            continue;
        plan->home[n] = member ? trial : trial + 1;
        stages += member && node->scheduled;
        kernel->uses[n].stored = member && !node->scheduled;
        FOR_READS(read, node) {
            kernel->uses[read->node].stored |= members[read->node] && !member;
        }
    }
    KernelSchedule wish = *search->wish;
    if (stages == 0 || kernel_trace(plan, trial, &wish, NULL) != CEL_OK)
        return INFINITY;
    auto_walk(plan, kernel, &wish);
    if (auto_shape(plan, trial, &wish, NULL) != CEL_OK)
        return INFINITY;
    return model_nominal_ms(plan, kernel);
}

// Infinity if the kernel is illegal. Its cost depends on its members alone.
static double kernel_ms(Search *search, const bool *members) {
    uint64_t hash = hash_bytes(HASH_SEED, members, (size_t)search->plan->graph.count);
    size_t slot = (hash >> 32) % REMEMBERED;
    if (search->known[slot].members != hash) {
        search->known[slot].members = hash;
        search->known[slot].ms = try_kernel(search, members);
    }
    return search->known[slot].ms;
}

// ---- Cutting the chain ----

static double stretch_ms(Search *search, int first, int end) {
    bool members[MAX_NODES] = {0};
    for (int i = first; i < end; i++)
        members[search->nodes[i]] = true;
    return kernel_ms(search, members);
}

// Gives each node the place in the chain where its kernel starts. False if one kernel is best.
static bool cut_chain(Search *search, int *kernel_of) {
    // The best time for the first i nodes, and where its last kernel starts.
    double best_ms[MAX_NODES + 1] = {0};
    int last_start[MAX_NODES + 1] = {0};
    for (int end = 1; end <= search->count; end++) {
        best_ms[end] = INFINITY;
        // The output is never alone. A kernel that is illegal stays so as it grows.
        for (int first = smaller(end - 1, search->count - 2); first >= 0; first--) {
            double ms = stretch_ms(search, first, end);
            if (isinf(ms))
                break;
            if (best_ms[first] + ms <= best_ms[end])
                best_ms[end] = best_ms[first] + ms, last_start[end] = first;
        }
    }
    if (stretch_ms(search, 0, search->count) <= FUSED_MARGIN * best_ms[search->count])
        return false;
    for (int end = search->count; end > 0; end = last_start[end])
        for (int i = last_start[end]; i < end; i++)
            kernel_of[search->nodes[i]] = last_start[end];
    return true;
}

// ---- Moving stages ----

// Numbers the kernels 0, 1, 2... in their present order, and counts them.
static int close_gaps(const Search *search, int *kernel_of) {
    int below[2 * MAX_NODES + 2] = {0};
    for (int i = 0; i < search->count; i++)
        below[kernel_of[search->nodes[i]] + 1] = 1;
    for (int k = 1; k < COUNT_OF(below); k++)
        below[k] += below[k - 1];
    for (int i = 0; i < search->count; i++)
        kernel_of[search->nodes[i]] = below[kernel_of[search->nodes[i]]];
    return below[COUNT_OF(below) - 1];
}

static double partition_ms(Search *search, int *kernel_of) {
    int kernels = close_gaps(search, kernel_of);
    double ms = search->plan->kernel_count + kernels <= CEL_MAX_KERNELS ? 0 : INFINITY;
    for (int k = 0; k < kernels; k++) {
        bool members[MAX_NODES] = {0};
        for (int i = 0; i < search->count; i++)
            members[search->nodes[i]] = kernel_of[search->nodes[i]] == k;
        ms += kernel_ms(search, members);
    }
    return ms;
}

// Kernel k lies at place 2k + 1, and an even place is a new kernel between two others. The stage
// takes along the readers that would come before it, and what it reads that would come after.
static void move_stage(const Search *search, int stage, int place, int *kernel_of) {
    const Node *nodes = search->plan->graph.nodes;
    for (int i = 0; i < search->count; i++)
        kernel_of[search->nodes[i]] = 2 * kernel_of[search->nodes[i]] + 1;
    kernel_of[stage] = place;
    for (int n = stage; n >= 0; n--)
        FOR_READS(read, &nodes[n]) {
            if (nodes[n].scheduled)
                kernel_of[read->node] = smaller(kernel_of[read->node], kernel_of[n]);
        }
    for (int n = stage + 1, output = search->nodes[search->count - 1]; n <= output; n++)
        FOR_READS(read, &nodes[n]) {
            int *own = &kernel_of[nodes[n].kind == NODE_OUTPUT ? output : n];
            if (nodes[read->node].scheduled)
                *own = larger(*own, kernel_of[read->node]);
        }
}

// Makes the best single move, if any helps.
static bool improve(Search *search, int *kernel_of) {
    int best[MAX_NODES], places = 2 * close_gaps(search, kernel_of) + 1;
    double present_ms = partition_ms(search, kernel_of), best_ms = present_ms;
    memcpy(best, kernel_of, sizeof best);
    for (int i = 0; i < search->count - 1; i++)
        for (int place = 0; place < places; place++) {
            int moved[MAX_NODES];
            memcpy(moved, kernel_of, sizeof moved);
            move_stage(search, search->nodes[i], place, moved);
            double ms = partition_ms(search, moved);
            if (ms < 0.999 * best_ms)
                best_ms = ms, memcpy(best, moved, sizeof best);
        }
    memcpy(kernel_of, best, sizeof best);
    return best_ms < present_ms;
}

void auto_partition(Plan *plan, const KernelSchedule *wish, int *kernel_of) {
    Search search = {.plan = plan, .wish = wish};
    for (int n = 0; n < plan->graph.count; n++)
        if (plan->graph.nodes[n].scheduled || n == plan->graph.count - 1)
            search.nodes[search.count++] = n;
    if (!cut_chain(&search, kernel_of))
        return;
    close_gaps(&search, kernel_of);
    while (!is_cpu(plan) && improve(&search, kernel_of))
        ;
}
