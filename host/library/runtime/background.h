// A back end's `compile`, on a thread of its own.
#ifndef CEL_RUNTIME_BACKGROUND_H
#define CEL_RUNTIME_BACKGROUND_H

#include "runtime/backend.h"

typedef struct Background Background;

// The plan and the source are copied.
cel_status background_start(cel_context *context, const Plan *plan, const char *source,
                            Background **job, cel_error *error);
bool background_is_done(const Background *job);
// Waits, frees the job, and gives what `compile` gave. The caller owns `*executable` even if that
// failed.
cel_status background_finish(Background **handle, Executable **executable, bool *from_source,
                             cel_error *error);

#endif
