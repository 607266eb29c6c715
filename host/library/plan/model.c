// The cost model. It prices a kernel's counts by the kind of device, in nanoseconds of one compute
// unit. docs/fusion.md sets its predictions beside measurements.
#include "plan/counts.h"

#include <math.h>

// ---- CPUs ----

// Fitted to classic, harris, unsharp and synthetic chains at 1080p, on PoCL with 8 and 16 lanes.
// Operations, shuffles and local accesses are priced for a whole vector.
static const struct {
    double frame_byte, intermediate_byte, run;
    double stage_operation, format_operation, shuffled_word, local_access, image_access;
    double straddling; // what a vector as long as a cache line multiplies a local access by
    double launch_ms;
} cpu = {.frame_byte = 0.065,
         .intermediate_byte = 0.052,
         .run = 2,
         .stage_operation = 0.04,
         .format_operation = 0.104,
         .shuffled_word = 0.19,
         .local_access = 0.102,
         .straddling = 3.3,
         .image_access = 4,
         .launch_ms = 0.02};

static double cpu_nanoseconds(const Plan *plan, const Counts *counts) {
    // Vectors that are wider than the CPU's own take several instructions.
    int lanes = smaller(plan->lanes, larger(plan->device.vector_width, 1));
    double moving =
        counts->frame_bytes * cpu.frame_byte + counts->intermediate_bytes * cpu.intermediate_byte;
    double computing =
        (counts->stage_operations * cpu.stage_operation +
         counts->format_operations * cpu.format_operation +
         counts->shuffled_words * cpu.shuffled_word +
         counts->local_accesses * cpu.local_access * (lanes == MAX_LANES ? cpu.straddling : 1)) /
            lanes +
        counts->image_accesses * cpu.image_access;
    // The two overlap, but never perfectly.
    return hypot(moving, computing) + counts->runs * cpu.run;
}

// ---- GPUs ----

// Fitted to the kernels of the 59 plans in tests/engine/h200.txt, as docs/fusion.md describes.
static const struct {
    double byte, stage_operation, format_operation, recomputed_tap, memory_access, local_access;
    double work_item;
    // What one warp would wait, were it alone: for each nanosecond of work, and for a tile's row.
    double stall, filled_row;
    // A run asks for its pixels together. Set so that classic gains the 14% that it did by hand.
    double stall_in_runs;
    double least_registers, registers_a_value;
    double launch_ms;
} gpu = {.byte = 0.028,
         .stage_operation = 0.002,
         .format_operation = 0.002,
         .recomputed_tap = 0.016,
         .memory_access = 0.0036,
         .local_access = 0.002,
         .work_item = 0.38,
         .stall = 51,
         .stall_in_runs = 33,
         .filled_row = 11.8,
         .least_registers = 27,
         .registers_a_value = 0.58,
         .launch_ms = 0.005};

// A compute unit of that card. OpenCL tells only how much local memory one group may take.
enum {
    WARP = 32,
    MOST_WARPS = 64,
    MOST_GROUPS = 32,
    UNIT_REGISTERS = 65536,
    MOST_REGISTERS = 255,
    REGISTER_STEP = 8,
    LOCAL_MEMORIES = 4,
    USUAL_UNITS = 64, // of a device that does not say
};

static int gpu_registers(const Plan *plan, const Counts *counts) {
    return (int)fmin(gpu.least_registers + gpu.registers_a_value * counts->values * plan->lanes,
                     MOST_REGISTERS);
}

// How many a unit holds at once, each of which works while others wait.
static int gpu_warps(const Plan *plan, const Kernel *kernel, const Counts *counts) {
    int warps = round_up(kernel->group.x * kernel->group.y, WARP) / WARP;
    int registers = round_up(gpu_registers(plan, counts), REGISTER_STEP) * WARP * warps;
    int groups = smaller(smaller(MOST_GROUPS, MOST_WARPS / warps), UNIT_REGISTERS / registers);
    if (kernel->local_bytes > 0)
        groups = (int)fmin(groups, LOCAL_MEMORIES * (double)plan->device.local_memory /
                                       (double)kernel->local_bytes);
    return larger(groups, 1) * warps;
}

static double gpu_nanoseconds(const Plan *plan, const Kernel *kernel, const Counts *counts) {
    int items = kernel->group.x * kernel->group.y;
    double work = counts->stage_operations * gpu.stage_operation +
                  counts->format_operations * gpu.format_operation +
                  counts->recomputed_taps * gpu.recomputed_tap +
                  counts->memory_accesses * gpu.memory_access +
                  counts->local_accesses * gpu.local_access;
    double starting = gpu.work_item * items / kernel->tile.x / kernel->tile.y;
    double stall = kernel->walk == WALK_RUN ? gpu.stall_in_runs : gpu.stall;
    double waiting =
        (work * stall + counts->filled_rows * gpu.filled_row) / gpu_warps(plan, kernel, counts);
    double idle_lanes = (double)round_up(items, WARP) / items;
    return hypot((counts->frame_bytes + counts->intermediate_bytes) * gpu.byte,
                 (work + starting + waiting) * idle_lanes);
}

// ---- Frames ----

static double pixels_of(const Kernel *kernel, Size frame) {
    return kernel->mean == NO_NODE ? (double)frame.x * frame.y : MEAN_ROWS * MEAN_RUNS * MEAN_RUN;
}

// The pixels of the busiest compute unit, which takes whole tiles.
static double pixels_a_unit(const Plan *plan, const Kernel *kernel, Size frame) {
    Size groups = kernel_groups(plan, kernel, frame.x, frame.y);
    int units = plan->device.compute_units;
    double tiles = (double)groups.x * groups.y;
    return pixels_of(kernel, frame) / tiles * ceil(tiles / (units > 0 ? units : USUAL_UNITS));
}

static double milliseconds(const Plan *plan, const Kernel *kernel, const Counts *counts,
                           Size frame) {
    double million_pixels = 1e-6 * pixels_a_unit(plan, kernel, frame);
    return is_cpu(plan) ? cpu.launch_ms + million_pixels * cpu_nanoseconds(plan, counts)
                        : gpu.launch_ms + million_pixels * gpu_nanoseconds(plan, kernel, counts);
}

double model_nominal_ms(const Plan *plan, const Kernel *kernel) {
    Counts counts = count_kernel(plan, kernel);
    return milliseconds(plan, kernel, &counts, (Size){NOMINAL_WIDTH, NOMINAL_HEIGHT});
}

void model_kernel(const Plan *plan, Kernel *kernel) {
    Size frame = {plan->graph.layout.width, plan->graph.layout.height};
    Counts counts = count_kernel(plan, kernel);
    bool idle = kernel_is_idle(plan, kernel);
    double share = idle ? 0 : pixels_of(kernel, frame) / frame.x / frame.y;
    kernel->bytes = share * (counts.frame_bytes + counts.intermediate_bytes);
    kernel->operations =
        share * (counts.stage_operations + counts.format_operations + counts.local_accesses);
    kernel->recomputed = counts.unrepeated_operations > 0
                             ? counts.stage_operations / counts.unrepeated_operations
                             : 1;
    kernel->registers = is_cpu(plan) ? 0 : gpu_registers(plan, &counts);
    kernel->occupancy = is_cpu(plan) ? 1 : (double)gpu_warps(plan, kernel, &counts) / MOST_WARPS;
    kernel->predicted_ms = idle ? 0 : milliseconds(plan, kernel, &counts, frame);
}
