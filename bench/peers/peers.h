// Other ways to run a style: the same maths on the same packed frame, in GLSL and in Halide.
#ifndef CEL_BENCH_PEERS_PEERS_H
#define CEL_BENCH_PEERS_PEERS_H

#include "bench/workloads/candidate.h"

typedef struct {
    const char *name;
    CandidateCreate *create; // tries the peer's variants and keeps the fastest
} Peer;

// Ends with a NULL name.
extern const Peer peers[];

#endif
