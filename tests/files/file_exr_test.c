// Every way that an EXR can store the same pixels, and damaged files.
#include "tests/files/fixtures.h"

#include "base/file.h"
#include "files/images/picture.h"
#include "style/inputs.h"

#include <math.h>

enum { WIDTH = 45, HEIGHT = 300 }; // taller than any compression's band, and a multiple of none

// Smooth enough for the lossy compressions.
static float ramp(const void *user, int channel, int x, int y) {
    (void)user;
    return 0.1F + 0.05F * (float)channel + 0.002F * (float)x + 0.001F * (float)y;
}

static float grain(const void *user, int channel, int x, int y) {
    (void)user;
    return noise(channel, x, y);
}

// The unknown channels lie between the known ones in storage.
static const char channels[] = "R|G|B|A|Z|N.X|N.Y|N.Z|Mist.Z|crypto.R|Unused.Y";

// Checks that the frame shows the painted pixels from (shift_x, shift_y) on.
typedef struct {
    Painter *paint;
    float tolerance;
    int shift_x, shift_y;
} Expected;

static void check_frame(const char *path, Expected expected) {
    GBuffer gbuffer = load_file(path);
    const cel_frame *frame = &gbuffer.frame;
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++)
            for (int c = 0; c < 8; c++) {
                float found = c < 4    ? value_at(&gbuffer, &frame->color, x, y, c)
                              : c == 4 ? value_at(&gbuffer, &frame->depth, x, y, 0)
                                       : value_at(&gbuffer, &frame->normal, x, y, c - 5);
                float wanted = expected.paint(NULL, c, x + expected.shift_x, y + expected.shift_y);
                if (!(fabsf(found - wanted) <= expected.tolerance))
                    fail_with("%s: channel %d at %d, %d is %g, not %g", path, c, x, y, found,
                              wanted);
            }
    gbuffer_free(&gbuffer);
}

static void every_compression_type_and_tiling(void **state) {
    (void)state;
    static const char *const compressions[] = {"none",  "rle", "zips", "zip",  "piz",
                                               "pxr24", "b44", "b44a", "dwaa", "dwab"};
    static const char *const layouts[] = {"-d float --scanline", "-d half --scanline",
                                          "-d float --tile 16 24", "-d half --tile 32 8"};
    write_exr("ramp.exr", (ExrFixture){channels, WIDTH, HEIGHT, .paint = ramp});
    for (int layout = 0; layout < COUNT_OF(layouts); layout++) {
        Text outputs = {0};
        for (int i = 0; i < COUNT_OF(compressions); i++)
            text_printf(&outputs, " --compression %s -o %s.exr", compressions[i], compressions[i]);
        oiiotool("ramp.exr %s %s", layouts[layout], outputs.data);
        text_free(&outputs);
        for (int i = 0; i < COUNT_OF(compressions); i++) {
            char path[32];
            snprintf(path, sizeof path, "%s.exr", compressions[i]);
            float tolerance = i >= 6 ? 0.01F : layout % 2 ? 5e-4F : i == 5 ? 3e-5F : 0;
            check_frame(path, (Expected){ramp, .tolerance = tolerance});
        }
    }
}

static float stripe(const void *user, int channel, int x, int y) {
    (void)user;
    return x + y / 3 < 5 ? 0.3F * (float)(channel + 1) : 0;
}

static void black_albedo_survives_dwa(void **state) {
    (void)state;
    write_exr("edge.exr", (ExrFixture){"albedo.R|albedo.G|albedo.B", 16, 16, .paint = stripe});
    oiiotool("edge.exr --compression dwaa -o float.exr -d half -o half.exr");
    for (int i = 0; i < 2; i++) {
        GBuffer gbuffer = load_file(i ? "half.exr" : "float.exr");
        for (int y = 0; y < 16; y++)
            for (int x = 0; x < 16; x++)
                assert_int_equal(value_at(&gbuffer, &gbuffer.frame.albedo, x, y, 1) == 0,
                                 stripe(NULL, 1, x, y) == 0);
        gbuffer_free(&gbuffer);
    }
}

// Chunks that do not shrink are stored plain, and rows end at every place in a vector.
static void zip_is_exact_at_awkward_sizes(void **state) {
    (void)state;
    static const int sizes[][2] = {{1, 1}, {2, 17}, {3, 16}, {7, 3}, {64, 33}, {129, 15}};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        write_exr("grain.exr", (ExrFixture){channels, sizes[i][0], sizes[i][1], .paint = grain});
        check_frame("grain.exr", (Expected){.paint = grain});
    }
    oiiotool("grain.exr --attrib openexr:lineOrder decreasingY -d half -d N.Y=float -o mixed.exr");
    check_frame("mixed.exr", (Expected){grain, .tolerance = 5e-4F});
}

