// Every pixel format read and written by kernels, against the reference's own codecs. Each format
// runs with one lane and with the device's own count, in two storages; with --all, in every one.
#include "tests/classic/storage.h"

#include "base/file.h"
#include "bench/workloads/random.h"
#include "style/embedded.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

// Two whole vectors and a ragged end.
enum { WIDTH = 37, HEIGHT = 7, FAR = 200 };
enum { PLAIN_FORMATS = CEL_FLOAT * 4, FORMATS = PLAIN_FORMATS + 3 };

static const char *const lane_choices[] = {"fused", "fused lanes=1", "fused walk=run"};
static bool run_all;
extern const EmbeddedFile own_styles[];

// All components with four channels, then with three, and so on; then the packed formats.
static cel_format format_at(int index) {
    static const cel_format packed[] = {CEL_RGB10_A2, CEL_R11F_G11F_B10F, CEL_DEPTH24};
    index %= FORMATS;
    return index < PLAIN_FORMATS ? CEL_FORMAT(CEL_UNORM8 + index % CEL_FLOAT, 4 - index / CEL_FLOAT)
                                 : packed[index - PLAIN_FORMATS];
}

static bool is_float(cel_format format) {
    cel_component component = CEL_FORMAT_COMPONENT(format);
    return component == CEL_HALF || component == CEL_FLOAT || format == CEL_R11F_G11F_B10F;
}

static cel_pipeline *pipeline_for(const char *style, int lanes) {
    for (const EmbeddedFile *file = own_styles; file->path; file++)
        assert_ok(file_write(file->path, file->data, file->size, &error));
    return pipeline_of((cel_pipeline_desc){.style = style, .schedule = lane_choices[lanes]}, NULL);
}

static cel_plane plane_for(const cel_frame *frame, cel_format format, int turn) {
    Storage storage = (Storage)(turn % STORAGE_KINDS);
    return storage_plane(frame, format,
                         storage == IMAGE && !storage_has_image(format) ? TIGHT : storage);
}

static const char *describe(const cel_plane *plane, int lanes) {
    static char text[200];
    snprintf(text, sizeof text, "component %d x %d, memory %d, pitches %zu and %zu, %s",
             CEL_FORMAT_COMPONENT(plane->format), CEL_FORMAT_CHANNELS(plane->format), plane->memory,
             plane->pitch, plane->channel_pitch, lane_choices[lanes]);
    return text;
}

// ---- Reading ----

// In the order of pick.cl.
enum { COLORS = 5, POSITION = COLORS, NORMAL, DEPTH, ID, PICKS };
static const char *const pick_names[PICKS] = {"color",    "albedo", "light", "specular", "emission",
                                              "position", "normal", "depth", "id"};

static cel_plane *picked_plane(cel_frame *frame, int pick) {
    return cel_frame_input(frame, cel_input_find(pick_names[pick]));
}

// Random bits, so floats include NaN, infinities and subnormals.
static void scramble(const cel_frame *frame, const cel_plane *plane, Random *random) {
    uint8_t *bytes = plane->data;
    for (size_t i = 0; i < texel_plane_bytes(frame, plane); i++)
        bytes[i] = (uint8_t)random_bits(random);
}

// What the header says that a stage sees.
static Texel meaning_of(int pick, cel_format format, Texel stored) {
    double first = stored.channel[0], unit = texel_unit(format, 0);
    if (pick == ID)
        return grey(unit > 0 ? round(first * unit) : first);
    if (pick == DEPTH) {
        bool sky = !(first > 0) || first >= (unit > 0 ? 1 : 1e9) || first == 65504;
        return grey(sky ? 1e30 : unit > 0 ? first * FAR : first);
    }
    Texel seen = CEL_FORMAT_CHANNELS(format) < 3 ? grey(first) : stored;
    for (int c = 0; c < 3; c++)
        if (pick == POSITION)
            seen.channel[c] = fabs(seen.channel[c]) < 1e18 ? seen.channel[c] : 0;
        else if (unit > 0 || is_float(format))
            seen.channel[c] = fmin(fmax(seen.channel[c], 0), 65504);
    return seen;
}

