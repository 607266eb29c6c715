// The packed frame in Halide: how its planes are laid out, read and written.
#ifndef CEL_BENCH_PEERS_HALIDE_FRAME_H
#define CEL_BENCH_PEERS_HALIDE_FRAME_H

#include <Halide.h>

#include <vector>

namespace peers {

using namespace Halide;

template <typename Formula> Tuple rgb(const Formula &channel) {
    return {channel(0), channel(1), channel(2)};
}

inline Expr luma(const Tuple &color) {
    return 0.3f * color[0] + 0.59f * color[1] + 0.11f * color[2];
}

inline Expr polynomial(const Expr &x, const std::vector<float> &from_constant_up) {
    Expr sum = from_constant_up.back();
    for (size_t i = from_constant_up.size() - 1; i-- > 0;)
        sum = sum * x + from_constant_up[i];
    return sum;
}

// A minimax fit in the square root, good to half a step; scaled to 255, plus a half for rounding.
inline Expr to_srgb_byte(const Expr &c) {
    Expr curve = polynomial(sqrt(c), {-7.6519731f, 346.17023f, -137.87219f, 55.335232f});
    Expr code = cast<int>(select(c < 0.0031308f, c * (255 * 12.92f) + 0.5f, curve));
    return reinterpret<uint32_t>(code); // a cast would become x86's slow one from float to unsigned
}

// From light in 0..1.
inline Expr to_srgb_word(const Tuple &c) {
    return to_srgb_byte(c[0]) | to_srgb_byte(c[1]) << 8 | to_srgb_byte(c[2]) << 16 |
           Expr(0xff000000U);
}

// Halide prefetches only what a loop reads. These bits land under the alpha of an opaque `word`, so
// LLVM drops the reads and keeps the prefetches.
inline Expr pretend_to_read(Expr word, const std::vector<Expr> &values) {
    for (const Expr &value : values)
        word = word | cast<uint32_t>(value) << 24;
    return word;
}

// A pixel of `words` is red and green as halves, then blue and alpha.
inline Tuple read_color(const Func &words, const Expr &x, const Expr &y, const Target &target) {
    return rgb([&](int c) {
        // Clamped to 0..65504 as bits: Halide would clamp floats as halves, with two round trips.
        Expr half = clamp(cast<int16_t>(words(c / 2, x, y) >> (16 * (c % 2))), 0, 0x7bff);
        if (!target.has_feature(Target::OpenCL))
            return cast<float>(reinterpret<float16_t>(half));
        // Halide's OpenCL needs cl_khr_fp16 for half types, which NVIDIA lacks: move the bits.
        Expr bits = cast<int>(half);
        return select(bits < 0x400, cast<float>(bits) * 0x1p-24f,
                      reinterpret<float>((bits << 13) + (112 << 23)));
    });
}

// Every plane has the size of the output and no padding, which spares address arithmetic. The
// estimates are for autoschedulers. `color_bytes` is the colour's memory again, for prefetches:
// Halide 21 steps those by 64 elements, and so would miss lines of a plane of words.
inline void describe_frame(OutputImageParam output, ImageParam color, ImageParam color_bytes,
                           const std::vector<ImageParam> &others) {
    const Region usual = {{0, 1920}, {0, 1080}};
    Expr width = output.dim(0).extent(), height = output.dim(1).extent();
    output.dim(0).set_min(0).dim(1).set_min(0).set_stride(width);
    output.set_estimates(usual);
    color.dim(0).set_bounds(0, 2).dim(1).set_bounds(0, width).set_stride(2);
    color.dim(2).set_bounds(0, height).set_stride(2 * width);
    color.set_estimates({{0, 2}, usual[0], usual[1]});
    color_bytes.dim(0).set_bounds(0, 8 * width).dim(1).set_bounds(0, height).set_stride(8 * width);
    color_bytes.set_estimates({{0, 8 * 1920}, usual[1]});
    for (ImageParam plane : others) {
        plane.dim(0).set_bounds(0, width).dim(1).set_bounds(0, height).set_stride(width);
        plane.set_estimates(usual);
    }
}

} // namespace peers

#endif
