// surface, glossy, stepped and mtoon against their formulas.
#include "base/file.h"
#include "tests/looks/studio.h"

#include <math.h>

#define SET(style, ...) style_set_all(style, (const char *const[]){__VA_ARGS__, NULL})

// A camera in a world with z up, turned about that axis.
static void use_world_space(Studio *studio) {
    studio->frame.camera = (cel_camera){
        .fov_y = FOV,
        .space = CEL_SPACE_WORLD,
        .view = {0.8f, 0, 0.6f, 0, 0.6f, 0, -0.8f, 0, 0, 1, 0, 0, 1, 2, 3, 1},
    };
}

static void surface_follows_its_formula(void **state) {
    Studio *studio = *state;
    studio->frame.camera = (cel_camera){0}; // it needs none
    studio_use(studio, "surface");
    assert_float_equal(value_of(studio->style, "surface.hardness", 0), 100, 0);
    assert_formula(studio, surface_formula);
    SET(studio->style, "surface.hardness", "1.5", "surface.tint", "1 0.5 2", "light.color",
        "2 1 0.5", "light.direction", "1 0 -1");
    assert_formula(studio, surface_formula);
    SET(studio->style, "surface.hardness", "0");
    assert_formula(studio, surface_formula);
}

static void glossy_follows_its_formulas(void **state) {
    Studio *studio = *state;
    studio_use(studio, "glossy");
    assert_formula(studio, glossy_formula);
    SET(studio->style, "glossy.diffuse-bands", "0", "glossy.specular-bands", "0",
        "glossy.specular-power", "9", "glossy.view-color", "0.5 1 0", "glossy.view-power", "3",
        "glossy.rim-color", "8 4 2", "glossy.diffuse-power", "1.5", "light.color", "0.5 1 1.5");
    assert_formula(studio, glossy_formula);

    use_world_space(studio);
    SET(studio->style, "glossy.diffuse", "lambert", "glossy.rim-top", "1", "glossy.specular",
        "phong");
    assert_formula(studio, glossy_formula);
    SET(studio->style, "glossy.diffuse-bands", "2", "glossy.specular-bands", "3",
        "glossy.view-bands", "4", "glossy.rim-bands", "5");
    assert_formula(studio, glossy_formula);
}

static void stepped_follows_its_formula(void **state) {
    Studio *studio = *state;
    studio_use(studio, "stepped");
    assert_formula(studio, stepped_formula);
    use_world_space(studio);
    assert_formula(studio, stepped_formula);
    SET(studio->style, "stepped.axes", "xyz");
    assert_formula(studio, stepped_formula);
}

static void write_matcap(const char *path) {
    PendingFile file;
    assert_ok(file_begin(&file, path, &error));
    const uint8_t header[18] = {[2] = 2,
                                [12] = MATCAP_SIZE & 255,
                                MATCAP_SIZE >> 8,
                                MATCAP_SIZE & 255,
                                MATCAP_SIZE >> 8,
                                24,
                                32}; // BGR, top row first
    assert_int_equal(fwrite(header, 1, sizeof header, file.stream), sizeof header);
    for (int y = 0; y < MATCAP_SIZE; y++) {
        for (int x = 0; x < MATCAP_SIZE; x++) {
            double texel[] = {(x + 0.5) / MATCAP_SIZE, (y + 0.5) / MATCAP_SIZE};
            fputc(0, file.stream);
            for (int c = 1; c >= 0; c--)
                fputc((int)lround(255 * (1.055 * pow(texel[c], 1 / 2.4) - 0.055)), file.stream);
        }
    }
    assert_ok(file_commit(&file, &error));
}

static void mtoon_follows_its_formula(void **state) {
    Studio *studio = *state;
    studio_use(studio, "mtoon");
    assert_formula(studio, mtoon_formula);
    SET(studio->style, "mtoon.toony", "1", "mtoon.shift", "-0.3", "mtoon.rim-color", "3 2 1",
        "mtoon.rim-lift", "0.2", "mtoon.rim-power", "2.5", "light.color", "1 0.8 0.6");
    assert_formula(studio, mtoon_formula);

    // The MatCap is faint enough for its eight bits to stay within the tolerance.
    write_matcap("matcap.tga");
    use_world_space(studio);
    SET(studio->style, "mtoon.toony", "0", "mtoon.matcap", "matcap.tga", "mtoon.matcap-color",
        "0.05");
    assert_formula(studio, mtoon_formula);
}