static void check_window(GBufferSource source, PixelBox expected) {
    GBuffer gbuffer = load(source);
    assert_memory_equal(&gbuffer.shot.data, &expected, sizeof expected);
    assert_true(gbuffer.frame.width == expected.width && gbuffer.frame.height == expected.height);
    gbuffer_free(&gbuffer);
}

static float nothing(const void *user, int channel, int x, int y) {
    return 0 * grain(user, channel, x, y);
}

static void the_frame_is_the_data_window(void **state) {
    (void)state;
    write_exr("grain.exr", (ExrFixture){channels, WIDTH, 70, .paint = grain});
    static const char *const layouts[] = {"--compression zip", "--compression piz", "--tile 16 16"};
    for (int i = 0; i < COUNT_OF(layouts); i++) {
        oiiotool("%s grain.exr --crop 30x41+5+19 %s -o crop.exr --fullsize 20x30+7+21 -o over.exr "
                 "--fullsize 20x30-10+50 -o corner.exr --fullsize 9x9+100+100 -o apart.exr",
                 i == 2 ? layouts[i] : "", i == 2 ? "" : layouts[i]);
        check_frame("crop.exr", (Expected){grain, .shift_x = 5, .shift_y = 19});
        check_frame("over.exr", (Expected){grain, .shift_x = 7, .shift_y = 21});
        check_frame("corner.exr", (Expected){grain, .shift_x = 5, .shift_y = 50});
        check_frame("apart.exr", (Expected){.paint = nothing});
    }
    check_window((GBufferSource){.file = "crop.exr"}, (PixelBox){5, 19, 30, 41});
    check_window((GBufferSource){.file = "over.exr"}, (PixelBox){0, 0, 20, 30});
    check_window((GBufferSource){"over.exr", .for_exr = true}, (PixelBox){-2, -2, 30, 41});
    check_window((GBufferSource){.file = "corner.exr"}, (PixelBox){15, 0, 5, 10});
    check_window((GBufferSource){.file = "apart.exr"}, (PixelBox){0, 0, 9, 9});
}

static void planes_of_other_windows_are_aligned(void **state) {
    (void)state;
    write_exr("grain.exr", (ExrFixture){channels, WIDTH, 70, .paint = grain});
    oiiotool(
        "grain.exr --crop 30x41+5+19 -o crop.exr grain.exr --ch Z --crop 9x9+2+30 -o depth.exr "
        "grain.exr --ch R -d uint16 -o top.png");
    GBuffer whole = load_file("grain.exr");
    float *rows = test_malloc((size_t)WIDTH * 70 * sizeof *rows);
    for (int i = 0; i < WIDTH * 70; i++)
        rows[i] = noise(0, i % WIDTH, i / WIDTH);
    cel_plane plane = cel_host(rows, CEL_R32F);
    assert_ok(picture_save_plane(&plane, WIDTH, 70, "bottom.pfm", &error));
    test_free(rows);
    GBuffer gbuffer = load((GBufferSource){
        "crop.exr",
        .planes = {[INPUT_DEPTH] = "depth.exr",
                   [INPUT_GLOSS] = "top.png",
                   [INPUT_RIM_MASK] = "bottom.pfm"},
        .conventions = {{.depth_encoding = CEL_DEPTH_GL}, .has_depth_encoding = true}});
    const cel_frame *frame = &gbuffer.frame;
    assert_true(frame->width == 33 && frame->height == 41);
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++) {
            float red = value_at(&whole, &whole.frame.color, x + 2, y + 19, 0);
            bool has_depth = x < 9 && y >= 11 && y < 20; // elsewhere, the sky of window depth
            assert_true(value_at(&gbuffer, &frame->color, x, y, 0) == (x < 3 ? 0 : red));
            assert_true(value_at(&gbuffer, &frame->depth, x, y, 0) ==
                        (has_depth ? noise(4, x + 2, y + 19) : 1));
            assert_float_equal(value_at(&gbuffer, &frame->gloss, x, y, 0), red, 1e-4F);
            assert_true(value_at(&gbuffer, &frame->rim_mask, x, y, 0) == red);
        }
    gbuffer_free(&gbuffer);
    gbuffer_free(&whole);
}

static void parts_are_gathered(void **state) {
    (void)state;
    write_exr("grain.exr", (ExrFixture){channels, WIDTH, 70, .paint = grain});
    oiiotool("grain.exr --ch R,G,B,A --attrib name rgba "
             "grain.exr --ch Z --attrib name depth "
             "grain.exr --ch X=N.X,Y=N.Y,Z=N.Z --attrib name N --siappendall -o parts.exr");
    check_frame("parts.exr", (Expected){.paint = grain});
}

