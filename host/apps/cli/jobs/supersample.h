// Stylizes a frame that is several times as large as its picture, and shrinks the result.
#ifndef CEL_CLI_JOBS_SUPERSAMPLE_H
#define CEL_CLI_JOBS_SUPERSAMPLE_H

#include "cli/options/engine.h"

// For --supersample, into an int.
const char *parse_supersample(const char *text, void *target);
// Reports options that do not go with it, and then returns false.
bool supersample_fits(int factor, const EngineOptions *options, int *exit_status);

// Runs the pipeline into `large`, which keeps its memory for the next frame, and fills `picture`.
cel_status supersample_run(const EngineOptions *options, cel_pipeline *pipeline, cel_frame *frame,
                           Picture *large, Picture *picture, cel_error *error);

#endif
