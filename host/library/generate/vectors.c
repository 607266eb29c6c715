// What a pass along a row does with a CPU's vectors, away from the frame's sides.
#include "generate/emit.h"

static void emit_prefetch(const Emitter *e, int n, int dx, int dy) {
    if (e->kernel->uses[n].source != SOURCE_MEMORY || plan_plane_layout(e->plan, n).image)
        return;
    emit(e, "            prefetch_pixels(frame->%s_plane, ", NAME(e, n));
    emit_packing(e, n);
    emit(e, ", %d, place, %d, %d);\n", node_of(e, n)->channels, dx, dy);
}

// The loops that fill rings are too short to hide memory's latency, so the results' loop fetches
// the next row for all of them.
static void emit_next_row_prefetches(const Emitter *e, const bool *roots) {
    for (int n = 0; n < e->plan->graph.count; n++)
        if (roots[n] && e->kernel->uses[n].local)
            return;
    for (int n = 0; n < e->plan->graph.count; n++)
        emit_prefetch(e, n, 0, e->kernel->uses[n].halo.y + 1);
}

// Statements that ask for the lowest rows that the `roots` will soon read after `place`.
static void emit_prefetches(const Emitter *e, const bool *roots) {
    enum { PIXELS_AHEAD = 384 };
    if (walks_rows(e->kernel)) {
        emit_next_row_prefetches(e, roots);
        return;
    }
    int readers[MAX_NODES], below[MAX_NODES] = {0};
    count_point_readers(e->plan, e->kernel, roots, readers);
    for (int n = e->plan->graph.count - 1; n >= 0; n--) {
        const Use *use = &e->kernel->uses[n];
        if (!roots[n] && (!readers[n] || use->local))
            continue;
        if (use->source == SOURCE_COMPUTED)
            FOR_READS(read, node_of(e, n)) {
                below[read->node] = larger(below[read->node], below[n] + read->radius_y);
            }
        emit_prefetch(e, n, PIXELS_AHEAD, below[n]);
    }
}

// From a load to the encoded output is a longer chain than a CPU can overlap with the next one.
// Two shorter loops over a batch of values both run near its full rate. Rings cut the chain
// already.
static void emit_output_batches(const Emitter *e, const bool *roots, int step) {
    enum { BATCH = 8 };
    emit(e,
         "        while (x < inner_end) {\n          $Outputs batch[%d];\n"
         "          Column first = x;\n          int count = 0;\n",
         BATCH);
    emit(e, "          ROLLED for (; count < %d && x < inner_end; count++, x += %d) {\n", BATCH,
         step);
    emit(e, "            Place place = place_at(x, y, width, false);\n");
    emit_prefetches(e, roots);
    emit(e,
         "            batch[count] = $compute_outputs(frame, place IMAGES);\n          }\n"
         "          ROLLED for (int i = 0; i < count; i++)\n"
         "            $write_outputs(batch[i], frame, place_at(first + i * %d, y, width, false) "
         "IMAGES);\n"
         "        }\n",
         step);
}

void emit_inner_stretch(const Emitter *e, const Pass *pass) {
    const Kernel *kernel = e->kernel;
    emit(e, "        Column inner_end = x < %d ? x : min(end, width - %d);\n", kernel->halo.x,
         kernel->halo.x + e->plan->lanes - 1);
    if (pass->roots[e->plan->graph.count - 1] && !walks_rows(kernel)) {
        emit_output_batches(e, pass->roots, pass->step);
    } else if (pass->node != NO_NODE && kernel->uses[pass->node].flagged &&
               sparse_source(e->plan, kernel, pass->node)) {
        emit_busy_loop(e, pass);
    } else {
        emit(e, "        for (; x < inner_end; x += %d) {\n", pass->step);
        emit(e, "            Place place = place_at(x, y, width, false);\n");
        emit_prefetches(e, pass->roots);
        emit(e, "            $%s(frame, place IMAGES);\n        }\n", pass->action);
    }
}
