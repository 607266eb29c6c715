// The planner: from a graph, a schedule and a device's limits to kernels. It needs no device.
#ifndef CEL_PLAN_PLAN_H
#define CEL_PLAN_PLAN_H

#include "base/text.h"
#include "plan/graph.h"
#include "plan/schedule.h"

// A mean samples MEAN_RUNS runs of MEAN_RUN pixels on each of MEAN_ROWS rows, under every schedule.
enum { MEAN_ROWS = 48, MEAN_RUNS = 24, MEAN_RUN = 16 };

// A frame that is narrower than a plan's lanes gets one.
enum { MAX_LANES = 16 };

// The neighbours that a work-item takes with WALK_RUN.
enum { RUN_LENGTH = 4 };

// Intermediate planes are padded to a multiple of this many pixels, so rows start on a cache line.
enum { ROW_ALIGNMENT = 64 };

typedef enum {
    SOURCE_UNUSED,
    SOURCE_MEMORY,   // a plane of the frame, or one that an earlier kernel stored
    SOURCE_COMPUTED, // by this kernel
    SOURCE_MEAN,     // one value for the frame, from an earlier kernel
} Source;

// How one kernel comes by one plane.
typedef struct {
    Source source;
    bool stencil;  // some stage reads it with a radius
    bool local;    // it is staged in a local-memory tile
    bool flagged;  // the tile is a ring that notes where it is not zero
    bool in_runs;  // it is loaded or stored for a whole run at once
    bool stored;   // it is a result of the kernel
    bool shared;   // it is read several times at one pixel, so it is worked out once, up front
    int pass;      // of a local plane: the last of those that one loop fills together
    int passes;    // the kernel's loops that need it
    Size halo;     // how far beyond the kernel's tile it is needed
    Size extent;   // of its local tile, halo included; with WALK_ROWS, `y` rows form a ring
    double copies; // how often it is loaded or computed for one pixel of a tile, halos apart
    double work;   // the same with the halos of local tiles
} Use;

typedef struct {
    char name[KEY_SIZE + 8];
    // The node that this kernel reduces, or NO_NODE. A mean takes two kernels: a work-group sums
    // each sampled row, and then one `totals` them.
    int mean;
    bool totals;
    Use uses[MAX_NODES];
    bool overruled[MAX_NODES]; // where the model prefers the opposite of auto_local
    Size tile, group, halo;
    Walk walk;
    size_t local_bytes;
    double bytes, operations, recomputed; // a pixel, by the model
    int registers;                        // of a GPU's work-item, by the model
    double occupancy;                     // the share of its warps that a GPU can keep busy
    double predicted_ms;
} Kernel;

typedef struct {
    Graph graph;
    cel_device_info device;
    Language language;
    bool strict;
    int lanes;
    bool float_intermediates, image_intermediates, planar_intermediates;
    bool lists;             // some kernel walks one
    bool marked[MAX_NODES]; // if it is stored, then only where it is not zero
    int home[MAX_NODES];    // the kernel that each scheduled node, and each output, belongs to
    Kernel kernels[CEL_MAX_KERNELS];
    int kernel_count;
    int named_ids; // the tables of overrides by name hold the numbers below this
} Plan;

static inline bool is_cpu(const Plan *plan) {
    return plan->device.type == CEL_DEVICE_CPU;
}

// A software GL pays so much for a barrier that `auto` gives it no tiles.
static inline bool is_software_gl(const Plan *plan) {
    return plan->language != LANGUAGE_OPENCL && plan->device.type != CEL_DEVICE_GPU;
}

// `plan` comes with its graph, device, language and `strict` filled in.
cel_status plan_make(Plan *plan, const Schedule *schedule, cel_error *error);

// The schedule in full, which parses back to the same plan.
void plan_print(const Plan *plan, Text *text);
// The names of a kernel's own stages, or of all scheduled stages if `kernel` is negative.
void plan_print_stages(const Plan *plan, int kernel, Text *text);

// Whether a kernel writes node `n` to a full-frame plane for a later one, and in which layout.
bool plan_stores(const Plan *plan, int n);
PlaneLayout plan_plane_layout(const Plan *plan, int n);
// The bytes of an intermediate plane with `rows` rows; 0 for any other node.
size_t intermediate_size(const Plan *plan, int n, int rows);
// The same of all nodes together.
size_t intermediates_size(const Plan *plan, int rows);
// The rows beyond a strip that the whole plan reads.
int plan_halo_rows(const Plan *plan);

static inline bool ends_pass(const Kernel *kernel, int n) {
    return kernel->uses[n].local && kernel->uses[n].pass == n;
}

// Marks what one loop works out: the tiles filled with local plane `n`, or for NO_NODE the results.
void mark_pass(const Plan *plan, const Kernel *kernel, int n, bool roots[MAX_NODES]);

// Marks the planes that `kernel` reads at the pixel itself to work out the `roots`, stopping at
// local tiles. Each entry counts the stages that read it, and twice one that would compute it
// again.
void count_point_readers(const Plan *plan, const Kernel *kernel, const bool *roots, int *readers);

