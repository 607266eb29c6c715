// In strict mode every schedule gives the same bits, at awkward sizes too.
#include "tests/classic/harness.h"

#include "bench/workloads/random.h"

#include <celfuse/lab.h>

typedef struct {
    int width, height;
} FrameSize;

// Patches of one surface each, with noise on top, so that stages both skip and run.
static cel_frame random_frame(FrameSize size) {
    cel_frame frame = {.width = size.width, .height = size.height, .transparent = true};
    add_game_planes(&frame);
    frame.output = plane_of(&frame, CEL_RGBA32F);
    Random noise = {(uint64_t)size.width};
    FOR_EACH_PIXEL(&frame, x, y) {
        int patch_number = (x + y / 3) / 21 * 100 + (y + x / 7) / 9;
        Random patch = {(uint64_t)patch_number};
        Random *source = random_below(&noise, 40) == 0 || patch_number == 0 ? &noise : &patch;
        for (int input = 0; input < CEL_INPUT_COUNT; input++) {
            const cel_plane *plane = cel_frame_input(&frame, input);
            Texel texel = {{0}};
            if (random_below(source, 5) > 0)
                for (int c = 0; c < 4; c++)
                    texel.channel[c] = random_between(source, 0, plane == &frame.stencil ? 5 : 1);
            if (plane->data)
                texel_write(&frame, plane, x, y, texel);
        }
    }
    return frame;
}

static void run_strictly(cel_context *context, const char *style, const char *schedule,
                         const cel_frame *frame) {
    cel_pipeline *pipeline = NULL;
    cel_pipeline_desc desc = {.style = style, .schedule = schedule, .strict = true};
    assert_ok(cel_pipeline_create(context, &desc, &pipeline, &error));
    memset(frame->output.data, 0xff, texel_plane_bytes(frame, &frame->output));
    assert_ok(cel_run(pipeline, frame, &error));
    cel_pipeline_destroy(&pipeline);
}

static void assert_same_bits(const cel_frame *frame, const cel_frame *first, const char *style,
                             const char *schedule) {
    FOR_EACH_PIXEL(frame, x, y) {
        size_t at = (size_t)(y * frame->width + x) * 16;
        if (memcmp((char *)frame->output.data + at, (char *)first->output.data + at, 16) != 0)
            fail_with("%s as '%s' differs at %d,%d of %dx%d: red is %.9g, not %.9g", style,
                      schedule, x, y, frame->width, frame->height,
                      texel_read(frame, &frame->output, x, y).channel[0],
                      texel_read(first, &first->output, x, y).channel[0]);
    }
}

// `schedules` ends with NULL. All but the first run on `context`.
static void assert_agreement(cel_context *context, const char *style, const char *const *schedules,
                             FrameSize size) {
    cel_frame frame = random_frame(size), first = frame;
    first.output = plane_of(&frame, CEL_RGBA32F);
    run_strictly(test_context, style, schedules[0], &first);
    for (const char *const *schedule = schedules + 1; *schedule; schedule++) {
        run_strictly(context, style, *schedule, &frame);
        assert_same_bits(&frame, &first, style, *schedule);
    }
    free(first.output.data);
    frame_free(&frame);
}

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})
#define GPU_SHAPED " lanes=1 group=8x4 tile=16x8"

static const FrameSize sizes[] = {{1, 1}, {7, 3}, {16, 8}, {17, 9}, {65, 33}, {131, 70}};

// For toon: several tiles in a small frame.
static const char *small_tiles(void) {
    return if_roomy("fused tile=64x32", "auto");
}

static void classic_agrees_at_every_size(void **state) {
    (void)state;
    for (int i = 0; i < COUNT_OF(sizes); i++)
        assert_agreement(test_context, "classic",
                         LIST("fused", "per-pass", "fused tiled tile=64x32",
                              "fused direct" GPU_SHAPED, "fused tiled" GPU_SHAPED,
                              "per-pass tiled" GPU_SHAPED,
                              "fused tiled lanes=4 group=4x4 tile=64x32",
                              "fused walk=run group=4x2", "per-pass walk=run"),
                         sizes[i]);
}

static void chains_of_stencils_agree_at_every_size(void **state) {
    (void)state;
    for (int i = 0; i < COUNT_OF(sizes); i++)
        assert_agreement(test_context, "toon",
                         LIST(small_tiles(), if_roomy("fused tiled" GPU_SHAPED, "auto"),
                              if_roomy("fused walk=tile lanes=8 tile=32x16",
                                       "per-pass tiled lanes=4 tile=32x8")),
                         sizes[i]);
}

