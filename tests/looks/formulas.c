#include "tests/looks/formulas.h"

#include "tests/test.h"

#include <math.h>

double dot(Vector a, Vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static Vector sum(Vector a, Vector b, double times) {
    return (Vector){a.x + b.x * times, a.y + b.y * times, a.z + b.z * times};
}

Vector normalized(Vector v) {
    return sum((Vector){0}, v, 1 / sqrt(dot(v, v)));
}

static Vector cross(Vector a, Vector b) {
    return (Vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static double sat(double x) {
    return fmin(fmax(x, 0), 1);
}

static double mix(double a, double b, double t) {
    return a * (1 - t) + b * t;
}

double value_of(const cel_style *style, const char *key, int channel) {
    cel_param_info info;
    for (int i = 0; cel_style_param(style, i, &info); i++)
        if (strcmp(info.key, key) == 0)
            return info.count ? info.values[info.count > 1 ? channel : 0]
                              : (float)(strcmp(info.text, "none") != 0);
    fail_with("no parameter %s", key);
}

static double get(const Sample *sample, const char *key) {
    return value_of(sample->style, key, sample->channel);
}

double surface_formula(const Sample *sample) {
    double shade = sat(get(sample, "surface.hardness") * -dot(sample->normal, sample->to_light));
    double lit = sample->albedo * get(sample, "surface.tint");
    return mix(lit, lit * get(sample, "surface.shadow"), shade);
}

static double banded(double x, double bands) {
    return bands > 0 ? round(x * bands) / bands : x;
}

double glossy_formula(const Sample *sample) {
    Vector n = sample->normal, l = sample->to_light, v = sample->to_eye;
    double half_lambert = pow(0.5 * dot(n, l) + 0.5, get(sample, "glossy.diffuse-power"));
    double diffuse = get(sample, "glossy.diffuse") == 1 ? sat(dot(n, l)) : half_lambert;
    Vector reflected = sum(sum((Vector){0}, l, -1), n, 2 * dot(n, l));
    double aim =
        get(sample, "glossy.specular") == 1 ? dot(reflected, v) : dot(n, normalized(sum(l, v, 1)));
    double specular = pow(sat(aim), get(sample, "glossy.specular-power"));
    double view = pow(sat(dot(n, v)), get(sample, "glossy.view-power"));
    double rim = pow(sat(1 - dot(n, v)), get(sample, "glossy.rim-power"));

    diffuse = banded(diffuse, get(sample, "glossy.diffuse-bands"));
    specular = banded(specular, get(sample, "glossy.specular-bands"));
    view = banded(view, get(sample, "glossy.view-bands"));
    rim = banded(rim, get(sample, "glossy.rim-bands"));
    rim *= mix(1, get(sample, "glossy.rim-top"), sat((n.y - 0.625) / 0.25));
    return sample->albedo * mix(get(sample, "glossy.ambient"), 1, diffuse) +
           sample->gloss * specular * get(sample, "glossy.specular-color") +
           sample->gloss * view * get(sample, "glossy.view-color") +
           sample->rim_mask * rim * half_lambert * get(sample, "glossy.rim-color");
}

static double snapped(double y) {
    return y < -0.6 ? -1 : y < -0.2 ? -0.5 : y < 0.2 ? 0 : y < 0.6 ? 0.5 : 1;
}

double stepped_formula(const Sample *sample) {
    Vector n = sample->normal;
    n.y = snapped(n.y);
    if (get(sample, "stepped.axes") == 1)
        n = (Vector){snapped(n.x), n.y, snapped(n.z)};
    return sample->albedo * (0.1 + 0.8 * fmax(dot(n, sample->to_light), 0));
}

static double matcap(const Sample *sample) {
    Vector v = sample->to_eye, right = normalized((Vector){v.z, 0, -v.x}), up = cross(v, right);
    double texel[] = {0.5 + 0.495 * dot(right, sample->normal),
                      1 - (0.5 + 0.495 * dot(up, sample->normal)), 0};
    return texel[sample->channel];
}

double mtoon_formula(const Sample *sample) {
    double facing = dot(sample->normal, sample->to_light) + get(sample, "mtoon.shift");
    double toony = get(sample, "mtoon.toony");
    double lit = toony == 1 ? (double)(facing >= 0) : sat((facing + 1 - toony) / (2 * (1 - toony)));
    double rim = pow(sat(1 - dot(sample->normal, sample->to_eye) + get(sample, "mtoon.rim-lift")),
                     fmax(get(sample, "mtoon.rim-power"), 1e-5)) *
                 get(sample, "mtoon.rim-color");
    rim += get(sample, "mtoon.matcap") * get(sample, "mtoon.matcap-color") * matcap(sample);
    return mix(sample->albedo * get(sample, "mtoon.shade"), sample->albedo, lit) +
           rim * sample->rim_mask;
}
