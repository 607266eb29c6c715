// How a bridge to another API lends its planes to the runtime, which knows nothing of that API.
#ifndef CEL_RUNTIME_INTEROP_H
#define CEL_RUNTIME_INTEROP_H

#include "plan/layout.h"

typedef struct Interop Interop;
struct Interop {
    // Replaces each GL plane of `frame` by the kind of plane (memory, format,
    // origin) that `acquire` will give, with no data, and fills in a width and height of 0 from
    // an output, unless there is nothing to draw. Called before planning, by cel_plan, cel_prepare
    // and cel_run.
    cel_status (*describe)(Interop *interop, cel_frame *frame, cel_error *error);
    // Adds what those planes cannot say to the layout that was made from them.
    void (*amend)(const Interop *interop, Layout *layout);
    // Gives the planes that `describe` replaced their data, if they are in the set `slots`.
    cel_status (*acquire)(Interop *interop, cel_frame *frame, uint64_t slots, cel_error *error);
    // After the kernels were enqueued (finished, if any plane is in host memory), or failed (`ran`
    // is false). Called whenever `acquire` succeeded.
    cel_status (*release)(Interop *interop, bool ran, cel_error *error);
    // The context for frames that its own cannot run, or NULL. The first call opens it.
    cel_context *(*open_spare)(Interop *interop, bool for_textures);
    // Before the back end closes.
    void (*destroy)(Interop *interop);
};

#endif
