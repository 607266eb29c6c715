#include "classic.h"

#include "base/error.h"
#include "pixels.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define SKY 1e30
#define HALF_MAX 65504.0
// Relative; covers a value that passed through a half float between two kernels.
#define HALF_ROUNDING 1e-3
#define FLOAT_ROUNDING (4.0 * FLT_EPSILON)

ClassicParams classic_defaults(void) {
    return (ClassicParams){
        .band_threshold = 0.5f,
        .band_shadow = {0.5f, 0.5f, 0.5f},
        .tint_strength = 1,
        .specular_threshold = 1.2f,
        .specular_intensity = 1,
        .specular_color = {0.5f, 0.5f, 0.5f},
        .outline_threshold = 0.25f,
        .outline_bend = 0.03f,
        .outline_width = 2,
        .crease_limit = 0.2f,
        .crease_power = 4,
        .crease_strength = 1,
        .rim_intensity = 2,
        .xray_bias = 1e-4f,
        .xray_opacity = 1,
        .xray_palette = {{1, 0, 0}, {1, 1, 0}, {0, 1, 0}, {0, 0.3f, 1}},
        .xray_palette_size = 4,
        .tonemap_exposure = 1,
    };
}

static bool has(const cel_plane *plane) {
    return plane->memory != CEL_MEMORY_NONE;
}

cel_status classic_covers(const cel_frame *frame, cel_error *error) {
    if (!has(&frame->color) || !has(&frame->albedo))
        return FAIL(error, CEL_ERROR_MISSING_PLANE, "the reference needs color and albedo");
    if (frame->camera.depth_encoding != CEL_DEPTH_LINEAR || frame->transparent)
        return FAIL(error, CEL_ERROR_ARGUMENT, "the reference needs opaque frames, linear depth");
    const cel_plane *planes[] = {&frame->color,       &frame->albedo,  &frame->normal,
                                 &frame->depth,       &frame->stencil, &frame->specular,
                                 &frame->custom_depth};
    for (int i = 0; i < COUNT_OF(planes); i++)
        if (has(planes[i]) && planes[i]->memory != CEL_MEMORY_HOST)
            return FAIL(error, CEL_ERROR_ARGUMENT, "the reference needs planes in host memory");
    return CEL_OK;
}

// NaN becomes `low`.
static double clamp(double value, double low, double high) {
    return value > high ? high : value > low ? value : low;
}

static double sat(double value) {
    return clamp(value, 0, 1);
}

static double mix(double from, double to, double amount) {
    return from * (1 - amount) + to * amount;
}

static double luma(const double color[3]) {
    return 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2];
}

// ---- Inputs ----

// The pixel being computed.
typedef struct {
    const cel_frame *frame;
    const ClassicParams *params;
    int x, y;
    double color[3], albedo[3];
    ClassicPixel out;
} Site;

// Only colours are ever decoded from sRGB.
static Texel read_at(const Site *site, const cel_plane *plane, int dx, int dy) {
    cel_plane data = *plane;
    if (CEL_FORMAT_COMPONENT(data.format) == CEL_SRGB8)
        data.format = CEL_FORMAT(CEL_UNORM8, CEL_FORMAT_CHANNELS(data.format));
    return texel_read(site->frame, &data, site->x + dx, site->y + dy);
}

static void read_color(const Site *site, const cel_plane *plane, double color[3]) {
    Texel texel = texel_read(site->frame, plane, site->x, site->y);
    bool grey = CEL_FORMAT_CHANNELS(plane->format) < 3;
    for (int c = 0; c < 3; c++)
        color[c] = clamp(texel.channel[grey ? 0 : c], 0, HALF_MAX);
}

static double read_depth(const Site *site, const cel_plane *plane, int dx, int dy) {
    double depth = read_at(site, plane, dx, dy).channel[0];
    if (texel_unit(plane->format, 0) > 0)
        depth = depth < 1 ? depth * site->frame->camera.far_plane : SKY;
    return depth > 0 && depth < 1e9 && depth != HALF_MAX ? depth : SKY;
}

static cel_normal_encoding normal_encoding(const cel_frame *frame) {
    if (frame->normal_encoding != CEL_NORMAL_AUTO)
        return frame->normal_encoding;
    cel_format format = frame->normal.format;
    cel_component component = CEL_FORMAT_COMPONENT(format);
    bool is_unsigned =
        format == CEL_R11F_G11F_B10F ||
        (texel_unit(format, 0) > 0 && component != CEL_SNORM8 && component != CEL_SNORM16);
    if (CEL_FORMAT_CHANNELS(format) == 2)
        return is_unsigned ? CEL_NORMAL_OCTAHEDRAL_UNSIGNED : CEL_NORMAL_OCTAHEDRAL;
    return is_unsigned ? CEL_NORMAL_UNSIGNED : CEL_NORMAL_SIGNED;
}

// Cigolle et al., "A Survey of Efficient Representations for Independent Unit Vectors", 2014.
static void unfold_octahedron(double normal[3]) {
    double u = normal[0], v = normal[1], z = 1 - fabs(u) - fabs(v);
    double x = z < 0 ? copysign(1 - fabs(v), u) : u, y = z < 0 ? copysign(1 - fabs(u), v) : v;
    double length = sqrt(x * x + y * y + z * z);
    normal[0] = x / length;
    normal[1] = y / length;
    normal[2] = z / length;
}

