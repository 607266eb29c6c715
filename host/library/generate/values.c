// The functions that give a plane at any place, inside the frame or beyond it:
//   fill     loads or computes it there, and others of its pass, into their local tiles;
//   read     is what stages use: the local tile if the plane has one, else it loads or computes;
//   nearby   reads it at a different offset in each lane;
//   changes  compares two places cheaply.
#include "generate/emit.h"

void emit_pixel(const Emitter *e, const bool *roots) {
    int readers[MAX_NODES];
    count_point_readers(e->plan, e->kernel, roots, readers);
    emit(e, "    $Pixel pixel;\n    $Pixel *at = &pixel;\n"
            "    at->frame = frame;\n    at->place = place;\n");
    for (int n = 0; n < e->plan->graph.count; n++) {
        const Use *use = &e->kernel->uses[n];
        if (!use->shared || !(readers[n] || roots[n]))
            continue;
        if (use->source == SOURCE_COMPUTED)
            emit(e, "    at->%s_value = $%s_stage(HERE);\n", NAME(e, n), NAME(e, n));
        else
            emit(e, "    at->%s_value = $load_%s(frame, place IMAGES);\n", NAME(e, n), NAME(e, n));
    }
}

void emit_widened(const Emitter *e, const Node *node) {
    emit(e, "%smake4(", node->whole ? "i" : "");
    for (int c = 0; c < 4; c++)
        emit(e, "%s%s%s", c ? ", " : "", c < node->channels ? "v" : "0",
             c < node->channels ? channel_of(node, c) : "");
    emit(e, ")");
}

// Beyond the frame a plane has its value at the nearest pixel, so that is where it is computed.
static void emit_computations(const Emitter *e, const bool *roots) {
    emit(e,
         "    Place wanted = place;\n    place = within(place, frame->arguments.view.height);\n");
    emit_pixel(e, roots);
    for (int n = 0; n < e->plan->graph.count; n++) {
        const Node *node = node_of(e, n);
        if (!roots[n])
            continue;
        emit(e, "    %s v%d = ", type_of(node), n);
        if (e->kernel->uses[n].local)
            emit(e, "$%s_stage(HERE)", NAME(e, n));
        else
            emit_value_here(e, n);
        emit(e, ";\n");
        for (int c = 0; c < node->channels && e->plan->lanes > 1; c++)
            emit(e,
                 "    if (crosses_side(wanted))\n"
                 "        v%d%s = as_%s(extend_sides(as_ulane(v%d%s), wanted.x, place.x, "
                 "place.width));\n",
                 n, channel_of(node, c), value_type(1, node->whole), n, channel_of(node, c));
    }
    emit(e, "    place = wanted;\n");
}

// Statements that give plane `n`, and the other `roots`, as `v<number>`. They are no function of
// their own, as a compiler optimizes the whole stage again at each level of inlining.
static void emit_fetch(const Emitter *e, int n, const bool *roots) {
    const Node *node = node_of(e, n);
    if (e->kernel->uses[n].source == SOURCE_COMPUTED) {
        emit_computations(e, roots);
    } else if (e->kernel->uses[n].source == SOURCE_MEMORY) {
        emit(e, "    %s v%d = $load_%s(frame, %s IMAGES);\n", type_of(node), n, NAME(e, n),
             e->kernel->uses[n].in_runs ? "place" : "within(place, frame->arguments.view.height)");
    } else {
        emit(e, "    %s v%d;\n", type_of(node), n);
        for (int c = 0; c < node->channels; c++)
            emit(e, "    v%d%s = frame->%s_mean.%c;\n", n, channel_of(node, c), NAME(e, n),
                 "xyzw"[c]);
    }
}

static void emit_fill(const Emitter *e, int last) {
    bool roots[MAX_NODES];
    mark_pass(e->plan, e->kernel, last, roots);
    emit(e, "INLINE void $fill_%s(PLACE) {\n", NAME(e, last));
    emit_fetch(e, last, roots);
    for (int n = 0; n <= last; n++)
        if (roots[n])
            emit(e, "    $keep_%s(v%d, frame, place IMAGES);\n", NAME(e, n), n);
    emit(e, "}\n\n");
}

void emit_cell(const Emitter *e, int n, const char *row) {
    Size extent = e->kernel->uses[n].extent;
    emit(e,
         "INLINE Column $cell_%s(const $Frame *frame, Place place) {\n    int row = %s;\n"
         "    return (row * %d - frame->left + %d) + place.x;\n}\n\n",
         NAME(e, n), row, extent.x, (extent.x - e->kernel->tile.x) / 2);
}

