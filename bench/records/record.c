#include "bench/records/record.h"

#include "base/file.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

// ---- Fields ----

double field_number(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

const char *field_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

// NaN is left out. Rounded as in the file, so that a saved record gives the same reports.
static void set_number(json_t *object, const char *key, double value) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.*g", RECORD_DIGITS, value);
    json_object_set_new(object, key, json_real(strtod(digits, NULL)));
}

static void set_count(json_t *object, const char *key, uint64_t value) {
    json_object_set_new(object, key, json_integer((json_int_t)value));
}

// JSON holds UTF-8 alone, and paths and drivers' names need not be that.
static void set_text(json_t *object, const char *key, const char *text) {
    json_t *string = json_string(text);
    char *ascii = string ? NULL : strdup(text);
    for (char *at = ascii; at && *at; at++)
        if ((unsigned char)*at > 127)
            *at = '?';
    json_object_set_new(object, key, string ? string : json_string(ascii));
    free(ascii);
}

static json_t *add_member(json_t *object, const char *key, json_t *member) {
    return json_object_set_new(object, key, member) == 0 ? member : NULL;
}

static json_t *add_item(json_t *array) {
    json_t *item = json_object();
    return json_array_append_new(array, item) == 0 ? item : NULL;
}

// ---- The machine ----

static void set_processor(json_t *machine) {
    FILE *stream = fopen("/proc/cpuinfo", "r");
    char line[256], name[200];
    while (stream && fgets(line, sizeof line, stream))
        if (sscanf(line, "model name : %199[^\n]", name) == 1)
            set_text(machine, "processor", name);
    if (stream)
        fclose(stream);
}

static void describe_machine(json_t *machine) {
    struct utsname system = {0};
    char name[sizeof system];
    uname(&system);
    snprintf(name, sizeof name, "%s %s", system.sysname, system.release);
    set_text(machine, "system", name);
    set_text(machine, "processor", system.machine);
    set_processor(machine);
    set_count(machine, "cores", (uint64_t)sysconf(_SC_NPROCESSORS_ONLN));
}

cel_status record_create(const BenchDevice *measured, json_t **record, cel_error *error) {
    double copy_rate, arithmetic_rate;
    TRY(measure_copy_rate(measured, &copy_rate, error));
    TRY(measure_arithmetic(measured, &arithmetic_rate, error));
    char date[32];
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", gmtime(&(time_t){time(NULL)}));
    *record =
        json_pack("{s:i, s:s, s:s}", "format", RECORD_FORMAT, "version", CEL_VERSION, "date", date);
    if (!*record)
        return FAIL_MEMORY(error);
    describe_machine(add_member(*record, "machine", json_object()));
    const cel_device_info *device = cel_context_device(measured->context);
    set_text(*record, "device", device->name);
    set_text(*record, "platform", device->platform);
    set_text(*record, "driver", device->driver);
    set_text(*record, "device_type", (const char *[]){"cpu", "gpu", "other"}[device->type]);
    set_text(*record, "source_hash", "");
    set_number(*record, "copy_gb_per_s", copy_rate);
    set_number(*record, "peak_gops", arithmetic_rate);
    add_member(*record, "cases", json_array());
    add_member(*record, "results", json_array());
    return CEL_OK;
}

// ---- Results ----

int record_add_case(json_t *record, const WorkloadSpec *spec, const Testbed *testbed, bool cold) {
    json_t *cases = json_object_get(record, "cases"), *entry = add_item(cases);
    set_text(entry, "style", spec->style_name);
    set_text(entry, "scene", spec->scene);
    set_count(entry, "width", (uint64_t)testbed->workload.frame.width);
    set_count(entry, "height", (uint64_t)testbed->workload.frame.height);
    set_text(entry, "cache", cold ? "cold" : "warm");
    set_count(entry, "bytes_per_pixel", testbed_bytes_per_pixel(testbed));
    add_member(entry, "strict", json_boolean(spec->strict));
    set_text(entry, "reference",
             testbed->oracle.independent           ? "plain C"
             : has_strict_mode(&testbed->workload) ? "strict per-pass"
                                                   : "unrounded per-pass");
    return (int)json_array_size(cases) - 1;
}

// Of the double at `offset` in each sample.
static double sample_field(const Entry *entry, int sample, size_t offset) {
    double value;
    memcpy(&value, (const char *)&entry->samples[sample] + offset, sizeof value);
    return value;
}

static void set_median(json_t *object, const char *key, const Entry *entry, size_t offset) {
    double values[MAX_SAMPLES];
    for (int i = 0; i < entry->sample_count; i++)
        values[i] = sample_field(entry, i, offset);
    set_number(object, key, estimate_median(values, entry->sample_count).median);
}

static void set_samples(json_t *object, const char *key, const Entry *entry, size_t offset,
                        double origin) {
    json_t *list = add_member(object, key, json_array());
    for (int i = 0; i < entry->sample_count; i++)
        json_array_append_new(list, json_real(sample_field(entry, i, offset) - origin));
}

