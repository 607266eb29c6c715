// Cryptomatte as numbers and names, and passes that are copied to a picture.
#include "tests/files/fixtures.h"

#include "base/file.h"
#include "files/images/exr_decode.h"
#include "files/images/picture.h"
#include "files/images/pixels.h"

#include <unistd.h>

// The hashes are the bits of 1, 2 and 3.
#define MANIFEST                                                                                   \
    "{\"Sword\":\"3f800000\",\"H\\u00e4lm\":\"40000000\",\"\xe9\xab\xaa\":\"40400000\"}"

// Channel c holds x + c.
static float paint_columns(const void *user, int channel, int x, int y) {
    (void)user, (void)y;
    return (float)(x + channel);
}

static void write_matte(const char *path, const char *channels, const char *layer,
                        const char *attribute, const char *text) {
    write_exr(path,
              (ExrFixture){channels, 6, 2, paint_columns,
                           .texts = {{"cryptomatte/1234567/name", layer}, {attribute, text}}});
}

static void write_listed(const char *path, const char *channels, const char *layer) {
    write_matte(path, channels, layer, "cryptomatte/1234567/manifest", MANIFEST);
}

// As for a style with that override.
static GBufferSource asking(const char *key, GBufferSource source) {
    cel_style *style = NULL;
    assert_ok(cel_style_load("ink", &style, &error));
    assert_ok(cel_style_set(style, key, "3px", &error));
    assert_ok(gbuffer_ask_for_named(&source, style, &error));
    cel_style_destroy(&style);
    return source;
}

static GBufferSource by_name(const char *path) {
    return asking("outline.width@Sword", (GBufferSource){.file = path});
}

static uint32_t number_at(const GBuffer *gbuffer, const cel_plane *plane, int x, int y) {
    return (uint32_t)value_at(gbuffer, plane, x, y, 0);
}

static const char *name_of(cel_names names, uint32_t number) {
    for (int i = 0; i < names.count; i++)
        if (names.items[i].id == number)
            return names.items[i].name;
    return "";
}

static const char *object_at(const GBuffer *gbuffer, int x, int y) {
    const cel_frame *frame = &gbuffer->frame;
    const cel_plane *plane = frame->named[0].plane.memory ? &frame->named[0].plane : &frame->id;
    return name_of(frame->object_names, number_at(gbuffer, plane, x, y));
}

static void assert_second_column(GBufferSource source, const char *name) {
    GBuffer gbuffer = load(source);
    assert_string_equal(object_at(&gbuffer, 1, 0), name);
    gbuffer_free(&gbuffer);
}

static void assert_nameless(const char *path, const char *words) {
    GBuffer gbuffer = {0};
    GBufferSource source = by_name(path);
    assert_refused(gbuffer_load(&gbuffer, &source, &error), CEL_ERROR_FILE, words);
    assert_ok(gbuffer_load(&gbuffer, &(GBufferSource){.file = path}, &error));
    assert_int_equal(gbuffer.frame.object_names.count, 0);
    gbuffer_free(&gbuffer);
}

static void hashes_become_small_numbers_in_the_order_of_names(void **state) {
    (void)state;
    write_listed("a.exr", "L.CryptoObject00.r|L.Depth.Z", "L.CryptoObject");
    GBuffer gbuffer = load(by_name("a.exr"));
    const uint32_t expected[] = {0, 2, 1, 3};
    for (int x = 0; x < COUNT_OF(expected); x++)
        assert_int_equal(number_at(&gbuffer, &gbuffer.frame.id, x, 1), expected[x]);
    assert_string_equal(object_at(&gbuffer, 2, 0), "H\xc3\xa4lm");
    assert_string_equal(object_at(&gbuffer, 3, 0), "\xe9\xab\xaa");
    assert_int_equal(gbuffer.frame.named[0].plane.memory, CEL_MEMORY_NONE);
    uint32_t unlisted = number_at(&gbuffer, &gbuffer.frame.id, 4, 0);
    assert_true(unlisted > CEL_MAX_OVERRIDE_ID);
    assert_int_not_equal(number_at(&gbuffer, &gbuffer.frame.id, 5, 0), unlisted);
    gbuffer_free(&gbuffer);

    // Another manifest leaves the numbers of unlisted hashes alone.
    write_matte("b.exr", "Z|CryptoObject00.r", "CryptoObject", "cryptomatte/1234567/manifest",
                "{\"z\":\"40400000\",\"b\":\"3f800000\",\"a\":\"40000000\"}");
    gbuffer = load_file("b.exr");
    assert_int_equal(number_at(&gbuffer, &gbuffer.frame.id, 0, 0), 2);
    assert_int_equal(number_at(&gbuffer, &gbuffer.frame.id, 3, 0), unlisted);
    gbuffer_free(&gbuffer);
}