// Directions all over the sphere.
static Texel normal_at(int x, int y) {
    double around = 0.37 + x * 0.71, z = (y + 0.5) / HEIGHT * 2 - 1, radius = sqrt(1 - z * z);
    return (Texel){{radius * cos(around), radius * sin(around), z, 1}};
}

static Texel folded_onto_octahedron(Texel normal) {
    const double *n = normal.channel;
    double sum = fabs(n[0]) + fabs(n[1]) + fabs(n[2]), u = n[0] / sum, v = n[1] / sum;
    return n[2] >= 0 ? (Texel){{u, v}}
                     : (Texel){{copysign(1 - fabs(v), u), copysign(1 - fabs(u), v)}};
}

typedef struct {
    cel_format format;
    cel_normal_encoding declared;
    bool biased;
    double tolerance; // a few steps of the format
} NormalCase;

static const NormalCase normal_cases[] = {
    {CEL_RGB32F, CEL_NORMAL_AUTO, false, 1e-6},
    {CEL_RGB10_A2, CEL_NORMAL_AUTO, true, 1e-3},
    {CEL_RGBA8, CEL_NORMAL_AUTO, true, 4e-3},
    {CEL_FORMAT(CEL_SNORM8, 4), CEL_NORMAL_AUTO, false, 4e-3},
    {CEL_FORMAT(CEL_SNORM16, 2), CEL_NORMAL_AUTO, false, 1e-4},
    {CEL_FORMAT(CEL_UNORM16, 2), CEL_NORMAL_AUTO, true, 1e-4},
    {CEL_RGBA16F, CEL_NORMAL_UNSIGNED, true, 5e-4},
    {CEL_RGBA32F, CEL_NORMAL_OCTAHEDRAL, false, 1e-5},
    {CEL_FORMAT(CEL_HALF, 2), CEL_NORMAL_OCTAHEDRAL_UNSIGNED, true, 3e-3},
};

static void write_normals(const cel_frame *frame, const NormalCase *normals) {
    bool octahedral =
        CEL_FORMAT_CHANNELS(normals->format) == 2 || normals->declared == CEL_NORMAL_OCTAHEDRAL;
    FOR_EACH_PIXEL(frame, x, y) {
        Texel texel = octahedral ? folded_onto_octahedron(normal_at(x, y)) : normal_at(x, y);
        for (int c = 0; c < 3 && normals->biased; c++)
            texel.channel[c] = texel.channel[c] * 0.5 + 0.5;
        texel_write(frame, &frame->normal, x, y, texel);
    }
}

static cel_format format_of_pick(int pick, int group) {
    static const cel_format depths[] = {CEL_R32F, CEL_DEPTH24, CEL_FORMAT(CEL_UNORM16, 1),
                                        CEL_FORMAT(CEL_HALF, 1), CEL_RGBA32F};
    static const cel_format ids[] = {CEL_R8UI, CEL_R16UI, CEL_R32UI, CEL_R8,
                                     CEL_FORMAT(CEL_UNORM16, 1)};
    static const cel_format positions[] = {CEL_RGB32F, CEL_RGBA16F, CEL_FORMAT(CEL_SNORM8, 3),
                                           CEL_FORMAT(CEL_SNORM16, 4)};
    switch (pick) {
    case POSITION:
        return positions[group % COUNT_OF(positions)];
    case NORMAL:
        return normal_cases[group].format;
    case DEPTH:
        return depths[group % COUNT_OF(depths)];
    case ID:
        return ids[group % COUNT_OF(ids)];
    default:
        return format_at(group * COLORS + pick);
    }
}