static void values_differ_by_material_and_the_id_wins(void **state) {
    static const struct {
        const char *style;
        Formula *formula;
        const char *keys[2];
    } looks[] = {
        {"surface", surface_formula, {"surface.shadow", "surface.hardness"}},
        {"glossy", glossy_formula, {"glossy.rim-color", "glossy.diffuse-power"}},
        {"mtoon", mtoon_formula, {"mtoon.shade", "mtoon.toony"}},
    };
    Studio *studio = *state;
    for (int look = 0; look < COUNT_OF(looks); look++) {
        const char *const *keys = looks[look].keys;
        studio_use(studio, looks[look].style);
        cel_style *plain[4] = {0}; // for each mix of material 2 and id 3
        for (int mix = 0; mix < 4; mix++) {
            assert_ok(cel_style_copy(studio->style, &plain[mix], &error));
            if (mix & 1)
                SET(plain[mix], keys[0], "0.9 0.1 0", keys[1], "0.5");
            if (mix & 2)
                SET(plain[mix], keys[0], "0 1 0.3");
        }
        char names[3][80];
        snprintf(names[0], sizeof names[0], "%s@material2", keys[0]);
        snprintf(names[1], sizeof names[1], "%s@material2", keys[1]);
        snprintf(names[2], sizeof names[2], "%s@id3", keys[0]);
        SET(studio->style, names[0], "0.9 0.1 0", names[1], "0.5", names[2], "0 1 0.3");
        studio_run(studio);
        for (int i = 0; i < PIXELS; i++)
            assert_formula_at(studio, i,
                              plain[(studio->material[i] == 2) + 2 * (studio->id[i] == 3)],
                              looks[look].formula);
        for (int mix = 0; mix < 4; mix++)
            cel_style_destroy(&plain[mix]);
    }
}

static void assert_finite(Studio *studio) {
    studio_run(studio);
    for (int i = 0; i < PIXELS; i++)
        assert_true(isfinite(studio->output[i][0] + studio->output[i][1] + studio->output[i][2]));
}

static void extreme_values_stay_finite(void **state) {
    Studio *studio = *state;
    for (int i = 0; i < PIXELS; i++) {
        Vector v = to_eye_at(studio, i);
        memcpy(studio->normal[i], (float[]){(float)v.x, (float)v.y, (float)v.z}, 3 * sizeof(float));
    }
    memset(studio->normal[1], 0, sizeof studio->normal[1]);
    studio->normal[2][0] = studio->albedo[3][0] = studio->emission[4][0] = NAN;
    studio->gloss[5] = studio->rim_mask[6] = studio->depth[7] = studio->color[7][0] = NAN;
    studio_use(studio, "mtoon");
    SET(studio->style, "mtoon.rim-power", "0", "mtoon.rim-color", "1", "mtoon.toony", "1");
    assert_finite(studio);
    studio_use(studio, "glossy");
    SET(studio->style, "glossy.rim-power", "0", "glossy.specular-power", "0", "glossy.view-power",
        "10000", "glossy.diffuse-power", "0", "glossy.rim-bands", "1", "light.direction", "0 0 -1");
    assert_finite(studio);
}