static inline int round_up(int value, int multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

static inline int smaller(int a, int b) {
    return a < b ? a : b;
}

static inline int larger(int a, int b) {
    return a > b ? a : b;
}

// Such a kernel's memory does not depend on its tile's height, which only sets the least number of
// work-groups. They divide the frame among themselves, as in kernels/cpu/shares.cl.
static inline bool walks_rows(const Kernel *kernel) {
    return kernel->walk == WALK_ROWS && kernel->local_bytes > 0;
}

// The local plane whose zeros stage `n` can pass over, or NULL.
const Read *sparse_source(const Plan *plan, const Kernel *kernel, int n);

// A ring has a flag for each vector. They are read LANES at a time, and as far aside as any halo.
static inline int flags_margin(const Plan *plan, const Kernel *kernel) {
    return kernel->halo.x / plan->lanes + 1 + plan->lanes;
}

static inline int flags_length(const Plan *plan, const Kernel *kernel, int n) {
    Size extent = kernel->uses[n].extent;
    return extent.x / plan->lanes * extent.y + 2 * flags_margin(plan, kernel);
}

// The read of a marked plane in memory, far from whose marks stage `n` is zero. Or NULL.
const Read *list_source(const Plan *plan, const Kernel *kernel, int n);

// The marks of all planes share one buffer. This counts the words of those before node `end`.
size_t mark_words_before(const Plan *plan, int end, int rows);

static inline size_t marks_size(const Plan *plan, int rows) {
    return sizeof(uint32_t) * mark_words_before(plan, plan->graph.count, rows);
}

// The words of a list: its length, and at most every pixel of the tile.
static inline size_t list_length(const Kernel *kernel) {
    return kernel->walk == WALK_LIST ? 1 + (size_t)kernel->tile.x * (size_t)kernel->tile.y : 0;
}

// Whether `reader` takes plane `n` at its own pixel from those worked out up front.
bool reads_shared(const Plan *plan, const Kernel *kernel, int reader, int n);

bool has_stencil_on(const Plan *plan, const Kernel *kernel, Source source);

// Whether it is a round that this frame does without.
bool kernel_is_idle(const Plan *plan, const Kernel *kernel);

// The work-groups that a kernel is launched as, for `rows` rows of the frame.
Size kernel_groups(const Plan *plan, const Kernel *kernel, int width, int rows);

// The most shares of rows that any kernel needs. Each has a cache line to itself.
enum { SHARE_WORDS = 16 };
int plan_shares(const Plan *plan);

// ---- The planner's parts ----

// kernel.c: works out a kernel's uses, halos and geometry, from its `stored` planes.
cel_status kernel_trace(Plan *plan, int index, const KernelSchedule *wish, cel_error *error);
cel_status kernel_shape(Plan *plan, int index, const KernelSchedule *wish, cel_error *error);

// passes.c: joins a shaped kernel's loops, and finds the planes that each shares among its stages.
void arrange_passes(const Plan *plan, Kernel *kernel);

// lists.c: fills the plan's `lists` and `marked`; and whether a traced kernel has marks to go by.
void choose_marked_planes(Plan *plan, bool lists);
bool can_walk_list(const Plan *plan, const Kernel *kernel);

// runs.c: whether a traced kernel can walk in runs, and may gain by it; and fills `in_runs`.
bool can_walk_runs(const Plan *plan, const Kernel *kernel);
bool gains_by_runs(const Plan *plan, const Kernel *kernel);
void choose_run_planes(const Plan *plan, Kernel *kernel);

// auto.c: what the schedule leaves open.
int auto_lanes(const Plan *plan);
bool auto_local(const Plan *plan, const Kernel *kernel, const KernelSchedule *wish, int n);
// For a traced kernel: wishes for a list where that is open, and for no walk that cannot be had.
void auto_walk(const Plan *plan, const Kernel *kernel, KernelSchedule *wish);
// Fills the zero fields of the kernel's walk, group and tile.
void auto_geometry(const Plan *plan, Kernel *kernel);
// kernel_shape, and on a GPU with the tiles that the model likes best.
cel_status auto_shape(Plan *plan, int index, const KernelSchedule *wish, cel_error *error);
// After auto_shape on a CPU: weighs keeping against recomputing, plane by plane.
cel_status auto_planes(Plan *plan, int index, const KernelSchedule *wish, cel_error *error);

// partition.c: numbers each scheduled node's kernel, from 0. It overwrites `home` and the unused
// kernels.
void auto_partition(Plan *plan, const KernelSchedule *wish, int *kernel_of);

// model.c: fills the kernel's fields from `bytes` on.
void model_kernel(const Plan *plan, Kernel *kernel);
// For a frame of the nominal size, whatever the real one, so that resizing changes no choice.
enum { NOMINAL_WIDTH = 1920, NOMINAL_HEIGHT = 1080 };
double model_nominal_ms(const Plan *plan, const Kernel *kernel);

#endif
