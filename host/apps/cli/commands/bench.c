#include "base/file.h"
#include "bench/benchmark.h"
#include "cli/commands/commands.h"
#include "cli/jobs/study.h"
#include "cli/jobs/worklist.h"

#include <stdlib.h>
#include <string.h>

// In the order of EntryKind.
#define INTERFACES "buffers|host|pinned|overlapped|gl|share|copy|compute|apply"
// The first four are the SWEEP_ flags of a line-up.
#define SWEEPS "partitions|tiles|options|planes|sizes|styles|scenes|chains"
enum { SWEEP_SIZES = 16, SWEEP_STYLES = 32, SWEEP_SCENES = 64, SWEEP_CHAINS = 128 };
enum { JSON, CSV, TRACE, HTML, REPORTS };

typedef struct {
    WorkloadOptions workload;
    Lineup lineup;
    StringList schedules;
    bool kernels;
    float seconds, tolerance;
    const char *reports[REPORTS];
    const char *baseline, *record;
} BenchOptions;

// ---- Options ----

// Sets bit i for the i-th of `choices`, for each word of a list with commas.
static const char *read_flags(const char *text, const char *choices, unsigned *flags) {
    do {
        char word[16];
        int length = (int)strcspn(text, ",");
        snprintf(word, sizeof word, "%.*s", length, text);
        int choice = read_choice(word, choices);
        if (choice < 0)
            return choices;
        *flags |= 1U << choice;
        text += length;
    } while (*text++);
    return NULL;
}

static const char *parse_sweeps(const char *text, void *target) {
    return read_flags(text, SWEEPS, target);
}

static const char *parse_interfaces(const char *text, void *target) {
    return read_flags(text, INTERFACES, target);
}

static const char *parse_caches(const char *text, void *target) {
    return read_flags(text, "cold|warm", target);
}

static const char *parse_rounds(const char *text, void *target) {
    _Static_assert(MAX_SAMPLES == 1000, "the message states the limit");
    return parse_count(text, target) || *(int *)target > MAX_SAMPLES ? "1 to 1000" : NULL;
}

static void add_options(CommandLine *line, BenchOptions *options) {
    Lineup *lineup = &options->lineup;
    const Option candidates[] = {
        {"schedule", "S", parse_strings, &options->schedules,
         "time this one in place of the usual; repeatable"},
        {"strict", NULL, parse_flag, &options->workload.engine.strict, "the bit-exact mode"},
        {"sweep", "LIST", parse_sweeps, &lineup->sweeps, "of " SWEEPS},
        {"partitions", "N", parse_count, &lineup->partition_limit,
         "sweep a sample of at most this many (24)"},
        {"interfaces", "LIST", parse_interfaces, &lineup->interfaces, "of " INTERFACES},
        {"peers", NULL, parse_flag, &lineup->peers,
         "also time the style in GLSL and Halide, where it has peers"},
    };
    const Option method[] = {
        {"cache", "LIST", parse_caches, &lineup->caches, "of cold (the default) and warm"},
        {"runs", "N", parse_rounds, &lineup->rounds, "samples of each candidate, at most (101)"},
        {"seconds", "S", parse_positive, &options->seconds,
         "stop sampling a case after this long (8)"},
    };
    const Option reports[] = {
        {"kernels", NULL, parse_flag, &options->kernels, "list each kernel's time"},
        {"json", "FILE", parse_string, &options->reports[JSON], "the whole record"},
        {"csv", "FILE", parse_string, &options->reports[CSV], "all that the table says"},
        {"trace", "FILE", parse_string, &options->reports[TRACE],
         "for Perfetto or chrome://tracing"},
        {"html", "FILE", parse_string, &options->reports[HTML], "a page of pictures and charts"},
        {"record", "FILE", parse_string, &options->record,
         "report on this record, and time nothing"},
        {"compare", "FILE", parse_string, &options->baseline,
         "fail if slower than this earlier record"},
        {"tolerance", "PERCENT", parse_positive, &options->tolerance,
         "the least change that counts (5)"},
    };
    options_add(line, "Candidates", candidates, COUNT_OF(candidates));
    options_add(line, "Method", method, COUNT_OF(method));
    options_add(line, "Reports", reports, COUNT_OF(reports));
    options_add_workload(line, &options->workload, OPTION_STYLES);
}

