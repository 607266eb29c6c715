// What the runtime asks of a device's API: to compile a plan, bind a strip and dispatch its
// kernels.
#ifndef CEL_RUNTIME_BACKEND_H
#define CEL_RUNTIME_BACKEND_H

#include "runtime/context.h"
#include "runtime/strip.h"

// A pipeline's kernels, and the memory that they keep between frames. Each back end defines it.
typedef struct Executable Executable;

typedef struct {
    double wait_ms; // since the kernel before it ended
    double duration_ms;
} KernelTime;

struct Backend {
    // Replaces the kernels of `*executable`, which is made if NULL. A failure loses the old ones.
    cel_status (*compile)(cel_context *context, const Plan *plan, const char *source,
                          Executable **executable, bool *from_source, cel_error *error);
    // A short share of that, to be called until it is `done`. NULL if `compile` may run on another
    // thread instead.
    cel_status (*compile_some)(cel_context *context, const Plan *plan, const char *source,
                               Executable **executable, bool *done, cel_error *error);
    size_t (*private_bytes)(const Executable *executable, int kernel);
    // Frames that were already dispatched keep the old tables.
    cel_status (*load_tables)(Executable *executable, const float *tables, size_t length,
                              cel_error *error);
    // Waits for its submitted frames.
    void (*discard)(Executable *executable);

    // Gives the strip's kernels their memory, and starts the uploads.
    cel_status (*bind)(Executable *executable, const Strip *strip, cel_error *error);
    // If `times` is not NULL, it waits, and adds to each kernel's entry.
    cel_status (*dispatch)(Executable *executable, const Strip *strip, KernelTime *times,
                           cel_error *error);
    // Follows every `bind`, and delivers the outputs if the kernels `ran`. After it, the device
    // touches no host memory.
    cel_status (*unbind)(Executable *executable, const Strip *strip, bool ran, cel_error *error);
    // Those three for a whole frame, beside other frames, on a device that copies host planes.
    // May be NULL.
    cel_status (*submit)(Executable *executable, const Strip *strip, cel_fence **fence,
                         cel_error *error);

    cel_status (*finish)(cel_context *context, cel_error *error);
    // Frees the context.
    void (*close)(cel_context *context);
};

#endif