static float paint_value(const void *user, int channel, int x, int y) {
    (void)x, (void)y;
    return ((const float *)user)[channel];
}

static void a_manifest_may_hold_hashes_that_are_no_floats(void **state) {
    (void)state;
    write_exr("a.exr",
              (ExrFixture){"Crypto00.r", 2, 1, paint_value, (float[]){0x1p127F},
                           .texts = {{"cryptomatte/a/name", "Crypto"},
                                     {"cryptomatte/a/manifest", "{\"Inf\":\"7f800000\"}"}}});
    assert_second_column(by_name("a.exr"), "Inf");
}

static void every_renderers_layers_are_found(void **state) {
    (void)state;
    const char *const layers[][2] = {
        {"crypto_object00.R|crypto_asset00.R|crypto_material00.R", "crypto_object"},
        {"crypto_asset00.R|crypto_material00.R", "crypto_asset"},
        {"VRayCryptomatte00.R|VRayCryptomatte.R|VRayCryptomatte01.R", "VRayCryptomatte"},
        {"things00.R", "things"},
        {"CryptoObject00.r", "View Layer.CryptoObject"},
        {"L_CryptoObject00.red", "L.CryptoObject"}};
    for (int i = 0; i < COUNT_OF(layers); i++) {
        write_listed("a.exr", layers[i][0], layers[i][1]);
        assert_second_column(by_name("a.exr"), "Sword");
    }
    write_listed("a.exr", "CryptoMaterial00.r|Z", "CryptoMaterial");
    GBuffer gbuffer = load_file("a.exr");
    assert_int_equal(gbuffer.frame.id.memory, CEL_MEMORY_NONE);
    assert_string_equal(
        name_of(gbuffer.frame.material_names, number_at(&gbuffer, &gbuffer.frame.material, 1, 0)),
        "Sword");
    gbuffer_free(&gbuffer);
}

static void view_layers_views_and_options_choose_the_layer(void **state) {
    (void)state;
    write_exr("two.exr",
              (ExrFixture){"A.CryptoObject00.r|B.CryptoObject00.r|B.CryptoAsset00.r|"
                           "A.Depth.Z|B.Depth.Z",
                           6, 2, paint_columns,
                           .texts = {{"cryptomatte/a/name", "A.CryptoObject"},
                                     {"cryptomatte/a/manifest", MANIFEST},
                                     {"cryptomatte/b/name", "B.CryptoObject"},
                                     {"cryptomatte/b/manifest", "{\"b\":\"40000000\"}"},
                                     {"cryptomatte/c/name", "B.CryptoAsset"},
                                     {"cryptomatte/c/manifest", "{\"c\":\"40400000\"}"}}});
    GBufferSource source = by_name("two.exr");
    source.layer = "A";
    assert_second_column(source, "Sword");
    source.layer = "B";
    assert_second_column(source, "b");
    const char *const spellings[] = {"cryptoasset", "B.CryptoAsset00", "CryptoAsset00.r"};
    for (int i = 0; i < COUNT_OF(spellings); i++) {
        source.planes[FIRST_NAMED_SLOT] = spellings[i];
        assert_second_column(source, "c");
    }

    write_listed("own.exr", "CryptoObject00.r", "CryptoObject");
    write_exr("plain.exr", (ExrFixture){.channels = "Z", 6, 2});
    source = by_name("plain.exr");
    source.planes[INPUT_ID] = "own.exr";
    assert_second_column(source, "Sword");

    write_listed("left.exr", "CryptoObject00.r", "CryptoObject");
    write_listed("right.exr", "Z|CryptoObject00.r", "CryptoObject");
    oiiotool(
        "left.exr --sattrib view left right.exr --sattrib view right --siappend -o stereo.exr");
    source = by_name("stereo.exr");
    source.view = "right";
    assert_second_column(source, "H\xc3\xa4lm");
}