static void describe_kernels(json_t *kernels, const Entry *entry) {
    cel_kernel_info info;
    for (int i = 0; i < CEL_MAX_KERNELS && cel_pipeline_kernel(entry->candidate.pipeline, i, &info);
         i++) {
        size_t skip = (size_t)i * sizeof entry->samples->parts.kernels[0];
        size_t start = offsetof(Sample, parts.kernels[0].start_ms) + skip;
        size_t duration = offsetof(Sample, parts.kernels[0].duration_ms) + skip;
        json_t *kernel = add_item(kernels);
        set_text(kernel, "name", info.name);
        set_text(kernel, "stages", info.stages);
        set_median(kernel, "median_ms", entry, duration);
        set_number(kernel, "predicted_ms", info.predicted_ms);
        set_number(kernel, "bytes_per_pixel", info.bytes_per_pixel);
        set_number(kernel, "operations_per_pixel", info.operations_per_pixel);
        set_number(kernel, "recomputed", info.recomputed);
        set_count(kernel, "local_bytes", info.local_bytes);
        set_count(kernel, "private_bytes", info.private_bytes);
        set_samples(kernel, "samples_ms", entry, duration, 0);
        set_samples(kernel, "starts_ms", entry, start, 0);
    }
}

static void describe_plan(json_t *result, const Entry *entry) {
    cel_plan_info plan;
    if (!entry->candidate.pipeline || !cel_pipeline_plan(entry->candidate.pipeline, &plan))
        return;
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, plan.source_hash);
    set_number(result, "compile_ms", entry->samples->parts.compile_ms);
    add_member(result, "compiled", json_boolean(entry->samples->parts.compiled));
    set_median(result, "upload_ms", entry, offsetof(Sample, parts.upload_ms));
    set_median(result, "handover_ms", entry, offsetof(Sample, parts.handover_ms));
    set_median(result, "kernels_ms", entry, offsetof(Sample, parts.kernels_ms));
    set_median(result, "download_ms", entry, offsetof(Sample, parts.download_ms));
    set_text(result, "schedule", plan.schedule);
    set_text(result, "source_hash", hash);
    add_member(result, "tuned", json_boolean(plan.tuned));
    set_count(result, "intermediate_bytes", plan.intermediate_bytes);
    set_number(result, "predicted_ms", plan.predicted_ms);
    set_number(result, "bytes_per_pixel", plan.bytes_per_pixel);
    set_number(result, "operations_per_pixel", plan.operations_per_pixel);
    describe_kernels(add_member(result, "kernels", json_array()), entry);
}

static void describe_times(json_t *result, const json_t *its_case, const Entry *entry,
                           double epoch_ms) {
    Estimate time = entry_time(entry);
    double bytes = field_number(its_case, "bytes_per_pixel") * field_number(its_case, "width") *
                   field_number(its_case, "height");
    set_number(result, "median_ms", time.median);
    set_number(result, "low_ms", time.low);
    set_number(result, "high_ms", time.high);
    set_number(result, "gb_per_s", 1e-6 * bytes / time.median);
    set_number(result, "compile_ms", entry->candidate.compile_ms);
    set_number(result, "first_frame_ms", entry->first_frame_ms);
    set_samples(result, "samples_ms", entry, offsetof(Sample, wall_ms), 0);
    set_samples(result, "starts_ms", entry, offsetof(Sample, start_ms), epoch_ms);
}

static void identify(json_t *result, const json_t *its_case, int case_index, const Entry *entry) {
    static const struct {
        const char *kind, *interface, *suffix;
    } kinds[] = {[ENTRY_BUFFERS] = {"schedule", "buffers", ""},
                 [ENTRY_HOST] = {"schedule", "host", "@host"},
                 [ENTRY_PINNED] = {"schedule", "pinned", "@pinned"},
                 [ENTRY_OVERLAPPED] = {"schedule", "overlapped", "@overlapped"},
                 [ENTRY_GL] = {"schedule", "gl", "@gl"},
                 [ENTRY_SHARE] = {"schedule", "share", "@share"},
                 [ENTRY_COPY] = {"schedule", "copy", "@copy"},
                 [ENTRY_COMPUTE] = {"schedule", "compute", "@compute"},
                 [ENTRY_APPLY] = {"schedule", "apply", "@apply"},
                 [ENTRY_FLOOR] = {"floor", "buffers", ""},
                 [ENTRY_PEER] = {"peer", "buffers", ""}};
    Text name = {0};
    text_printf(&name, "%s%s", entry->name, kinds[entry->kind].suffix);
    set_text(result, "name", name.data ? name.data : entry->name);
    text_free(&name);
    set_text(result, "kind", kinds[entry->kind].kind);
    set_text(result, "interface", kinds[entry->kind].interface);
    set_count(result, "case", (uint64_t)case_index);
    static const char *const repeated[] = {"style", "scene", "width", "height", "cache"};
    for (int i = 0; i < COUNT_OF(repeated); i++)
        json_object_set(result, repeated[i], json_object_get(its_case, repeated[i]));
}

