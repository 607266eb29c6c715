// The cost model against the plans that were timed on a GPU, and what `auto` picks for that card.
#include "tests/test.h"

#include "bench/measuring/statistics.h"
#include "bench/workloads/packing.h"
#include "plan/plan.h"
#include "style/embedded.h"

#include <math.h>
#include <stdio.h>

extern const EmbeddedFile measurements[];

static const cel_device_info h200 = {.type = CEL_DEVICE_GPU,
                                     .compute_units = 132,
                                     .max_group_size = 1024,
                                     .local_memory = 49152,
                                     .images = true};

typedef struct {
    char style[16], code[16], registers[128], schedule[512];
    double ms;
} Measured;

static Measured measured[64];
static int measured_count;
static cel_style *style;
static Plan plan;

static int read_measurements(void **state) {
    (void)state;
    for (const char *line = measurements->data; *line; line = strchr(line, '\n') + 1) {
        Measured *row = &measured[measured_count];
        char ms[16];
        if (*line == '#')
            continue;
        assert_int_equal(sscanf(line, "%15s %15s %15s %127s %511[^\n]", row->style, row->code, ms,
                                row->registers, row->schedule),
                         5);
        row->ms = strtod(ms, NULL);
        measured_count++;
    }
    return measured_count != 59;
}

static int free_style(void **state) {
    (void)state;
    cel_style_destroy(&style);
    return 0;
}

// Makes `plan`, and gives its modelled time.
static double predict(const char *name, const char *text) {
    cel_frame frame =
        packed_describe(&(PackedFrame){.width = 3840, .height = 2160, .camera.fov_y = 60});
    frame.output = cel_host(NULL, CEL_SRGB8_A8);
    Layout layout;
    Schedule schedule;
    cel_style_destroy(&style);
    // The other looks have changed since they were timed, and `measured` keeps them as they were.
    char path[4096];
    snprintf(path, sizeof path, "%s/tests/engine/measured/%s.ini", getenv("CELFUSE_SOURCE"), name);
    assert_ok(cel_style_load(strcmp(name, "classic") == 0 ? name : path, &style, &error));
    assert_ok(layout_of_frame(&frame, &layout, &error));
    assert_ok(graph_build(style, &layout, NULL, &plan.graph, &error));
    assert_ok(schedule_parse(text, &schedule, &error));
    plan.device = h200;
    assert_ok(plan_make(&plan, &schedule, &error));
    double ms = 0;
    for (int k = 0; k < plan.kernel_count; k++)
        ms += plan.kernels[k].predicted_ms;
    return ms;
}

// As it ran: with no lists, tiles only where it names them, and the channels of intermediates
// apart.
static double predict_measured(const Measured *row) {
    char text[sizeof row->schedule + 48];
    snprintf(text, sizeof text, "direct walk=tile memory=planar %s", row->schedule);
    return predict(row->style, text);
}

// Of the plans of one style and code, of which there must be `expected`.
static double correlation(const char *name, const char *code, int expected) {
    double predicted[COUNT_OF(measured)], times[COUNT_OF(measured)];
    int count = 0;
    for (const Measured *row = measured; row < measured + measured_count; row++)
        if (strcmp(row->style, name) == 0 && strcmp(row->code, code) == 0) {
            predicted[count] = predict_measured(row);
            times[count++] = row->ms;
        }
    assert_int_equal(count, expected);
    double found = rank_correlation(predicted, times, count);
    print_message("%s: a rank correlation of %.3f over %d plans\n", name, found, count);
    return found;
}

static void plans_are_ranked_as_measured(void **state) {
    (void)state;
    assert_true(correlation("classic", "int", 48) >= 0.9);
    assert_float_equal(correlation("toon", "native", 3), 1, 1e-6);
}

static void registers_are_near_the_drivers(void **state) {
    (void)state;
    int compared = 0;
    for (const Measured *row = measured; row < measured + measured_count; row++) {
        if (strcmp(row->code, "native") != 0)
            continue;
        predict_measured(row);
        char *next = (char *)row->registers;
        for (const Kernel *k = plan.kernels; k < plan.kernels + plan.kernel_count; k++) {
            double real = k->mean == NO_NODE ? strtod(next + (*next == ','), &next) : 0;
            if (real > 0 && fabs(k->registers / real - 1) > 0.25)
                fail_with("%s has %.0f registers, not %d", k->name, real, k->registers);
            compared += real > 0;
        }
    }
    assert_int_equal(compared, 24);
}

static void auto_expects_to_beat_every_measured_plan_of_the_other_styles(void **state) {
    (void)state;
    for (const Measured *row = measured; row < measured + measured_count; row++)
        if (strcmp(row->style, "classic") != 0)
            assert_true(predict(row->style, "auto") <= predict_measured(row));
}

static int home_of(const char *stage) {
    for (int n = 0; n < plan.graph.count; n++)
        if (strcmp(plan.graph.nodes[n].name, stage) == 0)
            return plan.home[n];
    fail_with("there is no stage %s", stage);
}

// Its slowest measured kernel held tiles and over 120 registers at once.
static void toon_is_cut_like_its_fastest_measured_plan(void **state) {
    (void)state;
    predict("toon", "auto walk=tile");
    assert_int_equal(home_of("level"), home_of("suspect"));
    assert_int_equal(home_of("level"), home_of("edge"));
    assert_true(home_of("level") < home_of("row-word")); // which is earlier in the style
    for (const Kernel *k = plan.kernels; k < plan.kernels + plan.kernel_count; k++)
        assert_true(k->local_bytes == 0 || k->registers <= 64);
}

static void classic_gets_its_fastest_measured_tiles(void **state) {
    (void)state;
    const Measured *best = measured;
    for (const Measured *row = measured; row < measured + measured_count; row++)
        best = strcmp(row->style, "classic") == 0 && row->ms < best->ms ? row : best;
    Text fastest = {0}, chosen = {0};
    predict("classic", best->schedule);
    plan_print(&plan, &fastest);
    predict("classic", "auto walk=tile");
    plan_print(&plan, &chosen);
    assert_string_equal(chosen.data, fastest.data);
    text_free(&fastest);
    text_free(&chosen);
}

// Written by hand, it took 0.115 ms with four neighbours to a work-item and 0.134 with one pixel.
static void classic_walks_in_runs(void **state) {
    (void)state;
    double single = predict("classic", "fused direct tile=32x8");
    assert_float_equal((float)(predict("classic", "auto") / single), 0.115F / 0.134F, 0.02F);
    assert_int_equal(plan.kernels[0].walk, WALK_RUN);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plans_are_ranked_as_measured),
        cmocka_unit_test(registers_are_near_the_drivers),
        cmocka_unit_test(classic_gets_its_fastest_measured_tiles),
        cmocka_unit_test(classic_walks_in_runs),
        cmocka_unit_test(toon_is_cut_like_its_fastest_measured_plan),
        cmocka_unit_test(auto_expects_to_beat_every_measured_plan_of_the_other_styles),
    };
    return cmocka_run_group_tests(tests, read_measurements, free_style);
}