static int check_options(const BenchOptions *options) {
    const WorkloadOptions *workload = &options->workload;
    unsigned sweeps = options->lineup.sweeps;
    if ((sweeps & SWEEP_SIZES) && (workload->keep_planes || workload->size.width))
        return report_usage("--sweep sizes cannot go with --size or --keep-planes");
    if ((sweeps & (SWEEP_STYLES | SWEEP_CHAINS)) &&
        (workload->engine.styles.count || workload->chains->depth))
        return report_usage("a sweep of styles or chains cannot go with --style or --chain");
    for (int r = 0; r < REPORTS; r++)
        if (options->reports[r])
            file_make_parents(options->reports[r]);
    for (int r = 0; r < REPORTS; r++) {
        const char *path = options->reports[r];
        bool taken = is_same_file(path, options->baseline) || is_same_file(path, options->record) ||
                     is_same_file(path, workload->source.file);
        for (int i = 0; i < workload->engine.styles.count; i++)
            taken |= is_same_file(path, workload->engine.styles.items[i]);
        for (int i = 0; i < COUNT_OF(workload->source.planes); i++)
            taken |= is_same_file(path, workload->source.planes[i]);
        for (int i = 0; i < r; i++)
            taken |= is_same_file(path, options->reports[i]);
        if (taken)
            return report_usage("%s is an input or another report; choose another name", path);
    }
    return workload_check(workload);
}

static void list_styles(WorkloadOptions *workload, unsigned sweeps) {
    static const Chain chains[MAX_CHAINS] = {{2, 1, 2}, {4, 0, 2},  {4, 1, 2},  {8, 1, 2},
                                             {4, 4, 2}, {4, 1, 16}, {4, 1, 128}};
    for (int i = 0; (sweeps & SWEEP_STYLES) && cel_builtin_style(i); i++)
        parse_strings(cel_builtin_style(i), &workload->engine.styles);
    if (sweeps & SWEEP_CHAINS)
        memcpy(workload->chains, chains, sizeof chains);
    workload->engine.style = "classic"; // if none is listed
}

static void complete_options(BenchOptions *options) {
    static const char *const usual[] = {"auto",          "fused",       "per-pass",
                                        "fused direct",  "fused tiled", "per-pass direct",
                                        "per-pass tiled"};
    Lineup *lineup = &options->lineup;
    bool many_cases = lineup->sweeps >= SWEEP_SIZES || options->workload.engine.styles.count > 1;
    lineup->insist = options->schedules.count > 0;
    lineup->schedules = lineup->insist ? options->schedules.items : usual;
    lineup->schedule_count = lineup->insist ? options->schedules.count
                             : many_cases   ? 3
                                            : COUNT_OF(usual);
    if (!lineup->interfaces && !lineup->insist && !lineup->sweeps && !many_cases)
        lineup->interfaces = 1U << ENTRY_HOST | 1U << ENTRY_PINNED | 1U << ENTRY_SHARE |
                             1U << ENTRY_COPY | 1U << ENTRY_COMPUTE;
    lineup->caches = lineup->caches ? lineup->caches : CACHE_COLD;
    lineup->seconds = options->seconds;
    lineup->keep_pictures = options->reports[HTML];
    lineup->progress = show_progress;
    list_styles(&options->workload, lineup->sweeps);
}

// ---- Measuring ----

static void print_text(Text *text) {
    show_progress(NULL, NULL);
    fputs(text->data ? text->data : "", stdout);
    fflush(stdout);
    text_free(text);
}

static int case_count(const json_t *record) {
    return (int)json_array_size(json_object_get(record, "cases"));
}

