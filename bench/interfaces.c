#include "bench/interfaces.h"

#include "bench/packing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const Arena *arena;
    cel_pipeline *pipeline;
    cel_frame frame;
} Scheduled;

static cel_status run_scheduled(void *state, cel_error *error) {
    Scheduled *self = state;
    TRY(cel_run(self->pipeline, &self->frame, error));
    return cel_finish(self->arena->workload.context, error);
}

static cel_status read_scheduled(void *state, uint8_t *pixels, cel_error *error) {
    const Scheduled *self = state;
    size_t size = 4 * arena_pixels(self->arena);
    if (self->frame.output.memory == CEL_MEMORY_CL_BUFFER)
        return buffer_read(self->arena->workload.context, self->frame.output.data, pixels, size,
                           error);
    memcpy(pixels, self->frame.output.data, size);
    return CEL_OK;
}

static void destroy_scheduled(void *state) {
    Scheduled *self = state;
    cel_pipeline_destroy(&self->pipeline);
    if (self->frame.output.memory == CEL_MEMORY_HOST)
        free(self->frame.output.data);
    free(self);
}

static cel_status create_scheduled(const Arena *arena, const char *schedule, bool on_host,
                                   Candidate *candidate, cel_error *error) {
    Scheduled *self = malloc(sizeof *self);
    if (!self)
        return FAIL_MEMORY(error);
    *self = (Scheduled){.arena = arena, .frame = on_host ? arena->workload.frame : arena->buffers};
    *candidate = (Candidate){
        .state = self, .run = run_scheduled, .read = read_scheduled, .destroy = destroy_scheduled};
    if (on_host)
        self->frame.output = cel_host(plane_allocate(4 * arena_pixels(arena)), CEL_SRGB8_A8);
    if (!self->frame.output.data)
        return FAIL_MEMORY(error);
    TRY(arena_pipeline(arena, arena->workload.context, schedule, &self->pipeline, error));
    candidate->pipeline = self->pipeline;
    return cel_prepare(self->pipeline, &self->frame, error);
}

cel_status candidate_on_buffers(const Arena *arena, const char *schedule, Candidate *candidate,
                                cel_error *error) {
    // Candidates share the output, and none may pass on the strength of another's picture.
    TRY(buffer_clear(arena->workload.context, arena->traffic.output, 4 * arena_pixels(arena),
                     error));
    return create_scheduled(arena, schedule, false, candidate, error);
}

cel_status candidate_on_host(const Arena *arena, const char *schedule, Candidate *candidate,
                             cel_error *error) {
    return create_scheduled(arena, schedule, true, candidate, error);
}

static cel_status run_floor(void *state, cel_error *error) {
    return probe_run(state, error);
}

static void destroy_floor(void *state) {
    probe_release(state);
    free(state);
}

cel_status candidate_floor(const Arena *arena, Candidate *candidate, cel_error *error) {
    Probe *mover = calloc(1, sizeof *mover);
    if (!mover)
        return FAIL_MEMORY(error);
    *candidate = (Candidate){.state = mover, .run = run_floor, .destroy = destroy_floor};
    const char *variant;
    TRY(mover_create(arena->workload.context, &arena->traffic, mover, &variant, error));
    snprintf(candidate->detail, sizeof candidate->detail, "%s", variant);
    return mover_verify(mover, &arena->traffic, error);
}