static float paint_blank_index(const void *user, int channel, int x, int y) {
    return channel == 1 ? 7 : paint_columns(user, channel, x, y);
}

static void an_index_pass_stays_the_id_unless_it_is_blank(void **state) {
    (void)state;
    write_listed("both.exr", "CryptoObject00.r|IndexOB.X", "CryptoObject");
    GBuffer gbuffer = load(by_name("both.exr"));
    assert_int_equal(number_at(&gbuffer, &gbuffer.frame.id, 4, 0), 5);
    assert_string_equal(object_at(&gbuffer, 1, 0), "Sword");
    assert_ok(gbuffer_load(&gbuffer, &(GBufferSource){.file = "both.exr"}, &error));
    assert_int_equal(gbuffer.frame.object_names.count, 0);
    assert_int_equal(gbuffer_bytes(&gbuffer), 6 * 2 * 4);

    write_exr("blank.exr",
              (ExrFixture){"CryptoObject00.r|IndexOB.X", 6, 2, .paint = paint_blank_index,
                           .texts = {{"cryptomatte/a/name", "CryptoObject"},
                                     {"cryptomatte/a/manifest", MANIFEST}}});
    const struct {
        GBufferSource source;
        uint32_t id;
    } cases[] = {{{.file = "blank.exr"}, 2},
                 {by_name("blank.exr"), 2},
                 {asking("outline.width@id7", (GBufferSource){.file = "blank.exr"}), 7},
                 {{.file = "blank.exr", .planes[INPUT_ID] = "IndexOB"}, 7}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_ok(gbuffer_load(&gbuffer, &cases[i].source, &error));
        assert_int_equal(number_at(&gbuffer, &gbuffer.frame.id, 1, 0), cases[i].id);
    }
    assert_ok(
        gbuffer_load(&gbuffer, &(GBufferSource){"blank.exr", .unwanted = ALL_INPUTS}, &error));
    assert_int_equal(gbuffer_bytes(&gbuffer), 0);
    gbuffer_free(&gbuffer);
}

// A near sword covers 40% of the third column, and gave it its depth, and 20% of the fourth.
static float paint_edge(const void *user, int channel, int x, int y) {
    (void)user, (void)y;
    static const float columns[6][5] = {{1, 1, 0, 0, 4},       {1, 1, 0, 0, 4},
                                        {2, 0.6F, 1, 0.4F, 4}, {2, 0.8F, 1, 0.2F, 9},
                                        {2, 1, 0, 0, 9},       {2, 1, 0, 0, 9}};
    return columns[x][channel];
}

static void a_mixed_pixel_belongs_to_what_gave_its_depth(void **state) {
    (void)state;
    write_exr("edge.exr",
              (ExrFixture){"Crypto00.r|Crypto00.g|Crypto00.b|Crypto00.a|Z", 6, 3, paint_edge,
                           .texts = {{"cryptomatte/a/name", "Crypto"},
                                     {"cryptomatte/a/manifest", MANIFEST}}});
    GBuffer gbuffer = load_file("edge.exr");
    for (int x = 0; x < 6; x++)
        assert_string_equal(object_at(&gbuffer, x, 1), x < 3 ? "Sword" : "H\xc3\xa4lm");
    gbuffer_free(&gbuffer);
}

