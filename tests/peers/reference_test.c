// The reference itself, against values worked out from the formulas and the formats' definitions.
#include "tests/test.h"

#include "bench/reference/compare.h"
#include "bench/reference/pixels.h"

#include <math.h>

static cel_plane plane_of(void *data, cel_format format) {
    return (cel_plane){.memory = CEL_MEMORY_HOST, .format = format, .data = data};
}

static void known_words_decode_and_encode(void **state) {
    (void)state;
    static const struct {
        cel_format format;
        uint32_t word;
        Texel texel;
    } known[] = {
        {CEL_RGBA8, 0x33ff0066, {{0.4, 0, 1, 0.2}}},
        {CEL_SRGB8_A8, 0x33ff0abc, {{0.50288646, 0.00303527, 1, 0.2}}},
        {CEL_FORMAT(CEL_SNORM8, 2), 0x7f81, {{-1, 1, 0, 1}}},
        {CEL_FORMAT(CEL_SNORM16, 2), 0xffff7fff, {{1, -1 / 32767.0, 0, 1}}},
        {CEL_FORMAT(CEL_HALF, 2), 0xc1003c00, {{1, -2.5, 0, 1}}},
        {CEL_FORMAT(CEL_HALF, 2), 0x7bff0200, {{0x1p-15, 65504, 0, 1}}},
        {CEL_R32F, 0x3fc00000, {{1.5, 0, 0, 1}}},
        {CEL_R32UI, 0xfffffffe, {{4294967294.0, 0, 0, 1}}},
        {CEL_RGB10_A2, 0x555003ff, {{1, 0, 1 / 3.0, 1 / 3.0}}},
        {CEL_R11F_G11F_B10F, 0x742003c0, {{1, 2, 0.75, 1}}},
        {CEL_DEPTH24, 0x55555500, {{1 / 3.0, 0, 0, 1}}},
    };
    const cel_frame frame = {.width = 1, .height = 1};
    for (int i = 0; i < COUNT_OF(known); i++) {
        uint32_t word = known[i].word;
        cel_plane plane = plane_of(&word, known[i].format);
        Texel texel = texel_read(&frame, &plane, 0, 0);
        for (int c = 0; c < 4; c++)
            assert_true(fabs(texel.channel[c] - known[i].texel.channel[c]) < 1e-8);
        word = 0;
        texel_write(&frame, &plane, 0, 0, known[i].texel);
        assert_int_equal(word, known[i].word);
    }
}

static void layouts_are_addressed_as_the_header_says(void **state) {
    (void)state;
    uint8_t bytes[] = {99, 1, 2, 99, 3, 4, 99, 5, 6, 99, 7, 8, 99};
    const cel_frame frame = {.width = 2, .height = 2};
    cel_plane plane = plane_of(bytes, CEL_FORMAT(CEL_UINT8, 2));
    plane.origin = CEL_ORIGIN_BOTTOM;
    plane.offset = 1;
    plane.pitch = 3;
    plane.channel_pitch = 6;
    assert_int_equal(texel_plane_bytes(&frame, &plane), sizeof bytes);
    assert_true(texel_read(&frame, &plane, 0, 0).channel[0] == 3);
    assert_true(texel_read(&frame, &plane, 1, 1).channel[1] == 6);
    assert_true(texel_read(&frame, &plane, 5, -5).channel[1] == 8);
}

enum { SIDE = 8, PIXELS = SIDE * SIDE };

typedef struct {
    float color[PIXELS], albedo[PIXELS], depth[PIXELS], normal[PIXELS][3];
    cel_frame frame;
} Wall;

