#include "glkit/glkit.h"

#include "gl/software.h"
#include "opencl/device.h"

#include <glad/egl.h>
#include <string.h>

// What the OpenGL device should be.
typedef struct {
    cel_device_info opencl;
    bool software;
    bool has_uuid;
    uint8_t uuid[DEVICE_UUID_SIZE];
} Wanted;

typedef enum { NO_CONTEXT, WRONG_KIND, RIGHT_KIND, SAME_CARD } Rank;

GLADapiproc headless_function(const char *name) {
    return (GLADapiproc)eglGetProcAddress(name);
}

// ---- Choosing a device ----

// This also loads OpenCL's drivers, some of which vanish or crash if Mesa is loaded first.
static cel_status ask_opencl(const HeadlessDesc *desc, Wanted *wanted, cel_error *error) {
    cl_device_id device = NULL;
    if (desc->opencl.queue)
        CL_TRY(clGetCommandQueueInfo(desc->opencl.queue, CL_QUEUE_DEVICE, sizeof(cl_device_id),
                                     &device, NULL),
               "to describe the queue");
    else
        TRY(device_choose(desc->opencl.device, &device, error));
    TRY(device_describe(device, &wanted->opencl, error));
    bool on_cpu = wanted->opencl.type == CEL_DEVICE_CPU;
    wanted->software = on_cpu && desc->like_opencl;
    wanted->has_uuid = !on_cpu && device_uuid(device, wanted->uuid);
    return CEL_OK;
}

static bool egl_knows_as(EGLDeviceEXT device, const uint8_t uuid[DEVICE_UUID_SIZE]) {
    PFNEGLQUERYDEVICESTRINGEXTPROC query_string =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    const char *extensions = query_string ? query_string(device, EGL_EXTENSIONS) : NULL;
    if (!extensions || !strstr(extensions, "EGL_EXT_device_persistent_id"))
        return false;
    PFNEGLQUERYDEVICEBINARYEXTPROC query_binary =
        (PFNEGLQUERYDEVICEBINARYEXTPROC)eglGetProcAddress("eglQueryDeviceBinaryEXT");
    uint8_t own[DEVICE_UUID_SIZE];
    EGLint size = 0;
    return query_binary && query_binary(device, EGL_DEVICE_UUID_EXT, sizeof own, own, &size) &&
           size == sizeof own && memcmp(own, uuid, sizeof own) == 0;
}

// Of the current context. Drivers that give EGL no UUID may still give one here.
static bool gl_knows_as(const uint8_t uuid[DEVICE_UUID_SIZE]) {
    GLint count = 0;
    if (GLAD_GL_EXT_memory_object)
        glGetIntegerv(GL_NUM_DEVICE_UUIDS_EXT, &count);
    for (GLint i = 0; i < count; i++) {
        uint8_t own[GL_UUID_SIZE_EXT] = {0};
        glGetUnsignedBytei_vEXT(GL_DEVICE_UUID_EXT, (GLuint)i, own);
        if (memcmp(own, uuid, sizeof own) == 0)
            return true;
    }
    return false;
}

// Of the current context, which is on `device`.
static Rank rank_context(EGLDeviceEXT device, const Wanted *wanted) {
    // Only the context can tell: Mesa draws in software on a card that it has no driver for.
    if (gl_is_software((const char *)glGetString(GL_RENDERER)) != wanted->software)
        return WRONG_KIND;
    bool same =
        wanted->has_uuid && (egl_knows_as(device, wanted->uuid) || gl_knows_as(wanted->uuid));
    return same ? SAME_CARD : RIGHT_KIND;
}

