// Which channels become which plane. Each channel holds its own number, counted from 1.
#include "tests/files/fixtures.h"

#include "base/file.h"
#include "style/inputs.h"

// As in "color=1,2,3 depth=4".
static void check_file(GBufferSource source, const char *expected) {
    GBuffer gbuffer = load(source);
    Text found = {0};
    text_append(&found, "", 0);
    for (int input = 0; input < CEL_INPUT_COUNT; input++) {
        const cel_plane *plane = cel_frame_input(&gbuffer.frame, input);
        if (plane->memory)
            text_printf(&found, "%s%s", found.length ? " " : "", cel_input_name(input));
        for (int c = 0; c < CEL_FORMAT_CHANNELS(plane->format); c++)
            text_printf(&found, "%c%g", c ? ',' : '=', value_at(&gbuffer, plane, 1, 1, c));
    }
    assert_string_equal(found.data, expected);
    text_free(&found);
    gbuffer_free(&gbuffer);
}

static void check_planes(GBufferSource source, const char *channels, const char *expected) {
    source.file = "passes.exr";
    write_exr(source.file, (ExrFixture){channels, .width = 2, .height = 2});
    check_file(source, expected);
}

#define RGB(pass) pass ".R|" pass ".G|" pass ".B|"
#define XYZ(pass) pass ".X|" pass ".Y|" pass ".Z|"

