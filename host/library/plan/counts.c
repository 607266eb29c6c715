#include "plan/counts.h"

#include <math.h>

// What early returns leave of a GPU's work. A CPU's prices allow for them as a whole.
#define BUSY_SHARE 0.5        // of the warps get past an `or-zero` input
#define TAPS_AN_OPERATION 0.2 // a stage that costs little for its windows seldom reads them

// Of a ring's vectors, those near enough to a line to be visited. A long flood may fill them all.
#define FLAGGED_SHARE 0.25

// Lines take 2% of a picture's pixels, in a sixth of its 8x8 blocks. Memory moves in between the
// two, and so does a list's work, as warps are seldom full.
#define MARKED_BYTES_SHARE 0.1
#define LISTED_SHARE 0.06
#define OPERATIONS_A_MARK 5

// How often each plane is read for one pixel. Readers in one loop share the pixel itself.
typedef struct {
    double centre[MAX_NODES], around[MAX_NODES];
} Demand;

// A stage need not read all of its window: one that reaches far mostly samples a cross or a ring.
static double taps_of(const Plan *plan, const Node *reader, const Read *read) {
    if (!reader->stage || reader->stage->kind == STAGE_FLOOD)
        return read->taps;
    if (!reader->skips && reader->stage->cost == UNDECLARED && read->asked >= 1)
        return fmin(read->asked, read->taps);
    double cross = 2.0 * (read->radius_x + read->radius_y) + 1;
    double affordable = reader->cost / (3.0 * plan->graph.nodes[read->node].channels);
    return fmin(fmax(affordable, cross), read->taps);
}

static double operations_a_channel(cel_format format) {
    cel_component component = CEL_FORMAT_COMPONENT(format);
    return component == CEL_SRGB8                              ? 12
           : component == CEL_FLOAT || component == CEL_UINT32 ? 2
           : component == CEL_HALF                             ? 3
                                                               : 4;
}

// A run's words stay in registers while its pixels take their turns.
static void count_runs(const Use *use, double words, Counts *counts) {
    int rows = use->stored ? 1 : 2 * use->halo.y + 1, beside = use->stored ? 0 : 2 * use->halo.x;
    counts->memory_accesses += rows * (words + beside) / RUN_LENGTH;
    counts->values += rows * words * (RUN_LENGTH - 1);
}

static void count_memory(const Plan *plan, const Kernel *kernel, int n, double times,
                         Counts *counts) {
    const Node *node = &plan->graph.nodes[n];
    PlaneLayout layout = plan_plane_layout(plan, n);
    counts->format_operations += times * node->channels * operations_a_channel(layout.format);
    if (node->view == VIEW_ALPHA)
        return;
    if (plan->marked[n]) {
        counts->format_operations += times * OPERATIONS_A_MARK;
        counts->memory_accesses += times;
    }
    double share = plan->marked[n] && kernel->walk != WALK_LIST ? MARKED_BYTES_SHARE : 1;
    *(node->kind == NODE_STAGE ? &counts->intermediate_bytes : &counts->frame_bytes) +=
        share * fmin(times, 1) * (double)cel_format_size(layout.format);
    if (kernel->uses[n].in_runs)
        count_runs(&kernel->uses[n], (double)cel_format_size(layout.format) / 4, counts);
    else
        counts->memory_accesses += times * (layout.aligned || layout.image ? 1 : node->channels);
    if (!layout.planar && !layout.image && cel_format_size(layout.format) > 4)
        counts->shuffled_words +=
            times * node->channels * (double)cel_format_size(layout.format) / 4;
    counts->image_accesses += layout.image ? times : 0;
    counts->runs += 1.0 / smaller(kernel->tile.x, NOMINAL_WIDTH);
}

// The cells filled for each pixel. A GPU's work-items past a row's end wait for the others.
static double count_fill(const Plan *plan, const Kernel *kernel, const Use *use, Counts *counts) {
    Size tile = kernel->tile, group = kernel->group;
    int rows = round_up(tile.y + 2 * use->halo.y, group.y);
    counts->filled_rows += (double)rows * group.x / tile.x / tile.y;
    return is_cpu(plan)
               ? use->work
               : use->work * round_up(use->extent.x, group.x * plan->lanes) / use->extent.x;
}

