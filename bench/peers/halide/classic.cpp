// `classic` in Halide.
#include "bench/peers/halide/frame.h"
#include "bench/peers/params.h"

#include <cstddef>
#include <vector>

namespace {

using namespace peers;

constexpr float sky = 1e9f;
constexpr int param_count = sizeof(PeerParams) / sizeof(float);

#define PARAM(name) param(offsetof(PeerParams, name))

// A minimax fit, good to 0.035%.
Expr from_srgb(const Expr &c) {
    Expr curve = polynomial(
        c, {0.0008885973f, 0.03376838f, 0.50891493f, 0.70575315f, -0.36264381f, 0.11366233f});
    return select(c < 0.04045f, c * (1 / 12.92f), curve);
}

Expr bits(const Expr &word, int shift, int count) {
    return cast<int>((word >> shift) & ((1 << count) - 1));
}

class Classic : public Generator<Classic> {
  public:
    // Each run of pixels computes only the effects that it needs. Widths must be whole runs.
    GeneratorParam<bool> skip{"skip", false};
    // Encode the output in a loop of its own, and prefetch, as celfuse does.
    GeneratorParam<bool> batch{"batch", false};
    // With `skip`, prefetch for each vector and not each run, which reaches every cache line.
    GeneratorParam<bool> every_line{"every_line", false};

    Input<Buffer<uint32_t, 3>> color_words{"color"};
    Input<Buffer<uint8_t, 2>> color_bytes{"color_bytes"};
    Input<Buffer<uint32_t, 2>> albedo_words{"albedo"};
    Input<Buffer<uint32_t, 2>> normal_words{"normal"};
    Input<Buffer<float, 2>> depth{"depth"};
    Input<Buffer<float, 2>> custom_depth{"custom_depth"};
    Input<Buffer<uint8_t, 2>> stencil{"stencil"};
    Input<Buffer<float, 1>> params{"params"};
    Output<Buffer<uint32_t, 2>> output{"output"};

    void generate() {
        define_inputs();
        define_shading();
        define_outline();
        define_crease();
        define_marked_objects();
        define_output();
    }

    void schedule() {
        describe_frame(output, color_words, color_bytes,
                       {albedo_words, normal_words, depth, custom_depth, stencil});
        params.dim(0).set_bounds(0, param_count).set_estimate(0, param_count);
        if (using_autoscheduler())
            return;
        if (get_target().has_gpu_feature())
            schedule_gpu();
        else if (skip)
            schedule_skipping_cpu();
        else
            schedule_cpu();
    }

  private:
    static constexpr int run = 32; // pixels of a row that are skipped together

    Var x{"x"}, y{"y"}, xo{"xo"}, xi{"xi"}, yo{"yo"}, yi{"yi"};
    Func color{"scene_color"}, albedo{"surface_albedo"}, normal{"stored_normal"};
    Func marked_depth{"marked_depth"}, light{"light"}, tint{"tint"}, shaded{"shaded"};
    Func outline{"outline"}, crease{"crease"}, picture{"picture"};
    Func normal_word{"normal_word"}, run_need{"run_need"}, runs{"runs"};
    RDom in_run{0, run};

    // One field of PeerParams: a float, or by index an array of them.
    struct Field {
        Func floats;
        int first;
        Expr operator[](int index) const {
            return floats(first + index);
        }
    };
    Field param(size_t offset) {
        return {params, static_cast<int>(offset / sizeof(float))};
    }

    void define_inputs() {
        color(x, y) = read_color(color_words, x, y, get_target());
        albedo(x, y) = rgb([&](int c) {
            return from_srgb(cast<float>(bits(albedo_words(x, y), 8 * c, 8)) * (1 / 255.0f));
        });
        normal_word = BoundaryConditions::repeat_edge(normal_words);
        normal(x, y) = rgb([&](int c) { return cast<float>(bits(normal_word(x, y), 10 * c, 10)); });
        marked_depth = BoundaryConditions::repeat_edge(custom_depth);
    }

    // Albedo under 0.003, which is an sRGB code under 10.
    Expr is_unlit() {
        Expr word = albedo_words(x, y);
        return max(bits(word, 0, 8), bits(word, 8, 8), bits(word, 16, 8)) < 10;
    }

    Expr is_lit() {
        return light(x, y) >= PARAM(band_threshold)[0];
    }

