// Each stage of `classic`, and its picture, against the plain-C reference on seeded random planes.
#include "tests/classic/harness.h"

#include "bench/reference/compare.h"
#include "bench/workloads/random.h"

#include <math.h>

enum { WIDTH = 83, HEIGHT = 45, PATCH = 5 };

// Of a fused kernel's floats. Inputs in sRGB may be decoded less exactly; these are not.
#define TOLERANCE 1e-4

static const Setting other_values[] = {
    {"band.threshold", "0.35"},      {"band.shadow", "0.2 0.3 0.6"},
    {"tint.strength", "0.6"},        {"specular.threshold", "0.9"},
    {"specular.intensity", "1.7"},   {"specular.color", "0.9 0.6 0.3"},
    {"outline.threshold", "0.6"},    {"outline.bend", "0.2"},
    {"outline.color", "0.05 0 0.2"}, {"crease.limit", "0.3"},
    {"crease.strength", "0.7"},      {"rim.intensity", "3.5"},
    {"xray.bias", "0.05"},           {"xray.opacity", "0.6"},
    {"tonemap.exposure", "1.4"},     {NULL, NULL},
};

// These are compiled in.
static const Setting other_structure[] = {
    {"band.lut", "coloured.png"}, {"outline.width", "5px"},
    {"crease.power", "3"},        {"xray.palette", "0 1 1, 1 0 1, 0.25 0.5 2"},
    {"tonemap.curve", "clip"},    {NULL, NULL},
};

// ---- Random planes ----

static bool one_in(Random *random, int count) {
    return random_below(random, count) == 0;
}

// Now and then a value that renderers should not write, but do.
static double spoiled(Random *random, double value) {
    static const double odd[] = {NAN, INFINITY, -1, 0, 65504, 1e10};
    return one_in(random, 100) ? odd[random_below(random, COUNT_OF(odd))] : value;
}

static void write_if_present(cel_frame *frame, cel_plane *plane, int x, int y, Texel texel) {
    if (plane->memory != CEL_MEMORY_NONE)
        texel_write(frame, plane, x, y, texel);
}

static void fill_colors(cel_frame *frame, int x, int y, Random *random, bool unlit) {
    Texel color = grey(0), albedo = grey(0), specular = grey(0);
    double light = random_between(random, 0, 1.5f);
    for (int c = 0; c < 3; c++) {
        double reflects = random_between(random, 0, one_in(random, 6) ? 0.002f : 1);
        albedo.channel[c] = unlit ? 0 : spoiled(random, reflects);
        color.channel[c] = spoiled(random, reflects * light * random_between(random, 0.7f, 1.3f));
        specular.channel[c] = spoiled(random, random_between(random, 0, 1.5f));
    }
    texel_write(frame, &frame->color, x, y, color);
    texel_write(frame, &frame->albedo, x, y, albedo);
    write_if_present(frame, &frame->specular, x, y, specular);
}

// `patch` gives the same numbers all over one small square, so that there are surfaces and edges.
static void fill_geometry(cel_frame *frame, int x, int y, Random *random, Random patch) {
    Texel normal = grey(0);
    float roughness = one_in(&patch, 3) ? 0 : random_between(&patch, 0, 0.2f);
    for (int c = 0; c < 3; c++)
        normal.channel[c] =
            random_between(&patch, -0.8f, 0.8f) + random_between(random, -roughness, roughness);
    if (frame->normal.format == CEL_RGB10_A2)
        for (int c = 0; c < 3; c++)
            normal.channel[c] = normal.channel[c] * 0.5 + 0.5;
    else if (one_in(random, 100))
        normal.channel[random_below(random, 3)] = NAN;
    write_if_present(frame, &frame->normal, x, y, normal);

    static const double behind[] = {0, 0, 1, 1, 1.02, 1.5, 0.5}; // 0 is not marked
    double depth = one_in(&patch, 6) ? 1e10 : random_between(&patch, 1, 100);
    depth *= 1 + random_between(random, 0, roughness);
    double marked = depth * behind[random_below(&patch, COUNT_OF(behind))];
    write_if_present(frame, &frame->depth, x, y, grey(spoiled(random, depth)));
    write_if_present(frame, &frame->custom_depth, x, y, grey(spoiled(random, marked)));
    int stencil = random_below(random, one_in(random, 2) ? 3 : 256);
    write_if_present(frame, &frame->stencil, x, y, grey(stencil));
}

