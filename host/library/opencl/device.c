#include "opencl/device.h"

#include "base/text.h"
#include "opencl/loader.h"

#include <CL/cl_ext.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_PLATFORMS = 16 };

cel_status device_list(cl_device_id *ids, int capacity, int *count, cel_error *error) {
    *count = 0;
    TRY(opencl_load(error));
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint platform_count = 0;
    if (clGetPlatformIDs(MAX_PLATFORMS, platforms, &platform_count) != CL_SUCCESS)
        platform_count = 0;
    for (cl_uint p = 0; p < platform_count && p < MAX_PLATFORMS && *count < capacity; p++) {
        cl_uint room = (cl_uint)(capacity - *count), found = 0;
        if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, room, ids + *count, &found) ==
            CL_SUCCESS)
            *count += (int)(found < room ? found : room);
    }
    if (*count == 0 && platform_count > 0)
        return FAIL(error, CEL_ERROR_NO_DEVICE,
                    "no OpenCL driver lists a device; check your GPU's driver. PoCL lists none if "
                    "it cannot write its cache, so set POCL_CACHE_DIR to a folder that it can");
    if (*count == 0)
        return FAIL(error, CEL_ERROR_NO_DEVICE,
                    "no OpenCL device found; install your GPU's OpenCL driver, or PoCL "
                    "(pocl-opencl-icd) to run on the CPU");
    return CEL_OK;
}

// The caller frees it. NULL on failure.
static char *device_string(cl_device_id id, cl_device_info what) {
    size_t size = 0;
    if (clGetDeviceInfo(id, what, 0, NULL, &size) != CL_SUCCESS)
        return NULL;
    char *string = calloc(size + 1, 1);
    if (string && clGetDeviceInfo(id, what, size, string, NULL) == CL_SUCCESS)
        return string;
    free(string);
    return NULL;
}

bool device_has_extension(cl_device_id id, const char *name) {
    char *all = device_string(id, CL_DEVICE_EXTENSIONS);
    size_t length = strlen(name);
    bool found = false;
    for (const char *at = all; at && !found && (at = strstr(at, name)); at += length)
        found = (at == all || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0');
    free(all);
    return found;
}

cel_status device_describe(cl_device_id id, cel_device_info *info, cel_error *error) {
    char name[1024] = "", driver[1024] = "", platform_name[1024] = "";
    cl_platform_id platform = NULL;
    cl_device_type type = 0;
    cl_uint units = 0, clock = 0, width = 0;
    cl_bool images = CL_FALSE;
    *info = (cel_device_info){0};
    const struct {
        cl_device_info what;
        size_t size;
        void *value;
    } queries[] = {
        {CL_DEVICE_NAME, sizeof name, name},
        {CL_DRIVER_VERSION, sizeof driver, driver},
        {CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform},
        {CL_DEVICE_TYPE, sizeof type, &type},
        {CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units},
        {CL_DEVICE_MAX_CLOCK_FREQUENCY, sizeof clock, &clock},
        {CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, sizeof width, &width},
        {CL_DEVICE_IMAGE_SUPPORT, sizeof images, &images},
        {CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof(size_t), &info->max_group_size},
        {CL_DEVICE_LOCAL_MEM_SIZE, sizeof(cl_ulong), &info->local_memory},
        {CL_DEVICE_GLOBAL_MEM_SIZE, sizeof(cl_ulong), &info->global_memory},
        {CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof(cl_ulong), &info->max_allocation},
    };
    for (int i = 0; i < COUNT_OF(queries); i++)
        CL_TRY(clGetDeviceInfo(id, queries[i].what, queries[i].size, queries[i].value, NULL),
               "to describe a device");
    CL_TRY(clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof platform_name, platform_name, NULL),
           "to describe a platform");
    snprintf(info->name, sizeof info->name, "%.127s", name);
    snprintf(info->driver, sizeof info->driver, "%.127s", driver);
    snprintf(info->platform, sizeof info->platform, "%.127s", platform_name);
    info->type = type & CL_DEVICE_TYPE_GPU   ? CEL_DEVICE_GPU
                 : type & CL_DEVICE_TYPE_CPU ? CEL_DEVICE_CPU
                                             : CEL_DEVICE_OTHER;
    info->compute_units = (int)units;
    info->clock_mhz = (int)clock;
    info->vector_width = (int)width;
    info->images = images;
    info->gl_sharing = device_has_extension(id, "cl_khr_gl_sharing");
    return CEL_OK;
}

// 12 for "OpenCL C 1.2 Vendor".
static long language_version(const char *text) {
    char *dot = NULL;
    long major = strtol(text + strcspn(text, "0123456789"), &dot, 10);
    return *dot == '.' ? major * 10 + strtol(dot + 1, NULL, 10) : 0;
}

