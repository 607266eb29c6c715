#include "opencl/loader.h"

#include <CL/cl_gl.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

typedef void (*Function)(void);

#ifdef _WIN32
#include <windows.h>

#define LOADER "OpenCL.dll"
#define CURE "install your GPU's driver"

static void *open_loader(void) {
    return LoadLibraryExA(LOADER, NULL, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
}

static const char *why_not_open(void) {
    return "cannot load " LOADER;
}

static Function find_function(void *library, const char *name) {
    return (Function)GetProcAddress(library, name);
}
#else
#include <dlfcn.h>

#define LOADER "libOpenCL.so.1"
#define CURE "install ocl-icd-libopencl1 and your GPU's OpenCL driver, or PoCL (pocl-opencl-icd)"

// Names are looked up in the whole program, as if we were linked to the loader. So the program's
// own OpenCL comes first, as does a preloaded tool such as Oclgrind.
static void *open_loader(void) {
    return dlopen(LOADER, RTLD_NOW | RTLD_GLOBAL) ? dlopen(NULL, RTLD_NOW) : NULL;
}

static const char *why_not_open(void) {
    return dlerror();
}

static Function find_function(void *library, const char *name) {
    void *address = dlsym(library, name);
    Function function; // ISO C has no cast from an object pointer
    memcpy(&function, &address, sizeof function);
    return function;
}
#endif

// ---- What functions.inc is written in ----

typedef const size_t *Sizes;
typedef void(CL_CALLBACK *BuildCallback)(cl_program, void *);
typedef void(CL_CALLBACK *ContextCallback)(const char *, const void *, size_t, void *);
#define QUERY cl_uint, size_t, void *, size_t *
#define EVENTS cl_uint, const cl_event *, cl_event *
#define RECTANGLES Sizes, Sizes, Sizes, size_t, size_t, size_t, size_t

#define CALL(name, ...) FORWARD(name, cl_int, CL_INVALID_PLATFORM, __VA_ARGS__)
#define CREATE(name, Object, ...) FORWARD(name, Object, no_object(p1), __VA_ARGS__, cl_int *)

// Parameters are numbered from the last.
#define PARAMETERS_1(type) type p1
#define PARAMETERS_2(type, ...) type p2, PARAMETERS_1(__VA_ARGS__)
#define PARAMETERS_3(type, ...) type p3, PARAMETERS_2(__VA_ARGS__)
#define PARAMETERS_4(type, ...) type p4, PARAMETERS_3(__VA_ARGS__)
#define PARAMETERS_5(type, ...) type p5, PARAMETERS_4(__VA_ARGS__)
#define PARAMETERS_6(type, ...) type p6, PARAMETERS_5(__VA_ARGS__)
#define PARAMETERS_7(type, ...) type p7, PARAMETERS_6(__VA_ARGS__)
#define PARAMETERS_8(type, ...) type p8, PARAMETERS_7(__VA_ARGS__)
#define PARAMETERS_9(type, ...) type p9, PARAMETERS_8(__VA_ARGS__)
#define PARAMETERS_10(type, ...) type p10, PARAMETERS_9(__VA_ARGS__)
#define PARAMETERS_11(type, ...) type p11, PARAMETERS_10(__VA_ARGS__)
#define PARAMETERS_12(type, ...) type p12, PARAMETERS_11(__VA_ARGS__)
#define PARAMETERS_13(type, ...) type p13, PARAMETERS_12(__VA_ARGS__)
#define PARAMETERS_14(type, ...) type p14, PARAMETERS_13(__VA_ARGS__)
#define ARGUMENTS_1 p1
#define ARGUMENTS_2 p2, ARGUMENTS_1
#define ARGUMENTS_3 p3, ARGUMENTS_2
#define ARGUMENTS_4 p4, ARGUMENTS_3
#define ARGUMENTS_5 p5, ARGUMENTS_4
#define ARGUMENTS_6 p6, ARGUMENTS_5
#define ARGUMENTS_7 p7, ARGUMENTS_6
#define ARGUMENTS_8 p8, ARGUMENTS_7
#define ARGUMENTS_9 p9, ARGUMENTS_8
#define ARGUMENTS_10 p10, ARGUMENTS_9
#define ARGUMENTS_11 p11, ARGUMENTS_10
#define ARGUMENTS_12 p12, ARGUMENTS_11
#define ARGUMENTS_13 p13, ARGUMENTS_12
#define ARGUMENTS_14 p14, ARGUMENTS_13

// ---- The table, which is filled once ----

typedef struct {
#define FORWARD(name, Result, failure, count, ...) Result(CL_API_CALL *name)(__VA_ARGS__);
#include "opencl/functions.inc"
#undef FORWARD
} Functions;

static Functions functions;
static char problem[256]; // empty if all of them were found

static Function require(void *library, const char *name) {
    Function function = find_function(library, name);
    if (!function && !problem[0])
        snprintf(problem, sizeof problem, LOADER " lacks %s, and OpenCL 1.2 is needed", name);
    return function;
}

static void load(void) {
    void *library = open_loader();
    if (!library) {
        snprintf(problem, sizeof problem, "%s", why_not_open());
        return;
    }
#define FORWARD(name, Result, failure, count, ...)                                                 \
    functions.name = (Result(CL_API_CALL *)(__VA_ARGS__))require(library, #name);
#include "opencl/functions.inc"
#undef FORWARD
}

static bool is_loaded(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return !problem[0];
}

cel_status opencl_load(cel_error *error) {
    if (!is_loaded())
        return FAIL(error, CEL_ERROR_NO_DEVICE, "OpenCL is not available (%s); " CURE, problem);
    return CEL_OK;
}

// ---- The functions ----

static void *no_object(cl_int *code) {
    if (code)
        *code = CL_INVALID_PLATFORM;
    return NULL;
}

#define FORWARD(name, Result, failure, count, ...)                                                 \
    Result CL_API_CALL name(PARAMETERS_##count(__VA_ARGS__)) {                                     \
        return is_loaded() ? functions.name(ARGUMENTS_##count) : (failure);                        \
    }
#include "opencl/functions.inc"
