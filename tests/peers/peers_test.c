// Every variant of every peer against the reference, and how the fastest is chosen.
#include "tests/test.h"

#include "bench/peers/peers.h"
#include "bench/peers/variant.h"
#include "glkit/glkit.h"

#include <time.h>

typedef struct {
    cel_style *style;
    PackedFrame packed;
    ReferencePicture expected;
    Workload workload;
    uint8_t *pixels;
} Bench;

// Every value that peers take at run time differs from its default.
static const char *const settings[][2] = {
    {"band.threshold", "0.6"},    {"band.shadow", "0.2 0.3 0.5"},
    {"tint.strength", "0.7"},     {"specular.threshold", "1.1"},
    {"outline.threshold", "0.4"}, {"specular.color", "0.6 0.4 0.2"},
    {"crease.limit", "0.12"},     {"outline.color", "0.1 0 0.05"},
    {"crease.strength", "0.8"},   {"rim.intensity", "1.5"},
    {"xray.bias", "0.01"},        {"xray.opacity", "0.75"},
    {"tonemap.exposure", "1.3"},  {"xray.palette", "0 1 1, 1 0 1, 0.5 0.5 0, 0 0 1"},
    {"outline.bend", "0.2"},
};

static cel_context *context;

static void bench_open(Bench *bench, const char *scene, int width, int height) {
    assert_ok(cel_style_load("classic", &bench->style, &error));
    for (int i = 0; i < COUNT_OF(settings); i++)
        assert_ok(cel_style_set(bench->style, settings[i][0], settings[i][1], &error));
    assert_ok(packed_from_scene(scene, width, height, &bench->packed, &error));
    // Reach every palette entry and past the last, and albedos on both sides of unlit.
    for (int i = 0; i < width * height; i++)
        bench->packed.stencil[i] = (uint8_t)(i % 7);
    for (int i = 0; i < width * 4; i++)
        bench->packed.albedo[i] = (uint8_t)(i % 13);
    bench->workload = (Workload){.packed = &bench->packed,
                                 .frame = packed_describe(&bench->packed),
                                 .style = bench->style,
                                 .context = context,
                                 .expected = &bench->expected};
    ClassicParams params;
    assert_ok(classic_from_style(bench->style, &params, &error));
    assert_ok(reference_render(&bench->workload.frame, &params, &bench->expected, &error));
    bench->pixels = test_malloc((size_t)width * (size_t)height * 4);
}

static void bench_close(Bench *bench) {
    test_free(bench->pixels);
    reference_free(&bench->expected);
    packed_free(&bench->packed);
    cel_style_destroy(&bench->style);
}

static void assert_right_picture(Bench *bench, const Candidate *candidate) {
    assert_ok(candidate->run(candidate->state, &error));
    assert_ok(candidate->read(candidate->state, bench->pixels, &error));
    cel_error error;
    if (reference_compare(&bench->expected, bench->pixels, NULL, &error) != CEL_OK)
        fail_with("%s: %s", candidate->detail, error.message);
}

static void check_variants(VariantCreate *create, int count, const char *scene, int width,
                           int height) {
    Bench bench;
    bench_open(&bench, scene, width, height);
    for (int variant = 0; variant < count; variant++) {
        Candidate candidate = {0};
        assert_ok(create(&bench.workload, variant, &candidate, &error));
        assert_right_picture(&bench, &candidate);
        candidate.destroy(candidate.state);
    }
    bench_close(&bench);
}

// Skips the test where OpenGL works, but not on the kind of processor that OpenCL has.
static void need_gl_like_opencl(void) {
    HeadlessDesc desc = {.major = 4, .minor = 3};
    Headless gl;
    assert_ok(headless_create(&gl, &desc, &error));
    headless_destroy(&gl);
    desc.like_opencl = true;
    cel_error unlike;
    if (headless_create(&gl, &desc, &unlike) != CEL_OK) {
        print_message("skipped: %s\n", unlike.message);
        skip();
    }
    headless_destroy(&gl);
}

// The later variants leave sRGB to the driver, and are right only where it is exact enough.
static void glsl_matches_the_reference(void **state) {
    (void)state;
    need_gl_like_opencl();
    static const char *const scenes[] = {"game", "noise"};
    for (int i = 0; i < COUNT_OF(scenes); i++) {
        check_variants(glsl_chain_variant, GLSL_CHAIN_VARIANTS / 2, scenes[i], 131, 67);
        check_variants(glsl_compute_chain_variant, GLSL_COMPUTE_CHAIN_VARIANTS / 2, scenes[i], 131,
                       67);
        check_variants(glsl_single_variant, GLSL_SINGLE_VARIANTS / 2, scenes[i], 131, 67);
    }
}