static void a_fault_counts_only_where_names_are_needed(void **state) {
    (void)state;
    const char *const faults[][2] = {{NULL, "no manifest"},

                                     {"{\"Sword\":\"3f80", "is damaged"},
                                     {"[1]", "is damaged"},
                                     {"{\"\xff\":\"3f800000\"}", "is damaged"},
                                     {"{\"a\":\"3f800000\",\"b\":\"nothex\"}", "no hash for 'b'"},
                                     {"{\"a\":1}", "no hash for 'a'"}};
    for (int i = 0; i < COUNT_OF(faults); i++) {
        write_matte("a.exr", "Crypto00.r", "Crypto", "cryptomatte/1234567/manifest", faults[i][0]);
        assert_nameless("a.exr", faults[i][1]);
        GBuffer gbuffer = load_file("a.exr");
        assert_int_not_equal(number_at(&gbuffer, &gbuffer.frame.id, 1, 0),
                             number_at(&gbuffer, &gbuffer.frame.id, 2, 0));
        gbuffer_free(&gbuffer);
    }
    write_listed("a.exr", "Crypto00.R|Crypto00.G|Crypto00.B|Crypto00.A", "Crypto");
    oiiotool("a.exr --compression pxr24 -o pxr.exr --compression dwaa -o dwa.exr "
             "--compression zip -d half -o half.exr");
    const char *const rounded[] = {"pxr.exr", "dwa.exr", "half.exr"};
    for (int i = 0; i < COUNT_OF(rounded); i++) {
        assert_nameless(rounded[i], "hashes are rounded");
        assert_load_refused(CEL_ERROR_FILE, "rounded", rounded[i], .planes[INPUT_ID] = "Crypto");
    }
}

static void write_linked(const char *link) {
    write_matte("shot/a.exr", "Crypto00.r", "Crypto", "cryptomatte/1234567/manif_file", link);
}

static void write_sidecar(const char *path) {
    file_make_parents(path);
    assert_ok(file_write(path, "\xef\xbb\xbf" MANIFEST, 3 + strlen(MANIFEST), &error));
}

static void a_sidecar_must_lie_in_or_below_the_files_folder(void **state) {
    (void)state;
    write_sidecar("shot/lists/a.json");
    write_sidecar("shot2/a.json");
    unlink("shot/link.json");
    assert_int_equal(symlink("../shot2/a.json", "shot/link.json"), 0);
    write_linked("lists/a.json");
    assert_second_column(by_name("shot/a.exr"), "Sword");
    write_linked(".\\lists\\a.json");
    assert_second_column(by_name("shot/a.exr"), "Sword");
    char *absolute = realpath("shot2/a.json", NULL);
    const char *const links[] = {"../shot2/a.json", absolute, "link.json", "lists", "gone.json"};
    for (int i = 0; i < COUNT_OF(links); i++) {
        write_linked(links[i]);
        assert_nameless("shot/a.exr", "not in or below its folder");
    }
    free(absolute);
}

static void a_saved_gbuffer_keeps_its_names(void **state) {
    (void)state;
    const uint16_t ids[] = {4, 9};
    const cel_name names[] = {{"a\tb\n4\tc", 4}, {"Caf\xe9 %s", 9}, {"Group", 9}};
    cel_frame frame = {2,
                       1,
                       .id = cel_host(ids, CEL_R16UI),
                       .material = cel_host(ids, CEL_R16UI),
                       .object_names = {names, 3},
                       .material_names = {names + 2, 1}};
    assert_ok(gbuffer_save(&frame, NULL, "saved.exr", &error));
    GBuffer gbuffer = load(by_name("saved.exr"));
    assert_int_equal(gbuffer.frame.object_names.count, 3);
    assert_string_equal(object_at(&gbuffer, 0, 0), "a?b?4?c");
    assert_string_equal(object_at(&gbuffer, 1, 0), "Caf\xe9 %s");
    assert_string_equal(name_of(gbuffer.frame.material_names, 9), "Group");
    gbuffer_free(&gbuffer);
}

// ---- Copies ----

static cel_status copy(GBufferSource source, const char *layer, cel_error *fault) {
    source.for_exr = true;
    GBuffer gbuffer = {0};
    Picture picture = {PICTURE_EXR, .layers[0].name = layer};
    cel_status status = gbuffer_load(&gbuffer, &source, fault);
    if (status == CEL_OK) {
        assert_ok(picture_allocate(&picture, gbuffer.frame.width, gbuffer.frame.height, 1, false,
                                   &error));
        memset(picture.block.data, 0, picture.block.capacity);
        shot_move(&gbuffer.shot, &picture.shot);
        status = picture_save(&picture, "out/copy.exr", fault);
    }
    picture_free(&picture);
    gbuffer_free(&gbuffer);
    return status;
}

