// What the parts of the OpenCL back end share. The functions named opencl_ are those of Backend.
#ifndef CEL_OPENCL_EXECUTABLE_H
#define CEL_OPENCL_EXECUTABLE_H

#include "opencl/context.h"
#include "runtime/backend.h"

// Device memory that is kept from frame to frame.
typedef struct {
    cl_mem memory;
    size_t size; // of a buffer
    Size pixels; // of an image
} Allocation;

// The device's copies of a frame's host planes.
typedef struct {
    Allocation planes[SLOT_COUNT];
    cl_event computed, downloaded; // of the last submitted frame that used them, or NULL
} Copies;

// A plane of the frame, as the present strip's kernels get it.
typedef struct {
    cl_mem memory;
    Rows rows;
    bool wraps_host; // the memory is the caller's own, wrapped for this strip
} BoundPlane;

struct Executable {
    OpenclContext *context;
    cl_program program;
    cl_kernel kernels[CEL_MAX_KERNELS];
    cl_mem tables;
    Allocation intermediates[MAX_NODES], marks, shares;
    Copies copies[COPY_SETS]; // cel_run uses the first, and submitted frames take turns
    int next_copies;
    BoundPlane planes[SLOT_COUNT];
};

// ---- program.c ----

cel_status opencl_compile(cel_context *context, const Plan *plan, const char *source,
                          Executable **executable, bool *from_source, cel_error *error);
size_t opencl_private_bytes(const Executable *executable, int kernel);
void opencl_discard(Executable *executable);

// ---- binding.c ----

cel_status opencl_load_tables(Executable *executable, const float *tables, size_t length,
                              cel_error *error);
cel_status opencl_bind(Executable *executable, const Strip *strip, cel_error *error);
cel_status opencl_unbind(Executable *executable, const Strip *strip, bool ran, cel_error *error);
// Their cores, in which host planes travel on `queue`.
cel_status bind_strip(Executable *executable, const Strip *strip, Copies *copies,
                      cl_command_queue queue, cel_error *error);
cel_status download_outputs(const Executable *executable, const Strip *strip,
                            cl_command_queue queue, cel_error *error);
// Gives back their memory, once enqueued work is done with it.
void copies_release(Copies *copies);

// ---- dispatch.c ----

cel_status opencl_dispatch(Executable *executable, const Strip *strip, KernelTime *times,
                           cel_error *error);

// ---- overlap.c ----

cel_status opencl_submit(Executable *executable, const Strip *strip, cel_fence **fence,
                         cel_error *error);
// Waits until no submitted frame uses these copies.
cel_status overlap_end(Copies *copies, cel_error *error);

#endif
