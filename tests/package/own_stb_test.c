// An application's stb_image, and its settings, leave a style's images alone.
#include "tests/style/fixture.h"

#include <stb_image.h>
#include <stb_image_write.h>

// Two ramps: the upper one ends in white, and the lower one in dark grey.
enum { WIDTH = 32, HEIGHT = 16, TOP_RIGHT = WIDTH - 1, BOTTOM_RIGHT = WIDTH * HEIGHT - 1 };

static float red_of(cel_style *style, const char *key, size_t texel) {
    return param_of(style, key)->value.image.texels[3 * texel];
}

static void assert_upright(const char *path) {
    cel_style *style = load("all.ini");
    assert_ok(cel_style_set(style, "all.lut", path, &error));
    assert_ok(cel_style_set(style, "all.paper", path, &error));
    assert_float_equal(red_of(style, "all.lut", TOP_RIGHT), 1, 0.02f);
    assert_float_equal(red_of(style, "all.paper", TOP_RIGHT), 1, 0.02f);
    assert_true(red_of(style, "all.paper", BOTTOM_RIGHT) < 0.3f);
    cel_style_destroy(&style);
}

static void the_applications_flip_stays_its_own(void **state) {
    (void)state;
    unsigned char bytes[WIDTH * HEIGHT];
    float floats[WIDTH * HEIGHT];
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        bytes[i] = i % WIDTH < WIDTH / 2 ? 0 : i / WIDTH < HEIGHT / 2 ? 255 : 64;
        floats[i] = (float)bytes[i] / 255;
    }
    assert_true(stbi_write_png("ramp.png", WIDTH, HEIGHT, 1, bytes, 0));
    assert_true(stbi_write_jpg("ramp.jpg", WIDTH, HEIGHT, 1, bytes, 100));
    assert_true(stbi_write_hdr("ramp.hdr", WIDTH, HEIGHT, 1, floats));
    assert_true(stbi_write_tga("ramp.tga", WIDTH, HEIGHT, 1, bytes));
    assert_true(stbi_write_bmp("ramp.bmp", WIDTH, HEIGHT, 1, bytes));

    stbi_set_flip_vertically_on_load(1);
    const char *paths[] = {"ramp.png", "ramp.jpg", "ramp.hdr", "ramp.tga", "ramp.bmp"};
    for (int i = 0; i < COUNT_OF(paths); i++)
        assert_upright(paths[i]);

    int width = 0, height = 0, channels = 0;
    unsigned char *own = stbi_load("ramp.png", &width, &height, &channels, 1);
    assert_true(own && own[TOP_RIGHT] == 64);
    stbi_image_free(own);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_applications_flip_stays_its_own)};
    return cmocka_run_group_tests(tests, put_all_types, NULL);
}
