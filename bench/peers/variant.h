// A peer is the fastest of several variants. These are its parts, which tests also run one by one.
#ifndef CEL_BENCH_PEERS_VARIANT_H
#define CEL_BENCH_PEERS_VARIANT_H

#include "bench/workloads/candidate.h"

// Like CandidateCreate. `variant` counts from 0.
typedef cel_status VariantCreate(const Workload *workload, int variant, Candidate *candidate,
                                 cel_error *error);

// Of the variants that can be created and give the reference's picture, keeps the fastest. If there
// is none, the error is that of the first.
cel_status fastest_variant(const Workload *workload, VariantCreate *create, int count,
                           Candidate *candidate, cel_error *error);

enum { GLSL_CHAIN_VARIANTS = 2, GLSL_COMPUTE_CHAIN_VARIANTS = 4, GLSL_SINGLE_VARIANTS = 4 };
VariantCreate glsl_chain_variant, glsl_compute_chain_variant, glsl_single_variant;

// These exist only in a build with Halide. A style has at most this many; past its last, they fail
// with CEL_ERROR_NO_DEVICE. The GPU's run on any OpenCL device, and also through CUDA on NVIDIA's.
enum { HALIDE_VARIANTS = 16 };
VariantCreate halide_cpu_variant, halide_gpu_variant;

#endif
