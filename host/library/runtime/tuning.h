// Stored tuning results, and which frames each of them serves.
#ifndef CEL_RUNTIME_TUNING_H
#define CEL_RUNTIME_TUNING_H

#include "base/text.h"
#include "plan/plan.h"
#include "runtime/context.h"

// The schedule that was tuned on frames most like the graph's, which the caller frees; or NULL.
// `tuned_on` becomes their size, or 0x0 if the result does not say.
char *tuning_find(const cel_context *context, const cel_style *style, const Graph *graph,
                  Size *tuned_on);
// Replaces only a result for the very same frames.
cel_status tuning_store(const cel_context *context, const cel_style *style, const Graph *graph,
                        const char *schedule, cel_error *error);
// Appends the frames of the style's results that do not serve the graph, with commas between.
void tuning_list_others(const cel_context *context, const cel_style *style, const Graph *graph,
                        Text *text);

#endif