// Patches are wider than any vector, so that whole vectors are sky, flat or unmarked.
static void fill(cel_frame *frame, uint64_t seed) {
    Random random = {seed};
    FOR_EACH_PIXEL(frame, x, y) {
        int patch_width = y / PATCH % 2 ? PATCH : 36;
        Random patch = {seed * 1000003 + (uint64_t)(y / PATCH * 1000 + x / patch_width)};
        fill_colors(frame, x, y, &random, one_in(&patch, 5));
        fill_geometry(frame, x, y, &random, patch);
    }
}

typedef enum { SCENE_ONLY, MARKED, MARKED_AND_SPECULAR } Planes;

static cel_frame float_frame(Planes planes) {
    cel_frame frame = {.width = WIDTH, .height = HEIGHT};
    frame.color = plane_of(&frame, CEL_RGBA32F);
    frame.albedo = plane_of(&frame, CEL_RGBA32F);
    frame.normal = plane_of(&frame, CEL_RGBA32F);
    frame.depth = plane_of(&frame, CEL_R32F);
    if (planes >= MARKED) {
        frame.custom_depth = plane_of(&frame, CEL_R32F);
        frame.stencil = plane_of(&frame, CEL_R8UI);
    }
    if (planes >= MARKED_AND_SPECULAR)
        frame.specular = plane_of(&frame, CEL_RGBA32F);
    return frame;
}

// ---- Comparing ----

typedef struct {
    const char *show; // NULL for the linear picture
    size_t offset;    // in ClassicPixel
    int channels;
    bool follows_outline;
} Shown;