void emit_tile_access(const Emitter *e, int n, const char *condition) {
    const char *type = type_of(node_of(e, n));
    int apart = e->kernel->uses[n].extent.x * e->kernel->uses[n].extent.y;
    emit(e, "INLINE void $keep_%s(%s v, PLACE) {\n    if (%s)\n", NAME(e, n), type, condition);
    emit(e, "        write_tile_%s(frame->%s_tile + $cell_%s(frame, place), %d, v);\n}\n\n", type,
         NAME(e, n), NAME(e, n), apart);
    emit(e, "INLINE %s $read_%s(PLACE) {\n", type, NAME(e, n));
    emit(e, "    return read_tile_%s(frame->%s_tile + $cell_%s(frame, place), %d);\n}\n\n", type,
         NAME(e, n), NAME(e, n), apart);
}

// Whether equal bits in a plane's first channels mean equal values.
static bool has_plain_bits(const Emitter *e, int n) {
    const Use *use = &e->kernel->uses[n];
    const Node *node = node_of(e, n);
    bool radial = node->kind == NODE_INPUT && node->meaning == MEANING_DEPTH &&
                  e->plan->graph.layout.depth_encoding == CEL_DEPTH_RADIAL;
    return use->source == SOURCE_MEMORY && !use->local && !radial && !e->plan->marked[n] &&
           node->view != VIEW_ALPHA && node->view != VIEW_DEPTH &&
           !plan_plane_layout(e->plan, n).channel;
}

static void emit_changes(const Emitter *e, int n) {
    const Node *node = node_of(e, n);
    emit(e, "INLINE ulane $changes_%s(Place other, PLACE) {\n", NAME(e, n));
    if (has_plain_bits(e, n)) {
        if (!e->kernel->uses[n].in_runs)
            emit(e, "    int height = frame->arguments.view.height;\n"
                    "    place = within(place, height), other = within(other, height);\n");
        emit(e, "    return ");
        e->dialect->emit_differing_bits(e, n, node->channels);
        emit(e, ";\n");
    } else if (e->kernel->uses[n].local) {
        emit(e,
             "    %s a = $read_%s(frame, place IMAGES), b = $read_%s(frame, other IMAGES);\n    "
             "return 0u",
             type_of(node), NAME(e, n), NAME(e, n));
        for (int c = 0; c < node->channels; c++)
            emit(e, " | (as_ulane(a%s) ^ as_ulane(b%s))", channel_of(node, c), channel_of(node, c));
        emit(e, ";\n");
    } else { // finding out would cost as much as the work that it could save
        emit(e, "    return 1u;\n");
    }
    emit(e, "}\n\n");
}

// Lanes with the same offset share one read, and those that are not `left` to do get none.
static void emit_nearby(const Emitter *e, int n) {
    const Node *node = node_of(e, n);
    emit(e,
         "INLINE %s $nearby_%s(ilane dx, ilane dy, int radius_x, int radius_y, mask left, PLACE) "
         "{\n",
         type_of(node), NAME(e, n));
    if (e->plan->lanes == 1) {
        emit(e,
             "    return $read_%s(frame, moved(place, dx, dy, radius_x, radius_y) IMAGES);\n}\n\n",
             NAME(e, n));
        return;
    }
    emit(e, "    %s v;\n", type_of(node));
    for (int c = 0; c < node->channels; c++)
        emit(e, "    v%s = 0;\n", channel_of(node, c));
    emit(e,
         "    do {\n"
         "        int x = first_where(left, dx), y = first_where(left, dy);\n"
         "        mask same = dx == x && dy == y;\n"
         "        %s there = $read_%s(frame, moved(place, x, y, radius_x, radius_y) IMAGES);\n",
         type_of(node), NAME(e, n));
    for (int c = 0; c < node->channels; c++)
        emit(e, "        v%s = same ? there%s : v%s;\n", channel_of(node, c), channel_of(node, c),
             channel_of(node, c));
    emit(e, "        left = left && !same;\n    } while (some(left));\n    return v;\n}\n\n");
}

void emit_value_functions(const Emitter *e, int n) {
    const Use *use = &e->kernel->uses[n];
    if (use->local) {
        e->walker->emit_cell_functions(e, n);
        if (ends_pass(e->kernel, n))
            emit_fill(e, n);
    } else if (use->source != SOURCE_COMPUTED || use->stencil || n == e->kernel->mean) {
        emit(e, "INLINE %s $read_%s(PLACE) {\n", type_of(node_of(e, n)), NAME(e, n));
        bool alone[MAX_NODES] = {0};
        alone[n] = true;
        emit_fetch(e, n, alone);
        emit(e, "    return v%d;\n}\n\n", n);
    }
    if (use->stencil) {
        emit_changes(e, n);
        emit_nearby(e, n);
    }
}
