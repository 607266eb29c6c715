#include "base/clock.h"
#include "bench/tuning/tuner.h"
#include "cli/commands/commands.h"
#include "cli/jobs/study.h"

#include <stdio.h>
#include <stdlib.h>

static void print_trial(void *start_ms, const Trial *trial) {
    const Entry *entry = trial->entry;
    show_progress(NULL, NULL);
    printf("%5.0f s ", 1e-3 * (clock_ms() - *(const double *)start_ms));
    if (entry->state == ENTRY_VERIFIED)
        printf("%9.3f ms %5.2fx %c %s\n", entry_time(entry).median, trial->ratio,
               trial->best ? '*' : ' ', entry->name);
    else
        printf("%12s %8s %s: %s\n", entry->state == ENTRY_WRONG ? "wrong" : "refused", "",
               entry->name, entry->problem.message);
    fflush(stdout);
}

static cel_status run(Study *study, Testbed *testbed, const WorkloadOptions *options, float seconds,
                      cel_error *error) {
    double start_ms = clock_ms();
    TRY(study_open(study, options, error));
    show_progress("making", "the frame and its reference picture");
    study->device.oracle_schedule =
        "auto"; // as good as any other in strict mode, and soonest built
    TRY(testbed_open(testbed, &study->device, &study->spec, error));
    show_progress(NULL, NULL);
    printf("Tuning %s at %dx%d on %s, for up to %g seconds. A star marks the best so far.\n",
           study->spec.style_name, study->spec.width, study->spec.height,
           cel_context_device(study->device.context)->name, seconds);
    fflush(stdout);
    Tuning tuning;
    TRY(tune(testbed, &(TuneRules){start_ms + 1e3 * seconds, print_trial, &start_ms}, &tuning,
             error));
    printf("Tried %d%s. auto took %.3f ms, and now takes %.3f ms as\n%s\n", tuning.trials,
           tuning.exhausted ? ", all there were" : " before time ran out", tuning.untuned_ms,
           tuning.tuned_ms, tuning.schedule);
    free(tuning.schedule);
    return CEL_OK;
}

int command_tune(int argc, char **argv) {
    WorkloadOptions options = {0};
    float seconds = 60;
    CommandLine line = {
        .usage = "[OPTION...]",
        .about =
            "Searches for a style's fastest schedule on this device, and stores it as what\n"
            "'auto' means for frames like this one: of about its size, with its planes' formats.\n"
            "Each candidate's picture is checked before it is timed."};
    options_add(&line, "Search",
                &(Option){"seconds", "S", parse_positive, &seconds, "the time budget (60)"}, 1);
    options_add_workload(&line, &options, OPTION_STYLE);
    if (!options_parse(&line, argc, argv))
        return line.exit_status;
    int exit_status = workload_check(&options);
    if (exit_status != EXIT_SUCCESS)
        return exit_status;

    Study study = {0};
    Testbed testbed = {0};
    cel_error error;
    if (run(&study, &testbed, &options, seconds, &error) != CEL_OK)
        exit_status = study_report(&study, &error);
    testbed_close(&testbed);
    study_close(&study);
    return exit_status;
}
