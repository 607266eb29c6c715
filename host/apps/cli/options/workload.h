// The options that name a style and a frame, which bench, tune and explain share.
#ifndef CEL_CLI_OPTIONS_WORKLOAD_H
#define CEL_CLI_OPTIONS_WORKLOAD_H

#include "bench/workloads/chain.h"
#include "cli/options/engine.h"
#include "files/gbuffers/gbuffer.h"

typedef struct {
    EngineOptions engine;
    Chain chain; // of depth 0 unless it was asked for
    const char *scene;
    Size size;
    GBufferSource source;
    bool keep_planes;
    uint32_t planes; // a bit for each input that the frame keeps; 0 for all
} WorkloadOptions;

// --style, --set, --chain, --device, --scene, --size, --input and a file's conventions.
void options_add_workload(CommandLine *line, WorkloadOptions *options, unsigned engine_options);
// Prints a complaint about options that do not go together, and returns the exit status.
int workload_check(const WorkloadOptions *options);

#endif