// One kernel reads five colour formats, and one each of positions, normals, depths and ids.
static void read_group(int group, int lanes, int turn) {
    const NormalCase *normals = &normal_cases[group];
    cel_frame frame = {.width = WIDTH,
                       .height = HEIGHT,
                       .camera.far_plane = FAR,
                       .normal_encoding = normals->declared};
    Random random = {(uint64_t)group};
    for (int pick = 0; pick < PICKS; pick++) {
        *picked_plane(&frame, pick) = plane_for(&frame, format_of_pick(pick, group), turn + pick);
        scramble(&frame, picked_plane(&frame, pick), &random);
    }
    write_normals(&frame, normals);
    frame.output = plane_of(&frame, CEL_RGBA32F);

    cel_pipeline *pipeline = pipeline_for("pick.ini", lanes);
    for (int pick = 0; pick < PICKS; pick++) {
        assert_ok(cel_style_set_floats(cel_pipeline_style(pipeline), "pick.plane",
                                       &(float){(float)pick}, 1, &error));
        storage_run(pipeline, &frame);
        const cel_plane *plane = picked_plane(&frame, pick);
        double tolerance = pick == NORMAL                                     ? normals->tolerance
                           : CEL_FORMAT_COMPONENT(plane->format) == CEL_SRGB8 ? 2e-4
                                                                              : 1e-6;
        FOR_EACH_PIXEL(&frame, x, y) {
            Texel stored = texel_read(&frame, plane, x, y);
            if (pick == DEPTH && fabs(stored.channel[0]) < FLT_MIN && stored.channel[0] != 0)
                continue; // a device may read it as 0, which is sky
            Texel seen = pick == NORMAL ? normal_at(x, y) : meaning_of(pick, plane->format, stored);
            assert_output(&frame, x, y, seen, 3, tolerance, describe(plane, lanes));
        }
    }
    cel_pipeline_destroy(&pipeline);
    frame_free(&frame);
}

static void every_format_is_read(void **state) {
    (void)state;
    _Static_assert(COUNT_OF(normal_cases) * COLORS >= FORMATS, "the groups cover every format");
    for (int group = 0; group < COUNT_OF(normal_cases); group++)
        for (int lanes = 0; lanes < COUNT_OF(lane_choices); lanes++)
            for (int turn = 0; turn < (run_all ? STORAGE_KINDS : 1); turn++)
                read_group(group, lanes, turn + group + 2 * lanes);
}

// ---- Writing ----

static double srgb_of(double linear) {
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * pow(fmin(linear, 1), 1 / 2.4) - 0.055;
}

// The size of the format's steps, relative to values over 1.
static double step_of(cel_format format) {
    switch (CEL_FORMAT_COMPONENT(format)) {
    case CEL_FLOAT:
        return 0;
    case CEL_HALF:
        return 0x1p-10;
    case CEL_PACKED_RG11B10F:
        return 0x1p-5;
    default:
        return fmax(1 / texel_unit(format, 0), 1e-5);
    }
}

static void check_written(const cel_frame *frame, const char *what) {
    cel_frame codes = *frame; // the output as stored, with no decoding
    cel_format format = frame->output.format;
    int channels = CEL_FORMAT_CHANNELS(format);
    if (CEL_FORMAT_COMPONENT(format) == CEL_SRGB8)
        codes.output.format = CEL_FORMAT(CEL_UNORM8, channels);
    FOR_EACH_PIXEL(frame, x, y) {
        Texel expected = texel_read(frame, &frame->color, x, y);
        for (int c = 0; c < 3 && !is_float(format); c++)
            expected.channel[c] = srgb_of(expected.channel[c]);
        assert_output(&codes, x, y, expected, channels, 0.75 * step_of(format), what);
    }
}

static void write_format(cel_format format, int lanes, int turn) {
    cel_frame frame = {.width = WIDTH, .height = HEIGHT};
    frame.color = plane_of(&frame, CEL_RGBA32F);
    frame.output = plane_for(&frame, format, turn);
    Random random = {format};
    FOR_EACH_PIXEL(&frame, x, y) {
        Texel texel = grey(0);
        for (int c = 0; c < 3; c++)
            texel.channel[c] = pow(random_between(&random, 0, 1.1f), 3);
        texel_write(&frame, &frame.color, x, y, texel);
    }
    cel_pipeline *pipeline = pipeline_for("copy.ini", lanes);
    storage_run(pipeline, &frame);
    check_written(&frame, describe(&frame.output, lanes));
    storage_assert_padding_untouched(&frame, &frame.output);
    cel_pipeline_destroy(&pipeline);
    frame_free(&frame);
}