    void define_shading() {
        Tuple s = color(x, y), a = albedo(x, y);
        light(x, y) = luma(s) / max(luma(a), 1e-6f);

        Tuple ambient =
            rgb([&](int c) { return min(select(a[c] < 1e-3f, light(x, y), s[c] / a[c]), 1.0f); });
        Expr level = luma(ambient);
        Expr strength = select(level > 1e-6f, PARAM(tint_strength)[0], 0.0f);
        Expr gain = strength / max(level, 1e-6f);
        tint(x, y) = rgb([&](int c) { return ambient[c] * gain + (1 - strength); });

        Expr gleams = light(x, y) > PARAM(specular_threshold)[0];
        shaded(x, y) = rgb([&](int c) {
            Expr flat = a[c] * select(is_lit(), 1.0f, PARAM(band_shadow)[c]) +
                        select(gleams, PARAM(specular_color)[c], 0.0f);
            return select(is_unlit(), s[c], flat * tint(x, y)[c]);
        });
    }

    void define_outline() {
        auto d = [&](int dx, int dy) -> Expr { return marked_depth(x + dx, y + dy); };
        // Differences come first, or sky would swallow the distances beside it.
        auto across = [&](int dx, int dy) { return strict_float(d(dx, dy) - d(-dx, -dy)); };
        Expr gx = across(1, 1) + across(1, -1) + 2 * across(1, 0);
        Expr gy = across(1, 1) - across(1, -1) + 2 * across(0, 1);
        auto row = [&](int dy) { return min(d(-1, dy), d(0, dy), d(1, dy)); };
        Expr nearest = min(row(-1), row(0), row(1));
        Expr steep = abs(gx) + abs(gy) > PARAM(outline_threshold)[0] * nearest;
        // On a plane 1/z is affine. Pairs of taps that cross the border do not count.
        auto bend = [&](int dx, int dy) {
            return abs(d(0, 0) * (fast_inverse(d(dx, dy)) + fast_inverse(d(-dx, -dy))) - 2);
        };
        Expr wide = likely(x > 0 && x < custom_depth.dim(0).max());
        Expr tall = likely(y > 0 && y < custom_depth.dim(1).max());
        Expr most = max(select(wide, bend(1, 0), 0.0f), select(tall, bend(0, 1), 0.0f),
                        select(wide && tall, max(bend(1, 1), bend(1, -1)), 0.0f));
        outline(x, y) = select(steep && most >= PARAM(outline_bend)[0], 1.0f, 0.0f);
    }

    // Works on the stored whole numbers, and scales once.
    void define_crease() {
        Expr limit = PARAM(crease_limit)[0] * (1023 / 2.0f);
        Tuple bend = rgb([&](int c) {
            auto toward = [&](int dx, int dy) {
                return clamp(normal(x, y)[c] - normal(x + dx, y + dy)[c], -limit, limit);
            };
            return abs(toward(-1, 0) + toward(1, 0) + toward(0, -1) + toward(0, 1));
        });
        Expr sharpness = min((bend[0] + bend[1] + bend[2]) * (2 / 1023.0f), 1.0f);
        Expr square = sharpness * sharpness;
        crease(x, y) = square * square * PARAM(crease_strength)[0];
    }

    Expr inked(int c, const Expr &line) {
        return shaded(x, y)[c] + line * (PARAM(outline_color)[c] - shaded(x, y)[c]);
    }

    void define_marked_objects() {
        Expr marked = custom_depth(x, y) < sky;
        Expr behind = custom_depth(x, y) > depth(x, y) * (1 + PARAM(xray_bias)[0]);
        Expr rim = select(marked && !behind && is_lit(), PARAM(rim_intensity)[0], 0.0f);
        Expr entry = cast<int>(stencil(x, y));
        Expr cover = select(marked && behind && entry > 0, PARAM(xray_opacity)[0], 0.0f);
        Expr odd = (entry & 1) == 1, first_pair = ((entry - 1) & 2) == 0;
        picture(x, y) = rgb([&](int c) {
            Field palette = PARAM(palette);
            Expr paint = select(first_pair, select(odd, palette[c], palette[4 + c]),
                                select(odd, palette[8 + c], palette[12 + c]));
            Expr under =
                inked(c, max(outline(x, y), crease(x, y))) + rim * outline(x, y) * albedo(x, y)[c];
            return under + cover * (paint - under);
        });
    }