static void read_normal(const Site *site, int dx, int dy, double normal[3]) {
    cel_normal_encoding encoding = normal_encoding(site->frame);
    bool biased = encoding == CEL_NORMAL_UNSIGNED || encoding == CEL_NORMAL_OCTAHEDRAL_UNSIGNED;
    Texel texel = read_at(site, &site->frame->normal, dx, dy);
    for (int c = 0; c < 3; c++) {
        double value = biased ? texel.channel[c] * 2 - 1 : texel.channel[c];
        normal[c] = isnan(value) ? 0 : value;
    }
    if (encoding == CEL_NORMAL_OCTAHEDRAL || encoding == CEL_NORMAL_OCTAHEDRAL_UNSIGNED)
        unfold_octahedron(normal);
}

static long long read_stencil(const Site *site) {
    const cel_plane *plane = &site->frame->stencil;
    if (!has(plane))
        return 1;
    double whole = read_at(site, plane, 0, 0).channel[0] * fmax(texel_unit(plane->format, 0), 1);
    return llround(clamp(whole, 0, UINT32_MAX));
}

// ---- Stages ----

static void watch_threshold(Site *site, double value, double threshold, double rounding) {
    site->out.borderline |= fabs(value - threshold) < rounding * fabs(threshold);
}

static const float *lut_entry(const ClassicParams *params, double light) {
    double texel = fmin(floor(sat(light) * params->band_lut_size), params->band_lut_size - 1);
    return params->band_lut + 3 * (size_t)texel;
}

static void band(Site *site) {
    const ClassicParams *params = site->params;
    double light = site->out.light;
    for (int c = 0; c < 3; c++) {
        if (params->band_lut) {
            site->out.band[c] = lut_entry(params, light)[c];
            site->out.borderline |= lut_entry(params, light * (1 - HALF_ROUNDING))[c] !=
                                    lut_entry(params, light * (1 + HALF_ROUNDING))[c];
        } else {
            site->out.band[c] = light >= params->band_threshold;
            watch_threshold(site, light, params->band_threshold, HALF_ROUNDING);
        }
    }
}

static void tint(Site *site) {
    double ambient[3];
    for (int c = 0; c < 3; c++) {
        // A channel that reflects next to nothing tells nothing about the light.
        ambient[c] =
            sat(site->albedo[c] < 1e-3 ? site->out.light : site->color[c] / site->albedo[c]);
        watch_threshold(site, site->albedo[c], 1e-3, FLOAT_ROUNDING);
    }
    double level = luma(ambient);
    watch_threshold(site, level, 1e-6, HALF_ROUNDING);
    for (int c = 0; c < 3; c++)
        site->out.tint[c] =
            mix(1, level > 1e-6 ? ambient[c] / level : 1, site->params->tint_strength);
}

static void highlight(Site *site) {
    if (has(&site->frame->specular)) {
        double specular[3];
        read_color(site, &site->frame->specular, specular);
        double strength = site->params->specular_intensity * luma(specular);
        site->out.highlight = strength >= 1;
        watch_threshold(site, strength, 1, HALF_ROUNDING);
    } else {
        site->out.highlight = site->out.light > site->params->specular_threshold;
        watch_threshold(site, site->out.light, site->params->specular_threshold, HALF_ROUNDING);
    }
}

static void shade(Site *site) {
    ClassicPixel *out = &site->out;
    double brightest = fmax(site->albedo[0], fmax(site->albedo[1], site->albedo[2]));
    bool unlit = brightest < 0.003;
    watch_threshold(site, brightest, 0.003, FLOAT_ROUNDING);
    for (int c = 0; c < 3; c++) {
        double multiplier = mix(site->params->band_shadow[c], 1, out->band[c]);
        double gleam = out->highlight * site->params->specular_color[c];
        out->picture[c] =
            unlit ? site->color[c] : (site->albedo[c] * multiplier + gleam) * out->tint[c];
    }
}

