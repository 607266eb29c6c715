// Pictures and G-buffers that we write read back the same.
#include "tests/files/fixtures.h"

#include "files/images/picture.h"
#include "style/inputs.h"

#include <math.h>
#include <stb_image.h>

enum { WIDTH = 37, HEIGHT = 19 };

static void png_keeps_every_level(void **state) {
    (void)state;
    uint8_t pixels[HEIGHT][WIDTH * 4 + 3];
    for (size_t i = 0; i < sizeof pixels; i++)
        ((uint8_t *)pixels)[i] = (uint8_t)(noise(0, (int)i, 0) * 256);
    for (int channels = 1; channels <= 4; channels++) {
        cel_plane plane = cel_host(pixels, CEL_FORMAT(CEL_SRGB8, channels));
        plane.pitch = sizeof *pixels;
        plane.origin = CEL_ORIGIN_BOTTOM;
        assert_ok(picture_save_plane(&plane, WIDTH, HEIGHT, "new/folder/noise.PNG", &error));
        int width = 0, height = 0, found = 0;
        uint8_t *read = stbi_load("new/folder/noise.PNG", &width, &height, &found, 0);
        assert_true(read && width == WIDTH && height == HEIGHT && found == channels);
        size_t row = (size_t)channels * WIDTH;
        for (size_t y = 0; y < HEIGHT; y++)
            assert_memory_equal(read + y * row, pixels[HEIGHT - 1 - y], row);
        stbi_image_free(read);
    }
    oiiotool("new/folder/noise.PNG -o checked.tif"); // unlike stb_image, it tests the checksums
}

// Noise, which does not compress, above rows that are flat.
static float paint_half_noisy(const void *user, int channel, int x, int y) {
    (void)user;
    uint32_t bits = (uint32_t)(noise(channel, x, y) * 0x1p16F) << 16 & 0xbfffffffU;
    bits |= (uint32_t)(noise(channel + 9, x, y) * 0x1p16F);
    float value;
    memcpy(&value, &bits, sizeof value);
    return y < 300 ? value : (float)channel;
}

static void a_png_of_many_strips_is_one_picture(void **state) {
    (void)state;
    enum { SIDE = 600, ROW = 3 * SIDE };
    static uint8_t pixels[SIDE * ROW];
    for (int i = 0; i < SIDE * ROW * 2 / 3; i++)
        pixels[i] = (uint8_t)(noise(0, i % ROW, i / ROW) * 256);
    cel_plane plane = cel_host(pixels, CEL_FORMAT(CEL_SRGB8, 3));
    assert_ok(picture_save_plane(&plane, SIDE, SIDE, "strips.png", &error));
    oiiotool("strips.png -o again.png");
    int width = 0, height = 0, channels = 0;
    uint8_t *read = stbi_load("again.png", &width, &height, &channels, 3);
    assert_true(read && width == SIDE && height == SIDE);
    assert_memory_equal(read, pixels, sizeof pixels);
    stbi_image_free(read);
}

// More chunks than any batch holds, and a name that needs the header's flag.
static void openexr_reads_every_kind_of_chunk(void **state) {
    (void)state;
    enum { ROWS = 1100 };
    write_exr("tall.exr", (ExrFixture){"R|G|B|a-channel-with-a-name-of-over-31-bytes", WIDTH, ROWS,
                                       .paint = paint_half_noisy});
    oiiotool("tall.exr --compression rle -o again.exr");
    GBuffer gbuffer = load_file("again.exr");
    for (int y = 0; y < ROWS; y++)
        for (int i = 0; i < 3 * WIDTH; i++)
            assert_true(value_at(&gbuffer, &gbuffer.frame.color, i / 3, y, i % 3) ==
                        paint_half_noisy(NULL, i % 3, i / 3, y));
    gbuffer_free(&gbuffer);
}

static void jpeg_goes_on_white(void **state) {
    (void)state;
    cel_plane plane = cel_host((uint8_t[]){255, 0, 0, 51}, CEL_SRGB8_A8);
    assert_ok(picture_save_plane(&plane, 1, 1, "faint.jpg", &error));
    int width = 0, height = 0, channels = 0;
    uint8_t *read = stbi_load("faint.jpg", &width, &height, &channels, 0);
    assert_true(read && read[0] >= 253 && abs(read[1] - 204) <= 2);
    stbi_image_free(read);
    assert_refused(picture_save_plane(&plane, 1, 1, "a.tif", &error), CEL_ERROR_ARGUMENT, ".png");
    assert_refused(picture_save_plane(&plane, 1, 1, "a.exr", &error), CEL_ERROR_ARGUMENT, "hold");
}

static void float_files_keep_raw_values_and_layers(void **state) {
    (void)state;
    Picture picture = {PICTURE_EXR, .layers[1].name = "depth"};
    assert_ok(picture_allocate(&picture, 1, 2, 2, 1, &error));
    memcpy(picture.layers[0].plane.data, (float[]){1, 2, 3, 0.5F, -4, 5, 6, 1}, 8 * sizeof(float));
    memcpy(picture.layers[1].plane.data, (float[]){1e10F, 0, 0, 7, 0, 0}, 6 * sizeof(float));
    assert_ok(picture_save(&picture, "layers.exr", &error));
    assert_ok(picture_save_plane(&picture.layers[0].plane, 1, 2, "first.pfm", &error));
    picture_free(&picture);
    GBuffer gbuffer = load((GBufferSource){"layers.exr", .planes[INPUT_ALBEDO] = "first.pfm"});
    assert_true(value_at(&gbuffer, &gbuffer.frame.color, 0, 0, 3) == 0.5F);
    assert_true(value_at(&gbuffer, &gbuffer.frame.color, 0, 1, 0) == -4);
    assert_true(value_at(&gbuffer, &gbuffer.frame.depth, 0, 0, 0) == 1e10F);
    assert_true(value_at(&gbuffer, &gbuffer.frame.albedo, 0, 1, 2) == 6);
    gbuffer_free(&gbuffer);
}

