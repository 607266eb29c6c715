#include "plan/schedule.h"

#include <string.h>

// A bracket, or a run of anything else up to a space. Empty at the end.
static Span next_word(Span *text) {
    *text = span_trim(*text);
    Span word = {text->start, 0};
    while (word.length < text->length && !is_space(word.start[word.length]) &&
           !strchr("[]", word.start[word.length]))
        word.length++;
    if (word.length == 0 && text->length > 0)
        word.length = 1;
    *text = span_from(*text, word.length);
    return word;
}

static bool is_option(Span word) {
    return span_has(word, '=') || span_is(word, "direct") || span_is(word, "tiled");
}

bool next_name(Span *list, Span *name) {
    while (list->length > 0) {
        Span word = next_word(list);
        if (is_option(word))
            continue;
        *name = take_until(&word, ',');
        if (word.length > 0)
            *list = (Span){word.start, (size_t)(list->start - word.start) + list->length};
        if (name->length > 0)
            return true;
    }
    return false;
}

static bool parse_size(Span value, Size *size) {
    return read_whole(take_until(&value, 'x'), CEL_MAX_SIZE, &size->x) &&
           read_whole(value, CEL_MAX_SIZE, &size->y) && size->x > 0 && size->y > 0;
}

const char *const walk_names[] = {
    [WALK_TILE] = "tile", [WALK_ROWS] = "rows", [WALK_LIST] = "list", [WALK_RUN] = "run"};

static bool parse_walk(Span name, Walk *walk) {
    for (*walk = WALK_RUN; *walk && !span_is(name, walk_names[*walk]);)
        --*walk;
    return *walk;
}

static bool parse_kernel_option(Span word, KernelSchedule *kernel) {
    if (span_skip(&word, "tile="))
        return parse_size(word, &kernel->tile);
    if (span_skip(&word, "group="))
        return parse_size(word, &kernel->group);
    if (span_skip(&word, "local="))
        kernel->local = word;
    else if (span_skip(&word, "recompute="))
        kernel->recompute = word;
    else if (span_is(word, "direct") || span_is(word, "tiled"))
        kernel->reads = span_is(word, "direct") ? READS_DIRECT : READS_TILED;
    else
        return span_skip(&word, "walk=") && parse_walk(word, &kernel->walk);
    return true;
}

static bool parse_program_option(Span word, Schedule *schedule) {
    if (span_skip(&word, "lanes=")) {
        int lanes = 0;
        bool whole = read_whole(word, 16, &lanes);
        schedule->lanes = lanes;
        return whole && (lanes == 1 || lanes == 4 || lanes == 8 || lanes == 16);
    }
    if (span_skip(&word, "memory=")) {
        schedule->image_intermediates = span_is(word, "image");
        schedule->planar_intermediates = span_is(word, "planar");
        return schedule->image_intermediates || schedule->planar_intermediates ||
               span_is(word, "buffer");
    }
    if (!span_is(word, "precision=float") && !span_is(word, "precision=compact"))
        return false;
    schedule->float_intermediates = span_is(word, "precision=float");
    return true;
}

static cel_status refuse_word(Span word, const char *place, const char *choices, cel_error *error) {
    return FAIL(error, CEL_ERROR_SCHEDULE,
                "schedule: cannot read '%.*s' %s; use %sdirect, tiled, tile=WxH, group=WxH, "
                "walk=tile|rows|list|run, local=PLANES or recompute=STAGES",
                SHOWN(word), place, choices);
}

static cel_status parse_kernel(Span *text, Schedule *schedule, cel_error *error) {
    if (schedule->kernel_count == CEL_MAX_KERNELS)
        return FAIL(error, CEL_ERROR_SCHEDULE, "schedule: more than %d kernels", CEL_MAX_KERNELS);
    KernelSchedule *kernel = &schedule->kernels[schedule->kernel_count++];
    kernel->words.start = text->start;
    for (;;) {
        Span word = next_word(text);
        if (word.length == 0 || span_is(word, "["))
            return FAIL(error, CEL_ERROR_SCHEDULE, "schedule: a '[' is never closed by a ']'");
        if (span_is(word, "]")) {
            kernel->words.length = (size_t)(word.start - kernel->words.start);
            return CEL_OK;
        }
        if (is_option(word) && !parse_kernel_option(word, kernel))
            return refuse_word(word, "inside a kernel", "a stage, ", error);
    }
}

cel_status schedule_parse(const char *text, Schedule *schedule, cel_error *error) {
    static const char *const presets[] = {
        [PARTITION_AUTO] = "auto", [PARTITION_FUSED] = "fused", [PARTITION_PER_PASS] = "per-pass"};
    memset(schedule, 0, sizeof *schedule);
    if (strlen(text) > 65536)
        return FAIL(error, CEL_ERROR_SCHEDULE, "schedule: longer than 65536 bytes");
    Span rest = span_of(text);
    int partitions = 0;
    for (Span word; (word = next_word(&rest)).length > 0;) {
        int preset = 0;
        while (preset < COUNT_OF(presets) && !span_is(word, presets[preset]))
            preset++;
        if (preset < COUNT_OF(presets)) {
            schedule->partition = (Partition)preset;
            partitions++;
        } else if (span_is(word, "[")) {
            partitions += schedule->kernel_count == 0;
            schedule->partition = PARTITION_LISTED;
            TRY(parse_kernel(&rest, schedule, error));
        } else if (!parse_program_option(word, schedule) &&
                   !parse_kernel_option(word, &schedule->all)) {
            return refuse_word(word, "here",
                               "auto, fused, per-pass, [STAGES], lanes=1|4|8|16, "
                               "precision=compact|float, memory=buffer|planar|image, ",
                               error);
        }
    }
    if (partitions > 1)
        return FAIL(error, CEL_ERROR_SCHEDULE,
                    "schedule: give one of auto, fused, per-pass and a list of [kernels]");
    return CEL_OK;
}

bool schedule_has_walk(const Schedule *schedule, Walk walk) {
    bool found = schedule->all.walk == walk;
    for (int k = 0; k < schedule->kernel_count; k++)
        found |= schedule->kernels[k].walk == walk;
    return found;
}