    Expr displayed(const Tuple &linear) {
        return to_srgb_word(rgb([&](int c) {
            Expr value = max(linear[c] * PARAM(exposure)[0], 0.0f);
            return select(value > 0.8f, 1 - 0.04f / (value - 0.6f), value);
        }));
    }

    void define_output() {
        if (skip)
            define_skipping_output();
        else
            output(x, y) = displayed(picture(x, y));
    }

    // Halide has no branches, but an update can be limited to where a condition holds.
    void define_skipping_output() {
        Expr marked = cast<bool>(0), bent = cast<bool>(0);
        for (int dy = -1; dy <= 1; dy++)
            for (int dx = -1; dx <= 1; dx++) {
                marked = marked || marked_depth(x + dx, y + dy) < sky;
                if (dx * dy == 0)
                    bent = bent || normal_word(x + dx, y + dy) != normal_word(x, y);
            }
        // Each level of need takes in the ones below it.
        Func need{"need"};
        need(x, y) = select(marked, 3, bent, 2, is_unlit(), 0, 1);
        run_need(xo, y) = 0;
        run_need(xo, y) = max(run_need(xo, y), need(xo * run + in_run, y));

        const Tuple pictures[] = {color(x, y), shaded(x, y),
                                  rgb([&](int c) { return inked(c, crease(x, y)); }),
                                  picture(x, y)};
        runs(xi, xo, y) = undef<uint32_t>();
        for (int level = 0; level < 4; level++) {
            Func path;
            path(x, y) = displayed(pictures[level]);
            RDom once(0, 1); // always 0; it carries the condition
            once.where(run_need(xo, y) == level + once);
            runs(xi, xo, y) = path(xo * run + xi, y + once);
        }
        Expr word = runs(x % run, x / run, y);
        if (every_line)
            word = pretend_to_read(word, {color_bytes(8 * x, y), albedo_words(x, y),
                                          reinterpret<uint32_t>(depth(x, y)), stencil(x, y)});
        output(x, y) = word;
    }

    int lanes() const {
        return natural_vector_size<float>();
    }

    void prefetch_planes(int steps) {
        ImageParam source = every_line ? ImageParam(color_bytes) : ImageParam(color_words);
        for (const ImageParam &plane :
             std::vector<ImageParam>{source, albedo_words, depth, stencil})
            output.prefetch(plane, every_line ? xi : xo, xo, steps,
                            PrefetchBoundStrategy::NonFaulting);
    }

    // Everything is inlined. Halide peels the borders off the vector loop by itself.
    void schedule_cpu() {
        output.split(y, yo, yi, 16, TailStrategy::GuardWithIf).parallel(yo);
        if (!batch) {
            output.vectorize(x, lanes(), TailStrategy::GuardWithIf);
            return;
        }
        output.split(x, xo, xi, 8 * lanes(), TailStrategy::GuardWithIf).vectorize(xi, lanes());
        picture.compute_at(output, xo).vectorize(x, lanes(), TailStrategy::GuardWithIf);
        prefetch_planes(3);
    }

    // Padded copies of the stencils' rows slide down each strip, so that no run meets a border.
    void schedule_skipping_cpu() {
        output.split(y, yo, yi, 16, TailStrategy::GuardWithIf).parallel(yo);
        for (Func padded : {marked_depth, normal_word})
            padded.store_at(output, yo)
                .compute_at(output, yi)
                .fold_storage(padded.args()[1], 4)
                .vectorize(padded.args()[0], lanes());
        output.dim(0).set_extent(output.dim(0).extent() / run * run);
        output.split(x, xo, xi, run, TailStrategy::RoundUp).vectorize(xi, lanes());
        run_need.compute_at(output, xo).update().atomic().vectorize(in_run);
        runs.compute_at(output, xo).bound(xi, 0, run);
        for (int i = 0; i < runs.num_update_definitions(); i++)
            runs.update(i).reorder(xi, runs.rvars(i)[0]).vectorize(xi, lanes());
        if (batch || every_line)
            prefetch_planes(12);
    }

    void schedule_gpu() {
        output.gpu_tile(x, y, xo, yo, xi, yi, 32, 8, TailStrategy::GuardWithIf);
    }
};

} // namespace

HALIDE_REGISTER_GENERATOR(Classic, classic)
