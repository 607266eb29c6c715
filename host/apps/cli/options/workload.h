// The options that name a style and a frame, which bench, tune and explain share.
#ifndef CEL_CLI_OPTIONS_WORKLOAD_H
#define CEL_CLI_OPTIONS_WORKLOAD_H

#include "bench/workloads/chain.h"
#include "cli/options/engine.h"
#include "files/gbuffers/gbuffer.h"

enum { MAX_CHAINS = 8 };

typedef struct {
    EngineOptions engine;
    Chain chains[MAX_CHAINS]; // ended by a depth of 0
    const char *scene;
    Size size;
    GBufferSource source;
    bool keep_planes;
    uint32_t planes; // a bit for each input that the frame keeps; 0 for all
} WorkloadOptions;

// --chain, --device, --scene, --size, --input and a file's conventions, after `engine_options`.
void options_add_workload(CommandLine *line, WorkloadOptions *options, unsigned engine_options);
// Prints a complaint about options that do not go together, and returns the exit status.
int workload_check(const WorkloadOptions *options);

#endif