enum { MOST_CHANNELS = 80 };

// Of each channel's name, type, window and bits. The parts have one window.
static void hash_channels(ExrFile *file, uint64_t hashes[MOST_CHANNELS]) {
    const ExrHeader *header = exr_header(file);
    PixelBox box = header->parts[0].data;
    size_t pixels = (size_t)box.width * (size_t)box.height;
    ExrTarget targets[MOST_CHANNELS] = {0};
    assert_in_range(header->channel_count, 1, MOST_CHANNELS);
    for (int i = 0; i < header->channel_count; i++)
        targets[i] =
            (ExrTarget){i, header->channels[i].type, test_malloc(4 * pixels), .row_step = 1};
    assert_ok(exr_decode(file, box, targets, header->channel_count, &error));
    for (int i = 0; i < header->channel_count; i++) {
        uint64_t hash =
            hash_bytes(hash_string(targets[i].type, header->channels[i].name), &box, sizeof box);
        hashes[i] = hash_bytes(hash, targets[i].pixels, pixels * exr_type_size(targets[i].type));
        test_free(targets[i].pixels);
    }
}

// The copy has `count` channels besides its own, each as it was, and `mattes` layers' attributes.
static void assert_copied(const char *path, int count, int mattes) {
    ExrFile *from = NULL, *to = NULL;
    assert_ok(exr_open(path, &from, &error));
    assert_ok(exr_open("out/copy.exr", &to, &error));
    const ExrHeader *old = exr_header(from), *new = exr_header(to);
    uint64_t before[MOST_CHANNELS] = {0}, after[MOST_CHANNELS] = {0};
    hash_channels(from, before);
    hash_channels(to, after);
    int same = 0, manifests = 0;
    for (int i = 0; i < new->channel_count; i++)
        for (int j = 0; j < old->channel_count; j++)
            same += after[i] == before[j];
    assert_int_equal(same, count);
    assert_int_equal(new->channel_count, count + 3);
    for (const char *name = NULL; (name = exr_next_attribute(to, 0, "cryptomatte/", name));) {
        assert_string_equal(exr_text_attribute(to, 0, name), exr_text_attribute(from, 0, name));
        manifests += strstr(name, "/manifest") != NULL;
    }
    assert_int_equal(manifests, mattes);
    exr_close(&from);
    exr_close(&to);
}

// A crop, of bits that are now and then NaNs and denormals.
static void write_typed(const char *path) {
    enum { WIDTH = 40, HEIGHT = 20 };
    static uint32_t bits[WIDTH * HEIGHT + 8];
    for (int i = 0; i < COUNT_OF(bits); i++)
        bits[i] = (uint32_t)(i + 1) * 0x9e3779b9U;
    ExrOutputChannel channels[] = {
        {"L.CryptoObject00.r", .type = CEL_FLOAT}, {"L.CryptoObject01.r", .type = CEL_FLOAT},
        {"L.Depth.Z", .type = CEL_FLOAT},          {"L.Mist.Z", .type = CEL_HALF},
        {"L.Part.X", .type = CEL_UINT32},          {"R", .type = CEL_HALF}};
    for (int i = 0; i < COUNT_OF(channels); i++) {
        channels[i].top_left = (const char *)(bits + i);
        channels[i].step = sizeof *bits;
        channels[i].pitch = WIDTH * sizeof *bits;
    }
    const ExrText texts[] = {{"cryptomatte/a/name", "L.CryptoObject"},
                             {"cryptomatte/a/manifest", MANIFEST}};
    const ShotFacts shot = {{0, 0, 48, 24}, {-2, 1, WIDTH, HEIGHT}, .pixel_aspect = 1};
    assert_ok(exr_write(&(ExrOutput){WIDTH, HEIGHT, channels, NULL, COUNT_OF(channels), 0, texts,
                                     COUNT_OF(texts), &shot},
                        path, &error));
}

