// What the generator's parts share.
#ifndef CEL_GENERATE_EMIT_H
#define CEL_GENERATE_EMIT_H

#include "generate/generate.h"

typedef struct {
    char text[KEY_SIZE];
} Identifier;

// A name with underscores for its hyphens and dots.
Identifier identifier(const char *name);

typedef struct Walker Walker;
typedef struct Dialect Dialect;

// The writing of one kernel. Its functions are named k<number>_<verb>_<node>.
typedef struct {
    Text *out;
    const Plan *plan;
    const Kernel *kernel;
    int number;
    const Walker *walker;
    const Dialect *dialect;
} Emitter;

// How a kernel gets round the frame and keeps its local planes. The rest is the same for all.
struct Walker {
    const char *parameters; // the kernel's own, after the tables
    // Statements that set local plane `n` up, once it has its cells. May be NULL.
    void (*emit_setup)(const Emitter *e, int n);
    // The functions `cell`, `keep` and `read` of local plane `n`.
    void (*emit_cell_functions)(const Emitter *e, int n);
    // The kernel's loops, which call `row_<name>` for rows `first` to `end`.
    void (*emit_loops)(const Emitter *e);
};

extern const Walker tile_walker; // tiles.c: the GPU's form
extern const Walker row_walker;  // rows.c: the CPU's form
extern const Walker run_walker;  // runs.c: the GPU's form for small stencils
extern const Walker list_walker; // lists.c: the GPU's form for planes that are mostly zero

// How a language declares a kernel and reaches its planes. The rest is the same for all.
struct Dialect {
    // The type `Frame`, and whatever else the kernel's functions find their memory through.
    void (*emit_frame)(const Emitter *e);
    // Opens the kernel's function, which then has `arguments` and each mean's `<name>_memory`.
    void (*emit_signature)(const Emitter *e);
    // Statements that set `frame` up.
    void (*emit_bindings)(const Emitter *e);
    // An expression for the four channels of plane `n` at `place`, as a vec4, or as an ivec4 with
    // all their bits if `exact`.
    void (*emit_read)(const Emitter *e, int n, cel_component component, bool exact);
    // A statement that writes `v`, of that node's type, to plane `n` as these components.
    void (*emit_write)(const Emitter *e, int n, const Node *type, cel_component component);
    // An expression that is not 0 if the first `channels` of plane `n` may differ between `place`
    // and `other`.
    void (*emit_differing_bits)(const Emitter *e, int n, int channels);
};

extern const Dialect opencl_dialect; // opencl.c
extern const Dialect glsl_dialect;   // glsl.c

// opencl.c: how a buffer holds plane `n`.
void emit_packing(const Emitter *e, int n);
// glsl.c: what comes before the shared code, and is GLSL already.
void emit_glsl_prelude(const Plan *plan, Text *out);
// rewrite.c: appends `source` to `out`, as GLSL from byte `from` on.
cel_status rewrite_as_glsl(const char *source, size_t from, Text *out, cel_error *error);

// Like printf, then with `$` replaced by the kernel's prefix.
void emit(const Emitter *e, const char *format, ...) PRINTF_LIKE(2, 3);

static inline const Node *node_of(const Emitter *e, int n) {
    return &e->plan->graph.nodes[n];
}

#define NAME(e, n) (identifier(node_of(e, n)->name).text)

static inline const char *type_of(const Node *node) {
    return value_type(node->channels, node->whole);
}

static inline const char *cell_type(const Node *node) {
    return node->whole ? "int" : "float";
}

// A constant condition: OpenCL's preprocessor takes only numbers, and GLSL's `if` only booleans.
const char *truth(const Plan *plan, bool value);
bool in_image(const Plan *plan, int n);

// What follows a value of the node's type to take one channel: "", or ".x" to ".w".
const char *channel_of(const Node *node, int channel);

extern const char *const override_suffixes[OVERRIDE_KINDS];

// Makes compiler messages refer to the generated text again, after a stage's own.
void emit_own_line_numbers(Text *out);

// planes.c: `load` gives a plane from memory as stages see it, and `store` writes one there.
void emit_load(const Emitter *e, int n);
void emit_store(const Emitter *e, int n);

// outputs.c: the functions `compute_outputs` and `write_outputs`, which pass an `Outputs`.
void emit_outputs(const Emitter *e, const bool *roots);

// stages.c: a stage's text as the function `stage`, with macros that bind its names.
void emit_stage(const Emitter *e, int n);
// An expression for plane `n` at the pixel `at`.
void emit_value_here(const Emitter *e, int n);

// values.c: the functions that give plane `n` at any place.
void emit_value_functions(const Emitter *e, int n);
// Statements that make the Pixel `at` for `place` and work out what the `roots` share.
void emit_pixel(const Emitter *e, const bool *roots);
// The node's value `v` with four channels, and zeros in those that it lacks.
void emit_widened(const Emitter *e, const Node *node);
// For a walker: the function `cell`, from an expression for its row; then `keep`, which writes its
// value `v` if the condition holds, and `read`.
void emit_cell(const Emitter *e, int n, const char *row);
void emit_tile_access(const Emitter *e, int n, const char *condition);

// One pass along a row, which fills the tile of a node or stores the results.
typedef struct {
    int node;           // NO_NODE for the results
    const bool *roots;  // what it works out
    const char *action; // the function that does so at one place
    int step;
} Pass;

// vectors.c: the loop over the stretch of a pass away from the sides, which needs no checks.
void emit_inner_stretch(const Emitter *e, const Pass *pass);
// rows.c: that loop for a ring that passes over zeros.
void emit_busy_loop(const Emitter *e, const Pass *pass);

// tiles.c: statements that place a work-group's tile, as far as `right` and `bottom`, and clear its
// marks.
void emit_tile_bounds(const Emitter *e);
// lists.c: an expression for the marks of plane `n`; and that clearing, which if there is any to do
// also gives the tile's `area` and the work-item's number `me`.
void emit_marks(const Emitter *e, int n);
void emit_clearing_of_marks(const Emitter *e);

// runs.c: what `Frame` holds of a plane that moves in runs, and an expression for its words at a
// place.
void emit_run_members(const Emitter *e, int n);
void emit_run_pixel(const Emitter *e, int n, const char *place);

// kernel.c: the kernel function and its passes.
void emit_kernel_function(const Emitter *e);

#endif
