// A workload's values as peers take them. Both functions refuse one that no peer was written for.
#ifndef CEL_BENCH_PEERS_VALUES_H
#define CEL_BENCH_PEERS_VALUES_H

#include "bench/peers/params.h"
#include "bench/workloads/candidate.h"

// For `classic` alone.
cel_status peer_params(const Workload *workload, PeerParams *params, cel_error *error);

typedef struct {
    const char *style; // the built-in one that has the workload's stages
    union {
        PeerParams classic;
        float floats[sizeof(PeerParams) / (sizeof(float))]; // a filter's are in its stages' order
    };
} PeerValues;

cel_status peer_values(const Workload *workload, PeerValues *values, cel_error *error);

#endif