static void passes_are_copied_bit_for_bit(void **state) {
    (void)state;
    write_typed("typed.exr");
    const struct {
        const char *patterns[2];
        int count, mattes;
    } cases[] = {{{"crypto*"}, 2, 1},
                 {{"CryptoObject"}, 2, 1},
                 {{"L.Mist", "Part.X"}, 2, 0},
                 {{"Depth", "D*"}, 1, 0},
                 {{"*"}, 5, 1}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        assert_ok(copy(
            (GBufferSource){"typed.exr", .copies = {cases[i].patterns[0], cases[i].patterns[1]}},
            NULL, &error));
        assert_copied("typed.exr", cases[i].count, cases[i].mattes);
    }
    assert_refused(copy((GBufferSource){"typed.exr", .copies = {"Mist", "Fog"}}, NULL, &error),
                   CEL_ERROR_FILE, "'Fog' matches no pass");
    write_exr("clash.exr", (ExrFixture){.channels = "albedo.R", 2, 2});
    assert_refused(copy((GBufferSource){"clash.exr", .copies = {"albedo"}}, "albedo", &error),
                   CEL_ERROR_FILE, "two channels would be called albedo.R");

    write_sidecar("shot/a.json");
    write_linked("a.json");
    assert_ok(copy((GBufferSource){"shot/a.exr", .copies = {"Crypto"}}, NULL, &error));
    assert_second_column(by_name("out/copy.exr"), "Sword");
}

static void a_copy_keeps_its_parts_name(void **state) {
    (void)state;
    write_exr("a.exr", (ExrFixture){.channels = "R|G|B", 2, 2});
    oiiotool("a.exr --attrib oiio:subimagename rgba a.exr --attrib oiio:subimagename coat "
             "--siappend -o parts.exr");
    assert_ok(copy((GBufferSource){"parts.exr", .copies = {"coat"}}, NULL, &error));
    GBuffer gbuffer = load((GBufferSource){"out/copy.exr", .planes[INPUT_ALBEDO] = "coat"});
    assert_true(value_at(&gbuffer, &gbuffer.frame.albedo, 0, 0, 2) == 3);
    gbuffer_free(&gbuffer);
}

// ---- Real renders ----

static void real_renders_are_named_and_copied(void **state) {
    (void)state;
    const struct {
        const char *file, *name;
        int x, y, names, channels, mattes;
    } renders[] = {{"production/eevee.exr", "chrome", 190, 115, 49, 8, 2},
                   {"production/day.exr", "chrome", 190, 115, 51, 8, 2},
                   {"other/arnold_three_crypto.exr", "Plane001", 160, 175, 3, 45, 3},
                   {"other/vray_cornellBox.0001.exr", "rect_][_bot", 313, 520, 7, 16, 1}};
    for (int i = 0; i < COUNT_OF(renders); i++) {
        const char *path = real_file(renders[i].file);
        assert_ok(copy((GBufferSource){path, .copies = {"*Crypto*"}}, NULL, &error));
        assert_copied(path, renders[i].channels, renders[i].mattes);
        for (int copied = 0; copied < 2; copied++) {
            GBuffer gbuffer = load(by_name(copied ? "out/copy.exr" : path));
            assert_int_equal(gbuffer.frame.object_names.count, renders[i].names);
            assert_string_equal(object_at(&gbuffer, renders[i].x, renders[i].y), renders[i].name);
            gbuffer_free(&gbuffer);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hashes_become_small_numbers_in_the_order_of_names),
        cmocka_unit_test(a_manifest_may_hold_hashes_that_are_no_floats),
        cmocka_unit_test(every_renderers_layers_are_found),
        cmocka_unit_test(view_layers_views_and_options_choose_the_layer),
        cmocka_unit_test(an_index_pass_stays_the_id_unless_it_is_blank),
        cmocka_unit_test(a_mixed_pixel_belongs_to_what_gave_its_depth),
        cmocka_unit_test(a_fault_counts_only_where_names_are_needed),
        cmocka_unit_test(a_sidecar_must_lie_in_or_below_the_files_folder),
        cmocka_unit_test(a_saved_gbuffer_keeps_its_names),
        cmocka_unit_test(passes_are_copied_bit_for_bit),
        cmocka_unit_test(a_copy_keeps_its_parts_name),
        cmocka_unit_test(real_renders_are_named_and_copied),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