// The wanted card comes first if EGL can name it, so that no other has to be opened.
static int list_devices(const Wanted *wanted, EGLDeviceEXT devices[MAX_DEVICES]) {
    if (!gladLoaderLoadEGL(EGL_NO_DISPLAY) || !eglGetPlatformDisplayEXT)
        return 0;
    // By name, since NVIDIA's EGL has this without listing EGL_EXT_device_enumeration.
    PFNEGLQUERYDEVICESEXTPROC query =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLint count = 0;
    if (!query || !query(MAX_DEVICES, devices, &count))
        return 0;
    for (int i = 1; i < count && wanted->has_uuid; i++) {
        EGLDeviceEXT device = devices[i];
        if (egl_knows_as(device, wanted->uuid)) {
            memmove(devices + 1, devices, (size_t)i * sizeof *devices);
            devices[0] = device;
            break;
        }
    }
    return count;
}

// ---- Contexts ----

static bool enter(const Headless *headless) {
    return headless->context && headless_use(headless, NULL) == CEL_OK &&
           gladLoadGL(headless_function);
}

static bool open_device(Headless *headless, EGLDeviceEXT device, const HeadlessDesc *desc) {
    EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    // glad learns EGL's version, and so loads its later functions, from an initialized display.
    if (!eglInitialize(display, NULL, NULL) || !gladLoaderLoadEGL(display))
        return false;
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                 desc->major,
                                 EGL_CONTEXT_MINOR_VERSION,
                                 desc->minor,
                                 EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                 EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                 EGL_NONE};
    eglBindAPI(EGL_OPENGL_API);
    *headless = (Headless){display, eglCreateContext(display, NULL, EGL_NO_CONTEXT, attributes)};
    return enter(headless);
}

static Rank open_best(Headless *headless, const HeadlessDesc *desc, const Wanted *wanted) {
    EGLDeviceEXT devices[MAX_DEVICES];
    int count = list_devices(wanted, devices);
    Rank best = NO_CONTEXT, unbeatable = wanted->has_uuid ? SAME_CARD : RIGHT_KIND;
    for (int i = 0; i < count && best < unbeatable; i++) {
        Headless tried = {0};
        Rank rank =
            open_device(&tried, devices[i], desc) ? rank_context(devices[i], wanted) : NO_CONTEXT;
        headless_destroy(rank > best ? headless : &tried);
        if (rank > best) {
            *headless = tried;
            best = rank;
        }
    }
    return enter(headless) ? best : NO_CONTEXT;
}

cel_status headless_create(Headless *headless, const HeadlessDesc *desc, cel_error *error) {
    *headless = (Headless){0};
    Wanted wanted = {0};
    bool has_opencl = device_is_open(&desc->opencl) ? cel_check_device(NULL, NULL) == CEL_OK
                                                    : !device_is_gl(desc->opencl.device);
    if (has_opencl)
        TRY(ask_opencl(desc, &wanted, error));
    Rank rank = open_best(headless, desc, &wanted);
    cel_status status = CEL_OK;
    if (rank == NO_CONTEXT)
        status = FAIL(error, CEL_ERROR_GL,
                      "no EGL device offers OpenGL %d.%d; install your GPU's driver, or libegl1 "
                      "and libgl1-mesa-dri to draw on the CPU",
                      desc->major, desc->minor);
    else if (rank == WRONG_KIND && desc->like_opencl && has_opencl)
        status = FAIL(error, CEL_ERROR_GL, "OpenGL runs on %s, but OpenCL on %s",
                      (const char *)glGetString(GL_RENDERER), wanted.opencl.name);
    if (status != CEL_OK)
        headless_destroy(headless);
    return status;
}

cel_status headless_use(const Headless *headless, cel_error *error) {
    if (eglGetCurrentContext() == headless->context ||
        eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, headless->context))
        return CEL_OK;
    return FAIL(error, CEL_ERROR_GL, "EGL error 0x%x while making a context current",
                (unsigned)eglGetError());
}

// The display stays initialized: EGL shares it with every other context on its device.
void headless_destroy(Headless *headless) {
    if (headless->context) {
        if (eglGetCurrentContext() == headless->context)
            eglMakeCurrent(headless->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(headless->display, headless->context);
    }
    *headless = (Headless){0};
}
