// The GPU's walk: a work-group fills each local tile in turn, halo and all, with barriers between.
#include "generate/emit.h"

#include <stdio.h>

static void emit_cell_functions(const Emitter *e, int n) {
    char row[64];
    snprintf(row, sizeof row, "place.y - frame->top + %d", e->kernel->uses[n].halo.y);
    emit_cell(e, n, row);
    emit_tile_access(e, n, "true");
}

void emit_tile_bounds(const Emitter *e) {
    Size tile = e->kernel->tile;
    emit(e, "    frame->left = get_group_id(0) * %d;\n", tile.x);
    emit(e, "    frame->top = first + get_group_id(1) * %d;\n", tile.y);
    emit(e, "    int right = min(frame->left + %d, width), bottom = min(frame->top + %d, end);\n",
         tile.x, tile.y);
    emit_clearing_of_marks(e);
}

static void emit_loops(const Emitter *e) {
    Size tile = e->kernel->tile, group = e->kernel->group;
    bool single = group.x * group.y == 1;
    emit_tile_bounds(e);
    emit(e, "    int left = frame->left%s, top = frame->top%s;\n",
         single ? "" : " + get_local_id(0) * LANES", single ? "" : " + get_local_id(1)");
    for (int n = 0; n < e->plan->graph.count; n++) {
        int halo = e->kernel->uses[n].halo.y;
        if (ends_pass(e->kernel, n))
            emit(e,
                 "    for (int y = top - %d; y < bottom + %d; y += %d)\n"
                 "        $row_%s(frame, y, left, right IMAGES);\n%s",
                 halo, halo, group.y, NAME(e, n),
                 single ? "" : "    barrier(CLK_LOCAL_MEM_FENCE);\n");
    }
    if (tile.y == group.y)
        emit(e, "    int y = top;\n    if (y < bottom)\n");
    else
        emit(e, "    for (int y = top; y < bottom; y += %d)\n", group.y);
    emit(e, "        $row_all_results(frame, y, left, right IMAGES);\n");
}

const Walker tile_walker = {"", NULL, emit_cell_functions, emit_loops};