// Whole numbers hold no picture.
static void every_format_is_written(void **state) {
    (void)state;
    int written = 0;
    for (int i = 0; i < FORMATS; i++) {
        cel_format format = format_at(i);
        if (!is_float(format) && texel_unit(format, 0) == 0)
            continue;
        for (int lanes = 0; lanes < COUNT_OF(lane_choices); lanes++)
            for (int turn = 0; turn < (run_all ? STORAGE_KINDS : 1); turn++)
                write_format(format, lanes, turn + written + 2 * lanes);
        written++;
    }
}

// ---- sRGB ----

static void all_srgb_codes_decode_to_a_hundredth_of_a_percent(void **state) {
    (void)state;
    cel_frame frame = {.width = 256, .height = 1};
    frame.color = plane_of(&frame, CEL_FORMAT(CEL_SRGB8, 1));
    frame.output = plane_of(&frame, CEL_R32F);
    for (int code = 0; code < 256; code++)
        ((uint8_t *)frame.color.data)[code] = (uint8_t)code;
    for (int lanes = 0; lanes < COUNT_OF(lane_choices); lanes++) {
        cel_pipeline *pipeline = pipeline_for("copy.ini", lanes);
        storage_run(pipeline, &frame);
        FOR_EACH_PIXEL(&frame, x, y) {
            Texel exact = texel_read(&frame, &frame.color, x, y);
            assert_output(&frame, x, y, exact, 1, 1.2e-4 * exact.channel[0], "sRGB code");
        }
        cel_pipeline_destroy(&pipeline);
    }
    frame_free(&frame);
}

// Row by row, a code's own value and then those on the way to the next.
static void srgb_encoding_keeps_every_code_and_is_within_one_between(void **state) {
    (void)state;
    cel_frame frame = {.width = 256, .height = 64};
    frame.color = plane_of(&frame, CEL_R32F);
    frame.output = plane_of(&frame, CEL_SRGB8_A8);
    uint8_t codes[256];
    for (int code = 0; code < 256; code++)
        codes[code] = (uint8_t)code;
    cel_plane ramp = cel_host(codes, CEL_FORMAT(CEL_SRGB8, 1));
    FOR_EACH_PIXEL(&frame, x, y) {
        double own = texel_read(&frame, &ramp, x, 0).channel[0];
        double next = x < 255 ? texel_read(&frame, &ramp, x + 1, 0).channel[0] : 100;
        texel_write(&frame, &frame.color, x, y, grey(own + (next - own) * y / frame.height));
    }
    for (int lanes = 0; lanes < COUNT_OF(lane_choices); lanes++) {
        cel_pipeline *pipeline = pipeline_for("copy.ini", lanes);
        storage_run(pipeline, &frame);
        FOR_EACH_PIXEL(&frame, x, y) {
            int code = ((uint8_t *)frame.output.data)[4 * (size_t)(y * frame.width + x)];
            double exact = 255 * srgb_of(texel_read(&frame, &frame.color, x, y).channel[0]);
            assert_true(y == 0 ? code == x : fabs(code - exact) < 0.75);
        }
        cel_pipeline_destroy(&pipeline);
    }
    frame_free(&frame);
}

int main(int argc, char **argv) {
    run_all = argc > 1 && strcmp(argv[1], "--all") == 0;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_is_read),
        cmocka_unit_test(every_format_is_written),
        cmocka_unit_test(all_srgb_codes_decode_to_a_hundredth_of_a_percent),
        cmocka_unit_test(srgb_encoding_keeps_every_code_and_is_within_one_between),
    };
    return cmocka_run_group_tests(tests, context_open, context_close);
}