// On a cylinder whose normal turns by 0.05 a pixel, with the edge anywhere within a pixel.
static void hard_edges_spread_over_one_pixel(void **state) {
    Studio *studio = *state;
    const char *const *looks[] = {
        (const char *const[]){"surface", "surface.shadow", "0", "surface.hardness", "1000", NULL},
        (const char *const[]){"mtoon", "mtoon.shade", "0", "mtoon.toony", "1", "mtoon.rim-color",
                              "0", NULL},
        (const char *const[]){"glossy", "glossy.ambient", "0", "glossy.diffuse-power", "1",
                              "glossy.diffuse-bands", "1", "light.color", "1", NULL},
    };
    for (int i = 0; i < PIXELS; i++) {
        int row = i / WIDTH;
        float angle = 0.05f * ((float)(i % WIDTH) + 0.5f - 25 - (float)row / HEIGHT);
        memcpy(studio->normal[i], (float[]){sinf(angle), 0, cosf(angle)}, 3 * sizeof(float));
        studio->albedo[i][0] = 1;
        studio->emission[i][0] = studio->gloss[i] = studio->rim_mask[i] = 0;
    }
    for (int look = 0; look < COUNT_OF(looks); look++) {
        studio_use(studio, looks[look][0]);
        style_set_all(studio->style, looks[look] + 1);
        SET(studio->style, "light.direction", "1 0 0");
        studio_run(studio);
        for (int i = 0; i < PIXELS; i++) {
            int row = i / WIDTH;
            double lit_part = i % WIDTH + 1 - 25 - (double)row / HEIGHT;
            assert_near(studio->output[i][0], fmin(fmax(lit_part, 0), 1), 0.015, i);
        }
    }
}

static void sky_and_unlit_things_pass_and_alpha_weighs_the_light(void **state) {
    Studio *studio = *state;
    studio->frame.transparent = true;
    for (int i = 0; i < PIXELS; i++)
        studio->color[i][3] = 0.5f + 0.5f * studio->gloss[i];
    studio->depth[0] = 1e10f;
    memset(studio->albedo[1], 0, sizeof studio->albedo[1]);
    studio_use(studio, "glossy");
    studio_run(studio);
    for (int i = 0; i < 2; i++)
        assert_memory_equal(studio->output[i], studio->color[i], 3 * sizeof(float));
    for (int i = 2; i < PIXELS; i++)
        assert_formula_at(studio, i, studio->style, glossy_formula);
}

static void depth_and_normals_are_enough(void **state) {
    Studio *studio = *state;
    studio->frame.color = studio->frame.albedo = studio->frame.emission = (cel_plane){0};
    studio->depth[0] = 0;
    studio_use(studio, "surface");
    SET(studio->style, "base.color", "0.25", "compose.sky", "0.5");
    studio_run(studio);
    assert_near(studio->output[0][0], 0.5, 0, 0);
    for (int i = 1; i < PIXELS; i++) {
        for (int c = 0; c < 3; c++) {
            studio->albedo[i][c] = 0.25f;
            studio->emission[i][c] = 0;
        }
        assert_formula_at(studio, i, studio->style, surface_formula);
    }
}

static void the_view_vector_is_never_guessed(void **state) {
    Studio *studio = *state;
    studio->frame.camera = (cel_camera){0};
    const char *looks[] = {"glossy", "mtoon"};
    for (int i = 0; i < COUNT_OF(looks); i++) {
        studio_use(studio, looks[i]);
        assert_refused(cel_run(studio->pipeline, &studio->frame, &error), CEL_ERROR_MISSING_CAMERA,
                       looks[i]);
    }
    studio->frame.camera.ortho_width = 4;
    SET(studio->style, "mtoon.rim-color", "1");
    assert_formula(studio, mtoon_formula);
}

#define STUDIO_TEST(test) cmocka_unit_test_setup_teardown(test, studio_open, studio_close)

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(surface_follows_its_formula),
        STUDIO_TEST(glossy_follows_its_formulas),
        STUDIO_TEST(stepped_follows_its_formula),
        STUDIO_TEST(mtoon_follows_its_formula),
        STUDIO_TEST(values_differ_by_material_and_the_id_wins),
        STUDIO_TEST(extreme_values_stay_finite),
        STUDIO_TEST(hard_edges_spread_over_one_pixel),
        STUDIO_TEST(sky_and_unlit_things_pass_and_alpha_weighs_the_light),
        STUDIO_TEST(depth_and_normals_are_enough),
        STUDIO_TEST(the_view_vector_is_never_guessed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