// How far the taps are from one plane, by the pairs of them that lie within the frame.
static double bend(const Site *site, const cel_plane *plane, int step) {
    static const int pairs[4][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
    const cel_frame *frame = site->frame;
    bool across = site->x >= step && site->x + step < frame->width;
    bool down = site->y >= step && site->y + step < frame->height;
    double centre = read_depth(site, plane, 0, 0), most = 0;
    for (int i = 0; i < COUNT_OF(pairs); i++) {
        int dx = pairs[i][0] * step, dy = pairs[i][1] * step;
        double before = read_depth(site, plane, -dx, -dy), after = read_depth(site, plane, dx, dy);
        double sum = frame->camera.ortho_width > 0 ? (before + after) / centre
                                                   : centre / before + centre / after;
        if ((across || dx == 0) && (down || dy == 0))
            most = fmax(most, fabs(sum - 2));
    }
    return most;
}

static void outline(Site *site) {
    const cel_frame *frame = site->frame;
    const cel_plane *plane = has(&frame->custom_depth) ? &frame->custom_depth : &frame->depth;
    if (!has(plane) || site->params->outline_width <= 0)
        return;
    float scale = frame->supersampling > 1 ? (float)frame->supersampling : 1;
    int step = (int)ceilf(site->params->outline_width * scale / 2);
    double depth[3][3], nearest = SKY;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++) {
            depth[row][column] = read_depth(site, plane, (column - 1) * step, (row - 1) * step);
            nearest = fmin(nearest, depth[row][column]);
        }
    double gx = 0, gy = 0, terms = 0;
    for (int i = 0; i < 3; i++) {
        double weight = i == 1 ? 2 : 1;
        double across = depth[i][2] - depth[i][0], down = depth[2][i] - depth[0][i];
        gx += weight * across;
        gy += weight * down;
        terms += weight * (fabs(across) + fabs(down));
    }
    double gradient = fabs(gx) + fabs(gy), limit = site->params->outline_threshold * nearest;
    double bent = bend(site, plane, step), least = site->params->outline_bend;
    site->out.outline = gradient > limit && bent >= least;
    if (gradient > limit) // it compares a sum near 2
        watch_threshold(site, 2 + bent, 2 + least, HALF_ROUNDING);
    watch_threshold(site, gradient, limit, HALF_ROUNDING);
    site->out.outline_in_doubt = fabs(gradient - limit) < FLOAT_ROUNDING * terms;
}

static void crease(Site *site) {
    static const int neighbours[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    if (!has(&site->frame->normal))
        return;
    double centre[3], other[3], bend[3] = {0}, limit = site->params->crease_limit;
    read_normal(site, 0, 0, centre);
    for (int i = 0; i < COUNT_OF(neighbours); i++) {
        read_normal(site, neighbours[i][0], neighbours[i][1], other);
        for (int c = 0; c < 3; c++)
            bend[c] += clamp(centre[c] - other[c], -limit, limit);
    }
    double sharpness = sat(fabs(bend[0]) + fabs(bend[1]) + fabs(bend[2]));
    site->out.crease = pow(sharpness, site->params->crease_power) * site->params->crease_strength;
}

static void ink(Site *site) {
    ClassicPixel *out = &site->out;
    out->line = fmax(out->outline, out->crease);
    for (int c = 0; c < 3; c++)
        out->picture[c] = mix(out->picture[c], site->params->outline_color[c], out->line);
}

static void rim(Site *site) {
    double glow = luma(site->out.band) * site->out.outline * site->params->rim_intensity;
    for (int c = 0; c < 3; c++)
        site->out.picture[c] += glow * site->albedo[c];
}

static void xray(Site *site) {
    const ClassicParams *params = site->params;
    long long stencil = read_stencil(site);
    if (stencil < 1)
        return;
    const float *paint = params->xray_palette[(stencil - 1) % params->xray_palette_size];
    for (int c = 0; c < 3; c++)
        site->out.picture[c] = mix(site->out.picture[c], paint[c], params->xray_opacity);
}

// A marked object gets a rim where it is seen, and its x-ray colour where it is hidden.
static void marked_objects(Site *site) {
    const cel_frame *frame = site->frame;
    double marked = has(&frame->custom_depth) ? read_depth(site, &frame->custom_depth, 0, 0) : SKY;
    if (marked >= SKY)
        return;
    double scene = has(&frame->depth) ? read_depth(site, &frame->depth, 0, 0) : SKY;
    double behind = scene * (1.0 + site->params->xray_bias);
    watch_threshold(site, marked, behind, FLOAT_ROUNDING);
    if (marked > behind)
        xray(site);
    else
        rim(site);
}

static void tonemap(Site *site) {
    bool mapped = CEL_FORMAT_COMPONENT(site->frame->color.format) == CEL_SRGB8;
    for (int c = 0; c < 3; c++) {
        double value = site->out.picture[c] * site->params->tonemap_exposure;
        if (!site->params->tonemap_clip && !mapped && value > 0.8)
            value = 0.8 + 0.2 * (value - 0.8) / (value - 0.6);
        site->out.display[c] = (uint8_t)lround(255 * texel_encode_srgb(sat(value)));
    }
    site->out.display[3] = 255;
}

static void compose(Site *site) {
    ink(site);
    marked_objects(site);
    tonemap(site);
}

ClassicPixel classic_pixel(const cel_frame *frame, const ClassicParams *params, int x, int y) {
    Site site = {.frame = frame, .params = params, .x = x, .y = y};
    read_color(&site, &frame->color, site.color);
    read_color(&site, &frame->albedo, site.albedo);
    site.out.light = luma(site.color) / fmax(luma(site.albedo), 1e-6);
    band(&site);
    tint(&site);
    highlight(&site);
    shade(&site);
    outline(&site);
    crease(&site);

    Site other = site;
    compose(&site);
    if (site.out.outline_in_doubt) {
        other.out.outline = 1 - other.out.outline;
        compose(&other);
    }
    memcpy(site.out.alternative, (site.out.outline_in_doubt ? &other : &site)->out.display, 4);
    return site.out;
}
