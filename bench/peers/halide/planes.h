// The planes of a filter in Halide, and the families of hand schedules over them.
#ifndef CEL_BENCH_PEERS_HALIDE_PLANES_H
#define CEL_BENCH_PEERS_HALIDE_PLANES_H

#include "bench/peers/halide/frame.h"

#include <string>
#include <utility>

namespace peers {

inline Tuple channels(const FuncRef &pixel) {
    return pixel.size() == 1 ? Tuple(Expr(pixel)) : Tuple(pixel);
}

template <typename Self> class PlanesGenerator : public Generator<Self> {
  public:
    // Where planes are stored, as in `gray:3,columns:batch`. The others are inlined.
    //   a number  a window of that many rows, which slides down a CPU's strip or tile
    //   batch     what a CPU needs for a stretch of a row, or a GPU for one thread
    //   tile      what a tile needs; on a GPU, in shared memory
    //   frame     all of it, by a GPU kernel of its own
    GeneratorParam<std::string> keep{"keep", ""};
    GeneratorParam<int> width{"width", 0}, height{"height", 0}; // of a tile, if there are any
    GeneratorParam<int> strips{"strips", 1};                    // of the frame, if there are not
    GeneratorParam<int> batch{"batch", 1};       // a CPU's vectors, or the rows of a GPU's thread
    GeneratorParam<int> vectors{"vectors", 1};   // to a step of a CPU's loops
    GeneratorParam<int> prefetch{"prefetch", 0}; // the source, this many rows below the output's
    GeneratorParam<bool> align{"align", false};  // start rows a whole vector before the frame

  protected:
    Var x{"x"}, y{"y"};

    // Planes that are computed side by side are one tuple, which is what compute_with would give.
    Func plane(const std::string &name, const Tuple &value) {
        Func made(name + "_plane");
        made(x, y) = value;
        std::string list = keep.value() + ",";
        if (size_t at = list.find(name + ":"); at != std::string::npos) {
            at += name.size() + 1;
            kept.emplace_back(made, list.substr(at, list.find(',', at) - at));
        }
        return made;
    }

    int lanes() const {
        const Target device = this->get_target();
        return device.has_gpu_feature() ? 1 : vectors * device.natural_vector_size<float>();
    }

    // A last strip or tile overlaps the one before it: under a guard, no border would be peeled.
    void schedule_cpu(Func output, const Expr &rows, const ImageParam &source) {
        const TailStrategy overlap = TailStrategy::ShiftInwards;
        Expr task_rows = width > 0 ? Expr(height) : (rows - 1) / strips + 1;
        output.split(y, yo, y, task_rows, overlap).parallel(yo).never_partition({y, yo});
        if (width > 0)
            output.split(x, xo, x, width, overlap).reorder(x, y, xo).never_partition({xo});
        output.split(x, stretch, x, batch * lanes(), overlap).vectorize(x, lanes());
        Var task = width > 0 ? xo : yo;
        for (auto &[f, where] : kept) {
            if (where == "batch" || where == "tile")
                f.compute_at(output, where == "tile" ? xo : stretch).hoist_storage(output, yo);
            else
                f.store_at(output, task).compute_at(output, y).fold_storage(y, std::stoi(where));
            f.vectorize(x, lanes(), TailStrategy::RoundUp).align_storage(x, 16);
            f.never_partition({y});
            if (align && where != "batch")
                f.align_bounds(x, 16);
        }
        if (prefetch > 0)
            output.prefetch(source, x, y, Expr(prefetch), PrefetchBoundStrategy::NonFaulting);
    }

    // A block has as many threads as its largest plane needs, so tiles leave room for their halo.
    void schedule_gpu(Func output) {
        output.tile(x, y, xo, yo, x, y, width, height, TailStrategy::ShiftInwards);
        spread_over_threads(output.gpu_blocks(xo, yo));
        for (auto &[f, where] : kept) {
            if (where == "batch")
                f.compute_at(output, x).unroll(x).unroll(y);
            else if (where == "tile")
                spread_over_threads(f.compute_at(output, xo));
            else
                f.compute_root().gpu_tile(x, y, xo, yo, x, y, 32, 8, TailStrategy::RoundUp);
        }
    }

  private:
    Var xo{"xo"}, yo{"yo"}, yi{"yi"}, stretch{"stretch"};
    std::vector<std::pair<Func, std::string>> kept;

    void spread_over_threads(Func f) {
        f.split(y, y, yi, batch, TailStrategy::RoundUp).reorder(yi, x, y).unroll(yi);
        f.gpu_threads(x, y);
    }
};

} // namespace peers

#endif