// With room for 120 of 180 rows, which is more than toon's halo above and below.
static void assert_strips_agree(const char *style, const char *const *schedules) {
    FrameSize tall = {131, 180};
    cel_frame frame = random_frame(tall);
    cel_pipeline *pipeline = pipeline_of(
        (cel_pipeline_desc){.style = style, .schedule = schedules[1], .strict = true}, NULL);
    cel_plan_info plan;
    assert_ok(cel_plan(pipeline, &frame, &error));
    assert_true(cel_pipeline_plan(pipeline, &plan));
    uint64_t bytes = plan.intermediate_bytes + (uint64_t)131 * 180 * 41;
    cel_pipeline_destroy(&pipeline);
    frame_free(&frame);

    cel_context *small = NULL;
    assert_ok(
        cel_context_create(&(cel_context_desc){.memory_limit = bytes * 2 / 3}, &small, &error));
    assert_agreement(small, style, schedules, tall);
    cel_context_destroy(&small);
}

static void strips_give_the_same_bits_as_a_whole_frame(void **state) {
    (void)state;
    assert_strips_agree("toon", LIST(small_tiles(), small_tiles()));
    assert_strips_agree("classic", LIST("fused", "per-pass"));
}

#define MIXED                                                                                      \
    "[suspect edge tiled tile=32x8 group=2x8] [hairline] [stray] [tally] [sift] "                  \
    "[column-word row-word recover level smooth-x tiled tile=32x8 group=2x8] "                     \
    "[smooth-y band roundness shade shine remainder pen haze direct tile=32x8 group=2x8] "         \
    "[seed crowd spread-x spread line catcher ink cover xray walk=rows tile=32x5]"

// A GPU's driver has given other bits for the last. The others tell which of its parts matters.
static void vectors_rings_and_images_agree_together(void **state) {
    (void)state;
    if (!cel_context_device(test_context)->images)
        skip();
    assert_agreement(test_context, "toon",
                     LIST(small_tiles(), MIXED " lanes=4", MIXED " lanes=4 memory=image"),
                     sizes[4]);
}

// One pipeline runs them all, so what earlier frames left in unmarked pixels must not show. Its
// lines take a third round in the tall frame alone, and its tiles share words of marks.
static void lists_give_the_same_bits_frame_after_frame(void **state) {
    (void)state;
    const char *const schedules[] = {"auto walk=tile", "auto walk=list group=4x2 tile=24x10"};
    static const FrameSize frames[] = {{131, 70}, {130, 70}, {17, 1400}, {65, 33}, {16, 1}};
    cel_pipeline *pipelines[2];
    for (int i = 0; i < 2; i++)
        pipelines[i] = pipeline_of((cel_pipeline_desc){.style = "outline",
                                                       .schedule = schedules[i],
                                                       .strict = true,
                                                       .resizing = CEL_RESIZING_EXPECTED},
                                   NULL);
    for (int i = 0; i < COUNT_OF(frames); i++) {
        cel_frame frame = random_frame(frames[i]), first = frame;
        first.output = plane_of(&frame, CEL_RGBA32F);
        assert_ok(cel_run(pipelines[0], &first, &error));
        assert_ok(cel_run(pipelines[1], &frame, &error));
        assert_same_bits(&frame, &first, "outline", schedules[1]);
        free(first.output.data);
        frame_free(&frame);
    }
    cel_plan_info plan;
    assert_true(cel_pipeline_plan(pipelines[1], &plan) && strstr(plan.schedule, "walk=list"));
    cel_pipeline_destroy(&pipelines[0]);
    cel_pipeline_destroy(&pipelines[1]);
}

static void gpu_shaped_schedules_are_sound(void **state) {
    (void)state;
    for (int i = 0; i < 4; i += 3) {
        assert_agreement(test_context, "classic",
                         LIST("fused direct" GPU_SHAPED, "fused tiled" GPU_SHAPED,
                              "per-pass tiled" GPU_SHAPED, "fused walk=run", "auto"),
                         sizes[i]);
        assert_agreement(test_context, "toon",
                         LIST("per-pass" GPU_SHAPED,
                              if_roomy("fused" GPU_SHAPED, "per-pass tiled" GPU_SHAPED),
                              "per-pass walk=list" GPU_SHAPED, "auto"),
                         sizes[i]);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest simulated[] = {cmocka_unit_test(gpu_shaped_schedules_are_sound)};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(classic_agrees_at_every_size),
        cmocka_unit_test(chains_of_stencils_agree_at_every_size),
        cmocka_unit_test(vectors_rings_and_images_agree_together),
        cmocka_unit_test(lists_give_the_same_bits_frame_after_frame),
        cmocka_unit_test(strips_give_the_same_bits_as_a_whole_frame),
    };
    if (argc > 1 && strcmp(argv[1], "--simulated") == 0)
        return cmocka_run_group_tests(simulated, context_open, context_close);
    return cmocka_run_group_tests(tests, context_open, context_close);
}
