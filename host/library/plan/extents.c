// How far stages read, from their widths and the frame's height.
#include "plan/plan.h"

#include <math.h>
#include <string.h>

// Up to this many pixels, a flood takes one round along x and one along y.
enum { SHORT_REACH = 3 };

float widest_width(const Graph *graph, const Stage *stage, int unit) {
    float width = 0;
    for (int p = 0; p < stage->param_count; p++) {
        const Param *param = &graph->style->params[stage->params[p].param];
        if (param->type != CEL_PARAM_WIDTH)
            continue;
        width = fmaxf(width, param->value.values[unit]);
        for (int i = 0; i < param->override_count; i++)
            width = fmaxf(width, param->overrides[i].value.values[unit]);
    }
    return width;
}

static float half_width(const Graph *graph, const Stage *stage, int height) {
    float most = (float)layout_widest_line(&graph->layout);
    if (widest_width(graph, stage, 2) > 0) // near things have lines of any width
        return most / 2;
    float pixels = widest_width(graph, stage, 0) * (float)graph->layout.supersampling;
    float of_height = widest_width(graph, stage, 1) * (float)height / 100;
    return fminf(fmaxf(pixels, of_height), most) / 2;
}

static int reach_at(const Graph *graph, const Stage *stage, int height) {
    return (int)fmaxf(1, ceilf(half_width(graph, stage, height) * (stage->sidelong ? 2.0F : 1.0F)));
}

static bool uses_reach(const Stage *stage) {
    bool uses = strstr(stage->source, "REACH");
    for (const StageInput *in = stage->inputs; in < stage->inputs + stage->input_count; in++)
        uses |= in->radius_x.kind == RADIUS_REACH || in->radius_y.kind == RADIUS_REACH;
    return uses;
}

// ---- Floods ----

// For the widest line among node `last` and the nodes that it depends on. A line needs half a pixel
// more than half its width, for its soft side. A sidelong stage moves it by the stage's own width
// or, having none, by half the line's.
static int flood_reach(const Graph *graph, int last, int height) {
    bool needed[MAX_NODES] = {0};
    float most = 0, moved = 0, sides = 1;
    for (int n = last; n >= 0; n--) {
        if ((n != last && !needed[n]) || !graph->nodes[n].stage)
            continue;
        const Stage *stage = graph->nodes[n].stage;
        float half = half_width(graph, stage, height);
        if (!stage->sidelong)
            most = fmaxf(most, half);
        else if (has_width(graph->style, stage))
            moved += 2 * half;
        else
            sides = 2;
        FOR_READS(read, &graph->nodes[n]) {
            needed[read->node] = true;
        }
    }
    // No more rounds than the widest centred line takes.
    return smaller((int)ceilf(most * sides + moved + 0.5F), layout_widest_line(&graph->layout) - 1);
}

// Rounds of 3x3 taps with steps s, s/2 ... 1 carry a value 2s - 1 pixels. A short way takes fewer
// taps along x and then along y; over a long one, that would lose what has to go round an object.
static int round_count(int reach) {
    int count = 2;
    while ((1 << count) - 1 < reach)
        count++;
    return count;
}

// The round that has `later` more after it.
static Round round_of(int reach, int later) {
    if (reach > SHORT_REACH)
        return (Round){1, 1, 1 << later};
    return later ? (Round){reach, 0, 1} : (Round){0, reach, 1};
}

// One with steps of 1 that reads as far as that round does for any reach up to this.
static Round greatest_round(int reach, int later) {
    Round own = round_of(reach, later), shorter = round_of(smaller(reach, SHORT_REACH), later);
    return (Round){larger(own.taps_x * own.step, shorter.taps_x),
                   larger(own.taps_y * own.step, shorter.taps_y), 1};
}

// An idle round's readers take its source's memory for its own.
static bool can_idle(const Graph *graph, const Stage *flood, int source) {
    return source != NO_NODE && graph->nodes[source].kind == NODE_STAGE &&
           graph->nodes[source].stage->output_format == flood->output_format;
}

static int split_flood(const Graph *graph, int source, Node rounds[MAX_ROUNDS]) {
    int present = flood_reach(graph, source, graph->layout.picture_height);
    int tallest = flood_reach(graph, source, CEL_MAX_SIZE);
    bool varies = graph->layout.resizable && can_idle(graph, rounds[0].stage, source) &&
                  flood_reach(graph, source, 1) < tallest;
    int reach = varies ? tallest : present, count = round_count(reach);
    for (int i = count - 1, later = 0; i >= 0; i--, later++) {
        Node *node = &rounds[i];
        *node = rounds[0];
        node->extent.round = node->present.round = node->greatest.round = round_of(reach, later);
        node->optional = varies && later >= 2;
        node->idle = later >= round_count(present);
        if (!varies || node->optional)
            continue;
        node->elastic = true;
        node->present.round = round_of(present, later);
        node->greatest.round = greatest_round(reach, later);
    }
    return count;
}

int split_into_rounds(const Graph *graph, int source, Node rounds[MAX_ROUNDS]) {
    Node *node = &rounds[0];
    const Stage *stage = node->stage;
    if (uses_reach(stage)) {
        int present = reach_at(graph, stage, graph->layout.height);
        int tallest = reach_at(graph, stage, CEL_MAX_SIZE);
        node->elastic = graph->layout.resizable && reach_at(graph, stage, 1) < tallest;
        node->present.reach = present;
        node->extent.reach = node->elastic ? reach_at(graph, stage, NOMINAL_HEIGHT) : present;
        node->greatest.reach = node->elastic ? tallest : present;
    }
    return stage->kind == STAGE_FLOOD ? split_flood(graph, source, rounds) : 1;
}

int round_source(const Graph *graph, int n) {
    FOR_READS(read, &graph->nodes[n]) {
        if (strcmp(graph->nodes[read->node].plane, graph->nodes[n].plane) == 0)
            return read->node;
    }
    return NO_NODE;
}

int graph_holder(const Graph *graph, int n) {
    while (graph->nodes[n].idle)
        n = round_source(graph, n);
    return n;
}
