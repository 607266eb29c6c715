// Every variant of every peer against the reference, and how the fastest is chosen.
#include "tests/test.h"

#include "bench/measuring/oracle.h"
#include "bench/peers/peers.h"
#include "bench/peers/values.h"
#include "bench/peers/variant.h"
#include "glkit/glkit.h"

#include <time.h>

typedef struct {
    cel_style *style;
    PackedFrame packed;
    Oracle oracle;
    Workload workload;
    uint8_t *pixels;
} Bench;

// Every value that peers take at run time differs from its default.
static const char *const settings[][3] = {
    {"classic", "band.threshold", "0.6"},
    {"classic", "band.shadow", "0.2 0.3 0.5"},
    {"classic", "tint.strength", "0.7"},
    {"classic", "specular.threshold", "1.1"},
    {"classic", "outline.threshold", "0.4"},
    {"classic", "specular.color", "0.6 0.4 0.2"},
    {"classic", "crease.limit", "0.12"},
    {"classic", "outline.color", "0.1 0 0.05"},
    {"classic", "crease.strength", "0.8"},
    {"classic", "rim.intensity", "1.5"},
    {"classic", "xray.bias", "0.01"},
    {"classic", "xray.opacity", "0.75"},
    {"classic", "tonemap.exposure", "1.3"},
    {"classic", "xray.palette", "0 1 1, 1 0 1, 0.5 0.5 0, 0 0 1"},
    {"classic", "outline.bend", "0.2"},
    {"harris", "harris.k", "0.06"},
    {"harris", "harris.gain", "500"},
    {"unsharp", "sharpen.weight", "0.8"},
    {"unsharp", "mask.threshold", "0.01"},
    {"dog", "dog.threshold", "0.01"},
    {"dog", "dog.gain", "20"},
    {"kuwahara", "kuwahara.stretch", "0.6"},
    {"kuwahara", "kuwahara.hardness", "500"},
};

static cel_context *context;

static void bench_open(Bench *bench, const char *style, const char *scene, int width, int height) {
    assert_ok(cel_style_load(style, &bench->style, &error));
    for (int i = 0; i < COUNT_OF(settings); i++)
        if (strcmp(settings[i][0], style) == 0)
            assert_ok(cel_style_set(bench->style, settings[i][1], settings[i][2], &error));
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
                                 .expected = &bench->oracle.picture};
    assert_ok(oracle_create(&bench->workload, "per-pass", &bench->oracle, &error));
    assert_int_equal(bench->oracle.independent, strcmp(style, "classic") == 0);
    bench->pixels = test_malloc((size_t)width * (size_t)height * 4);
}

static void bench_close(Bench *bench) {
    test_free(bench->pixels);
    oracle_destroy(&bench->oracle);
    packed_free(&bench->packed);
    cel_style_destroy(&bench->style);
}

static void assert_right_picture(Bench *bench, const Candidate *candidate) {
    cel_error error;
    if (candidate->run(candidate->state, &error) != CEL_OK ||
        candidate->read(candidate->state, bench->pixels, &error) != CEL_OK ||
        oracle_check(&bench->oracle, bench->pixels, &(ReferenceComparison){0}, &error) != CEL_OK)
        fail_with("%s, %s: %s", cel_style_name(bench->style), candidate->detail, error.message);
}

static void check_variants(VariantCreate *create, int count, const char *scene, int width,
                           int height) {
    Bench bench;
    bench_open(&bench, "classic", scene, width, height);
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

#ifdef CELFUSE_HAS_HALIDE
// Each style has a hand schedule and an autoscheduler's at the least.
static void check_halide(VariantCreate *create, const char *style, const char *scene, int width,
                         int height) {
    Bench bench;
    bench_open(&bench, style, scene, width, height);
    int count = 0;
    Candidate candidate = {0};
    for (; create(&bench.workload, count, &candidate, NULL) == CEL_OK; count++) {
        assert_right_picture(&bench, &candidate);
        candidate.destroy(candidate.state);
    }
    assert_refused(create(&bench.workload, count, &candidate, &error), CEL_ERROR_NO_DEVICE,
                   "no more schedules");
    assert_in_range(count, 2, HALIDE_VARIANTS);
    bench_close(&bench);
}
#endif

static void halide_matches_the_reference(void **state) {
    (void)state;
#ifdef CELFUSE_HAS_HALIDE
    static const char *const styles[] = {"classic", "harris", "unsharp", "dog", "kuwahara"};
    static const char *const scenes[] = {"game", "noise"};
    for (int s = 0; s < COUNT_OF(styles); s++)
        for (int i = 0; i < COUNT_OF(scenes); i++) {
            // The autoschedulers' tiles need frames this large. The filters' is no whole number of
            // vectors, strips or tiles.
            check_halide(halide_cpu_variant, styles[s], scenes[i], s ? 1923 : 640, s ? 1083 : 360);
            check_halide(halide_gpu_variant, styles[s], scenes[i], 131, 67);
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
    bench_open(&bench, "classic", "game", 131, 67);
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
    assert_refused(peers[0].create(&bench.workload, &(Candidate){0}, &error), CEL_ERROR_ARGUMENT,
                   "packed frame");
    bench.workload.packed = &bench.packed;
    assert_ok(cel_style_set(bench.style, "crease.power", "2", &error));
    assert_refused(peers[0].create(&bench.workload, &(Candidate){0}, &error), CEL_ERROR_STYLE,
                   "crease.power");
    bench_close(&bench);
}

static void filters_give_their_floats_and_refuse_what_is_compiled_in(void **state) {
    (void)state;
    PackedFrame packed = {0};
    cel_style *style;
    assert_ok(cel_style_load("kuwahara", &style, &error));
    Workload workload = {.packed = &packed, .style = style};
    PeerValues values;
    assert_ok(cel_style_set(style, "kuwahara.hardness", "7", &error));
    assert_ok(peer_values(&workload, &values, &error));
    assert_string_equal(values.style, "kuwahara");
    assert_memory_equal(values.floats, ((float[]){1, 7}), 2 * sizeof(float));
    assert_refused(peers[0].create(&workload, &(Candidate){0}, &error), CEL_ERROR_STYLE,
                   "only for classic");

    workload.strict = true;
    assert_refused(peer_values(&workload, &values, &error), CEL_ERROR_ARGUMENT, "bit for bit");
    workload.strict = false;
    assert_ok(cel_style_set(style, "kuwahara.radius", "4", &error));
    assert_refused(peer_values(&workload, &values, &error), CEL_ERROR_STYLE, "kuwahara.radius");
    cel_style_destroy(&style);

    assert_ok(cel_style_load("toon", &style, &error));
    workload.style = style;
    assert_refused(peer_values(&workload, &values, &error), CEL_ERROR_STYLE, "written only for");
    cel_style_destroy(&style);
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
    bench_open(&bench, "classic", "game", 32, 18);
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
        cmocka_unit_test(filters_give_their_floats_and_refuse_what_is_compiled_in),
        cmocka_unit_test(the_fastest_right_variant_is_kept),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
