#include "bench/measuring/interfaces.h"

#include "bench/reference/pixels.h"
#include "bench/workloads/packing.h"
#include "runtime/context.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BURST = 8 };

typedef struct {
    const Testbed *testbed;
    const BenchDevice *device; // the testbed's, like the traffic, or those below
    const Traffic *traffic;
    BenchDevice own_device;
    Traffic own_traffic;
    cel_pipeline *pipeline;
    cel_frame frame;
    void *picture;                       // in ordinary memory
    cel_pinned *pinned[OUTPUT_SLOT + 1]; // the inputs, then the picture
} Scheduled;

static cel_status enter_scheduled(void *state, cel_error *error) {
    return bench_enter(((const Scheduled *)state)->device, error);
}

static bool runs_shaders(const Scheduled *self) {
    return cel_gl_context_path(self->device->context) == CEL_GL_COMPUTE;
}

static cel_status run_frame(Scheduled *self, bool profile, cel_error *error) {
    TRY(enter_scheduled(self, error));
    self->device->context->profile = profile;
    TRY(cel_run(self->pipeline, &self->frame, error));
    TRY(cel_finish(self->device->context, error));
    if (self->own_device.context) // OpenCL has left work to GL
        glFinish();
    return CEL_OK;
}

// Timing a shader means waiting for it, as a game never would, so parts come from another frame.
static cel_status run_scheduled(void *state, cel_error *error) {
    return run_frame(state, !runs_shaders(state), error);
}

static cel_status time_parts(void *state, cel_timings *parts, cel_error *error) {
    Scheduled *self = state;
    if (runs_shaders(self))
        TRY(run_frame(self, true, error));
    return cel_pipeline_timings(self->pipeline, parts, error);
}

static cel_status run_burst(void *state, cel_error *error) {
    Scheduled *self = state;
    cel_fence *fences[BURST] = {0};
    cel_status status = enter_scheduled(self, error);
    for (int i = 0; i < BURST && status == CEL_OK; i++)
        status = cel_submit(self->pipeline, &self->frame, &fences[i], error);
    for (int i = 0; i < BURST; i++) {
        cel_status waited = cel_wait(&fences[i], error);
        status = waited == CEL_OK ? status : waited;
    }
    return status;
}

static cel_status read_scheduled(void *state, uint8_t *pixels, cel_error *error) {
    const Scheduled *self = state;
    size_t size = 4 * testbed_pixels(self->testbed);
    if (self->frame.output.memory != CEL_MEMORY_HOST)
        return bench_api(self->device)
            ->read(self->traffic, &self->frame.output, pixels, size, error);
    memcpy(pixels, self->frame.output.data, size);
    return CEL_OK;
}

static void destroy_scheduled(void *state) {
    Scheduled *self = state;
    enter_scheduled(self, NULL);
    cel_pipeline_destroy(&self->pipeline);
    for (int i = 0; i < COUNT_OF(self->pinned); i++)
        cel_pinned_destroy(&self->pinned[i]);
    traffic_destroy(&self->own_traffic);
    any_context_close(&self->own_device.gl, &self->own_device.context);
    free(self->picture);
    free(self);
}

static cel_status place_on_host(Scheduled *self, cel_error *error) {
    self->frame = self->testbed->workload.frame;
    self->picture = plane_allocate(4 * testbed_pixels(self->testbed));
    self->frame.output = cel_host(self->picture, CEL_SRGB8_A8);
    return self->picture ? CEL_OK : FAIL_MEMORY(error);
}

static cel_status place_in_pinned(Scheduled *self, cel_error *error) {
    TRY(place_on_host(self, error));
    for (int i = 0; i < COUNT_OF(self->pinned); i++) {
        cel_plane *plane = frame_plane(&self->frame, i);
        if (!plane->memory)
            continue;
        size_t size = texel_plane_bytes(&self->frame, plane);
        TRY(cel_pinned_create(self->testbed->workload.context, size, &self->pinned[i], error));
        plane->data = memcpy(cel_pinned_data(self->pinned[i]), plane->data, size);
    }
    return CEL_OK;
}

