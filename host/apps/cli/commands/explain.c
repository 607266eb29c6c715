#include "cli/commands/commands.h"
#include "cli/jobs/study.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    WorkloadOptions workload;
    bool graphviz, source;
} ExplainOptions;

// Several planes are the layers of an EXR.
static cel_frame layout_of(const WorkloadSpec *spec, const StringList *shows) {
    cel_frame frame = workload_layout(spec);
    if (shows->count <= 1)
        frame.output = cel_host(NULL, CEL_SRGB8_A8);
    for (int i = 0; shows->count > 1 && i < shows->count; i++)
        frame.shown[i] =
            (cel_named_plane){shows->items[i], cel_host(NULL, picture_format(PICTURE_EXR, false))};
    return frame;
}

static cel_status explain(Study *study, cel_pipeline **pipeline, const ExplainOptions *options,
                          cel_error *error) {
    const EngineOptions *engine = &options->workload.engine;
    TRY(study_open(study, &options->workload, error));
    cel_pipeline_desc desc = {.from_style = study->spec.style,
                              .schedule = engine->schedule,
                              .show = engine->shows.items[0],
                              .strict = engine->strict};
    TRY(cel_pipeline_create(study->device.context, &desc, pipeline, error));
    // Only the text needs the compiler, which knows the private memory. So --source works on a
    // stage that does not compile.
    cel_frame frame = layout_of(&study->spec, &engine->shows);
    TRY((options->source || options->graphviz ? cel_plan : cel_prepare)(*pipeline, &frame, error));
    cel_plan_info plan;
    if (options->source && cel_pipeline_plan(*pipeline, &plan)) {
        fputs(plan.source, stdout);
        return CEL_OK;
    }
    char *text;
    TRY(cel_explain(*pipeline, options->graphviz ? CEL_EXPLAIN_GRAPHVIZ : CEL_EXPLAIN_TEXT, &text,
                    error));
    fputs(text, stdout);
    cel_free(text);
    return CEL_OK;
}

int command_explain(int argc, char **argv) {
    ExplainOptions options = {0};
    CommandLine line = {
        .usage = "[OPTION...]",
        .about =
            "Prints the plan that a style and a schedule make on this device: its kernels, what\n"
            "each reads, keeps and recomputes, and what the cost model expects of them."};
    const Option forms[] = {
        {"graphviz", NULL, parse_flag, &options.graphviz, "print a graph for dot"},
        {"source", NULL, parse_flag, &options.source,
         "print the OpenCL C or GLSL, which compiles on its own"},
    };
    options_add(&line, "Output", forms, COUNT_OF(forms));
    options_add_workload(&line, &options.workload, OPTION_ALL);
    if (!options_parse(&line, argc, argv))
        return line.exit_status;
    if (options.graphviz && options.source)
        return report_usage("give --graphviz or --source, not both");
    int exit_status = workload_check(&options.workload);
    if (exit_status != EXIT_SUCCESS)
        return exit_status;

    Study study = {0};
    cel_pipeline *pipeline = NULL;
    cel_error error;
    if (explain(&study, &pipeline, &options, &error) != CEL_OK)
        exit_status = study_report(&study, &error);
    cel_pipeline_destroy(&pipeline);
    study_close(&study);
    return exit_status;
}
