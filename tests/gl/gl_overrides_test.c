// Values by name, by range and by a painted plane, on both back ends.
#include "app.h"

#include <celfuse/lab.h>

enum { WIDTH = 20 };

static const char stage[] = "//!INPUT gloss\n//!OUTPUT picture float\n//!PARAM gain float 1\n"
                            "//!PARAM tint color 0\n"
                            "INLINE lane stage(PIXEL) { return param(gain) + param(tint).z; }\n";

static uint8_t ids[WIDTH], materials[WIDTH], others[WIDTH];
static float weights[WIDTH], picture[WIDTH];

static const cel_name objects[] = {
    {"Knight_Helm", 1}, {"Knight_Sword", 2}, {"Fox", 3}, {"Tree", 70000}, {"Knight_Cape", 18}};
static const cel_name paints[] = {{"Gold", 1}};

static cel_frame row_of_objects(void) {
    for (int x = 0; x < WIDTH; x++) {
        ids[x] = (uint8_t)x, others[x] = (uint8_t)(WIDTH - 1 - x), materials[x] = (uint8_t)(x % 2);
        weights[x] = x < 10 ? 0 : (float)(x - 12) / 4;
    }
    return (cel_frame){.width = WIDTH,
                       .height = 1,
                       .id = cel_host(ids, CEL_R8UI),
                       .material = cel_host(materials, CEL_R8UI),
                       .gloss = cel_host(weights, CEL_R32F),
                       .named = {{"weight", cel_host(weights, CEL_R32F)}},
                       .object_names = {objects, COUNT_OF(objects)},
                       .material_names = {paints, 1},
                       .output = cel_host(picture, CEL_R32F)};
}

static cel_pipeline *directed(void **state, const char *const *settings) {
    cel_pipeline *pipeline =
        own_pipeline(rig_of(state)->context, (cel_pipeline_desc){0}, stage, NULL);
    for (; *settings; settings += 2)
        assert_ok(cel_style_set(cel_pipeline_style(pipeline), settings[0], settings[1], &error));
    return pipeline;
}

static void the_narrowest_wins_and_a_plane_blends_last(void **state) {
    static const char *const settings[] = {"first.gain@Knight_Sword",
                                           "20",
                                           "first.gain@knight_*",
                                           "10",
                                           "first.gain@material:Gold",
                                           "5",
                                           "first.gain@id5-7",
                                           "30",
                                           "first.gain@id6",
                                           "40",
                                           "first.gain@plane:weight",
                                           "9",
                                           "first.tint@plane:weight",
                                           "0 0 4",
                                           "first.tint@plane:gloss",
                                           "0 0 100",
                                           NULL};
    static const float expected[WIDTH] = {
        1, 10, 20, 5, 1, 30, 40, 30, 1, 5, 1, 5, 1, 6 + 19.75F, 5 + 27, 8 + 21.75F, 13, 13, 13, 13};
    cel_pipeline *pipeline = directed(state, settings);
    cel_frame frame = row_of_objects();
    assert_ok(cel_run(pipeline, &frame, &error));
    for (int x = 0; x < WIDTH; x++)
        assert_float_equal(picture[x], expected[x], 1e-5);

    // Other names are only another table.
    cel_plan_info before, after;
    assert_true(cel_pipeline_plan(pipeline, &before));
    frame.object_names =
        (cel_names){(const cel_name[]){{"Knight_Sword", 4}, {"Knight_Shield", 300}}, 2};
    assert_ok(cel_run(pipeline, &frame, &error));
    assert_true(cel_pipeline_plan(pipeline, &after) && after.source_hash == before.source_hash);
    assert_true(picture[2] == 1 && picture[4] == 20 && picture[6] == 40);
    cel_pipeline_destroy(&pipeline);
}

static void names_may_have_a_plane_of_their_own(void **state) {
    cel_pipeline *pipeline =
        directed(state, (const char *const[]){"first.gain@Fox", "7", "first.gain@id0", "8", NULL});
    cel_frame frame = row_of_objects();
    frame.named[1] = (cel_named_plane){"object-number", cel_host(others, CEL_R8UI)};
    assert_ok(cel_run(pipeline, &frame, &error));
    assert_true(picture[0] == 8 && picture[3] == 1 && picture[WIDTH - 1 - 3] == 7);
    cel_pipeline_destroy(&pipeline);
}

static void what_selects_nothing_is_refused(void **state) {
    static const struct {
        const char *key, *words;
        cel_status status;
    } cases[] = {{"first.gain@Knihgt_Helm", "the nearest is Knight_Helm", CEL_ERROR_STYLE},
                 {"first.gain@Gold", "write @material:Gold", CEL_ERROR_STYLE},
                 {"first.gain@material:Fox", "no material is named 'Fox'", CEL_ERROR_STYLE},
                 {"first.gain@T*", "'Tree' is number 70000", CEL_ERROR_LIMIT},
                 {"first.gain@plane:wieght", "needs the wieght plane", CEL_ERROR_MISSING_PLANE}};
    cel_frame frame = row_of_objects();
    for (int i = 0; i < COUNT_OF(cases); i++) {
        cel_pipeline *pipeline = directed(state, (const char *const[]){cases[i].key, "2", NULL});
        for (int attempt = 0; attempt < 2; attempt++)
            assert_refused(cel_run(pipeline, &frame, &error), cases[i].status, cases[i].words);
        cel_pipeline_destroy(&pipeline);
    }
    cel_pipeline *pipeline = directed(state, (const char *const[]){"first.gain@Fox", "2", NULL});
    frame.id = (cel_plane){0};
    assert_refused(cel_run(pipeline, &frame, &error), CEL_ERROR_MISSING_PLANE,
                   "needs the id plane");
    frame.object_names.count = 0;
    assert_refused(cel_run(pipeline, &frame, &error), CEL_ERROR_STYLE, "has no names");
    frame.object_names = (cel_names){NULL, 1};
    assert_refused(cel_run(pipeline, &frame, &error), CEL_ERROR_ARGUMENT, "NULL");
    cel_pipeline_destroy(&pipeline);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ON_ROUTE(the_narrowest_wins_and_a_plane_blends_last, compute),
        ON_ROUTE(the_narrowest_wins_and_a_plane_blends_last, copy),
        ON_ROUTE(names_may_have_a_plane_of_their_own, compute),
        ON_ROUTE(what_selects_nothing_is_refused, compute),
    };
    return cmocka_run_group_tests(tests, open_gl, close_gl);
}