static void print_cases(const json_t *record, int first, const BenchOptions *options) {
    Text text = {0};
    if (first == 0)
        report_heading(record, &text);
    for (int i = first; i < case_count(record); i++)
        report_case(record, i, options->kernels, &text);
    print_text(&text);
}

// Whether the frame has what the style needs. It compiles nothing.
static cel_status check_fit(const Study *study, const WorkloadSpec *spec, cel_error *error) {
    cel_frame frame = workload_layout(spec);
    frame.output = cel_host(NULL, CEL_SRGB8_A8);
    cel_pipeline *pipeline;
    cel_pipeline_desc desc = {.from_style = spec->style, .schedule = "per-pass"};
    TRY(bench_enter(&study->device, error));
    TRY(cel_pipeline_create(study->device.context, &desc, &pipeline, error));
    cel_status status = cel_plan(pipeline, &frame, error);
    cel_pipeline_destroy(&pipeline);
    return status;
}

static WorkloadSpec with_style(WorkloadSpec spec, const Study *study, int index) {
    spec.style = study->styles[index];
    spec.style_name = study->names[index];
    return spec;
}

static cel_status measure_styles(Benchmark *benchmark, const Study *study, WorkloadSpec frame,
                                 const BenchOptions *options, cel_error *error) {
    for (int i = 0; i < study->style_count; i++) {
        WorkloadSpec spec = with_style(frame, study, i);
        cel_error lack;
        if ((options->lineup.sweeps & SWEEP_STYLES) && check_fit(study, &spec, &lack) != CEL_OK) {
            show_progress(NULL, NULL);
            error_set(&lack, lack.status, "left out of the sweep: %s", lack.message);
            report_warning(&lack);
            continue;
        }
        int first = case_count(benchmark->record);
        TRY(benchmark_measure(benchmark, &spec, error));
        print_cases(benchmark->record, first, options);
    }
    return benchmark_compare(benchmark, error);
}

static cel_status measure_sizes(Benchmark *benchmark, const Study *study, WorkloadSpec spec,
                                const BenchOptions *options, cel_error *error) {
    static const Size sizes[] = {{640, 360}, {1280, 720}, {1920, 1080}, {3840, 2160}, {7680, 4320}};
    bool sweep = options->lineup.sweeps & SWEEP_SIZES;
    for (int i = 0; i < (sweep ? COUNT_OF(sizes) : 1); i++) {
        if (sweep)
            spec.width = sizes[i].width, spec.height = sizes[i].height;
        TRY(measure_styles(benchmark, study, spec, options, error));
    }
    return CEL_OK;
}

static cel_status measure_scenes(Benchmark *benchmark, const Study *study,
                                 const BenchOptions *options, cel_error *error) {
    WorkloadSpec spec = study->spec;
    bool sweep = options->lineup.sweeps & SWEEP_SCENES;
    if (!sweep || spec.file)
        TRY(measure_sizes(benchmark, study, spec, options, error));
    spec.file = NULL;
    for (int i = 0; sweep && (spec.scene = scene_name(i)); i++)
        TRY(measure_sizes(benchmark, study, spec, options, error));
    return CEL_OK;
}

// Before the long run rather than part of the way through it.
static cel_status check_styles(const Study *study, const BenchOptions *options, cel_error *error) {
    for (int i = 0; i < study->style_count; i++) {
        WorkloadSpec spec = with_style(study->spec, study, i);
        for (int r = 0; r < REPORTS; r++)
            TRY(check_spares_style(options->reports[r], spec.style, error));
        if (!(options->lineup.sweeps & SWEEP_STYLES))
            TRY(check_fit(study, &spec, error));
    }
    return CEL_OK;
}

// ---- Reports ----

// Before the long run rather than after it.
static cel_status check_writable(const BenchOptions *options, cel_error *error) {
    for (int r = 0; r < REPORTS; r++) {
        PendingFile file;
        if (!options->reports[r])
            continue;
        TRY(file_begin(&file, options->reports[r], error));
        file_abandon(&file);
    }
    return CEL_OK;
}

