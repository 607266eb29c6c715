// The CPU's walk: one work-item slides down its share of the rows, and keeps a ring of rows for
// each local plane. A ring with flags lets a stage pass over the stretches where it would only give
// zero. kernels/cpu has the other half.
#include "generate/emit.h"

#include <stdio.h>

static void emit_setup(const Emitter *e, int n) {
    const Use *use = &e->kernel->uses[n];
    if (!use->flagged)
        return;
    int count = flags_length(e->plan, e->kernel, n);
    emit(e, "    __local uint %s_words[%d];\n", NAME(e, n), count);
    emit(e, "    frame->%s_flags = %s_words + %d;\n", NAME(e, n), NAME(e, n),
         flags_margin(e->plan, e->kernel));
    emit(e, "    clear_flags(%s_words, %d);\n", NAME(e, n), count);
    emit(e, "    clear_cells(frame->%s_tile, %d, %d, min(width, %d) + %d);\n", NAME(e, n),
         use->extent.y * node_of(e, n)->channels, use->extent.x, e->kernel->tile.x,
         use->extent.x - e->kernel->tile.x);
}

static void emit_flag_functions(const Emitter *e, int n) {
    emit(e, "INLINE __local uint *$flag_%s(const $Frame *frame, Place place) {\n", NAME(e, n));
    emit(e, "    return frame->%s_flags + (size_t)$cell_%s(frame, place) / LANES;\n}\n\n",
         NAME(e, n), NAME(e, n));
    const Read *source = sparse_source(e->plan, e->kernel, n);
    if (!source)
        return;
    // What the ring's row held before must be wiped, so its own flags count too.
    emit(e, "INLINE uint $busy_%s(const $Frame *frame, Place place) {\n", NAME(e, n));
    emit(e, "    ulane found = flags_within($flag_%s(frame, place), 0);\n", NAME(e, n));
    emit(e, "    UNROLL for (int dy = -%d; dy <= %d; dy++)\n", source->radius_y, source->radius_y);
    emit(e, "        found |= flags_within($flag_%s(frame, moved(place, 0, dy, 0, %d)), %d);\n",
         NAME(e, source->node), source->radius_y, source->radius_x);
    emit(e, "    return lane_bits(found != 0);\n}\n\n");
}

static void emit_cell_functions(const Emitter *e, int n) {
    const Use *use = &e->kernel->uses[n];
    char text[256];
    // Rows beyond the frame are never filled.
    snprintf(text, sizeof text,
             "(uint)clamp_int(place.y, 0, frame->arguments.view.height - 1) %% %d", use->extent.y);
    emit_cell(e, n, text);
    if (use->flagged)
        emit_flag_functions(e, n);
    snprintf(text, sizeof text, "renew_flag($flag_%s(frame, place), set_bits_%s(v))", NAME(e, n),
             type_of(node_of(e, n)));
    emit_tile_access(e, n, use->flagged ? text : "true");
}

void emit_busy_loop(const Emitter *e, const Pass *pass) {
    emit(e,
         "        while (x < inner_end) {\n"
         "            int count = min((int)(inner_end - x + LANES - 1) / LANES, 64);\n"
         "            ulong busy = 0;\n"
         "            ROLLED for (int i = 0; i < count; i += LANES)\n"
         "                busy |= (ulong)$busy_%s(frame, place_at(x + i * LANES, y, width, false)) "
         "<< i;\n"
         "            for (busy &= ULONG_MAX >> (64 - count); busy; busy &= busy - 1)\n"
         "                $%s(frame, place_at(x + lowest_bit(busy) * LANES, y, width, false) "
         "IMAGES);\n"
         "            x += count * LANES;\n        }\n",
         NAME(e, pass->node), pass->action);
}

// Each tile is filled as many rows ahead of the results as its halo is high. A block that follows
// the one before it finds the rings filled.
static void emit_loops(const Emitter *e) {
    const Kernel *kernel = e->kernel;
    emit(e,
         "    const int widest = %d, lead = %d;\n"
         "    int columns = (width + widest - 1) / widest, rows = rows_a_block(columns, end - "
         "first);\n"
         "    int tile = even_width(width, columns);\n"
         "    int blocks = (end - first + rows - 1) / rows, last = NO_BLOCK, top = first;\n"
         "    start_share(shares, columns * blocks);\n"
         "    for (int block; (block = next_block(shares, lead / rows)) != NO_BLOCK; last = block) "
         "{\n"
         "     int left = frame->left = block / blocks * tile, right = min(left + tile, width);\n"
         "     int row = first + block %% blocks * rows, bottom = min(row + rows, end);\n"
         "     if (block != last + 1 || row == first)\n"
         "      top = row, row -= lead;\n"
         "     for (; row < bottom; row++) {\n      int y;\n",
         kernel->tile.x, 2 * kernel->halo.y);
    for (int n = 0; n < e->plan->graph.count; n++) {
        int ahead = kernel->uses[n].halo.y;
        if (!ends_pass(kernel, n))
            continue;
        emit(e, "      y = row + %d;\n      if (y >= max(top - %d, 0) && y < height)\n", ahead,
             ahead);
        emit(e, "        $row_%s(frame, y, left, right IMAGES);\n", NAME(e, n));
    }
    emit(e, "      y = row;\n      if (y >= top)\n"
            "        $row_all_results(frame, y, left, right IMAGES);\n     }\n    }\n");
}

const Walker row_walker = {", __global uint *shares", emit_setup, emit_cell_functions, emit_loops};
