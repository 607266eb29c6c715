#ifndef CEL_RUNTIME_CONTEXT_H
#define CEL_RUNTIME_CONTEXT_H

#include "base/error.h"
#include "runtime/interop.h"

typedef struct Backend Backend;

// A back end makes it, as the first member of a struct of its own.
struct cel_context {
    const Backend *backend;
    Language language;
    cel_device_info info;
    char *cache_dir;       // NULL for no cache
    uint64_t memory_limit; // 0 for the device's own
    bool profile;
    void (*log)(void *user, const char *message);
    void *log_user;
    Interop *interop; // owned, or NULL
};

// Fills in the rest, once `backend` and `info` are set.
cel_status context_configure(cel_context *context, const cel_context_desc *desc, cel_error *error);
// For another device with the same wishes. It points into the context.
cel_context_desc context_desc_of(const cel_context *context);
// The context that runs what this one cannot, or NULL.
cel_context *context_spare(const cel_context *context, bool for_textures);
void context_log(const cel_context *context, const char *message);

// A CPU device works on host planes in place; others get copies.
static inline bool context_copies(const cel_context *context) {
    return context->info.type != CEL_DEVICE_CPU;
}

#endif
