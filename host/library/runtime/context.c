#include "runtime/backend.h"

#include <stdlib.h>

void cel_free(char *text) {
    free(text);
}

void context_log(const cel_context *context, const char *message) {
    if (context->log)
        context->log(context->log_user, message);
}

static cel_status find_cache_dir(const char *wish, char **folder, cel_error *error) {
    static const char *const places[][2] = {{"CELFUSE_CACHE", ""},
                                            {"XDG_CACHE_HOME", "/celfuse"},
                                            {"LOCALAPPDATA", "/celfuse"},
                                            {"HOME", "/.cache/celfuse"}};
    const char *below = "";
    for (int i = 0; i < COUNT_OF(places) && !wish; i++) {
        const char *value = getenv(places[i][0]);
        wish = value && (*value || i == 0) ? value : NULL;
        below = places[i][1];
    }
    if (!wish || !*wish)
        return CEL_OK;
    Text text = {0};
    text_printf(&text, "%s%s", wish, below);
    return text_finish(&text, folder, error);
}

cel_status context_configure(cel_context *context, const cel_context_desc *desc, cel_error *error) {
    context->profile = desc->profile;
    context->log = desc->log;
    context->log_user = desc->log_user;
    context->memory_limit = desc->memory_limit;
    return find_cache_dir(desc->cache_dir, &context->cache_dir, error);
}

cel_context_desc context_desc_of(const cel_context *context) {
    return (cel_context_desc){.cache_dir = context->cache_dir ? context->cache_dir : "",
                              .memory_limit = context->memory_limit,
                              .profile = context->profile,
                              .log = context->log,
                              .log_user = context->log_user};
}

cel_context *context_spare(const cel_context *context, bool for_textures) {
    return context->interop ? context->interop->open_spare(context->interop, for_textures) : NULL;
}

void cel_context_destroy(cel_context **handle) {
    cel_context *context = handle ? *handle : NULL;
    if (!context)
        return;
    cel_finish(context, NULL);
    if (context->interop)
        context->interop->destroy(context->interop);
    free(context->cache_dir);
    context->backend->close(context);
    *handle = NULL;
}

const cel_device_info *cel_context_device(const cel_context *context) {
    return context ? &context->info : NULL;
}

cel_status cel_finish(cel_context *context, cel_error *error) {
    if (!context)
        return FAIL(error, CEL_ERROR_ARGUMENT, "cel_finish needs a context");
    return context->backend->finish(context, error);
}
