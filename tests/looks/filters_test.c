// harris, unsharp, dog and kuwahara against their formulas, in doubles and with no blur separated.
#include "tests/looks/studio.h"

#include <math.h>

#define SET(style, ...) style_set_all(style, (const char *const[]){__VA_ARGS__, NULL})
#define FOR_EACH_X_AND_Y                                                                           \
    for (int y = 0; y < HEIGHT; y++)                                                               \
        for (int x = 0; x < WIDTH; x++)

typedef struct {
    double values[HEIGHT][WIDTH];
} Plane;

// `color` and `picture` are three planes each.
typedef void Filter(const cel_style *style, const Plane *color, Plane *picture);

static double square(double x) {
    return x * x;
}

static double clamped(double x, double low, double high) {
    return fmin(fmax(x, low), high);
}

static double at(const Plane *plane, int x, int y) {
    return plane->values[(int)clamped(y, 0, HEIGHT - 1)][(int)clamped(x, 0, WIDTH - 1)];
}

static double luma(const Plane *color, int x, int y) {
    return 0.3 * at(&color[0], x, y) + 0.59 * at(&color[1], x, y) + 0.11 * at(&color[2], x, y);
}

// With the outer product of two kernels, which have 2 `radius` + 1 weights each.
static Plane correlate(const Plane *plane, const double *across, const double *down, int radius) {
    Plane sums = {0};
    FOR_EACH_X_AND_Y {
        for (int j = -radius; j <= radius; j++)
            for (int i = -radius; i <= radius; i++)
                sums.values[y][x] +=
                    across[radius + i] * down[radius + j] * at(plane, x + i, y + j);
    }
    return sums;
}

static Plane gaussian(const Plane *plane, double sigma, int radius) {
    double weights[11] = {0}, total = 0;
    for (int i = -radius; i <= radius; i++)
        total += weights[radius + i] = exp(-0.5 * square(i / sigma));
    for (int i = 0; i <= 2 * radius; i++)
        weights[i] /= total;
    return correlate(plane, weights, weights, radius);
}

// Adds the products of Sobel's gradients to three planes: xx, yy and xy.
static void add_structure(const Plane *plane, Plane *tensor) {
    static const double slope[] = {-1, 0, 1}, bell[] = {1, 2, 1};
    Plane gx = correlate(plane, slope, bell, 1), gy = correlate(plane, bell, slope, 1);
    FOR_EACH_X_AND_Y {
        tensor[0].values[y][x] += square(at(&gx, x, y));
        tensor[1].values[y][x] += square(at(&gy, x, y));
        tensor[2].values[y][x] += at(&gx, x, y) * at(&gy, x, y);
    }
}

static void harris(const cel_style *style, const Plane *color, Plane *picture) {
    static const double box[] = {1, 1, 1};
    Plane gray, tensor[3] = {0};
    FOR_EACH_X_AND_Y {
        Vector c = {at(&color[0], x, y), at(&color[1], x, y), at(&color[2], x, y)};
        gray.values[y][x] = dot(c, (Vector){0.299, 0.587, 0.114}) / 12;
    }
    add_structure(&gray, tensor);
    for (int i = 0; i < 3; i++)
        tensor[i] = correlate(&tensor[i], box, box, 1);
    FOR_EACH_X_AND_Y {
        double xx = at(&tensor[0], x, y), yy = at(&tensor[1], x, y), xy = at(&tensor[2], x, y);
        double response = xx * yy - xy * xy - value_of(style, "harris.k", 0) * square(xx + yy);
        picture->values[y][x] = value_of(style, "harris.gain", 0) * response;
    }
    picture[1] = picture[2] = picture[0];
}

static void unsharp(const cel_style *style, const Plane *color, Plane *picture) {
    static const double binomial[] = {1 / 16.0, 4 / 16.0, 6 / 16.0, 4 / 16.0, 1 / 16.0};
    Plane blurred[3];
    for (int c = 0; c < 3; c++)
        blurred[c] = correlate(&color[c], binomial, binomial, 2);
    FOR_EACH_X_AND_Y {
        double detail = fabs(luma(color, x, y) - luma(blurred, x, y));
        double weight = detail < value_of(style, "mask.threshold", 0)
                            ? 0
                            : value_of(style, "sharpen.weight", 0);
        for (int c = 0; c < 3; c++)
            picture[c].values[y][x] =
                (1 + weight) * at(&color[c], x, y) - weight * at(&blurred[c], x, y);
    }
}

static void dog(const cel_style *style, const Plane *color, Plane *picture) {
    Plane lightness;
    FOR_EACH_X_AND_Y {
        lightness.values[y][x] = sqrt(luma(color, x, y));
    }
    Plane narrow = gaussian(&lightness, 1, 3), wide = gaussian(&lightness, 1.6, 5);
    FOR_EACH_X_AND_Y {
        double excess = at(&wide, x, y) - at(&narrow, x, y) - value_of(style, "dog.threshold", 0);
        picture->values[y][x] = square(1 - clamped(value_of(style, "dog.gain", 0) * excess, 0, 1));
    }
    picture[1] = picture[2] = picture[0];
}

// Sector k's share of a place in the unit disc.
static double sector_weight(int k, double u, double v) {
    double petals[8], total = 0, turn = atan2(v, u), r = hypot(u, v);
    for (int i = 0; i < 8; i++) {
        double along = r * cos(turn - i * M_PI / 4), aside = r * sin(turn - i * M_PI / 4);
        total += petals[i] = square(fmax(along + 1 / 3.0 - 3.77 * square(aside), 0));
    }
    return square(1 - r * r) * petals[k] / total;
}