static void count_stage(const Plan *plan, const Kernel *kernel, const Node *node, double times,
                        int passes, Demand *demand, Counts *counts) {
    double cost = node->cost, busy = 1, taps = 0;
    FOR_READS(read, node) {
        busy = read->or_zero && !is_cpu(plan) && kernel->walk != WALK_LIST ? BUSY_SHARE : busy;
        taps += read->or_zero ? 0 : taps_of(plan, node, read) - 1;
    }
    double reached = is_cpu(plan) || taps <= 0 ? 1 : fmin(1, TAPS_AN_OPERATION * cost / taps);
    counts->unrepeated_operations += cost * busy;
    counts->stage_operations += cost * busy * times;
    FOR_READS(read, node) {
        double own = read->or_zero ? times : times * busy;
        demand->centre[read->node] = fmax(demand->centre[read->node], own / passes);
        demand->around[read->node] +=
            own * (read->or_zero ? 1 : reached) * (taps_of(plan, node, read) - 1);
    }
}

// Each local tile is filled in a loop of its own, and the results in another. Skipped taps count,
// as they take registers all the same.
static double most_values(const Plan *plan, const Kernel *kernel) {
    int loop[MAX_NODES], last_read_in[MAX_NODES], results = plan->graph.count - 1;
    double values[MAX_NODES] = {0}, most = 0;
    for (int n = 0; n <= results; n++)
        loop[n] = results, last_read_in[n] = NO_NODE;
    for (int n = results; n >= 0; n--) {
        if (kernel->uses[n].source != SOURCE_COMPUTED)
            continue;
        int own = kernel->uses[n].local ? n : loop[n];
        FOR_READS(read, &plan->graph.nodes[n]) {
            Source source = kernel->uses[read->node].source;
            bool loads_centre = source == SOURCE_MEMORY && last_read_in[read->node] != own;
            if (source != SOURCE_MEAN)
                values[own] += (taps_of(plan, &plan->graph.nodes[n], read) - !loads_centre) *
                               plan->graph.nodes[read->node].channels;
            loop[read->node] = last_read_in[read->node] = own;
        }
        most = fmax(most, values[own]);
    }
    return most;
}

// A list holds the pixels near marks, and making it reads each row of words within the radius.
static void thin_to_list(const Plan *plan, const Kernel *kernel, Counts *counts) {
    Size radius = {0};
    for (int n = 0; n < plan->graph.count; n++) {
        const Read *source = kernel->uses[n].stored ? list_source(plan, kernel, n) : NULL;
        if (source)
            radius = (Size){larger(radius.x, source->radius_x), larger(radius.y, source->radius_y)};
    }
    double widening = 1 + (radius.x + radius.y) / 8.0;
    double work = fmin(1, widening * LISTED_SHARE), bytes = fmin(1, widening * MARKED_BYTES_SHARE);
    counts->frame_bytes *= bytes;
    counts->intermediate_bytes *= bytes;
    counts->stage_operations *= work;
    counts->unrepeated_operations *= work;
    counts->format_operations *= work;
    counts->memory_accesses = counts->memory_accesses * work + (2 * radius.y + 1) * 3 / 32.0;
}

// Readers come after what they read, so going backwards each plane's demand is known in time.
Counts count_kernel(const Plan *plan, const Kernel *kernel) {
    Counts counts = {.values = most_values(plan, kernel)};
    Demand demand = {0};
    for (int n = plan->graph.count - 1; n >= 0; n--) {
        const Node *node = &plan->graph.nodes[n];
        const Use *use = &kernel->uses[n];
        int passes = larger(use->passes, 1);
        double reads = fmax(demand.centre[n], use->stored) * passes + demand.around[n];
        double times = use->local ? count_fill(plan, kernel, use, &counts) : reads;
        if (use->flagged && sparse_source(plan, kernel, n) &&
            node->extent.round.taps_x * node->extent.round.taps_y == 0)
            times *= FLAGGED_SHARE;
        if (use->local)
            counts.local_accesses += (times + reads) * node->channels;
        if (use->source == SOURCE_MEMORY || (use->stored && node->kind != NODE_MEAN))
            count_memory(plan, kernel, n, use->stored ? 1 : times, &counts);
        if (use->source != SOURCE_COMPUTED)
            continue;
        if (!use->local)
            counts.recomputed_taps += demand.around[n] * node->channels;
        count_stage(plan, kernel, node, times, passes, &demand, &counts);
    }
    if (kernel->walk == WALK_LIST)
        thin_to_list(plan, kernel, &counts);
    return counts;
}
