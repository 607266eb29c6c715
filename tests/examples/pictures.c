// Judges the frames that watcher.c has saved in this folder, by what any toon look must do.
#include "tests/test.h"

#include <math.h>
#include <stb_image.h>

enum { WIDTH = 960, HEIGHT = 540, MARGIN = 8 };

typedef struct {
    unsigned char r, g, b;
} Pixel;
typedef Pixel Row[WIDTH];

static Row *empty, *plain, *styled;

#define FOR_PIXELS(x, y)                                                                           \
    for (int(y) = MARGIN; (y) < HEIGHT - MARGIN; (y)++)                                            \
        for (int(x) = MARGIN; (x) < WIDTH - MARGIN; (x)++)
#define FOR_NEAR(u, v, x, y, reach)                                                                \
    for (int(v) = (y) - (reach); (v) <= (y) + (reach); (v)++)                                      \
        for (int(u) = (x) - (reach); (u) <= (x) + (reach); (u)++)

static Row *load(const char *path) {
    int width, height;
    void *pixels = stbi_load(path, &width, &height, NULL, 3);
    if (!pixels || width != WIDTH || height != HEIGHT)
        fail_with("%s is missing, or of another size", path);
    return pixels;
}

static int difference(Pixel a, Pixel b) {
    return (int)fmax(abs(a.r - b.r), fmax(abs(a.g - b.g), abs(a.b - b.b)));
}

static int luma(Pixel pixel) {
    return (2 * pixel.r + 7 * pixel.g + pixel.b) / 10;
}

// Below the horizon the empty frame is white, but for the health bar.
static bool is_interface(int x, int y) {
    return y > HEIGHT / 2 && difference(empty[y][x], empty[HEIGHT - 1][0]) > 0;
}

static bool is_sky(int x, int y) {
    return difference(plain[y][x], empty[y][x]) == 0 && !is_interface(x, y);
}

static void the_sky_keeps_its_colour(void **state) {
    (void)state;
    int count = 0;
    FOR_PIXELS(x, y) {
        bool open = is_sky(x, y);
        if (open)
            FOR_NEAR(u, v, x, y, 5) open = open && is_sky(u, v);
        count += open;
        int change = difference(styled[y][x], plain[y][x]);
        if (open && change > 1)
            fail_with("the sky at (%d, %d) is off by %d", x, y, change);
    }
    assert_true(count > WIDTH * HEIGHT / 6);
}

static void the_sunlit_sea_and_sand_keep_theirs_nearly(void **state) {
    (void)state;
    assert_in_range(difference(styled[230][100], plain[230][100]), 0, 32);
    assert_in_range(difference(styled[480][400], plain[480][400]), 0, 32);
}

// Ink is much darker than the sky, and darker than the shape was.
static bool has_ink_near(int x, int y) {
    int darkest = 255, darkest_before = 255;
    FOR_NEAR(u, v, x, y, 2) {
        darkest = (int)fmin(darkest, luma(styled[v][u]));
        darkest_before = (int)fmin(darkest_before, luma(plain[v][u]));
    }
    return darkest < luma(plain[y][x]) / 2 && darkest < darkest_before;
}

static void silhouettes_are_inked(void **state) {
    (void)state;
    int length = 0, inked = 0;
    FOR_PIXELS(x, y) {
        if (is_sky(x, y) && !(is_sky(x - 1, y) && is_sky(x + 1, y) && is_sky(x, y + 1)))
            length++, inked += has_ink_near(x, y);
    }
    assert_true(length > WIDTH);
    assert_in_range(inked, length * 95 / 100, length);
}

// How many tones, each 4 levels wide, it takes to cover nine tenths of the round tree's crown.
static int tones_of_the_crown(Row *picture) {
    int areas[64] = {0}, area = 0, tones = 0;
    FOR_NEAR(x, y, 277, 238, 30) {
        assert_true(picture[y][x].g > picture[y][x].r);
        areas[luma(picture[y][x]) / 4]++, area++;
    }
    for (int covered = 0; covered < area * 9 / 10; tones++) {
        int *largest = areas;
        for (int i = 0; i < 64; i++)
            largest = areas[i] > *largest ? &areas[i] : largest;
        covered += *largest, *largest = 0;
    }
    return tones;
}

static void smooth_shading_becomes_flat_bands(void **state) {
    (void)state;
    assert_in_range(tones_of_the_crown(plain), 12, 64);
    assert_in_range(tones_of_the_crown(styled), 2, 4);
}

static void the_interface_is_untouched(void **state) {
    (void)state;
    int count = 0;
    FOR_PIXELS(x, y) {
        if (is_interface(x, y))
            count++, assert_int_equal(difference(styled[y][x], empty[y][x]), 0);
    }
    assert_in_range(count, 3000, 4000);
}

static void the_next_style_is_black_and_white(void **state) {
    (void)state;
    Row *ink = load("switched.ppm");
    int dark = 0, light = 0;
    FOR_PIXELS(x, y) {
        Pixel pixel = ink[y][x];
        if (is_interface(x, y))
            assert_int_equal(difference(pixel, empty[y][x]), 0);
        else
            assert_in_range(difference(pixel, (Pixel){pixel.g, pixel.g, pixel.g}), 0, 24);
        dark += luma(pixel)<100, light += luma(pixel)> 200;
    }
    assert_true(dark > 3000 && light > WIDTH * HEIGHT / 4);
    stbi_image_free(ink);
}

static int load_frames(void **state) {
    (void)state;
    empty = load("empty.ppm"), plain = load("plain.ppm"), styled = load("styled.ppm");
    return 0;
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sky_keeps_its_colour),
        cmocka_unit_test(the_sunlit_sea_and_sand_keep_theirs_nearly),
        cmocka_unit_test(silhouettes_are_inked),
        cmocka_unit_test(smooth_shading_becomes_flat_bands),
        cmocka_unit_test(the_interface_is_untouched),
        cmocka_unit_test(the_next_style_is_black_and_white),
    };
    if (argc < 2 || strcmp(argv[1], "deferred") != 0) // the one example that switches
        cmocka_set_skip_filter("the_next_style_*");
    return cmocka_run_group_tests(tests, load_frames, NULL);
}
