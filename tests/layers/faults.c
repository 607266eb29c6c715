#include "faults.h"

#include "impostors.h"
#include "layer.h"

#include <stdlib.h>

static Faults faults;

Faults *faults_layer(void) {
    return &faults;
}

static bool fails(const char *name) {
    if (++faults.calls != faults.fail_at)
        return false;
    faults.failed = name;
    return true;
}

static void *refuse(cl_int *code) {
    if (code)
        *code = CL_OUT_OF_RESOURCES;
    return NULL;
}

static cl_int count_if(bool condition, int *counter, int change, cl_int code) {
    if (condition && code == CL_SUCCESS)
        *counter += change;
    return code;
}

// Each function is listed with its parameters' types, which these macros name a, b, c...
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types
#define TYPED_1(A) A a
#define TYPED_2(A, B) A a, B b
#define TYPED_3(A, B, C) A a, B b, C c
#define TYPED_4(A, B, C, D) A a, B b, C c, D d
#define TYPED_5(A, B, C, D, E) TYPED_4(A, B, C, D), E e
#define TYPED_6(A, B, C, D, E, F) TYPED_5(A, B, C, D, E), F f
#define TYPED_7(A, B, C, D, E, F, G) TYPED_6(A, B, C, D, E, F), G g
#define TYPED_11(A, B, C, D, E, F, G, H, I, J, K) TYPED_7(A, B, C, D, E, F, G), H h, I i, J j, K k
#define NAMES_1 a
#define NAMES_2 a, b
#define NAMES_3 a, b, c
#define NAMES_4 a, b, c, d
#define NAMES_5 NAMES_4, e
#define NAMES_6 NAMES_5, f
#define NAMES_7 NAMES_6, g
#define NAMES_11 NAMES_7, h, i, j, k
#define WAITS cl_uint waits, const cl_event *wait_list, cl_event *event

#define CALL(name, n, ...)                                                                         \
    static cl_int hook_##name(TYPED_##n(__VA_ARGS__)) {                                            \
        return fails(#name) ? CL_OUT_OF_RESOURCES : next->name(NAMES_##n);                         \
    }
#define QUERY(name, Object) CALL(name, 5, Object, cl_uint, size_t, void *, size_t *)
#define ENQUEUE(name, n, ...) COMMAND(name, n, cl_command_queue, __VA_ARGS__)
#define ORDER(name) COMMAND(name, 1, cl_command_queue)
#define COMMAND(name, n, ...)                                                                      \
    static cl_int hook_##name(TYPED_##n(__VA_ARGS__), WAITS) {                                     \
        if (fails(#name))                                                                          \
            return CL_OUT_OF_RESOURCES;                                                            \
        return count_if(event, &faults.references, 1,                                              \
                        next->name(NAMES_##n, waits, wait_list, event));                           \
    }
#define CREATE(name, Object, n, ...)                                                               \
    static Object hook_##name(TYPED_##n(__VA_ARGS__), cl_int *code) {                              \
        Object made = fails(#name) ? refuse(code) : next->name(NAMES_##n, code);                   \
        faults.references += made != NULL;                                                         \
        return made;                                                                               \
    }
#define RETAIN(name, Object)                                                                       \
    static cl_int hook_##name(Object a) {                                                          \
        return fails(#name) ? CL_OUT_OF_RESOURCES                                                  \
                            : count_if(true, &faults.references, 1, next->name(a));                \
    }
// Releases never fail here: their caller could do nothing about it.
#define RELEASE(name, Object)                                                                      \
    static cl_int hook_##name(Object a) {                                                          \
        return count_if(true, &faults.references, -1, next->name(a));                              \
    }
// NOLINTEND(bugprone-macro-parentheses)

typedef const size_t *Sizes;
typedef void (*ContextCallback)(const char *, const void *, size_t, void *);
typedef void (*BuildCallback)(cl_program, void *);

#include "faults.inc"

static void *hook_clEnqueueMapBuffer(TYPED_6(cl_command_queue, cl_mem, cl_bool, cl_map_flags,
                                             size_t, size_t),
                                     WAITS, cl_int *code) {
    void *mapped = fails("clEnqueueMapBuffer")
                       ? refuse(code)
                       : next->clEnqueueMapBuffer(NAMES_6, waits, wait_list, event, code);
    faults.mappings += mapped != NULL;
    faults.references += mapped && event;
    return mapped;
}

// An unmap that is made to fail counts too: it was the caller's one way to undo the mapping.
static cl_int count_unmap(TYPED_3(cl_command_queue, cl_mem, void *), WAITS) {
    faults.mappings--;
    return hook_clEnqueueUnmapMemObject(NAMES_3, waits, wait_list, event);
}

static cl_int disguise_device(TYPED_5(cl_device_id, cl_uint, size_t, void *, size_t *)) {
    cl_int code = hook_clGetDeviceInfo(NAMES_5);
    if (code == CL_SUCCESS && d && b == CL_DEVICE_MAX_MEM_ALLOC_SIZE && faults.max_allocation)
        *(cl_ulong *)d = faults.max_allocation;
    if (code != CL_SUCCESS || !faults.as_gpu || !d)
        return code;
    if (b == CL_DEVICE_TYPE)
        *(cl_device_type *)d = CL_DEVICE_TYPE_GPU;
    if (b == CL_DEVICE_LOCAL_MEM_SIZE)
        *(cl_ulong *)d = (cl_ulong)48 * 1024;
    if (b == CL_DEVICE_MAX_COMPUTE_UNITS && faults.compute_units)
        *(cl_uint *)d = (cl_uint)faults.compute_units;
    if (b == CL_DEVICE_MAX_WORK_GROUP_SIZE)
        *(size_t *)d = 1024;
    return code;
}

static cl_int disguise_kernel(TYPED_6(cl_kernel, cl_device_id, cl_uint, size_t, void *, size_t *)) {
    cl_int code = hook_clGetKernelWorkGroupInfo(NAMES_6);
    if (code == CL_SUCCESS && faults.as_gpu && e && c == CL_KERNEL_PRIVATE_MEM_SIZE)
        *(cl_ulong *)e = faults.private_bytes;
    return code;
}

#undef CALL
#undef COMMAND
#undef CREATE
#undef RETAIN
#undef RELEASE
#define CALL(name, ...) hooks->name = hook_##name;
#define COMMAND CALL
#define CREATE CALL
#define RETAIN CALL
#define RELEASE CALL

static uint64_t number_in(const char *variable) {
    const char *text = getenv(variable);
    return text ? strtoull(text, NULL, 10) : 0;
}

void layer_install(cl_icd_dispatch *hooks) {
#include "faults.inc"
    hooks->clEnqueueMapBuffer = hook_clEnqueueMapBuffer;
    hooks->clEnqueueUnmapMemObject = count_unmap;
    hooks->clGetDeviceInfo = disguise_device;
    hooks->clGetKernelWorkGroupInfo = disguise_kernel;
    install_impostors(hooks);
    faults.compute_units = number_in("FAULTS_COMPUTE_UNITS");
    faults.private_bytes = number_in("FAULTS_PRIVATE_BYTES");
    faults.max_allocation = number_in("FAULTS_MAX_ALLOCATION");
    faults.as_gpu = getenv("FAULTS_AS_GPU") != NULL;
}