typedef struct {
    int x, y, length;    // its middle, and half of its long axis
    double width, angle; // half of its short axis, and that axis's direction
} Ellipse;

// Returns the variance, summed over the channels.
static double sector_mean(const Plane *roots, const Ellipse *ellipse, int k, double mean[3]) {
    double total = 0, squares = 0, cosine = cos(ellipse->angle), sine = sin(ellipse->angle);
    mean[0] = mean[1] = mean[2] = 0;
    for (int j = -ellipse->length; j <= ellipse->length; j++)
        for (int i = -ellipse->length; i <= ellipse->length; i++) {
            double u = (cosine * i + sine * j) / ellipse->width;
            double v = (cosine * j - sine * i) / ellipse->length;
            if (u * u + v * v >= 1)
                continue;
            double weight = sector_weight(k, u, v);
            total += weight;
            for (int c = 0; c < 3; c++) {
                double value = at(&roots[c], ellipse->x + i, ellipse->y + j);
                mean[c] += weight * value;
                squares += weight * square(value);
            }
        }
    for (int c = 0; c < 3; c++)
        mean[c] /= total;
    return squares / total - square(mean[0]) - square(mean[1]) - square(mean[2]);
}

static void kuwahara(const cel_style *style, const Plane *color, Plane *picture) {
    Plane roots[3], tensor[3] = {0};
    for (int c = 0; c < 3; c++) {
        FOR_EACH_X_AND_Y {
            roots[c].values[y][x] = sqrt(at(&color[c], x, y));
        }
        add_structure(&roots[c], tensor);
    }
    for (int i = 0; i < 3; i++)
        tensor[i] = gaussian(&tensor[i], 2, 5);
    int radius = (int)value_of(style, "kuwahara.radius", 0);
    FOR_EACH_X_AND_Y {
        double xx = at(&tensor[0], x, y), yy = at(&tensor[1], x, y), xy = at(&tensor[2], x, y);
        // The difference of the eigenvalues over their sum, which a flat patch must not make 0.
        double anisotropy = hypot(xx - yy, 2 * xy) / (xx + yy + 2e-4);
        double width = radius / square(1 + value_of(style, "kuwahara.stretch", 0) * anisotropy);
        Ellipse ellipse = {x, y, radius, width, 0.5 * atan2(2 * xy, xx - yy)};
        double blend[3] = {0}, total = 0, mean[3];
        for (int k = 0; k < 8; k++) {
            double variance = sector_mean(roots, &ellipse, k, mean);
            double weight = 1 / (1 + pow(value_of(style, "kuwahara.hardness", 0) * variance, 4));
            total += weight;
            for (int c = 0; c < 3; c++)
                blend[c] += weight * mean[c];
        }
        for (int c = 0; c < 3; c++)
            picture[c].values[y][x] = square(blend[c] / total);
    }
}

// A disc and slanting bars, under a little of the studio's noise, so that edges run every way.
static void use_filter(Studio *studio, const char *style) {
    FOR_EACH_X_AND_Y {
        bool shapes[] = {hypot(x - 20, y - 17) < 12, (x + 2 * y) % 23 < 9, x > 35 && y > 9};
        for (int c = 0; c < 3; c++) {
            float *value = &studio->color[y * WIDTH + x][c];
            *value = (shapes[c] ? 0.7f : 0.1f) + 0.1f * *value;
        }
    }
    studio->frame = (cel_frame){.width = WIDTH,
                                .height = HEIGHT,
                                .color = studio->frame.color,
                                .output = studio->frame.output};
    cel_pipeline_desc desc = {.style = style};
    assert_ok(cel_pipeline_create(studio->context, &desc, &studio->pipeline, &error));
    studio->style = cel_pipeline_style(studio->pipeline);
}

static void assert_filter(Studio *studio, Filter *filter) {
    Plane color[3], picture[3];
    FOR_EACH_X_AND_Y {
        for (int c = 0; c < 3; c++)
            color[c].values[y][x] = studio->color[y * WIDTH + x][c];
    }
    filter(studio->style, color, picture);
    studio_run(studio);
    for (int i = 0; i < PIXELS; i++)
        for (int c = 0; c < 3; c++)
            assert_near(studio->output[i][c], at(&picture[c], i % WIDTH, i / WIDTH), 1e-4, i);
}

static void harris_follows_its_formula(void **state) {
    Studio *studio = *state;
    use_filter(studio, "harris");
    assert_filter(studio, harris);
    SET(studio->style, "harris.k", "0.15", "harris.gain", "9000");
    assert_filter(studio, harris);
}

static void unsharp_follows_its_formula(void **state) {
    Studio *studio = *state;
    use_filter(studio, "unsharp");
    assert_filter(studio, unsharp);
    SET(studio->style, "sharpen.weight", "3", "mask.threshold", "0.02");
    assert_filter(studio, unsharp);
}

static void dog_follows_its_formula(void **state) {
    Studio *studio = *state;
    use_filter(studio, "dog");
    assert_filter(studio, dog);
    SET(studio->style, "dog.threshold", "0", "dog.gain", "10");
    assert_filter(studio, dog);
}

static void kuwahara_follows_its_formula(void **state) {
    Studio *studio = *state;
    use_filter(studio, "kuwahara");
    assert_filter(studio, kuwahara);
    SET(studio->style, "kuwahara.stretch", "0.3", "kuwahara.hardness", "50");
    assert_filter(studio, kuwahara);
}

#define STUDIO_TEST(test) cmocka_unit_test_setup_teardown(test, studio_open, studio_close)

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(harris_follows_its_formula),
        STUDIO_TEST(unsharp_follows_its_formula),
        STUDIO_TEST(dog_follows_its_formula),
        STUDIO_TEST(kuwahara_follows_its_formula),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
