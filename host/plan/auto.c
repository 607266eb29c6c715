// The choices that a schedule leaves open. None depends on the frame's size, so resizing never
// recompiles.
#include "plan/plan.h"

static bool is_cpu(const Plan *plan) {
    return plan->device.type == CEL_DEVICE_CPU;
}

int auto_lanes(const Plan *plan) {
    int width = plan->device.vector_width;
    return !is_cpu(plan) || width < 4 ? 1 : width >= 16 ? 16 : width >= 8 ? 8 : 4;
}

// A tile of computed values saves work; a tile of raw inputs only ties with the cache.
bool auto_local(const Plan *plan, const Kernel *kernel, int n) {
    (void)plan;
    return kernel->uses[n].stencil && kernel->uses[n].source == SOURCE_COMPUTED;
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

    if (!kernel->group.x && (is_cpu(plan) || kernel->walk == WALK_ROWS)) {
        kernel->group = (Size){1, 1};
    } else if (!kernel->group.x) {
        kernel->group = (Size){power_dividing(kernel->tile.x / plan->lanes, 32),
                               power_dividing(kernel->tile.y, 8)};
        while ((size_t)kernel->group.x * (size_t)kernel->group.y > plan->device.max_group_size)
            *(kernel->group.y > 1 ? &kernel->group.y : &kernel->group.x) /= 2;
    }
    bool alone = kernel->group.x * kernel->group.y == 1;
    if (!kernel->walk)
        kernel->walk = tiled && alone ? WALK_ROWS : WALK_TILE;
    if (kernel->tile.x)
        return;
    if (alone && tiled && kernel->walk == WALK_TILE)
        kernel->tile = (Size){512, 32};
    else if (alone) // long runs suit a CPU's prefetchers
        kernel->tile = tiled ? (Size){2048, 288} : (Size){4096, 16};
    else
        kernel->tile = (Size){kernel->group.x * plan->lanes, kernel->group.y * (tiled ? 4 : 1)};
}