void record_add_result(json_t *record, int case_index, const Entry *entry, double epoch_ms) {
    const json_t *its_case = json_array_get(json_object_get(record, "cases"), (size_t)case_index);
    json_t *result = add_item(json_object_get(record, "results"));
    identify(result, its_case, case_index, entry);
    add_member(result, "verified", json_boolean(entry->state == ENTRY_VERIFIED));
    add_member(result, "median_ms", json_null());
    if (entry->state != ENTRY_VERIFIED)
        set_text(result, entry->state == ENTRY_ABSENT ? "absent" : "problem",
                 entry->problem.message);
    if (entry->state == ENTRY_ABSENT)
        return;
    set_count(result, "wrong_pixels", entry->comparison.wrong);
    set_count(result, "max_difference", (uint64_t)entry->comparison.largest_difference);
    if (entry->candidate.detail[0])
        set_text(result, "detail", entry->candidate.detail);
    if (entry->state == ENTRY_WRONG)
        return;
    describe_times(result, its_case, entry, epoch_ms);
    describe_plan(result, entry);
    if (!field_text(record, "source_hash")[0])
        set_text(record, "source_hash", field_text(result, "source_hash"));
}

// ---- Whole cases ----

const json_t *record_result(const json_t *record, int case_index, const char *name) {
    size_t i;
    const json_t *result;
    json_array_foreach(json_object_get(record, "results"), i, result) {
        if (field_number(result, "case") == case_index &&
            strcmp(field_text(result, "name"), name) == 0)
            return result;
    }
    return NULL;
}

const json_t *record_first_result(const json_t *record, int case_index) {
    size_t i;
    const json_t *result;
    json_array_foreach(json_object_get(record, "results"), i, result) {
        if (field_number(result, "case") == case_index)
            return result;
    }
    return NULL;
}

// The timed schedules of a case on buffers, by their full text: several names may mean one plan.
static json_t *distinct_schedules(const json_t *record, int case_index) {
    json_t *distinct = json_object(), *result;
    size_t i;
    json_array_foreach(json_object_get(record, "results"), i, result) {
        const char *schedule = field_text(result, "schedule");
        if (field_number(result, "case") == case_index && schedule[0] &&
            strcmp(field_text(result, "interface"), "buffers") == 0 &&
            !json_object_get(distinct, schedule))
            json_object_set(distinct, schedule, result);
    }
    return distinct;
}

void record_finish_case(json_t *record, int case_index, double noise) {
    json_t *its_case = json_array_get(json_object_get(record, "cases"), (size_t)case_index);
    json_t *distinct = distinct_schedules(record, case_index), *result;
    size_t total = json_object_size(distinct);
    double *measured = calloc(2 * total + 1, sizeof *measured), best = INFINITY;
    set_number(its_case, "noise", noise);
    if (measured && total > 1) {
        double *predicted = measured + total;
        int count = 0;
        const char *schedule;
        json_object_foreach(distinct, schedule, result) {
            predicted[count] = field_number(result, "predicted_ms");
            measured[count] = field_number(result, "median_ms");
            best = fmin(best, measured[count++]);
        }
        if (count > 2)
            set_number(its_case, "rank_correlation", rank_correlation(predicted, measured, count));
        set_number(its_case, "auto_over_best",
                   field_number(record_result(record, case_index, "auto"), "median_ms") / best);
    }
    free(measured);
    json_decref(distinct);
}

void record_add_rival(json_t *record, int case_index, const Entry *entry, int first_case,
                      const Entry *first) {
    const json_t *cases = json_object_get(record, "cases");
    json_t *its_case = json_array_get(cases, (size_t)case_index);
    double median = entry_time(entry).median;
    set_number(its_case, "side_by_side_ms", median);
    set_text(its_case, "first_style",
             field_text(json_array_get(cases, (size_t)first_case), "style"));
    set_number(its_case, "over_first_style", median / entry_time(first).median);
}

cel_status record_load(const char *path, json_t **record, cel_error *error) {
    char *text;
    size_t size;
    TRY(file_read(path, (size_t)1 << 28, &text, &size, error));
    json_error_t problem;
    *record = json_loadb(text, size, 0, &problem);
    free(text);
    if (!*record)
        return FAIL(error, CEL_ERROR_FILE,
                    "%s:%d: %s; give a file that 'celfuse bench --json' wrote", path, problem.line,
                    problem.text);
    if (field_number(*record, "format") == RECORD_FORMAT &&
        json_is_array(json_object_get(*record, "results")))
        return CEL_OK;
    json_decref(*record);
    *record = NULL;
    return FAIL(
        error, CEL_ERROR_FILE,
        "%s is not a benchmark record of format %d; give a file that 'celfuse bench --json' wrote",
        path, RECORD_FORMAT);
}
