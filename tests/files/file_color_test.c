// One colour, stored in many spaces. The numbers come from the standards' published matrices.
#include "tests/files/fixtures.h"

#include "base/file.h"
#include "files/images/picture.h"

static const float rec709[] = {0.4F, 0.1F, 0.05F};

static void check_color(GBufferSource source, const float expected[3], float tolerance) {
    GBuffer gbuffer = load(source);
    for (int c = 0; c < 3; c++)
        assert_float_equal(value_at(&gbuffer, &gbuffer.frame.color, 0, 0, c), expected[c],
                           tolerance);
    gbuffer_free(&gbuffer);
}

#define AP1 "0.281560,0.120389,0.062694"
#define AP0 "0.223020,0.122082,0.061748"
#define CHROMATICITIES "--attrib:type=float[8] chromaticities "
#define AP1_XY "0.713,0.293,0.165,0.83,0.128,0.044,0.32168,0.33767"
#define ID "--attrib colorInteropID "

static void exrs_name_their_space(void **state) {
    (void)state;
    static const char *const files[][2] = {
        {AP1, CHROMATICITIES AP1_XY},
        {AP1, ID "lin_ap1_scene -d half"},
        {AP1, ID "unknown " CHROMATICITIES AP1_XY},
        {AP1, "--attrib arnold/color_space ACEScg"},
        {AP0, CHROMATICITIES "0.7347,0.2653,0,1,0.0001,-0.077,0.32168,0.33767"},
        {AP0, ID "lin_ap0_scene " CHROMATICITIES AP1_XY},
        {"0.286056,0.120161,0.060137", ID "ocio:lin_rec2020_scene"},
        {"0.346739,0.109958,0.059599", ID "lin_p3d65_display"},
        {"0.209739,0.160182,0.067178", CHROMATICITIES "1,0,0,1,0,0,0.333333,0.333333"},
        {"0.665185,0.349190,0.247801", ID "srgb_rec709_scene"},
        {"0.4,0.1,0.05", ID "data " CHROMATICITIES AP1_XY},
        {"0.1,0.4,0.05", CHROMATICITIES "0.3,0.6,0.64,0.33,0.15,0.06,0.3127,0.329"}};
    Text jobs = {0};
    for (int i = 0; i < COUNT_OF(files); i++)
        text_printf(&jobs,
                    "-d float --pattern constant:color=%s,7,0.6,0,0.8 1x1 7 --chnames "
                    "R,G,B,Z,N.X,N.Y,N.Z %s -o %d.exr ",
                    files[i][0], files[i][1], i);
    oiiotool("%s 0.exr " CHROMATICITIES "0,0,0,0,0,0,0,0 -o flat.exr "
             "1.exr " ID "ocio:acescct_ap1_scene -o log.exr",
             jobs.data);
    text_free(&jobs);
    for (int i = 0; i < COUNT_OF(files); i++) {
        char path[32];
        snprintf(path, sizeof path, "%d.exr", i);
        check_color((GBufferSource){.file = path}, rec709, i == 1 ? 5e-4F : 1e-4F);
        check_color((GBufferSource){.planes[INPUT_COLOR] = path}, rec709, 5e-4F);
    }
    GBuffer gbuffer = load_file("0.exr");
    assert_true(value_at(&gbuffer, &gbuffer.frame.depth, 0, 0, 0) == 7);
    assert_true(value_at(&gbuffer, &gbuffer.frame.normal, 0, 0, 0) == 0.6F);
    gbuffer_free(&gbuffer);

    assert_load_refused(CEL_ERROR_FILE, "span no colours", .file = "flat.exr");
    assert_load_refused(CEL_ERROR_FILE, "acescct_ap1_scene'; convert it", .file = "log.exr");
    GBufferSource overruled = {.file = "log.exr"};
    assert_true(color_space_named("ACEScg", &overruled.conventions.color));
    check_color(overruled, rec709, 5e-4F);
}

typedef struct {
    const char *bytes;
    size_t size;
} Chunks;

// Each has its length, its type, its data, and room for a checksum.
#define CHUNKS(text)                                                                               \
    { text, sizeof(text) - 1 }
#define GAMA(value) "\0\0\0\4gAMA" value "sum."
#define CICP(codes) "\0\0\0\4cICP" codes "\0\1sum."
#define LINEAR "\0\x01\x86\xa0"
#define SWAPPED_CHRM                                                                               \
    "\0\0\0\040cHRM\0\0\x7a\x26\0\0\x80\x84\0\0\x75\x30\0\0\xea\x60\0\0\xfa\0\0\0\x80\xe8"         \
    "\0\0\x3a\x98\0\0\x17\x70sum."

// Puts the chunks in place of the sRGB chunk that we write.
static void write_png(const uint8_t rgb[3], Chunks chunks) {
    enum { HEADER = 33, SRGB_CHUNK = 13 };
    Picture picture = {PICTURE_PNG, 1, 1, 1,
                       .layers[0].plane = cel_host(rgb, CEL_FORMAT(CEL_SRGB8, 3))};
    char *bytes = NULL;
    size_t size = 0;
    assert_ok(picture_encode(&picture, &bytes, &size, &error));
    Text file = {0};
    text_append(&file, bytes, HEADER);
    text_append(&file, chunks.bytes, chunks.size);
    text_append(&file, bytes + HEADER + SRGB_CHUNK, size - HEADER - SRGB_CHUNK);
    assert_ok(file_write("color.png", file.data, file.length, &error));
    text_free(&file);
    free(bytes);
}

static void pngs_name_their_curve(void **state) {
    (void)state;
    static const struct {
        uint8_t rgb[3];
        Chunks chunks;
    } files[] = {{{170, 89, 63}, CHUNKS("")},
                 {{170, 89, 63}, CHUNKS(GAMA("\0\0\xb1\x8f"))},
                 {{170, 89, 63}, CHUNKS(GAMA("\0\0\0\0"))},
                 {{170, 89, 63}, CHUNKS(GAMA(LINEAR) "\0\0\0\1sRGB\0sum.")},
                 {{153, 71, 48}, CHUNKS(GAMA("\0\0\xd9\x04"))},
                 {{89, 170, 63}, CHUNKS(SWAPPED_CHRM)},
                 {{159, 93, 69}, CHUNKS(GAMA(LINEAR) CICP("\x0c\x0d"))},
                 {{102, 26, 13}, CHUNKS(GAMA(LINEAR))}};
    for (int i = 0; i < COUNT_OF(files); i++) {
        write_png(files[i].rgb, files[i].chunks);
        check_color((GBufferSource){.file = "color.png"}, rec709, 0.003F);
    }
    write_png((uint8_t[]){51, 51, 51}, (Chunks)CHUNKS(CICP("\x09\x10")));
    assert_load_refused(CEL_ERROR_FILE, "code points 9/16", .file = "color.png");
    GBuffer gbuffer = load((GBufferSource){.planes[INPUT_GLOSS] = "color.png"}); // not a colour
    assert_float_equal(value_at(&gbuffer, &gbuffer.frame.gloss, 0, 0, 0), 0.2F, 1e-6F);
    gbuffer_free(&gbuffer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exrs_name_their_space),
        cmocka_unit_test(pngs_name_their_curve),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
