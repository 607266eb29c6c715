#include "runtime/background.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

struct Background {
    pthread_t thread;
    atomic_bool done;
    cel_context *context;
    Plan plan;
    Executable *executable;
    bool from_source;
    cel_error error;
    char source[];
};

static void *compile(void *argument) {
    Background *job = argument;
    job->error.status = job->context->backend->compile(
        job->context, &job->plan, job->source, &job->executable, &job->from_source, &job->error);
    job->done = true;
    return NULL;
}

cel_status background_start(cel_context *context, const Plan *plan, const char *source,
                            Background **job, cel_error *error) {
    size_t size = strlen(source) + 1;
    Background *made = calloc(1, sizeof *made + size);
    if (!made)
        return FAIL_MEMORY(error);
    made->context = context;
    made->plan = *plan;
    memcpy(made->source, source, size);
    if (pthread_create(&made->thread, NULL, compile, made)) {
        free(made);
        return FAIL(error, CEL_ERROR_MEMORY, "no thread could be started to compile on");
    }
    *job = made;
    return CEL_OK;
}

bool background_is_done(const Background *job) {
    return job->done;
}

cel_status background_finish(Background **handle, Executable **executable, bool *from_source,
                             cel_error *error) {
    Background *job = *handle;
    pthread_join(job->thread, NULL);
    cel_status status = job->error.status;
    if (status != CEL_OK && error)
        *error = job->error;
    *executable = job->executable;
    *from_source = job->from_source;
    free(job);
    *handle = NULL;
    return status;
}
