// Something that the benchmark verifies and times: a schedule, the memory floor or a peer.
#ifndef CEL_BENCH_WORKLOADS_CANDIDATE_H
#define CEL_BENCH_WORKLOADS_CANDIDATE_H

#include "bench/reference/compare.h"
#include "bench/workloads/frames.h"

#include <celfuse/lab.h>

// What the candidates of one case work on. It outlives them.
typedef struct {
    const PackedFrame *packed; // NULL if a file's own planes are kept, or some are dropped
    cel_frame frame;           // the same planes in host memory, with no output
    const cel_style *style;
    cel_context *context; // its device says whether a peer should use the CPU or the GPU
    const ReferencePicture *expected; // the right picture
    bool strict;
} Workload;

// A create function fills the first part and prepares everything: it compiles, uploads the planes
// and allocates. Candidates are interleaved, so each call makes its own GL context current.
typedef struct {
    void *state;
    // One whole frame, from planes that are already on the device to a picture that stays there.
    // It returns when the picture is finished; its wall time is the sample.
    cel_status (*run)(void *state, cel_error *error);
    // The latest picture: sRGB8 with alpha, top row first, no padding.
    cel_status (*read)(void *state, uint8_t *pixels, cel_error *error);
    void (*destroy)(void *state);
    // Whatever a frame needs that is not to be timed, such as making its GL context current. May be
    // NULL.
    cel_status (*enter)(void *state, cel_error *error);
    // Ours only: the parts of the latest frame, or of one like it.
    cel_status (*time_parts)(void *state, cel_timings *parts, cel_error *error);

    char detail[256];  // for people: which variant runs, on which version of what
    double compile_ms; // 0 if it was compiled ahead of time
    int more_frames;   // that `run` makes beyond one; the sample is then the mean

    const struct Oracle *oracle; // of its picture, if that is not the workload's
    cel_pipeline *pipeline;      // ours only: where the plan comes from
} Candidate;

// `candidate` starts zeroed. A failure leaves nothing to destroy; a peer that fails here is
// reported as absent, and the message is the reason.
typedef cel_status CandidateCreate(const Workload *workload, Candidate *candidate,
                                   cel_error *error);

#endif
