// Kernels, from the cache or from source.
#include "opencl/executable.h"
#include "runtime/cache.h"

#include <stdlib.h>
#include <string.h>

// Denormals are slow on CPUs and invisible in a picture. Some drivers print their warnings.
#define OPTIONS "-cl-denorms-are-zero -w"

// Left to itself, a compiler may approximate a quotient or a root differently in each kernel.
static const char *options_for(const OpenclContext *context, bool strict) {
    cl_device_fp_config floats = 0;
    if (strict)
        clGetDeviceInfo(context->device, CL_DEVICE_SINGLE_FP_CONFIG, sizeof floats, &floats, NULL);
    return floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT ? OPTIONS
               " -cl-fp32-correctly-rounded-divide-sqrt"
                                                        : OPTIONS;
}

static cl_program load_cached(const OpenclContext *context, uint64_t key, const char *options) {
    size_t size = 0;
    char *entry = cache_read(&context->base, "program", key, &size);
    if (!entry)
        return NULL;
    const unsigned char *binary = (const unsigned char *)entry;
    cl_program program =
        clCreateProgramWithBinary(context->cl, 1, &context->device, &size, &binary, NULL, NULL);
    free(entry);
    if (program && clBuildProgram(program, 1, &context->device, options, NULL, NULL) == CL_SUCCESS)
        return program;
    if (program)
        clReleaseProgram(program);
    context_log(&context->base, "the driver refused a cached program; compiling it again");
    return NULL;
}

// The caller's context may have other devices, each with its own slot for a binary.
static void store_binary(const OpenclContext *context, uint64_t key, cl_program program) {
    enum { MOST = 64 };
    size_t sizes[MOST] = {0};
    unsigned char *binaries[MOST] = {0};
    size_t filled = 0;
    if (!context->base.cache_dir || clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof sizes,
                                                     sizes, &filled) != CL_SUCCESS)
        return;
    size_t slots = filled / sizeof(size_t), built = 0;
    while (built < slots && sizes[built] == 0)
        built++;
    if (built == slots || !(binaries[built] = malloc(sizes[built])))
        return;
    cel_error error;
    if (clGetProgramInfo(program, CL_PROGRAM_BINARIES, slots * sizeof *binaries, binaries, NULL) ==
            CL_SUCCESS &&
        cache_write(&context->base, "program", key, binaries[built], sizes[built], &error) !=
            CEL_OK)
        context_log(&context->base, error.message);
    free(binaries[built]);
}

static cel_status report_build_log(const OpenclContext *context, cl_program program,
                                   cel_error *error) {
    size_t size = 0;
    clGetProgramBuildInfo(program, context->device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = calloc(size + 1, 1);
    if (!log)
        return FAIL_MEMORY(error);
    clGetProgramBuildInfo(program, context->device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    context_log(&context->base, log);
    const char *line = strstr(log, "error");
    for (line = line ? line : log; line > log && line[-1] != '\n';)
        line--;
    error_set(error, CEL_ERROR_COMPILE, "a kernel does not compile: %.*s", (int)strcspn(line, "\n"),
              line);
    free(log);
    return CEL_ERROR_COMPILE;
}

static cel_status build_program(const OpenclContext *context, const char *source, bool strict,
                                cl_program *program, bool *from_source, cel_error *error) {
    const char *options = options_for(context, strict);
    uint64_t key = hash_string(hash_string(HASH_SEED, options), source);
    *program = load_cached(context, key, options);
    *from_source = !*program;
    if (*program)
        return CEL_OK;

    cl_int code = CL_SUCCESS;
    cl_program built = clCreateProgramWithSource(context->cl, 1, &source, NULL, &code);
    CL_TRY(code, "to create a program");
    code = clBuildProgram(built, 1, &context->device, options, NULL, NULL);
    cel_status status = code == CL_BUILD_PROGRAM_FAILURE
                            ? report_build_log(context, built, error)
                            : opencl_status(code, "to build a program", error);
    if (status != CEL_OK) {
        clReleaseProgram(built);
        return status;
    }
    store_binary(context, key, built);
    *program = built;
    return CEL_OK;
}

// OpenCL keeps whatever enqueued work still needs.
static void release_program(Executable *executable) {
    for (int k = 0; k < CEL_MAX_KERNELS; k++) {
        if (executable->kernels[k])
            clReleaseKernel(executable->kernels[k]);
        executable->kernels[k] = NULL;
    }
    if (executable->program)
        clReleaseProgram(executable->program);
    executable->program = NULL;
    for (int n = 0; n < MAX_NODES; n++)
        release_memory(&executable->intermediates[n].memory);
    release_memory(&executable->marks.memory);
    for (int set = 0; set < COPY_SETS; set++)
        copies_release(&executable->copies[set]);
}

cel_status opencl_compile(cel_context *context, const Plan *plan, const char *source,
                          Executable **executable, bool *from_source, cel_error *error) {
    if (!*executable && !(*executable = calloc(1, sizeof **executable)))
        return FAIL_MEMORY(error);
    Executable *made = *executable;
    made->context = opencl_of(context);
    release_program(made);
    TRY(build_program(made->context, source, plan->strict, &made->program, from_source, error));
    cl_int code = CL_SUCCESS;
    for (int k = 0; k < plan->kernel_count && code == CL_SUCCESS; k++)
        made->kernels[k] = clCreateKernel(made->program, plan->kernels[k].name, &code);
    return opencl_status(code, "to create a kernel", error);
}

size_t opencl_private_bytes(const Executable *executable, int kernel) {
    cl_ulong bytes = 0;
    clGetKernelWorkGroupInfo(executable->kernels[kernel], executable->context->device,
                             CL_KERNEL_PRIVATE_MEM_SIZE, sizeof bytes, &bytes, NULL);
    return (size_t)bytes;
}

void opencl_discard(Executable *executable) {
    for (int set = 0; set < COPY_SETS; set++)
        overlap_end(&executable->copies[set], NULL);
    release_program(executable);
    release_memory(&executable->tables);
    release_memory(&executable->shares.memory);
    free(executable);
}
