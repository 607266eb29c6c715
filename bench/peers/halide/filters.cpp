// `harris`, `unsharp`, `dog` and `kuwahara` in Halide.
#include "bench/peers/halide/planes.h"
#include "bench/peers/params.h"

#include <numeric>

namespace {

using namespace peers;

Expr square(const Expr &x) {
    return x * x;
}

Expr dot(const Tuple &a, const Tuple &b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

class Filter : public PlanesGenerator<Filter> {
  public:
    enum Style { HARRIS, UNSHARP, DOG, KUWAHARA };
    GeneratorParam<Style> style{
        "style",
        HARRIS,
        {{"harris", HARRIS}, {"unsharp", UNSHARP}, {"dog", DOG}, {"kuwahara", KUWAHARA}}};
    // Sum along y before x, so that only the source needs a window of rows.
    GeneratorParam<bool> columns_first{"columns_first", false};

    Input<Buffer<uint32_t, 3>> color_words{"color"};
    Input<Buffer<uint8_t, 2>> color_bytes{"color_bytes"};
    Input<Buffer<float, 1>> params{"params"}; // the style's floats, in order
    Output<Buffer<uint32_t, 2>> output{"output"};

    void generate() {
        color = padded("color", read_color(color_words, x, y, get_target()));
        Tuple (Filter::*const formulas[])() = {&Filter::harris, &Filter::unsharp, &Filter::dog,
                                               &Filter::kuwahara};
        picture = plane("picture", (this->*formulas[style.value()])());
        auto shown = [&](int c) { return clamp(channels(picture(x, y))[c], 0.0f, 1.0f); };
        Expr word = picture.outputs() == 3 ? to_srgb_word(rgb(shown))
                                           : to_srgb_byte(shown(0)) * 0x10101 | Expr(0xff000000U);
        // Prefetches go in the output's loop, which has the arithmetic to hide them behind.
        output(x, y) = prefetch > 0 ? pretend_to_read(word, {color_bytes(8 * x, y)}) : word;
    }

    void schedule() {
        describe_frame(output, color_words, color_bytes, {});
        params.dim(0).set_min(0).set_estimate(0, 2);
        if (using_autoscheduler())
            return;
        if (get_target().has_gpu_feature())
            schedule_gpu(output);
        else
            schedule_cpu(output, output.dim(1).extent(), color_bytes);
        if (sums.defined())
            schedule_sectors();
    }

  private:
    using Weights = std::vector<float>; // of a symmetric kernel, from its middle outwards
    static constexpr int radius = PEER_KUWAHARA_RADIUS;

    Func color, picture;
    Var dx{"dx"}, dy{"dy"}, k{"k"};
    RDom taps{1 - radius, 2 * radius - 1, 0, radius}, in_vector;
    Func place{"place"}, reached{"reached"}, sums{"sums"};

    // Reads stop at the frame's borders, in every plane. `likely` peels them off the loops.
    Func padded(const std::string &name, const Tuple &value) {
        Func within;
        within(x, y) = value;
        return plane(name, within(clamp(likely(x), 0, color_words.dim(1).max()),
                                  clamp(y, 0, color_words.dim(2).max())));
    }

    // One half of a separable blur, of every channel.
    Tuple blur(const Func &source, const Weights &weights, bool first) {
        int across = first != columns_first ? 1 : 0, down = 1 - across;
        std::vector<Expr> blurred;
        for (int c = 0; c < source.outputs(); c++) {
            auto at = [&](int i) { return channels(source(x + i * across, y + i * down))[c]; };
            blurred.push_back(weights[0] * at(0));
            for (int i = 1; i < static_cast<int>(weights.size()); i++)
                blurred[c] += weights[i] * (at(-i) + at(i));
        }
        return Tuple(blurred);
    }

    Tuple blur(const Func &source, const Weights &weights) {
        return blur(plane("half", blur(source, weights, true)), weights, false);
    }

    Tuple sobel(const Func &source, int c) {
        auto towards = [&](int i, int j) {
            return channels(source(x + i, y + j))[c] - channels(source(x - i, y - j))[c];
        };
        return {towards(1, 1) + towards(1, -1) + 2 * towards(1, 0),
                towards(1, 1) - towards(1, -1) + 2 * towards(0, 1)};
    }

    Tuple harris() {
        Tuple g = sobel(plane("gray", Tuple(dot(color(x, y), {0.299f, 0.587f, 0.114f}))), 0);
        Tuple i = padded("gradient", {g[0] * (1 / 12.0f), g[1] * (1 / 12.0f)})(x, y);
        Tuple s = blur(plane("products", {i[0] * i[0], i[1] * i[1], i[0] * i[1]}), {1, 1});
        return Tuple(params(1) * (s[0] * s[1] - square(s[2]) - params(0) * square(s[0] + s[1])));
    }

    Tuple unsharp() {
        Tuple c = color(x, y), blurred = blur(color, {6 / 16.0f, 4 / 16.0f, 1 / 16.0f});
        Tuple detail = rgb([&](int i) { return c[i] - blurred[i]; });
        Expr weight = select(abs(luma(detail)) < params(1), 0.0f, params(0));
        return rgb([&](int i) { return c[i] + weight * detail[i]; });
    }

    Tuple dog() {
        const Weights narrow = {0.399050f, 0.242036f, 0.054006f, 0.004433f};
        const Weights wide = {0.249458f, 0.205199f, 0.114210f, 0.043012f, 0.010960f, 0.001890f};
        Func lightness = plane("lightness", Tuple(sqrt(luma(color(x, y)))));
        Func half =
            plane("half", {blur(lightness, narrow, true)[0], blur(lightness, wide, true)[0]});
        Expr difference = blur(half, wide, false)[1] - blur(half, narrow, false)[0];
        return Tuple(square(1 - clamp(params(1) * (difference - params(0)), 0.0f, 1.0f)));
    }

    // The direction across edges, over the radius, and how much the ellipse narrows.
    Func flow(const Func &roots) {
        Tuple gx = rgb([&](int c) { return sobel(roots, c)[0]; });
        Tuple gy = rgb([&](int c) { return sobel(roots, c)[1]; });
        Tuple t = blur(padded("tensor", {dot(gx, gx), dot(gy, gy), dot(gx, gy)}),
                       {0.200566f, 0.176998f, 0.121649f, 0.065114f, 0.027144f, 0.008812f});
        Expr mean = 0.5f * (t[0] + t[1]), lean = 0.5f * (t[0] - t[1]);
        Expr spread = sqrt(square(lean) + square(t[2])), most = spread + abs(lean) + 1e-9f;
        Expr nx = select(lean < 0, t[2], most), ny = select(lean < 0, most, t[2]);
        Expr shorten = (1.0f / radius) / sqrt(square(nx) + square(ny));
        return plane("flow",
                     {nx * shorten, ny * shorten, square(1 + params(0) * spread / (mean + 1e-4f))});
    }

    // A plain quotient that eight products share would become eight divisions.
    Expr shared_quotient(const Expr &a, const Expr &b) const {
        using Internal::Call;
        return get_target().has_gpu_feature()
                   ? a * fast_inverse(b)
                   : Call::make(a.type(), Call::strict_div, {a, b}, Call::PureIntrinsic);
    }

    // Of a place in the unit disc, for each sector.
    std::vector<Expr> sector_weights(const Tuple &at) const {
        Expr u = at[0], v = at[1], p = 0.70710678f * (u + v), q = 0.70710678f * (v - u);
        std::vector<Expr> petals = {u, p, v, q, -u, -p, -v, -q}, aside = {v, q, u, p};
        for (int i = 0; i < 8; i++)
            petals[i] = square(max(petals[i] + (1 / 3.0f - 3.77f * square(aside[i % 4])), 0.0f));
        Expr share = shared_quotient(square(max(at[2], 0.0f)),
                                     std::accumulate(petals.begin(), petals.end(), Expr(1e-9f)));
        for (Expr &petal : petals)
            petal *= share;
        return petals;
    }

    // As the stage does, a hand schedule passes over the taps that none of a vector's ellipses has.
    void choose_taps() {
        taps.where(square(taps.x) + square(taps.y) < radius * radius && max(taps.x, taps.y) > 0);
        if (using_autoscheduler())
            return;
        in_vector = RDom(0, lanes());
        reached(x, y, dx, dy) = cast<bool>(0);
        reached(x, y, dx, dy) =
            reached(x, y, dx, dy) || place(x * lanes() + in_vector, y, dx, dy)[2] > 0;
        taps.where(reached(x / lanes(), y, taps.x, taps.y));
    }

    // Four moments of sector k, four of the opposite one, and the total weight of either.
    void define_sums(const Func &roots) {
        std::vector<Expr> w = sector_weights(place(x, y, taps.x, taps.y));
        Expr own = mux(k, {w[0], w[1], w[2], w[3]}), opposite = mux(k, {w[4], w[5], w[6], w[7]});
        Tuple ahead = roots(x + taps.x, y + taps.y), behind = roots(x - taps.x, y - taps.y);
        Tuple first(std::vector<Expr>(9, 0.125f));
        for (int i = 0; i < 8; i++)
            first[i] *= roots(x, y)[i % 4];
        sums(x, y, k) = first;
        Tuple next = sums(x, y, k);
        for (int i = 0; i < 4; i++) {
            next[i] += own * ahead[i] + opposite * behind[i];
            next[i + 4] += opposite * ahead[i] + own * behind[i];
        }
        next[8] += own + opposite;
        sums(x, y, k) = next;
    }

    Tuple kuwahara() {
        Tuple c = rgb([&](int i) { return sqrt(color(x, y)[i]); });
        Func roots = plane("roots", {c[0], c[1], c[2], dot(c, c)});
        Tuple edge = flow(roots)(x, y);
        Expr u = (edge[0] * dx + edge[1] * dy) * edge[2], v = edge[0] * dy - edge[1] * dx;
        place(x, y, dx, dy) = Tuple(u, v, 1 - square(u) - square(v));
        choose_taps();
        define_sums(roots);

        Tuple blend = {0.0f, 0.0f, 0.0f, 0.0f};
        for (int sector = 0; sector < 8; sector++) {
            Tuple sum = sums(x, y, sector % 4);
            Expr each = 1 / sum[8];
            Tuple mean = rgb([&](int i) { return sum[sector / 4 * 4 + i] * each; });
            Expr variance = sum[sector / 4 * 4 + 3] * each - dot(mean, mean);
            Expr weight = 1 / (1 + square(square(clamp(params(1) * variance, 0.0f, 1e6f))));
            for (int i = 0; i < 4; i++)
                blend[i] += i < 3 ? weight * mean[i] : weight;
        }
        return rgb([&](int i) { return square(blend[i] / blend[3]); });
    }

    // One vector's sums stay in registers through all its taps. `picture` must be kept.
    void schedule_sectors() {
        sums.compute_at(picture, x).store_in(MemoryType::Register).bound(k, 0, 4).unroll(k);
        sums.update().reorder(x, y, k, taps.x, taps.y).unroll(k);
        place.compute_at(sums, taps.x);
        reached.compute_at(sums, taps.x);
        if (get_target().has_gpu_feature())
            return;
        picture.align_bounds(x, lanes());
        sums.bound_extent(x, lanes()).vectorize(x).update().vectorize(x);
        place.vectorize(x, lanes());
        reached.update().atomic().vectorize(in_vector);
    }
};

} // namespace

HALIDE_REGISTER_GENERATOR(Filter, filter)