cel_status device_check_fit(cl_device_id id, cel_error *error) {
    const char *doing = "to describe a device";
    char name[1024] = "", language[1024] = "OpenCL C 1.0"; // which does not know the query
    cl_bool available = CL_FALSE, compiler = CL_FALSE;
    CL_TRY(clGetDeviceInfo(id, CL_DEVICE_NAME, sizeof name, name, NULL), doing);
    CL_TRY(clGetDeviceInfo(id, CL_DEVICE_AVAILABLE, sizeof available, &available, NULL), doing);
    CL_TRY(clGetDeviceInfo(id, CL_DEVICE_COMPILER_AVAILABLE, sizeof compiler, &compiler, NULL),
           doing);
    cl_int code = clGetDeviceInfo(id, CL_DEVICE_OPENCL_C_VERSION, sizeof language, language, NULL);
    if (code != CL_INVALID_VALUE)
        CL_TRY(code, doing);
    const char *otherwise = "or use another device, such as the CPU through PoCL (pocl-opencl-icd)";
    if (!available)
        return FAIL(error, CEL_ERROR_NO_DEVICE,
                    "%s is not available; check its driver and what else holds it, %s", name,
                    otherwise);
    if (!compiler)
        return FAIL(error, CEL_ERROR_NO_DEVICE,
                    "%s has no OpenCL compiler; install a driver that has one, %s", name,
                    otherwise);
    long version = language_version(language);
    if (version < 12)
        return FAIL(error, CEL_ERROR_NO_DEVICE,
                    "%s has OpenCL C %ld.%ld, and 1.2 is needed; install a newer driver, %s", name,
                    version / 10, version % 10, otherwise);
    return CEL_OK;
}

bool device_uuid(cl_device_id id, uint8_t uuid[DEVICE_UUID_SIZE]) {
    return device_has_extension(id, "cl_khr_device_uuid") &&
           clGetDeviceInfo(id, CL_DEVICE_UUID_KHR, DEVICE_UUID_SIZE, uuid, NULL) == CL_SUCCESS;
}

// A GPU with its own memory, then any GPU, then a CPU; among equals, the most compute.
static double merit(cl_device_id id, const cel_device_info *info) {
    cl_bool unified = CL_TRUE;
    clGetDeviceInfo(id, CL_DEVICE_HOST_UNIFIED_MEMORY, sizeof unified, &unified, NULL);
    int rank = info->type == CEL_DEVICE_GPU ? (unified ? 2 : 3) : info->type == CEL_DEVICE_CPU;
    return rank * 1e9 + (double)info->compute_units * info->clock_mhz;
}

static bool contains(const char *text, const char *part) {
    for (; *text; text++)
        if (strncasecmp(text, part, strlen(part)) == 0)
            return true;
    return false;
}

static bool matches(const char *wish, int index, const cel_device_info *info) {
    if (!wish || !*wish)
        return true;
    if (strspn(wish, "0123456789") == strlen(wish) && strlen(wish) < 3)
        return strtol(wish, NULL, 10) == index;
    if (strcasecmp(wish, "cpu") == 0 || strcasecmp(wish, "gpu") == 0)
        return info->type == (tolower(*wish) == 'c' ? CEL_DEVICE_CPU : CEL_DEVICE_GPU);
    if (strcasecmp(wish, "pocl") == 0) // known to everyone by a name that it does not report
        wish = "Portable Computing Language";
    return contains(info->name, wish) || contains(info->platform, wish);
}

static cel_status refuse_wish(const char *wish, const cel_device_info *devices, int count,
                              cel_error *error) {
    Text list = {0};
    for (int i = 0; i < count; i++)
        text_printf(&list, "%s %d %s", i ? "," : "", i, devices[i].name);
    error_set(error, CEL_ERROR_NO_DEVICE, "no OpenCL device matches '%s'; the devices are:%s", wish,
              list.data ? list.data : "");
    text_free(&list);
    return CEL_ERROR_NO_DEVICE;
}

cel_status device_choose(const char *wish, cl_device_id *id, cel_error *error) {
    cl_device_id ids[MAX_DEVICES];
    cel_device_info devices[MAX_DEVICES];
    int count = 0;
    TRY(device_list(ids, MAX_DEVICES, &count, error));
    double best = -1;
    cel_error unfit = {0};
    for (int i = 0; i < count; i++) {
        TRY(device_describe(ids[i], &devices[i], error));
        if (!matches(wish, i, &devices[i]) || device_check_fit(ids[i], &unfit) != CEL_OK)
            continue;
        double own = merit(ids[i], &devices[i]);
        if (own > best) {
            best = own;
            *id = ids[i];
        }
    }
    if (best >= 0)
        return CEL_OK;
    return unfit.status ? FAIL(error, unfit.status, "%s", unfit.message)
                        : refuse_wish(wish, devices, count, error);
}

cel_status cel_check_device(const char *device, cel_error *error) {
    cl_device_id id = NULL;
    return device_choose(device, &id, error);
}

cel_status cel_list_devices(cel_device_info *devices, int capacity, int *count, cel_error *error) {
    if (!count || (capacity > 0 && !devices))
        return FAIL(error, CEL_ERROR_ARGUMENT, "cel_list_devices needs somewhere to write");
    cl_device_id ids[MAX_DEVICES], best = NULL;
    TRY(device_list(ids, MAX_DEVICES, count, error));
    device_choose(NULL, &best, NULL); // unfit devices are listed too, even if they are all there is
    for (int i = 0; i < *count && i < capacity; i++) {
        TRY(device_describe(ids[i], &devices[i], error));
        devices[i].is_default = ids[i] == best;
    }
    return CEL_OK;
}
