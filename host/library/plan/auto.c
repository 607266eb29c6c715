// The choices that a schedule leaves open. None depends on the frame's size, so resizing never
// recompiles.
#include "plan/plan.h"

#include <math.h>

int auto_lanes(const Plan *plan) {
    int width = plan->device.vector_width;
    return !is_cpu(plan) || width < 4 ? 1 : width >= 16 ? 16 : width >= 8 ? 8 : 4;
}

static bool is_read_or_zero(const Plan *plan, const Kernel *kernel, int n) {
    for (int reader = n + 1; reader < plan->graph.count; reader++)
        FOR_READS(read, &plan->graph.nodes[reader]) {
            if (read->node == n && read->or_zero && kernel->uses[reader].source == SOURCE_COMPUTED)
                return true;
        }
    return false;
}

// A tile of computed values saves work, and passing over zeros takes a ring on both sides of a
// stage. A tile of raw inputs only ties with the cache, but for the depth, which lines decode
// dozens of times a pixel.
bool auto_local(const Plan *plan, const Kernel *kernel, const KernelSchedule *wish, int n) {
    const Node *node = &plan->graph.nodes[n];
    const Use *use = &kernel->uses[n];
    bool rings = is_cpu(plan) && plan->lanes > 1 && wish->walk != WALK_TILE &&
                 wish->group.x * wish->group.y <= 1;
    if (use->source != SOURCE_COMPUTED)
        return rings && node->kind == NODE_INPUT && node->slot == INPUT_DEPTH && use->halo.y > 2;
    return use->stencil ||
           (rings && (is_read_or_zero(plan, kernel, n) || sparse_source(plan, kernel, n)));
}

// Tiles and groups are chosen for a walk, so a wish that has either keeps the usual one.
static bool is_walk_open(const KernelSchedule *wish) {
    return !wish->walk && !wish->tile.x && !wish->group.x;
}

static bool may_be_direct(const KernelSchedule *wish) {
    return wish->reads != READS_TILED && !wish->local.start;
}

void auto_walk(const Plan *plan, const Kernel *kernel, KernelSchedule *wish) {
    Walk walk = is_walk_open(wish) ? WALK_LIST : wish->walk;
    if (walk != WALK_LIST && walk != WALK_RUN)
        return;
    bool possible = may_be_direct(wish) &&
                    (walk == WALK_LIST ? can_walk_list(plan, kernel) : can_walk_runs(plan, kernel));
    wish->walk = possible ? walk : WALK_AUTO;
    wish->reads = possible ? READS_DIRECT : wish->reads;
}

// The largest power of two up to `most` that divides `value`.
static int power_dividing(int value, int most) {
    while (most > 1 && value % most)
        most /= 2;
    return most;
}

void auto_geometry(const Plan *plan, Kernel *kernel) {
    bool tiled = false;
    for (int n = 0; n < plan->graph.count; n++)
        tiled |= kernel->uses[n].local;

    if (!kernel->group.x && kernel->tile.x && kernel->walk == WALK_RUN) {
        kernel->group = (Size){larger(kernel->tile.x / RUN_LENGTH, 1), kernel->tile.y};
    } else if (!kernel->group.x && (is_cpu(plan) || kernel->walk == WALK_ROWS)) {
        kernel->group = (Size){1, 1};
    } else if (!kernel->group.x) {
        bool flat = kernel->walk == WALK_LIST || kernel->walk == WALK_RUN;
        kernel->group = (Size){power_dividing(kernel->tile.x / plan->lanes, 32),
                               power_dividing(kernel->tile.y, flat ? 4 : 8)};
        while ((size_t)kernel->group.x * (size_t)kernel->group.y > plan->device.max_group_size)
            *(kernel->group.y > 1 ? &kernel->group.y : &kernel->group.x) /= 2;
    }
    bool alone = kernel->group.x * kernel->group.y == 1 && plan->language == LANGUAGE_OPENCL;
    if (!kernel->walk)
        kernel->walk = tiled && alone && !plan->lists ? WALK_ROWS : WALK_TILE;
    if (kernel->tile.x)
        return;
    if (kernel->walk == WALK_LIST) // a tile with a line in it has work for the whole group
        kernel->tile = (Size){round_up(64, kernel->group.x), round_up(32, kernel->group.y)};
    else if (kernel->walk == WALK_RUN)
        kernel->tile = (Size){kernel->group.x * RUN_LENGTH, kernel->group.y};
    else if (alone && tiled && kernel->walk == WALK_TILE)
        kernel->tile = (Size){512, 32};
    else if (alone) // long runs suit a CPU's prefetchers
        kernel->tile = tiled ? (Size){2048, 4096} : (Size){4096, 16};
    else
        kernel->tile = (Size){kernel->group.x * plan->lanes, kernel->group.y * (tiled ? 4 : 1)};
}