static void a_saved_gbuffer_keeps_every_plane_and_the_camera(void **state) {
    (void)state;
    // One pixel in each plane, with the value that its last channel stands for.
    const struct {
        cel_format format;
        uint32_t words[3];
        int channels;
        float last;
    } planes[CEL_INPUT_COUNT] = {
        [INPUT_COLOR] = {CEL_RGBA16F, {0, 0x38000000}, 4, 0.5F},
        [INPUT_ALBEDO] = {CEL_SRGB8_A8, {153 << 16}, 3, 0.31855F},
        [INPUT_NORMAL] = {CEL_RGB10_A2, {341 << 20}, 3, 1 / 3.0F},
        [INPUT_DEPTH] = {CEL_DEPTH24, {0x400000ff}, 1, 0.25F},
        [INPUT_ID] = {CEL_R16UI, {60000}, 1, 60000},
        [INPUT_CUSTOM_DEPTH] = {CEL_R32F, {0x3f400000}, 1, 0.75F},
        [INPUT_STENCIL] = {CEL_R8UI, {2}, 1, 2},
        [INPUT_LIGHT] = {CEL_R11F_G11F_B10F, {0x210U << 22}, 3, 3},
        [INPUT_SPECULAR] = {CEL_FORMAT(CEL_UNORM16, 1), {13107}, 1, 0.2F},
        [INPUT_EMISSION] = {CEL_RGBA8, {102 << 16}, 3, 0.4F},
        [INPUT_POSITION] = {CEL_RGB32F, {0, 0, 0xc0a00000}, 3, -5},
        [INPUT_GLOSS] = {CEL_R8, {204}, 1, 0.8F},
        [INPUT_RIM_MASK] = {CEL_FORMAT(CEL_SNORM8, 1), {0x81}, 1, -1},
        [INPUT_MATERIAL] = {CEL_R32UI, {9}, 1, 9},
    };
    cel_frame frame = {1, 1, .supersampling = 2, .transparent = true,
                       .camera = {CEL_PERSPECTIVE,
                                  41,
                                  0,
                                  0.1F,
                                  INFINITY,
                                  CEL_DEPTH_REVERSED,
                                  CEL_SPACE_VIEW,
                                  {0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 4, 5, 6, 1},
                                  {0},
                                  false}};
    for (int i = 0; i < CEL_INPUT_COUNT; i++)
        *cel_frame_input(&frame, i) = cel_host(planes[i].words, planes[i].format);
    assert_ok(gbuffer_save(&frame, "a.b=1\n", "saved/gbuffer.exr", &error));
    GBuffer gbuffer = load_file("saved/gbuffer.exr");
    for (int i = 0; i < CEL_INPUT_COUNT; i++) {
        const cel_plane *plane = cel_frame_input(&gbuffer.frame, i);
        assert_int_equal(CEL_FORMAT_CHANNELS(plane->format), planes[i].channels);
        assert_float_equal(value_at(&gbuffer, plane, 0, 0, planes[i].channels - 1), planes[i].last,
                           1e-4F);
    }
    assert_memory_equal(&gbuffer.frame.camera, &frame.camera, sizeof frame.camera);
    assert_int_equal(gbuffer.frame.normal_encoding, CEL_NORMAL_UNSIGNED);
    assert_true(gbuffer.frame.transparent);
    assert_int_equal(gbuffer.frame.supersampling, 2);
    assert_string_equal(gbuffer.hints, "a.b=1\n");
    gbuffer_free(&gbuffer);

    frame.transparent = false;
    assert_ok(gbuffer_save(&frame, NULL, "saved/gbuffer.exr", &error));
    gbuffer = load_file("saved/gbuffer.exr");
    assert_false(gbuffer.frame.transparent);
    gbuffer_free(&gbuffer);
}

static void a_newer_format_is_refused(void **state) {
    (void)state;
    write_exr("new.exr", (ExrFixture){"Z", 1, 1, .attribute = {"celfuse/version", &(float){2}, 1}});
    assert_load_refused(CEL_ERROR_FILE, "newer celfuse", .file = "new.exr");
}

static void a_saved_gbuffer_keeps_its_named_planes(void **state) {
    (void)state;
    static const uint8_t paint[] = {0, 51, 255, 255};
    cel_frame frame = {1, 1, .named[1] = {"shade-base", cel_host(paint, CEL_RGBA8)}};
    assert_ok(gbuffer_save(&frame, NULL, "named.exr", &error));
    GBuffer gbuffer =
        load((GBufferSource){"named.exr", .named[0] = {"shade-base", 3, MEANING_VALUE}});
    for (int c = 0; c < 3; c++)
        assert_true(value_at(&gbuffer, &gbuffer.frame.named[0].plane, 0, 0, c) ==
                    paint[c] / 255.0F);
    gbuffer_free(&gbuffer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(png_keeps_every_level),
        cmocka_unit_test(a_png_of_many_strips_is_one_picture),
        cmocka_unit_test(openexr_reads_every_kind_of_chunk),
        cmocka_unit_test(jpeg_goes_on_white),
        cmocka_unit_test(float_files_keep_raw_values_and_layers),
        cmocka_unit_test(a_saved_gbuffer_keeps_every_plane_and_the_camera),
        cmocka_unit_test(a_saved_gbuffer_keeps_its_named_planes),
        cmocka_unit_test(a_newer_format_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