// Grey, lit on the left. The right half is in shadow, further away and turned.
static void build_wall(Wall *wall) {
    for (int i = 0; i < PIXELS; i++) {
        bool left = i % SIDE < SIDE / 2;
        wall->albedo[i] = 0.5f;
        wall->color[i] = left ? 0.4f : 0.1f;
        wall->depth[i] = left ? 2 : 3;
        memcpy(wall->normal[i], (float[]){left ? 0 : 0.6f, 0, left ? 1 : 0.8f}, 3 * sizeof(float));
    }
    wall->frame = (cel_frame){.width = SIDE,
                              .height = SIDE,
                              .color = plane_of(wall->color, CEL_R32F),
                              .albedo = plane_of(wall->albedo, CEL_R32F),
                              .depth = plane_of(wall->depth, CEL_R32F),
                              .normal = plane_of(wall->normal, CEL_RGB32F)};
}

static void a_wall_has_two_bands_and_a_line_between(void **state) {
    (void)state;
    Wall wall;
    build_wall(&wall);
    ClassicParams params = classic_defaults();
    // Linear 0.5 and 0.25.
    static const uint8_t row[SIDE] = {188, 188, 188, 0, 0, 137, 137, 137};
    for (int x = 0; x < SIDE; x++) {
        ClassicPixel pixel = classic_pixel(&wall.frame, &params, x, 0);
        assert_memory_equal(pixel.display, ((uint8_t[]){row[x], row[x], row[x], 255}), 4);
        assert_true(fabs(pixel.crease - (row[x] ? 0 : pow(0.2 + 0.2, 4))) < 1e-6);
        assert_false(pixel.borderline);
    }
}

static void comparing_allows_one_step_and_few_borderline_pixels(void **state) {
    (void)state;
    Wall wall;
    build_wall(&wall);
    wall.color[0] = 0.25f;
    ReferencePicture picture;
    assert_ok(reference_render(&wall.frame, NULL, &picture, &error));
    uint8_t rgba[PIXELS][4];
    memcpy(rgba, picture.rgba, sizeof rgba);
    rgba[0][0] = 137;
    rgba[SIDE + 2][1]++;
    ReferenceComparison comparison;
    assert_ok(reference_compare(&picture, &rgba[0][0], &comparison, &error));
    assert_true(comparison.borderline_share == 1.0 / PIXELS);
    rgba[SIDE + 2][1]++;
    assert_refused(reference_compare(&picture, &rgba[0][0], &comparison, &error),
                   CEL_ERROR_ARGUMENT, "at 2,1, is 188 190 188 255");
    assert_int_equal(comparison.wrong, 1);
    reference_free(&picture);

    ClassicParams params = classic_defaults();
    params.band_threshold = 0.8f;
    assert_ok(reference_render(&wall.frame, &params, &picture, &error));
    assert_refused(reference_compare(&picture, picture.rgba, NULL, &error), CEL_ERROR_ARGUMENT,
                   "sit on a threshold");
    reference_free(&picture);
}

static void the_style_has_the_references_defaults(void **state) {
    (void)state;
    cel_style *style;
    ClassicParams params, defaults = classic_defaults();
    assert_ok(cel_style_load("classic", &style, &error));
    assert_ok(classic_from_style(style, &params, &error));
    // No padding lies in either range.
    assert_memory_equal(&params, &defaults, offsetof(ClassicParams, band_lut));
    assert_memory_equal(&params.band_lut_size, &defaults.band_lut_size,
                        offsetof(ClassicParams, tonemap_clip) -
                            offsetof(ClassicParams, band_lut_size));
    assert_true(!params.band_lut && !params.tonemap_clip);

    assert_ok(cel_style_set(style, "crease.enabled", "false", &error));
    assert_refused(classic_from_style(style, &params, &error), CEL_ERROR_STYLE, "crease.enabled");
    cel_style_destroy(&style);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_words_decode_and_encode),
        cmocka_unit_test(layouts_are_addressed_as_the_header_says),
        cmocka_unit_test(a_wall_has_two_bands_and_a_line_between),
        cmocka_unit_test(comparing_allows_one_step_and_few_borderline_pixels),
        cmocka_unit_test(the_style_has_the_references_defaults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
