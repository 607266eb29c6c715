// The walk in which a work-item takes four neighbours, each with its own branches. It holds their
// bits in `frame` from wide loads, and until wide stores. kernels/gpu/runs.cl has the functions.
#include "generate/emit.h"

static const char *const row_names[] = {"above", "own", "below"};

static const char *row_name(const Emitter *e, int n, int dy) {
    return row_names[1 + dy * e->kernel->uses[n].halo.y];
}

void emit_run_members(const Emitter *e, int n) {
    if (e->kernel->uses[n].stored)
        emit(e, "    uint8 %s_run;\n", NAME(e, n));
    else
        for (int dy = -e->kernel->uses[n].halo.y; dy <= e->kernel->uses[n].halo.y; dy++)
            emit(e, "    Run %s_%s;\n", NAME(e, n), row_name(e, n, dy));
}

void emit_run_pixel(const Emitter *e, int n, const char *place) {
    emit(e, "pixel_among(");
    for (int dy = -1; dy <= 1; dy++)
        emit(e, "frame->%s_%s, ", NAME(e, n), row_name(e, n, dy));
    emit(e, "frame->start, %s)", place);
}

static void emit_loads(const Emitter *e, int n) {
    for (int dy = -e->kernel->uses[n].halo.y; dy <= e->kernel->uses[n].halo.y; dy++) {
        emit(e, "        frame->%s_%s = load_run(frame->%s_plane, ", NAME(e, n), row_name(e, n, dy),
             NAME(e, n));
        emit_packing(e, n);
        emit(e, ", frame->start, %d, height);\n", dy);
    }
}

static void emit_loops(const Emitter *e) {
    const Kernel *kernel = e->kernel;
    emit_tile_bounds(e);
    emit(
        e,
        "    int x = frame->left + %d * get_local_id(0), y = frame->top + get_local_id(1);\n"
        "    if (x < right && y < bottom) {\n        frame->start = place_at(x, y, width, true);\n",
        RUN_LENGTH);
    for (int n = 0; n < e->plan->graph.count; n++)
        if (kernel->uses[n].in_runs && kernel->uses[n].stored)
            emit(e, "        frame->%s_run = 0;\n", NAME(e, n));
        else if (kernel->uses[n].in_runs)
            emit_loads(e, n);
    for (int dx = 0; dx < RUN_LENGTH; dx++)
        emit(e,
             "        if (x + %d < width)\n"
             "            $store_all_results(frame, place_at(x + %d, y, width, true) IMAGES);\n",
             dx, dx);
    for (int n = 0; n < e->plan->graph.count; n++) {
        if (!kernel->uses[n].in_runs || !kernel->uses[n].stored)
            continue;
        emit(e, "        store_run(frame->%s_plane, ", NAME(e, n));
        emit_packing(e, n);
        emit(e, ", frame->start, frame->%s_run);\n", NAME(e, n));
    }
    emit(e, "    }\n");
}

const Walker run_walker = {"", NULL, NULL, emit_loops};