static cel_status write_reports(const Benchmark *benchmark, const BenchOptions *options,
                                cel_error *error) {
    for (int r = 0; r < HTML; r++) {
        if (!options->reports[r])
            continue;
        Text text = {0};
        if (r == CSV)
            report_csv(benchmark->record, options->kernels, &text);
        else
            (r == JSON ? report_json : report_trace)(benchmark->record, &text);
        cel_status status = text.failed
                                ? FAIL_MEMORY(error)
                                : file_write(options->reports[r], text.data, text.length, error);
        text_free(&text);
        TRY(status);
    }
    if (!options->reports[HTML])
        return CEL_OK;
    return report_html(benchmark->record, benchmark->pictures, benchmark->picture_count,
                       options->reports[HTML], error);
}

static cel_status compare(const json_t *before, const json_t *after, const BenchOptions *options,
                          cel_error *error) {
    Text text = {0};
    text_printf(&text, options->record ? "" : "\n");
    Comparison comparison = report_comparison(before, after, options->tolerance / 100, &text);
    print_text(&text);
    if (!comparison.compared)
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "%s has no result of the same name, style, scene and size; repeat its options",
                    options->baseline);
    if (comparison.regressions)
        return FAIL(error, CEL_ERROR_LIMIT, "%d of %d results regressed since %s",
                    comparison.regressions, comparison.compared, options->baseline);
    return CEL_OK;
}

static cel_status run(Benchmark *benchmark, Study *study, json_t **baseline,
                      const BenchOptions *options, cel_error *error) {
    if (options->baseline)
        TRY(record_load(options->baseline, baseline, error));
    TRY(check_writable(options, error));
    cel_status status = CEL_OK;
    if (options->record) {
        TRY(record_load(options->record, &benchmark->record, error));
        if (!options->baseline)
            print_cases(benchmark->record, 0, options);
    } else {
        // Some OpenCL drivers vanish or crash if Mesa is loaded first.
        if (options->lineup.interfaces & (1U << ENTRY_SHARE | 1U << ENTRY_COPY))
            cel_check_device(NULL, NULL);
        TRY(study_open(study, &options->workload, error));
        TRY(check_styles(study, options, error));
        study->device.oracle_schedule = "per-pass";
        TRY(benchmark_open(benchmark, &study->device, &options->lineup, error));
        status = measure_scenes(benchmark, study, options, error);
    }
    Text styles = {0};
    if (!options->record || !options->baseline)
        report_styles(benchmark->record, &styles);
    print_text(&styles);
    // A sweep that fails part of the way keeps what it has measured.
    if (case_count(benchmark->record) || status == CEL_OK)
        TRY(write_reports(benchmark, options, error));
    TRY(status);
    if (benchmark->wrong)
        return FAIL(error, CEL_ERROR_SCHEDULE,
                    "%d of the candidates gave a wrong picture, and were not timed",
                    benchmark->wrong);
    return *baseline ? compare(*baseline, benchmark->record, options, error) : CEL_OK;
}

int command_bench(int argc, char **argv) {
    BenchOptions options = {
        .lineup = {.partition_limit = 24, .rounds = 101}, .seconds = 8, .tolerance = 5};
    CommandLine line = {
        .usage = "[OPTION...]",
        .about =
            "Checks the pictures of several schedules, then times them against each other and\n"
            "against the memory floor. The style is classic unless others are named."};
    add_options(&line, &options);
    if (!options_parse(&line, argc, argv))
        return line.exit_status;
    int exit_status = check_options(&options);
    if (exit_status != EXIT_SUCCESS)
        return exit_status;
    complete_options(&options);

    Benchmark benchmark = {0};
    Study study = {0};
    json_t *baseline = NULL;
    cel_error error;
    if (run(&benchmark, &study, &baseline, &options, &error) != CEL_OK)
        exit_status = study_report(&study, &error);
    json_decref(baseline);
    benchmark_close(&benchmark);
    study_close(&study);
    return exit_status;
}