static void whole_numbers_stay_whole(void **state) {
    (void)state;
    static const uint32_t ids[] = {0, 7, 4000000000U};
    cel_frame frame = {3, 1, .id = cel_host(ids, CEL_R32UI)};
    assert_ok(gbuffer_save(&frame, NULL, "ids.exr", &error));
    GBuffer gbuffer = load_file("ids.exr");
    assert_int_equal(gbuffer.frame.id.format, CEL_R32UI);
    assert_memory_equal(gbuffer.frame.id.data, ids, sizeof ids);
    gbuffer_free(&gbuffer);
}

static void unwanted_planes_are_left_out_and_memory_is_reused(void **state) {
    (void)state;
    write_exr("small.exr", (ExrFixture){channels, 4, 4, .paint = grain});
    GBuffer gbuffer = load((GBufferSource){"small.exr", .unwanted = 1U << INPUT_NORMAL});
    assert_int_equal(gbuffer.frame.normal.memory, CEL_MEMORY_NONE);
    const void *before = gbuffer.frame.color.data;
    assert_ok(gbuffer_load(&gbuffer, &(GBufferSource){.file = "small.exr"}, &error));
    assert_ptr_equal(gbuffer.frame.color.data, before);
    assert_true(value_at(&gbuffer, &gbuffer.frame.normal, 3, 2, 1) == noise(6, 3, 2));
    gbuffer_free(&gbuffer);
}

static void short_files_are_refused_by_name(void **state) {
    (void)state;
    write_exr("whole.exr", (ExrFixture){channels, 20, 40, .paint = grain});
    oiiotool("whole.exr --compression piz -o piz.exr --tile 16 16 -o tiled.exr");
    static const char *const files[] = {"whole.exr", "piz.exr", "tiled.exr"};
    for (int i = 0; i < COUNT_OF(files); i++)
        for (size_t size = 0; size < size_of_file(files[i]); size += 1 + size / 4) {
            truncate_copy(files[i], "short.exr", size);
            assert_load_refused(CEL_ERROR_FILE, "short.exr", .file = "short.exr");
        }
}

// Changes the last corner of a window in the header.
static void stretch_window(const char *from, const char *to, const char *window, int32_t corner) {
    char *bytes = NULL;
    size_t size = 0;
    assert_ok(file_read(from, SIZE_MAX, &bytes, &size, &error));
    char *at = bytes;
    while (strcmp(at, window) != 0)
        at++;
    memcpy(at + strlen(window) + sizeof "\0box2i" + 12, (int32_t[]){corner, corner}, 8);
    assert_ok(file_write(to, bytes, size, &error));
    free(bytes);
}

static void damage_and_excess_are_refused(void **state) {
    (void)state;
    write_exr("whole.exr", (ExrFixture){channels, 20, 40, .paint = ramp});
    stretch_window("whole.exr", "wide.exr", "displayWindow", CEL_MAX_SIZE);
    assert_load_refused(CEL_ERROR_LIMIT, "wide.exr is 32769x32769", .file = "wide.exr");
    stretch_window("whole.exr", "wide.exr", "dataWindow", 100000000);
    assert_load_refused(CEL_ERROR_FILE, "32768", .file = "wide.exr");
    stretch_window("whole.exr", "wide.exr", "dataWindow", 30000);
    assert_load_refused(CEL_ERROR_FILE, "wide.exr", .file = "wide.exr");

    char *bytes = NULL;
    size_t size = 0;
    assert_ok(file_read("whole.exr", SIZE_MAX, &bytes, &size, &error));
    bytes[size - 100] ^= 1;
    assert_ok(file_write("flipped.exr", bytes, size, &error));
    free(bytes);
    assert_load_refused(CEL_ERROR_FILE, "flipped.exr: its pixels are damaged",
                        .file = "flipped.exr");
}

static void keep_frame(void *frame, const GBuffer *gbuffer) {
    memcpy(frame, &gbuffer->frame, sizeof gbuffer->frame);
}

static void the_frame_is_told_before_its_colours_and_stays_so(void **state) {
    (void)state;
    cel_frame told = {0};
    GBuffer gbuffer = load(
        (GBufferSource){real_file("production/day.exr"), .on_layout = keep_frame, .user = &told});
    assert_true(told.light.memory && told.transparent);
    assert_memory_equal(&told, &gbuffer.frame, sizeof told);
    gbuffer_free(&gbuffer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_frame_is_told_before_its_colours_and_stays_so),
        cmocka_unit_test(every_compression_type_and_tiling),
        cmocka_unit_test(black_albedo_survives_dwa),
        cmocka_unit_test(zip_is_exact_at_awkward_sizes),
        cmocka_unit_test(the_frame_is_the_data_window),
        cmocka_unit_test(planes_of_other_windows_are_aligned),
        cmocka_unit_test(parts_are_gathered),
        cmocka_unit_test(whole_numbers_stay_whole),
        cmocka_unit_test(unwanted_planes_are_left_out_and_memory_is_reused),
        cmocka_unit_test(short_files_are_refused_by_name),
        cmocka_unit_test(damage_and_excess_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
