// Files as workloads of another size.
#include "bench/reference/pixels.h"
#include "bench/workloads/frames.h"
#include "tests/test.h"

enum { SIDE = 32, PIXELS = SIDE * SIDE };

static float color[PIXELS], depth[PIXELS];

static int open_context(void **state) {
    return (int)cel_context_create(NULL, (cel_context **)state, NULL);
}

static int close_context(void **state) {
    cel_context_destroy((cel_context **)state);
    return 0;
}

static PackedFrame resized(void **state, int side, bool has_depth) {
    cel_frame frame = {.width = SIDE, .height = SIDE, .color = cel_host(color, CEL_R32F)};
    if (has_depth)
        frame.depth = cel_host(depth, CEL_R32F);
    PackedFrame packed;
    assert_ok(packed_from_frame(*state, &frame, side, side, &packed, &error));
    return packed;
}

static double red_at(const PackedFrame *packed, int x) {
    cel_frame frame = packed_describe(packed);
    return texel_read(&frame, &frame.color, x, frame.height / 2).channel[0];
}

static void fill_with_stripes(void) {
    for (int i = 0; i < PIXELS; i++)
        color[i] = (float)(i % 2), depth[i] = 1 + color[i];
}

static void an_enlarged_ramp_has_no_steps(void **state) {
    for (int i = 0; i < PIXELS; i++)
        color[i] = ((float)(i % SIDE) + 0.5F) / SIDE;
    PackedFrame packed = resized(state, 5 * SIDE, false);
    for (int x = 10; x < packed.width - 10; x++)
        assert_float_equal(red_at(&packed, x), ((x + 0.5) / packed.width), 1e-3);
    assert_false(packed_describe(&packed).depth.memory);
    packed_free(&packed);
}

static void stripes_shrink_to_grey(void **state) {
    fill_with_stripes();
    PackedFrame packed = resized(state, 7, false);
    for (int x = 2; x < packed.width - 2; x++)
        assert_float_equal(red_at(&packed, x), 0.5, 0.01);
    packed_free(&packed);
}

static void colours_stay_with_their_depths(void **state) {
    fill_with_stripes();
    PackedFrame packed = resized(state, 7, true);
    for (int x = 0; x < packed.width; x++) {
        assert_true(packed.depth[x] == 1 || packed.depth[x] == 2);
        assert_float_equal(red_at(&packed, x), packed.depth[x] - 1, 0);
    }
    packed_free(&packed);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_enlarged_ramp_has_no_steps),
                                       cmocka_unit_test(stripes_shrink_to_grey),
                                       cmocka_unit_test(colours_stay_with_their_depths)};
    return cmocka_run_group_tests(tests, open_context, close_context);
}
