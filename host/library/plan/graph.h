// The stages that a result depends on, for one style and one layout of frame.
#ifndef CEL_PLAN_GRAPH_H
#define CEL_PLAN_GRAPH_H

#include "plan/layout.h"
#include "style/param.h"

enum {
    MAX_NODES = 128,
    NO_NODE = -1,
    // A node's reads: its stage's inputs in order, then the planes that select overrides of each
    // kind, and last those that its parameters follow.
    FIRST_OVERRIDE_READ = MAX_STAGE_INPUTS,
    FIRST_PAINT_READ = FIRST_OVERRIDE_READ + BY_PLANE,
    MAX_READS = FIRST_PAINT_READ + 4,
    // The reads of an output node.
    READ_PICTURE = 0,
    READ_ALPHA = 1,
};

typedef struct {
    int node; // NO_NODE if the plane is absent or not wanted
    int radius_x, radius_y;
    int taps;     // the pixels that it may read
    float asked;  // how often the stage's code asks for one; infinity if that is not known
    bool or_zero; // as in StageInput
    bool often;   // the stage's code asks for it more than once
} Read;

// One round of a flood reads a grid of pixels `step` apart, with so many taps to each side.
typedef struct {
    int taps_x, taps_y, step;
} Round;

// The numbers in a stage's code that follow from widths, and so from the frame's height.
typedef struct {
    int reach;   // REACH; 0 if the stage has no use for it
    Round round; // of a flood
} Extent;

typedef enum { NODE_INPUT, NODE_STAGE, NODE_MEAN, NODE_OUTPUT } NodeKind;

// What a node takes from a plane of the frame. Several may share one. VIEW_DEPTH is that of
// positions.
typedef enum { VIEW_CLEAN, VIEW_ALPHA, VIEW_DEPTH, VIEW_WHOLE, VIEW_RAW } PlaneView;

// One plane, and what makes it.
typedef struct {
    NodeKind kind;
    char name[KEY_SIZE]; // unique in the graph
    const char *plane;
    int channels;
    bool whole;         // its values are whole numbers
    int slot;           // NODE_INPUT, NODE_OUTPUT: the frame's plane
    PlaneView view;     // NODE_INPUT
    Meaning meaning;    // NODE_INPUT
    bool shows_plane;   // NODE_OUTPUT: it is not the picture
    const Stage *stage; // NODE_STAGE, NODE_MEAN
    Extent extent;      // as the stage is compiled, or modelled if it is elastic
    // An elastic stage is compiled once for frames of any height, and gets its extent as arguments.
    bool elastic;
    Extent present, greatest;
    // A round that only tall frames need has a kernel to itself. While it is idle, that is not run.
    bool optional, idle;
    double cost; // of the stage, in operations a pixel
    bool skips;  // it has branches, so how much of it runs depends on the picture
    Read reads[MAX_READS];
    // A schedule places it in a kernel. The other stages are computed wherever they are read: those
    // that read no plane but means, and those that only a mean reads.
    bool scheduled;
} Node;

// Producers come before their readers, and the outputs are last.
typedef struct {
    const cel_style *style;
    Layout layout;
    bool elastic; // some stage is, or is optional
    Node nodes[MAX_NODES];
    int count;
} Graph;

cel_status graph_build(const cel_style *style, const Layout *layout, const char *show, Graph *graph,
                       cel_error *error);

// Bit i: the plane in slot i is read or written.
uint64_t graph_slots(const Graph *graph);
// Of the live stages and how they connect, whatever their code.
uint64_t graph_key(const Graph *graph);
// The plane of that name that a stage's parameters follow.
int painted_node(const Graph *graph, const Node *node, const char *plane);

// ---- extents.c ----

enum { MAX_ROUNDS = 12 };
// The largest of one unit (0 pixels, 1 percent, 2 world) among a stage's widths and their
// overrides.
float widest_width(const Graph *graph, const Stage *stage, int unit);
// Gives a stage's node, the first of `rounds`, its extents. A flood, which carries the plane
// `source`, becomes several nodes. Returns how many there are.
int split_into_rounds(const Graph *graph, int source, Node rounds[MAX_ROUNDS]);
// The plane that a round carries.
int round_source(const Graph *graph, int n);
// The node whose memory holds plane `n`: itself, unless it is idle.
int graph_holder(const Graph *graph, int n);

// ---- For all ----

static inline bool is_frame_plane(const Node *node) {
    return node->kind == NODE_INPUT || node->kind == NODE_OUTPUT;
}

static inline int taps_of_round(Round round) {
    return (2 * round.taps_x + 1) * (2 * round.taps_y + 1);
}

static inline bool has_radius(const Read *read) {
    return read->radius_x > 0 || read->radius_y > 0;
}

// Visits each read of `of` that has a plane.
#define FOR_READS(read, of)                                                                        \
    for (const Read *(read) = (of)->reads; (read) < (of)->reads + MAX_READS; (read)++)             \
        if ((read)->node != NO_NODE)

#endif