static void each_renderers_names(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        // Blender 3, with the compositor's layer, and a layer name with a space, a dot and Greek
        {RGB("Main 1.α.Combined") "Main 1.α.Combined.A|Main 1.α.Depth.Z|" XYZ("Main 1.α.Normal")
             RGB("Main 1.α.DiffCol") RGB("Composite.Combined"),
         "color=1,2,3,4 albedo=9,10,11 normal=6,7,8 depth=5"},
        {"L.Depth.Z|L.IndexOB.X|L.IndexMA.X|" RGB("L.GlossDir") RGB("L.Emit") RGB("L.DiffDir")
             RGB("L.GlossCol") "L.Mist.Z",
         "depth=1 id=2 light=10,11,12 specular=4,5,6 emission=7,8,9 material=3"},
        // Blender 5; direct and indirect light add up
        {RGB("L.Diffuse Color") RGB("L.Diffuse Direct") RGB("L.Diffuse Indirect")
             RGB("L.Glossy Direct") RGB("L.Emission") "L.Object Index.X|L.Material Index.X",
         "albedo=1,2,3 id=16 light=11,13,15 specular=10,11,12 emission=13,14,15 material=17"},
        // Blender's File Output node
        {RGB("Image") "Depth.V", "color=1,2,3 depth=4"},
        // Arnold, whose diffuse is no albedo, and diffuse_direct not light alone
        {"R|G|B|A|Z|ID|" XYZ("N") XYZ("P") RGB("albedo") RGB("diffuse") RGB("diffuse_direct"),
         "color=1,2,3,4 albedo=13,14,15 normal=7,8,9 depth=5 id=6 position=10,11,12"},
        {"R|G|B|Z|" XYZ("N") RGB("diffuse"), "color=1,2,3 normal=5,6,7 depth=4"},
        // V-Ray, whose names may begin with a dot
        {".R|.G|.B|.Z|" RGB(".diffuse"), "color=1,2,3 albedo=5,6,7 depth=4"},
        {XYZ("normals") RGB("diffuse") RGB("specular") RGB("selfIllum") RGB("lighting") "Z",
         "albedo=4,5,6 normal=1,2,3 depth=16 specular=7,8,9 emission=10,11,12"},
        // pbrt-v4, now and early
        {"R|G|B|" RGB("Albedo") XYZ("N") XYZ("Ns") "dzdx|dzdy",
         "color=1,2,3 albedo=4,5,6 normal=10,11,12"},
        {"Nx|Ny|Nz|Nsx|Nsy|Nsz|Px|Py|Pz|Z", "normal=4,5,6 depth=10 position=7,8,9"},
        // Mitsuba 3
        {RGB("my_image") "dd.y.T|" XYZ("nn") "shapes.I", "color=1,2,3 normal=5,6,7 depth=4 id=8"},
        // Unreal
        {"R|G|B|A|" RGB("FinalImageMovieRenderQueue_WorldDepth")
             RGB("FinalImageMovieRenderQueue_WorldNormal"),
         "color=1,2,3,4 normal=8,9,10 depth=5"},
        // Nuke's spelling, in any letter case
        {"ALBEDO.red|ALBEDO.green|ALBEDO.blue|depth.Z|A", "albedo=1,2,3 depth=4"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        check_planes((GBufferSource){0}, cases[i][0], cases[i][1]);
}

static void planes_by_hand(void **state) {
    (void)state;
    const char *channels = "L.Depth.Z|L.Mist.Z|" RGB("L.Paint") "L.IndexOB.X|u|v";
    check_planes((GBufferSource){.planes = {[INPUT_DEPTH] = "mist",
                                            [INPUT_ALBEDO] = "L.Paint",
                                            [INPUT_ID] = "none",
                                            [INPUT_NORMAL] = "v,u",
                                            [INPUT_GLOSS] = "Paint.G",
                                            [INPUT_COLOR] = "L.Paint.B,L.Paint.R,u"}},
                 channels, "color=5,3,7 albedo=3,4,5 normal=8,7 depth=2 gloss=4");
    assert_load_refused(CEL_ERROR_FILE, "holds L.Depth, L.IndexOB, L.Mist, L.Paint, u, v",
                        "passes.exr", .planes[INPUT_DEPTH] = "Fog");
}

static void one_exr_a_plane(void **state) {
    (void)state;
    write_exr("plain.exr", (ExrFixture){"R|G|B", .width = 2, .height = 2});
    write_exr("odd.exr", (ExrFixture){"distance", .width = 2, .height = 2});
    write_exr("large.exr", (ExrFixture){"Z", .width = 3, .height = 2});
    check_planes(
        (GBufferSource){.planes = {[INPUT_NORMAL] = "plain.exr", [INPUT_DEPTH] = "odd.exr"}},
        "A|Z|R|G|B", "color=3,4,5,1 normal=1,2,3 depth=1");
    assert_load_refused(CEL_ERROR_FILE, "plain.exr is 2x2, but the depth plane large.exr is 3x2",
                        .planes = {[INPUT_NORMAL] = "plain.exr", [INPUT_DEPTH] = "large.exr"});
    assert_load_refused(CEL_ERROR_FILE, "odd.exr has no normal pass; it holds distance",
                        .planes[INPUT_NORMAL] = "odd.exr");
}

static void several_layers_need_a_choice(void **state) {
    (void)state;
    const char *channels = "Back.Depth.Z|Front Row.Depth.Z|Back.IndexOB.X";
    check_planes((GBufferSource){.layer = "Front Row"}, channels, "depth=2");
    check_planes((GBufferSource){.layer = "Back"}, channels, "depth=1 id=3");
    assert_load_refused(CEL_ERROR_FILE, "--layer with one of Back, Front Row",
                        .file = "passes.exr");
    assert_load_refused(CEL_ERROR_FILE, "it has Back, Front Row", "passes.exr", .layer = "Side");
}

static void arnolds_header_marks_its_diffuse_as_lit(void **state) {
    (void)state;
    write_exr("arnold.exr", (ExrFixture){RGB("diffuse") "Z", 2, 2,
                                         .attribute = {"arnold/AA_samples", &(float){3}, 1}});
    check_file((GBufferSource){.file = "arnold.exr"}, "depth=4");
    check_file((GBufferSource){"arnold.exr", .planes[INPUT_ALBEDO] = "diffuse"},
               "albedo=1,2,3 depth=4");
}

// oiiotool cannot write a list of strings, so a string of the same size makes room for it.
static void add_views(const char *from, const char *to) {
    static const char views[] = "multiView\0stringvector\0\x11\0\0\0\4\0\0\0left\5\0\0\0right";
    oiiotool("%s --nosoftwareattrib --sattrib multiViewSpacer seventeen-letters -o %s", from, to);
    char *bytes = NULL;
    size_t size = 0;
    assert_ok(file_read(to, SIZE_MAX, &bytes, &size, &error));
    char *at = bytes;
    while (strcmp(at, "multiViewSpacer") != 0)
        at++;
    memcpy(at, views, sizeof views - 1);
    assert_ok(file_write(to, bytes, size, &error));
    free(bytes);
}

static void one_view_of_several_is_taken(void **state) {
    (void)state;
    static const char *const namings[] = {
        "R|G|B|Z|" RGB("right") "right.Z|mask.ID.X",
        RGB("L.Combined.left") "L.Depth.left.Z|" RGB("L.Combined.right") "L.Depth.right.Z|L.ID.X",
        "R|G|B|depth.Z|" RGB("right") "right.depth.Z|ID.X"};
    for (int i = 0; i < COUNT_OF(namings); i++) {
        write_exr("both.exr", (ExrFixture){namings[i], .width = 2, .height = 2});
        add_views("both.exr", "views.exr");
        GBufferSource source = {"views.exr", .unwanted = i ? 0 : 1U << INPUT_ID};
        check_file(source, i ? "color=1,2,3 depth=4 id=9" : "color=1,2,3 depth=4");
        source.view = "Right";
        check_file(source, i ? "color=5,6,7 depth=8 id=9" : "color=5,6,7 depth=8");
    }
    check_file((GBufferSource){"views.exr", .view = "right", .planes[INPUT_COLOR] = "B,G,R"},
               "color=7,6,5 depth=8 id=9");
    assert_load_refused(CEL_ERROR_FILE, "no view 'top'; it has left, right", "views.exr",
                        .view = "top");
    assert_load_refused(CEL_ERROR_FILE, "it has none", "both.exr", .view = "right");

    oiiotool("both.exr --ch R,G,B --attrib name rgba.left --attrib view left "
             "both.exr --ch R=right.R,G=right.G,B=right.B --attrib name right --attrib view right "
             "both.exr --ch Z=depth.Z --attrib name depth_left --attrib view left "
             "both.exr --ch Z=right.depth.Z --attrib name depth_right --attrib view right "
             "--siappendall -o parts.exr");
    check_file((GBufferSource){.file = "parts.exr"}, "color=1,2,3 depth=4");
    check_file((GBufferSource){"parts.exr", .view = "right"}, "color=5,6,7 depth=8");
}

static float zero(const void *user, int channel, int x, int y) {
    (void)user;
    return 0 * noise(channel, x, y);
}

static void unknown_passes_beside_a_missing_one_raise_doubt(void **state) {
    (void)state;
    static const struct {
        const char *channels, *words;
        Painter *paint;
    } cases[] = {
        {RGB("final") "Z", "no beauty; if it is among these passes, name it with --color: final",
         NULL},
        {"R|G|B|distance",
         "no surface; if it is among these passes, name it with --depth or --normal: distance",
         NULL},
        {"R|G|B|Z|distance", "no surface", zero},
        {RGB("final") RGB("albedo"), "no beauty and no surface", NULL},
        {"R|G|B|Z|Mist.Z", "", NULL},
        {"R|G|B|A", "", NULL},
        {"Z", "", NULL}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_exr("odd.exr", (ExrFixture){cases[i].channels, 2, 2, .paint = cases[i].paint});
        GBuffer gbuffer = load_file("odd.exr");
        assert_int_equal(gbuffer.doubt.status != CEL_OK, *cases[i].words != '\0');
        assert_non_null(strstr(gbuffer.doubt.message, cases[i].words));
        gbuffer_free(&gbuffer);
        gbuffer = load(
            (GBufferSource){"odd.exr", .planes = {[INPUT_COLOR] = "none", [INPUT_DEPTH] = "none"}});
        assert_int_equal(gbuffer.doubt.status, CEL_OK);
        gbuffer_free(&gbuffer);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_renderers_names),
        cmocka_unit_test(arnolds_header_marks_its_diffuse_as_lit),
        cmocka_unit_test(one_view_of_several_is_taken),
        cmocka_unit_test(unknown_passes_beside_a_missing_one_raise_doubt),
        cmocka_unit_test(planes_by_hand),
        cmocka_unit_test(one_exr_a_plane),
        cmocka_unit_test(several_layers_need_a_choice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