typedef struct {
    KernelSchedule wish;
    double ms;
} Choice;

static void weigh(Plan *plan, int index, KernelSchedule wish, Choice *best) {
    if (kernel_shape(plan, index, &wish, NULL) != CEL_OK)
        return;
    double ms = model_nominal_ms(plan, &plan->kernels[index]);
    if (ms < best->ms)
        *best = (Choice){wish, ms};
}

// A work-item takes four pixels of each. The widest measured fastest, and the others, with the
// square one that auto_geometry gives, have less halo.
static void weigh_tiles(Plan *plan, int index, KernelSchedule wish, Choice *best) {
    static const Size tiles[] = {{128, 8}, {64, 16}};
    weigh(plan, index, wish, best);
    bool open = !wish.tile.x && !wish.group.x && wish.walk != WALK_ROWS;
    for (int i = 0; i < COUNT_OF(tiles) && open && plan->kernels[index].local_bytes > 0; i++) {
        wish.tile = tiles[i];
        weigh(plan, index, wish, best);
    }
}

// Left to kernel_shape, a GPU tiles the computed planes. It may do better with none, or with all.
cel_status auto_shape(Plan *plan, int index, const KernelSchedule *wish, cel_error *error) {
    if (is_cpu(plan) || wish->walk == WALK_LIST || wish->walk == WALK_RUN)
        return kernel_shape(plan, index, wish, error);
    Choice best = {*wish, INFINITY};
    KernelSchedule direct = *wish, tiled = *wish;
    direct.reads = READS_DIRECT;
    tiled.reads = READS_TILED;
    bool open = !wish->reads && !wish->local.start;
    weigh_tiles(plan, index, *wish, &best);
    if (open && has_stencil_on(plan, &plan->kernels[index], SOURCE_COMPUTED))
        weigh(plan, index, direct, &best);
    if (open && has_stencil_on(plan, &plan->kernels[index], SOURCE_MEMORY))
        weigh_tiles(plan, index, tiled, &best);
    if (is_walk_open(wish) && may_be_direct(wish) && gains_by_runs(plan, &plan->kernels[index])) {
        direct.walk = WALK_RUN;
        weigh(plan, index, direct, &best);
    }
    return kernel_shape(plan, index, &best.wish, error);
}

// ---- Keeping or recomputing ----

// The model cannot tell how often a stage that skips work reads its planes, so those keep the rule.
static bool is_open(const Plan *plan, const Kernel *kernel, int n) {
    const Use *use = &kernel->uses[n];
    bool open = (use->source == SOURCE_MEMORY || use->source == SOURCE_COMPUTED) &&
                (use->halo.x || use->halo.y || use->passes > 1) && !plan->graph.nodes[n].skips;
    for (int reader = n + 1; reader < plan->graph.count; reader++)
        FOR_READS(read, &plan->graph.nodes[reader]) {
            open &= read->node != n || kernel->uses[reader].source != SOURCE_COMPUTED ||
                    !(plan->graph.nodes[reader].skips || read->or_zero);
        }
    return open;
}

static void overrule(Kernel *kernel, const int *planes, unsigned chosen) {
    for (; chosen; chosen >>= 1, planes++)
        kernel->overruled[*planes] ^= chosen & 1;
}

// One change seldom pays alone: Harris gains only when two gradients are kept in place of their
// three products. So every mix of a few planes in a row is tried.
cel_status auto_planes(Plan *plan, int index, const KernelSchedule *wish, cel_error *error) {
    enum { TOGETHER = 6 };
    Kernel *kernel = &plan->kernels[index];
    int planes[MAX_NODES], count = 0;
    for (int n = 0; n < plan->graph.count && !wish->reads && !wish->local.start; n++)
        if (is_open(plan, kernel, n))
            planes[count++] = n;
    double best_ms = model_nominal_ms(plan, kernel);
    for (int first = 0; first < count; first++) {
        unsigned best = 0;
        for (unsigned mix = 1; mix < 1U << smaller(TOGETHER, count - first); mix++) {
            overrule(kernel, planes + first, mix);
            if (kernel_shape(plan, index, wish, NULL) == CEL_OK) {
                double ms = model_nominal_ms(plan, kernel);
                if (ms < 0.99 * best_ms)
                    best_ms = ms, best = mix;
            }
            overrule(kernel, planes + first, mix);
        }
        overrule(kernel, planes + first, best);
    }
    return kernel_shape(plan, index, wish, error);
}