static cel_status place_in_textures(Scheduled *self, cel_gl_path path, cel_error *error) {
    BenchDevice *own = &self->own_device;
    TRY(bench_open_gl(self->device, path, own, error));
    self->device = own;
    self->traffic = &self->own_traffic;
    self->frame = self->testbed->workload.frame;
    return traffic_create(own, &self->frame, self->testbed->inputs, &self->own_traffic, error);
}

// On the testbed's own planes, until they are placed elsewhere.
static cel_status begin(const Testbed *testbed, Candidate *candidate, cel_error *error) {
    Scheduled *self = malloc(sizeof *self);
    if (!self)
        return FAIL_MEMORY(error);
    *self = (Scheduled){.testbed = testbed,
                        .device = &testbed->device,
                        .traffic = &testbed->traffic,
                        .frame = testbed->buffers};
    *candidate = (Candidate){.state = self,
                             .run = run_scheduled,
                             .read = read_scheduled,
                             .destroy = destroy_scheduled,
                             .enter = enter_scheduled,
                             .time_parts = time_parts};
    return CEL_OK;
}

static cel_status prepare(const char *schedule, Candidate *candidate, cel_error *error) {
    Scheduled *self = candidate->state;
    TRY(testbed_pipeline(self->testbed, self->device, schedule, &self->pipeline, error));
    candidate->pipeline = self->pipeline;
    return cel_prepare(self->pipeline, &self->frame, error);
}

cel_status candidate_on_buffers(const Testbed *testbed, const char *schedule, Candidate *candidate,
                                cel_error *error) {
    // Candidates share the output, and none may pass on the strength of another's picture.
    TRY(bench_api(&testbed->device)->clear_output(&testbed->traffic, error));
    TRY(begin(testbed, candidate, error));
    return prepare(schedule, candidate, error);
}

cel_status candidate_on_host(const Testbed *testbed, const char *schedule, Candidate *candidate,
                             cel_error *error) {
    TRY(begin(testbed, candidate, error));
    TRY(place_on_host(candidate->state, error));
    return prepare(schedule, candidate, error);
}

cel_status candidate_on_pinned(const Testbed *testbed, const char *schedule, Candidate *candidate,
                               cel_error *error) {
    TRY(begin(testbed, candidate, error));
    TRY(place_in_pinned(candidate->state, error));
    return prepare(schedule, candidate, error);
}

cel_status candidate_on_gl(const Testbed *testbed, const char *schedule, cel_gl_path path,
                           Candidate *candidate, cel_error *error) {
    TRY(begin(testbed, candidate, error));
    const Scheduled *self = candidate->state;
    TRY(place_in_textures(candidate->state, path, error));
    snprintf(candidate->detail, sizeof candidate->detail, "%s: %s",
             (const char *)glGetString(GL_RENDERER), cel_gl_context_reason(self->device->context));
    return prepare(schedule, candidate, error);
}

cel_status candidate_overlapped(const Testbed *testbed, const char *schedule, Candidate *candidate,
                                cel_error *error) {
    TRY(candidate_on_pinned(testbed, schedule, candidate, error));
    candidate->run = run_burst;
    candidate->more_frames = BURST - 1;
    candidate->pipeline = NULL;
    candidate->time_parts = NULL; // parts that overlap have no times of their own
    snprintf(candidate->detail, sizeof candidate->detail, "the mean of %d frames in flight", BURST);
    return CEL_OK;
}

static cel_status run_floor(void *state, cel_error *error) {
    return probe_run(state, error);
}

static cel_status enter_floor(void *state, cel_error *error) {
    return bench_enter(((const Probe *)state)->device, error);
}

static void destroy_floor(void *state) {
    probe_release(state);
    free(state);
}

cel_status candidate_floor(const Testbed *testbed, Candidate *candidate, cel_error *error) {
    Probe *mover = calloc(1, sizeof *mover);
    if (!mover)
        return FAIL_MEMORY(error);
    *candidate = (Candidate){
        .state = mover, .run = run_floor, .destroy = destroy_floor, .enter = enter_floor};
    const char *variant;
    TRY(mover_create(&testbed->traffic, mover, &variant, error));
    snprintf(candidate->detail, sizeof candidate->detail, "%s", variant);
    return mover_verify(mover, &testbed->traffic, error);
}
