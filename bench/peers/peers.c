#include "bench/peers/peers.h"

#include "bench/peers/variant.h"

static cel_status glsl_chain(const Workload *workload, Candidate *candidate, cel_error *error) {
    return fastest_variant(workload, glsl_chain_variant, GLSL_CHAIN_VARIANTS, candidate, error);
}

static cel_status glsl_compute_chain(const Workload *workload, Candidate *candidate,
                                     cel_error *error) {
    return fastest_variant(workload, glsl_compute_chain_variant, GLSL_COMPUTE_CHAIN_VARIANTS,
                           candidate, error);
}

static cel_status glsl_single(const Workload *workload, Candidate *candidate, cel_error *error) {
    return fastest_variant(workload, glsl_single_variant, GLSL_SINGLE_VARIANTS, candidate, error);
}

static cel_status halide(const Workload *workload, Candidate *candidate, cel_error *error) {
#ifdef CELFUSE_HAS_HALIDE
    if (!cel_context_cl(workload->context))
        return FAIL(error, CEL_ERROR_NO_DEVICE, "Halide runs beside an OpenCL device only");
    if (cel_context_device(workload->context)->type == CEL_DEVICE_GPU)
        return fastest_variant(workload, halide_gpu_variant, HALIDE_VARIANTS, candidate, error);
    return fastest_variant(workload, halide_cpu_variant, HALIDE_VARIANTS, candidate, error);
#else
    (void)workload;
    (void)candidate;
    return FAIL(error, CEL_ERROR_ARGUMENT,
                "built without Halide; docs/peers.md says how to add it");
#endif
}

const Peer peers[] = {
    {"glsl-chain", glsl_chain},
    {"glsl-compute-chain", glsl_compute_chain},
    {"glsl-single", glsl_single},
    {"halide", halide},
    {NULL, NULL},
};
