// An application's stb_image, and its settings, leave a style's images alone.
#include "tests/style/fixture.h"

#include <stb_image.h>
#include <stb_image_write.h>

static void assert_upright(const char *path) {
    cel_style *style = load("all.ini");
    assert_ok(cel_style_set(style, "all.lut", path, &error));
    assert_ok(cel_style_set(style, "all.paper", path, &error));
    const ParamImage *paper = &param_of(style, "all.paper")->value.image;
    assert_float_equal(param_of(style, "all.lut")->value.image.texels[0], 1, 0.01f);
    assert_float_equal(paper->texels[0], 1, 0.02f);
    assert_float_equal(paper->texels[3 * paper->width * paper->height - 1], 0, 0.02f);
    cel_style_destroy(&style);
}

static void the_applications_flip_stays_its_own(void **state) {
    (void)state;
    enum { HEIGHT = 16 };
    unsigned char bytes[HEIGHT];
    float floats[HEIGHT];
    for (int y = 0; y < HEIGHT; y++) {
        bytes[y] = y < HEIGHT / 2 ? 255 : 0;
        floats[y] = y < HEIGHT / 2 ? 1 : 0;
    }
    assert_true(stbi_write_png("ramp.png", 1, HEIGHT, 1, bytes, 0));
    assert_true(stbi_write_jpg("ramp.jpg", 1, HEIGHT, 1, bytes, 100));
    assert_true(stbi_write_hdr("ramp.hdr", 1, HEIGHT, 1, floats));
    assert_true(stbi_write_tga("ramp.tga", 1, HEIGHT, 1, bytes));
    assert_true(stbi_write_bmp("ramp.bmp", 1, HEIGHT, 1, bytes));

    stbi_set_flip_vertically_on_load(1);
    const char *paths[] = {"ramp.png", "ramp.jpg", "ramp.hdr", "ramp.tga", "ramp.bmp"};
    for (int i = 0; i < COUNT_OF(paths); i++)
        assert_upright(paths[i]);

    int width = 0, height = 0, channels = 0;
    unsigned char *own = stbi_load("ramp.png", &width, &height, &channels, 1);
    assert_true(own && own[0] == 0);
    stbi_image_free(own);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_applications_flip_stays_its_own)};
    return cmocka_run_group_tests(tests, put_all_types, NULL);
}