#define SHOWN(plane, channels, follows)                                                            \
    ((Shown){#plane, offsetof(ClassicPixel, plane), channels, follows})
#define LINEAR_PICTURE ((Shown){NULL, offsetof(ClassicPixel, picture), 3, true})

static void compare_plane(const cel_frame *frame, const ClassicParams *params, Shown shown) {
    int compared = 0;
    double least = INFINITY, most = -INFINITY;
    FOR_EACH_PIXEL(frame, x, y) {
        ClassicPixel pixel = classic_pixel(frame, params, x, y);
        if (pixel.borderline || (shown.follows_outline && pixel.outline_in_doubt))
            continue;
        Texel expected = {0};
        memcpy(expected.channel, (char *)&pixel + shown.offset,
               (size_t)shown.channels * sizeof(double));
        assert_output(frame, x, y, expected, shown.channels, TOLERANCE,
                      shown.show ? shown.show : "picture");
        compared++;
        least = fmin(least, expected.channel[0]);
        most = fmax(most, expected.channel[0]);
    }
    assert_true(compared > 0.95 * frame->width * frame->height);
    assert_true(most - least > 0.5);
}

static void compare_display(const cel_frame *frame, const ClassicParams *params) {
    ReferencePicture expected;
    assert_ok(reference_render(frame, params, &expected, &error));
    assert_ok(reference_compare(&expected, frame->output.data, NULL, &error));
    reference_free(&expected);
}

// With the default values and then with others, on new planes. `shown` is NULL for the display.
// Frees the frame.
static void check(cel_frame frame, const Shown *shown, const Setting *structure) {
    frame.output = plane_of(&frame, shown ? CEL_RGBA32F : CEL_SRGB8_A8);
    cel_pipeline_desc desc = {.style = "classic", .show = shown ? shown->show : NULL};
    cel_pipeline *pipeline = pipeline_of(desc, structure);
    for (uint64_t seed = 1; seed <= 4; seed++) {
        if (seed == 3)
            apply(pipeline, other_values);
        ClassicParams params;
        assert_ok(classic_from_style(cel_pipeline_style(pipeline), &params, &error));
        fill(&frame, seed);
        assert_ok(cel_run(pipeline, &frame, &error));
        if (shown)
            compare_plane(&frame, &params, *shown);
        else
            compare_display(&frame, &params);
    }
    cel_pipeline_destroy(&pipeline);
    frame_free(&frame);
}

// ---- Tests ----

static void light_and_tint(void **state) {
    (void)state;
    check(float_frame(SCENE_ONLY), &SHOWN(light, 1, false), NULL);
    check(float_frame(SCENE_ONLY), &SHOWN(tint, 3, false), NULL);
}

static void band_by_threshold_and_by_lut(void **state) {
    (void)state;
    check(float_frame(SCENE_ONLY), &SHOWN(band, 3, false), NULL);
    check(float_frame(SCENE_ONLY), &SHOWN(band, 3, false), other_structure);
}

static void highlight_from_light_and_from_a_specular_plane(void **state) {
    (void)state;
    check(float_frame(SCENE_ONLY), &SHOWN(highlight, 1, false), NULL);
    check(float_frame(MARKED_AND_SPECULAR), &SHOWN(highlight, 1, false), NULL);
}

static void outline_of_the_scene_and_of_marked_objects(void **state) {
    (void)state;
    check(float_frame(SCENE_ONLY), &SHOWN(outline, 1, true), NULL);
    check(float_frame(MARKED), &SHOWN(outline, 1, true), other_structure);
}

static void crease_and_line(void **state) {
    (void)state;
    cel_frame octahedral = float_frame(SCENE_ONLY);
    octahedral.normal_encoding = CEL_NORMAL_OCTAHEDRAL;
    check(octahedral, &SHOWN(crease, 1, false), other_structure);
    check(float_frame(SCENE_ONLY), &SHOWN(crease, 1, false), NULL);
    check(float_frame(MARKED), &SHOWN(line, 1, true), NULL);
}

// Shade, ink, rim and x-ray.
static void linear_picture(void **state) {
    (void)state;
    check(float_frame(MARKED), &LINEAR_PICTURE, NULL);
    check(float_frame(MARKED_AND_SPECULAR), &LINEAR_PICTURE, other_structure);
}

static void display_of_a_packed_frame(void **state) {
    (void)state;
    cel_frame frame = {.width = WIDTH, .height = HEIGHT};
    add_game_planes(&frame);
    check(frame, NULL, NULL);
}

static void display_with_a_lut_and_clipping(void **state) {
    (void)state;
    check(float_frame(SCENE_ONLY), NULL, other_structure);
}

static void display_with_no_stencil_or_normals(void **state) {
    (void)state;
    cel_frame frame = float_frame(MARKED);
    free(frame.stencil.data);
    free(frame.normal.data);
    frame.stencil = frame.normal = (cel_plane){0};
    check(frame, NULL, NULL);
}

static int set_up(void **state) {
    static const uint8_t coloured[][3] = {
        {0, 10, 60}, {90, 40, 120}, {187, 128, 100}, {230, 200, 150}, {255, 255, 240}};
    write_lut("coloured.png", &coloured[0][0], COUNT_OF(coloured), 3);
    return context_open(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(light_and_tint),
        cmocka_unit_test(band_by_threshold_and_by_lut),
        cmocka_unit_test(highlight_from_light_and_from_a_specular_plane),
        cmocka_unit_test(outline_of_the_scene_and_of_marked_objects),
        cmocka_unit_test(crease_and_line),
        cmocka_unit_test(linear_picture),
        cmocka_unit_test(display_of_a_packed_frame),
        cmocka_unit_test(display_with_a_lut_and_clipping),
        cmocka_unit_test(display_with_no_stencil_or_normals),
    };
    return cmocka_run_group_tests(tests, set_up, context_close);
}
