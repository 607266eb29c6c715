// LUTs and images as parameters.
#include "base/file.h"
#include "base/text.h"
#include "tests/style/fixture.h"

#include <stb_image_write.h>

static void luts_are_data_and_images_are_srgb(void **state) {
    (void)state;
    const unsigned char grey[] = {0, 187, 255, 9, 9, 9};
    put("look/look.ini", "extends = ../all.ini\n[all]\nlut = My Ramp.PNG\npaper = My Ramp.PNG");
    assert_true(stbi_write_png("look/My Ramp.PNG", 3, 2, 1, grey, 3));
    cel_style *style = load("look/look.ini");
    const ParamImage *lut = &param_of(style, "all.lut")->value.image;
    const ParamImage *paper = &param_of(style, "all.paper")->value.image;
    assert_true(lut->width == 3 && lut->height == 1 && paper->height == 2);
    assert_float_equal(lut->texels[4], 187 / 255.0f, 1e-7f);
    assert_float_equal(paper->texels[4], 0.496933f, 1e-6f);
    assert_string_equal(strrchr(cel_style_file(style, 3), '/'), "/My Ramp.PNG");

    assert_ok(cel_style_save(style, "look/saved.ini", &error));
    cel_style *saved = load("look/saved.ini");
    assert_same_style(style, saved);
    cel_style_destroy(&style);
    cel_style_destroy(&saved);
}

static void sixteen_bits_are_kept(void **state) {
    (void)state;
    // Two grey texels, 0x8001 and 0x8002.
    static const char png[] =
        "\x89\x50\x4e\x47\x0d\x0a\x1a\x0a\x00\x00\x00\x0d\x49\x48\x44\x52\x00\x00\x00\x02"
        "\x00\x00\x00\x01\x10\x00\x00\x00\x00\x81\xd9\xfc\x15\x00\x00\x00\x0d\x49\x44\x41"
        "\x54\x78\x9c\x63\x68\x60\x6c\x60\x02\x00\x03\x0a\x01\x04\xdc\xde\x9c\xed\x00\x00"
        "\x00\x00\x49\x45\x4e\x44\xae\x42\x60\x82";
    assert_ok(file_write("deep.png", png, sizeof png - 1, &error));
    cel_style *style = load("all.ini");
    assert_ok(cel_style_set(style, "all.lut", "deep.png", &error));
    const float *texels = param_of(style, "all.lut")->value.image.texels;
    assert_float_equal(texels[0], 0x8001 / 65535.0f, 1e-7f);
    assert_float_equal(texels[3], 0x8002 / 65535.0f, 1e-7f);

    assert_ok(file_write("short.png", png, 45, &error));
    assert_refused(cel_style_set(style, "all.lut", "short.png", &error), CEL_ERROR_FILE,
                   "short.png is damaged or cut short");
    assert_ptr_equal(param_of(style, "all.lut")->value.image.texels, texels);
    cel_style_destroy(&style);
}

static void built_in_ramps_have_their_bands(void **state) {
    (void)state;
    const char *names[] = {"two-band", "three-band", "four-band"};
    cel_style *style = load("all.ini");
    for (int i = 0; i < COUNT_OF(names); i++) {
        assert_ok(cel_style_set(style, "all.lut", names[i], &error));
        const ParamImage *lut = &param_of(style, "all.lut")->value.image;
        int rises = 0, last = 3 * (lut->width - 1);
        for (int at = 0; at < last; at += 3)
            rises += lut->texels[at + 3] > lut->texels[at];
        assert_int_equal(rises, i + 1);
        assert_true(lut->texels[0] == 0 && lut->texels[last] == 1);
    }
    cel_style_destroy(&style);
}

static void bad_images_are_named(void **state) {
    (void)state;
    put("huge.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 20000 +X 20000\n");
    cel_style *style = load("all.ini");
    assert_refused(cel_style_set(style, "all.paper", "huge.hdr", &error), CEL_ERROR_LIMIT,
                   "huge.hdr is 20000x20000");
    assert_refused(cel_style_set(style, "all.paper", "all.cl", &error), CEL_ERROR_FILE,
                   "all.cl is not a PNG");
    assert_refused(cel_style_set(style, "all.lut", "absent.png", &error), CEL_ERROR_FILE,
                   "all.lut: cannot read absent.png");
    cel_style_destroy(&style);
}

enum { SIDE = 32 };

typedef int Level(int x, int y);

static int two_bands(int at) {
    return at < 10 ? 60 : 255;
}

static int speckle(int x, int y) {
    return (int)(hash_bytes(HASH_SEED, (int[]){x, y}, 2 * sizeof x) >> 20 & 255);
}

static int across(int x, int y) {
    return two_bands(x) - speckle(x, y) % 3;
}

static int light_at_the_top(int x, int y) {
    return across(SIDE - 1 - y, x);
}

static int light_at_the_bottom(int x, int y) {
    return across(y, x);
}

static int sheet_of_ramps(int x, int y) {
    return two_bands(x - y / 2) - 7 * (y % 8);
}

static int ball(int x, int y) {
    return 255 - ((x - 14) * (x - 14) + (y - 12) * (y - 12)) / 3;
}

static int checks(int x, int y) {
    return (x / 8 + y / 8) % 2 * 255;
}

static cel_status set_ramp(cel_style *style, Level *level, int width, cel_error *error) {
    unsigned char pixels[SIDE * SIDE];
    for (int i = 0; i < width * SIDE; i++)
        pixels[i] = (unsigned char)level(i % width, i / width);
    assert_true(stbi_write_bmp("ramp.bmp", width, SIDE, 1, pixels));
    return cel_style_set(style, "all.lut", "ramp.bmp", error);
}

static void ramps_run_either_way_and_pictures_are_refused(void **state) {
    (void)state;
    static const struct {
        Level *level;
        int width;
    } ramps[] = {{across, SIDE},
                 {light_at_the_top, SIDE},
                 {light_at_the_top, 1},
                 {light_at_the_bottom, 5},
                 {sheet_of_ramps, SIDE}};
    cel_style *style = load("all.ini");
    for (int i = 0; i < COUNT_OF(ramps); i++) {
        assert_ok(set_ramp(style, ramps[i].level, ramps[i].width, &error));
        const ParamImage *lut = &param_of(style, "all.lut")->value.image;
        assert_true(lut->width == SIDE && lut->height == 1);
        for (int at = 0; at < 3 * SIDE; at++)
            assert_float_equal(255 * lut->texels[at], (float)two_bands(at / 3), 2.1F);
    }
    Level *const pictures[] = {ball, checks, speckle};
    for (int i = 0; i < COUNT_OF(pictures); i++)
        assert_refused(set_ramp(style, pictures[i], SIDE, &error), CEL_ERROR_FILE,
                       "ramp.bmp is no ramp");
    cel_style_destroy(&style);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(luts_are_data_and_images_are_srgb),
        cmocka_unit_test(sixteen_bits_are_kept),
        cmocka_unit_test(built_in_ramps_have_their_bands),
        cmocka_unit_test(bad_images_are_named),
        cmocka_unit_test(ramps_run_either_way_and_pictures_are_refused),
    };
    return cmocka_run_group_tests(tests, put_all_types, NULL);
}