static void halide_matches_the_reference(void **state) {
    (void)state;
#ifdef CELFUSE_HAS_HALIDE
    static const char *const scenes[] = {"game", "noise"};
    for (int i = 0; i < COUNT_OF(scenes); i++) {
        // The autoschedulers' tiles need a frame this large.
        check_variants(halide_cpu_variant, HALIDE_CPU_VARIANTS, scenes[i], 640, 360);
        check_variants(halide_gpu_variant, HALIDE_OPENCL_VARIANTS, scenes[i], 131, 67);
    }
    check_variants(halide_cpu_variant, 1, "noise", 19, 3);
#else
    print_message("skipped: built without Halide\n");
    skip();
#endif
}

static void peers_interleave_or_say_why_they_are_absent(void **state) {
    (void)state;
    need_gl_like_opencl();
    Bench bench;
    bench_open(&bench, "game", 131, 67);
    Candidate candidates[4] = {0};
    int count = 0;
    for (const Peer *peer = peers; peer->name; peer++) {
#ifndef CELFUSE_HAS_HALIDE
        if (strcmp(peer->name, "halide") == 0) {
            assert_refused(peer->create(&bench.workload, &candidates[count], &error),
                           CEL_ERROR_ARGUMENT, "built without Halide");
            continue;
        }
#endif
        assert_ok(peer->create(&bench.workload, &candidates[count++], &error));
    }
    for (int i = 0; i < count; i++) {
        assert_right_picture(&bench, &candidates[i]);
        candidates[i].destroy(candidates[i].state);
    }

    bench.workload.packed = NULL;
    assert_refused(peers[0].create(&bench.workload, candidates, &error), CEL_ERROR_ARGUMENT,
                   "packed frame");
    bench.workload.packed = &bench.packed;
    assert_ok(cel_style_set(bench.style, "crease.power", "2", &error));
    assert_refused(peers[0].create(&bench.workload, candidates, &error), CEL_ERROR_STYLE,
                   "crease.power");
    bench_close(&bench);
}

// ---- Choosing, among made-up variants ----

typedef enum { UNAVAILABLE, INSTANT_BUT_WRONG, SLOW, QUICK, SLOW_TOO, KINDS } Kind;

typedef struct {
    Kind kind;
    const ReferencePicture *expected;
} Fake;

static cel_status fake_run(void *state, cel_error *error) {
    (void)error;
    Kind kind = ((Fake *)state)->kind;
    if (kind != INSTANT_BUT_WRONG)
        nanosleep(&(struct timespec){.tv_nsec = kind == QUICK ? 1000 : 50000000}, NULL);
    return CEL_OK;
}

static cel_status fake_read(void *state, uint8_t *pixels, cel_error *error) {
    (void)error;
    const Fake *fake = state;
    size_t size = (size_t)fake->expected->width * (size_t)fake->expected->height * 4;
    memcpy(pixels, fake->expected->rgba, size);
    if (fake->kind == INSTANT_BUT_WRONG)
        memset(pixels, 0, size / 2);
    return CEL_OK;
}

static void fake_destroy(void *state) {
    test_free(state);
}

static cel_status fake_create(const Workload *workload, int variant, Candidate *candidate,
                              cel_error *error) {
    if (variant == UNAVAILABLE)
        return FAIL(error, CEL_ERROR_GL, "not here");
    Fake *fake = test_malloc(sizeof *fake);
    *fake = (Fake){(Kind)variant, workload->expected};
    *candidate =
        (Candidate){.state = fake, .run = fake_run, .read = fake_read, .destroy = fake_destroy};
    return CEL_OK;
}

static void the_fastest_right_variant_is_kept(void **state) {
    (void)state;
    Bench bench;
    bench_open(&bench, "game", 32, 18);
    Candidate best = {0};
    assert_refused(fastest_variant(&bench.workload, fake_create, SLOW, &best, &error), CEL_ERROR_GL,
                   "not here");
    assert_ok(fastest_variant(&bench.workload, fake_create, KINDS, &best, &error));
    assert_int_equal(((Fake *)best.state)->kind, QUICK);
    best.destroy(best.state);
    bench_close(&bench);
}

static int open_context(void **state) {
    (void)state;
    assert_ok(cel_context_create(NULL, &context, &error));
    return 0;
}

static int close_context(void **state) {
    (void)state;
    cel_context_destroy(&context);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(glsl_matches_the_reference),
        cmocka_unit_test(halide_matches_the_reference),
        cmocka_unit_test(peers_interleave_or_say_why_they_are_absent),
        cmocka_unit_test(the_fastest_right_variant_is_kept),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
