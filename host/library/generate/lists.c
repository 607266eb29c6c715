// Marks, and the walk that they allow: a work-group lists the pixels of its tile that are near one,
// and shares them out. kernels/common/marks.cl has the functions.
#include "generate/emit.h"

static int items_of(const Emitter *e) {
    return e->kernel->group.x * e->kernel->group.y;
}

void emit_marks(const Emitter *e, int n) {
    emit(e, "frame->marks + frame->arguments.%s_marks", NAME(e, n));
}

void emit_clearing_of_marks(const Emitter *e) {
    bool any = false;
    for (int n = 0; n < e->plan->graph.count; n++) {
        if (!e->kernel->uses[n].stored || !e->plan->marked[n])
            continue;
        if (!any)
            emit(e,
                 "    Area area = area_of(frame->left, frame->top, right, bottom);\n"
                 "    int me = get_local_id(1) * %d + get_local_id(0);\n",
                 e->kernel->group.x);
        any = true;
        emit(e, "    clear_marks(");
        emit_marks(e, n);
        emit(e, ", area, width, me, %d);\n", items_of(e));
    }
    if (any)
        emit(e, "    barrier(CLK_GLOBAL_MEM_FENCE);\n");
}

static void emit_loops(const Emitter *e) {
    emit(e, "    LOCAL_INTS(list, %zu);\n", list_length(e->kernel));
    emit_tile_bounds(e);
    emit(e,
         "    if (me == 0)\n        int_at(list, 0) = 0;\n    barrier(CLK_LOCAL_MEM_FENCE);\n"
         "    for (int i = me; i < words_in_area(area); i += %d) {\n"
         "        Place start = start_of_word(area, i, width);\n        uint nearby = 0u;\n",
         items_of(e));
    for (int n = 0; n < e->plan->graph.count; n++) {
        if (!e->kernel->uses[n].stored)
            continue;
        const Read *source = list_source(e->plan, e->kernel, n);
        emit(e, "        nearby |= marks_near(");
        emit_marks(e, source->node);
        emit(e, ", start, height, %d, %d);\n", source->radius_x, source->radius_y);
    }
    emit(e,
         "        append_pixels(list, area, start, nearby);\n    }\n"
         "    barrier(CLK_LOCAL_MEM_FENCE);\n"
         "    ROLLED for (int i = me; i < int_at(list, 0); i += %d)\n"
         "        $store_all_results(frame, listed_pixel(list, i, area, width) IMAGES);\n",
         items_of(e));
}

const Walker list_walker = {"", NULL, NULL, emit_loops};
