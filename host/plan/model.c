// The cost model: a kernel takes the longer of moving its bytes and doing its operations.
#include "plan/plan.h"

#include <math.h>

enum { OPERATIONS_PER_CHANNEL_MOVED = 4 };

static double stage_cost(const Plan *plan, const Stage *stage) {
    if (stage->cost_param == NO_PARAM)
        return stage->cost;
    return stage->cost * (double)plan->graph.style->params[stage->cost_param].value.values[0];
}

void model_kernel(const Plan *plan, Kernel *kernel) {
    const Layout *layout = &plan->graph.layout;
    double pixels = (double)layout->width * layout->height;
    double share = kernel->mean == NO_NODE ? 1 : MEAN_ROWS * MEAN_RUNS * MEAN_RUN / pixels;
    double once = 0, done = 0, moving = 0, bytes = 0;
    for (int n = 0; n < plan->graph.count; n++) {
        const Node *node = &plan->graph.nodes[n];
        const Use *use = &kernel->uses[n];
        if (use->source == SOURCE_MEMORY || (use->stored && node->kind != NODE_MEAN)) {
            if (node->kind != NODE_INPUT || node->input != INPUT_ALPHA)
                bytes += (double)cel_format_size(plan_plane_layout(plan, n).format);
            moving += (use->stored ? 1 : use->work) * node->channels * OPERATIONS_PER_CHANNEL_MOVED;
        }
        if (use->source == SOURCE_COMPUTED && node->stage) {
            once += stage_cost(plan, node->stage);
            done += stage_cost(plan, node->stage) * use->work;
        }
    }
    kernel->bytes = bytes * share;
    kernel->operations = (done + moving) * share;
    kernel->recomputed = once > 0 ? done / once : 1;

    bool cpu = plan->device.type == CEL_DEVICE_CPU;
    double units = plan->device.compute_units;
    double bytes_per_ms = units * (cpu ? 25e6 : 15e6);
    double operations_per_ms = units * (cpu ? 6e6 * plan->lanes : 100e6);
    kernel->predicted_ms =
        0.01 + pixels * fmax(kernel->bytes / bytes_per_ms, kernel->operations / operations_per_ms);
}
