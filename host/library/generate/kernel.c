// The kernel function: the passes that fill its tiles and store its results.
#include "generate/emit.h"

#include <stdio.h>

static void emit_frame_setup(const Emitter *e) {
    emit(e, "    int width = arguments.view.width, height = arguments.view.height;\n");
    e->dialect->emit_bindings(e);
}

// The function `row_<name>`, which fills the tiles up to node `n`'s along one row, or with NO_NODE
// stores the results.
static void emit_pass(const Emitter *e, int n, const bool *roots) {
    Identifier name = identifier(n == NO_NODE ? "all_results" : node_of(e, n)->name);
    char action[sizeof name + 8];
    snprintf(action, sizeof action, "%s_%s", n == NO_NODE ? "store" : "fill", name.text);
    Pass pass = {n, roots, action, e->kernel->group.x * e->plan->lanes};
    int halo = n == NO_NODE ? 0 : round_up(e->kernel->uses[n].halo.x, e->plan->lanes);
    // Stores cannot alias a private copy, so the compiler keeps its fields in registers.
    emit(e,
         "ROW void $row_%s(const $Frame *whole, int y, int left, int right WITH_IMAGES) {\n"
         "    const $Frame copy = *whole;\n    const $Frame *frame = &copy;\n"
         "    int width = frame->arguments.view.width, end = right + %d;\n",
         name.text, halo);
    if (e->plan->lanes == 1 && halo == 0 && pass.step == e->kernel->tile.x)
        emit(e, "    Column x = left;\n    {\n");
    else
        emit(e, "    for (Column x = left - %d; x < end; x += %d) {\n", halo, pass.step);
    if (e->plan->lanes > 1)
        emit_inner_stretch(e, &pass);
    emit(e,
         "        if (x < end)\n            $%s(frame, place_at(x, y, width, true) IMAGES);\n    "
         "}\n}\n\n",
         action);
}

// The last kernel stores the outputs, and nothing else.
static void emit_store_results(const Emitter *e, const bool *results, bool is_last) {
    if (is_last)
        emit_outputs(e, results);
    emit(e, "INLINE void $store_all_results(PLACE) {\n");
    if (is_last)
        emit(e,
             "    $write_outputs($compute_outputs(frame, place IMAGES), frame, place IMAGES);\n");
    else
        emit_pixel(e, results);
    for (int n = 0; n < e->plan->graph.count && !is_last; n++)
        if (e->kernel->uses[n].stored)
            emit(e, "    $store_%s(HERE);\n", NAME(e, n));
    emit(e, "}\n\n");
}

static void emit_pixel_kernel(const Emitter *e) {
    const Kernel *kernel = e->kernel;
    bool results[MAX_NODES], roots[MAX_NODES];
    mark_pass(e->plan, kernel, NO_NODE, results);
    bool is_last = results[e->plan->graph.count - 1];

    for (int n = 0; n < e->plan->graph.count; n++) {
        if (!ends_pass(kernel, n))
            continue;
        mark_pass(e->plan, kernel, n, roots);
        emit_pass(e, n, roots);
    }
    emit_store_results(e, results, is_last);
    if (kernel->walk == WALK_TILE || kernel->walk == WALK_ROWS)
        emit_pass(e, NO_NODE, results);
    e->dialect->emit_signature(e);
    emit_frame_setup(e);
    emit(e, "    int first = %s, end = %s;\n", is_last ? "arguments.view.first_row" : "0",
         is_last ? "arguments.view.end_row" : "height");
    e->walker->emit_loops(e);
    emit(e, "}\n\n");
}

// The sums' order depends on neither the group's size nor the lanes. A strip sums the sampled rows
// that it holds, so the mean is complete after the last strip.
static void emit_sampling_kernel(const Emitter *e, int items) {
    const Node *node = node_of(e, e->kernel->mean);
    Identifier name = identifier(node->name);
    emit_frame_setup(e);
    emit(e,
         "    LOCAL_FLOATS(samples, 4 * MEAN_ROW_SAMPLES);\n"
         "    int row = get_group_id(1), y = mean_y(&arguments.view, row);\n"
         "    if (y < arguments.view.first_row || y >= arguments.view.end_row)\n        return;\n"
         "    for (int i = me * LANES; i < MEAN_ROW_SAMPLES; i += %d * LANES) {\n"
         "        %s v = $read_%s(frame, place_at(mean_x(width, row, i), y, width, true) IMAGES);\n"
         "        keep_sample(samples, i, ",
         items, type_of(node), name.text);
    emit_widened(e, node);
    emit(e,
         ");\n    }\n    barrier(CLK_LOCAL_MEM_FENCE);\n"
         "    add_runs(%s_memory, row, samples, me, %d);\n",
         name.text, items);
}

static void emit_mean_kernel(const Emitter *e) {
    int items = e->kernel->group.x * e->kernel->group.y;
    e->dialect->emit_signature(e);
    emit(e, "    int me = get_local_id(1) * %d + get_local_id(0);\n", e->kernel->group.x);
    if (e->kernel->totals)
        emit(e, "    add_rows(%s_memory, me, %d);\n", NAME(e, e->kernel->mean), items);
    else
        emit_sampling_kernel(e, items);
    emit(e, "}\n\n");
}

void emit_kernel_function(const Emitter *e) {
    if (e->kernel->mean == NO_NODE)
        emit_pixel_kernel(e);
    else
        emit_mean_kernel(e);
}
