// What bench, tune and explain work on: the styles, the frame and the device that their options
// name.
#ifndef CEL_CLI_JOBS_STUDY_H
#define CEL_CLI_JOBS_STUDY_H

#include "bench/measuring/testbed.h"
#include "cli/options/workload.h"

typedef struct {
    BenchDevice device;
    cel_style *styles[MAX_STRINGS];
    const char *names[MAX_STRINGS]; // no two alike
    int style_count;
    GBuffer file;
    WorkloadSpec spec; // with the first style
} Study;

// Loads the styles and the file, and makes a context that times its kernels.
cel_status study_open(Study *study, const WorkloadOptions *options, cel_error *error);
// Also needed after a failure.
void study_close(Study *study);
// The study's complaint, with advice about its file.
int study_report(const Study *study, cel_error *error);

// One line on a terminal, which the next replaces; NULL clears it. Elsewhere, nothing.
void show_progress(const char *doing, const char *what);

#endif
