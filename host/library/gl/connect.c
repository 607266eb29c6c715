// Finding the OpenCL device that runs the current GL context.
#include "gl/bridge.h"
#include "opencl/device.h"

#include <CL/cl_gl.h>
#include <string.h>

enum { MAX_PROPERTIES = 32 };

#define GL_SHARING_PROPERTIES(native)                                                              \
    CL_GL_CONTEXT_KHR, (cl_context_properties)(native)->context, (native)->display_property,       \
        (cl_context_properties)(native)->display

// Some runtimes accept GL properties and share nothing, and some crash in the GL calls: only the
// device's own word counts.
static bool can_share(cl_device_id device) {
    return device_has_extension(device, "cl_khr_gl_sharing");
}

// The device of `platform` that runs the GL context, or NULL.
static cl_device_id ask_platform(cl_platform_id platform, const GlNative *native) {
    void *address = clGetExtensionFunctionAddressForPlatform(platform, "clGetGLContextInfoKHR");
    clGetGLContextInfoKHR_fn get_info;
    memcpy(&get_info, &address, sizeof get_info);
    const cl_context_properties properties[] = {
        CL_CONTEXT_PLATFORM, (cl_context_properties)platform, GL_SHARING_PROPERTIES(native), 0};
    cl_device_id device = NULL;
    size_t size = 0;
    bool answered = get_info && get_info(properties, CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR,
                                         sizeof(cl_device_id), &device, &size) == CL_SUCCESS;
    return answered && size > 0 && can_share(device) ? device : NULL;
}

static cel_status find_gl_device(const GlNative *native, cl_device_id *found, cel_error *error) {
    cl_device_id devices[MAX_DEVICES];
    int count = 0;
    TRY(device_list(devices, MAX_DEVICES, &count, error));
    const char *reason = "no OpenCL device has cl_khr_gl_sharing";
    for (int i = 0; i < count && i < MAX_DEVICES; i++) {
        if (!can_share(devices[i]))
            continue;
        reason = "no OpenCL device that has cl_khr_gl_sharing runs this OpenGL context";
        cl_platform_id platform = NULL;
        CL_TRY(clGetDeviceInfo(devices[i], CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform,
                               NULL),
               "to describe a device");
        if ((*found = ask_platform(platform, native)))
            return device_check_fit(*found, error);
    }
    return FAIL(error, CEL_ERROR_GL, "%s", reason);
}

static cel_status check_callers_queue(const GlNative *native, cl_command_queue queue,
                                      cel_error *error) {
    cl_device_id device = NULL;
    cl_context context = NULL;
    CL_TRY(clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, NULL),
           "to describe the queue");
    CL_TRY(clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &context, NULL),
           "to describe the queue");
    if (!can_share(device))
        return FAIL(error, CEL_ERROR_GL, "the queue's device lacks cl_khr_gl_sharing");
    cl_context_properties properties[MAX_PROPERTIES] = {0};
    CL_TRY(clGetContextInfo(context, CL_CONTEXT_PROPERTIES, sizeof properties, properties, NULL),
           "to describe the queue");
    for (int i = 0; i < MAX_PROPERTIES && properties[i]; i += 2)
        if (properties[i] == CL_GL_CONTEXT_KHR &&
            properties[i + 1] == (cl_context_properties)native->context)
            return CEL_OK;
    return FAIL(error, CEL_ERROR_GL, "the queue's cl_context was not made for this OpenGL context");
}

cel_status gl_connect(const GlNative *native, const cel_context_desc *desc, bool only_with_events,
                      cel_context **context, cel_error *error) {
    if (!native->name)
        return FAIL(error, CEL_ERROR_GL, "the OpenGL context is not one of GLX, EGL or WGL");
    if (desc->queue) {
        TRY(check_callers_queue(native, desc->queue, error));
        return cel_context_create(desc, context, error);
    }
    cl_device_id device = NULL;
    TRY(find_gl_device(native, &device, error));
    if (only_with_events && !device_has_extension(device, "cl_khr_gl_event"))
        return FAIL(error, CEL_ERROR_GL, "OpenCL would share without cl_khr_gl_event, and wait");
    cl_device_id chosen = device;
    if (desc->device)
        TRY(device_choose(desc->device, &chosen, error));
    if (chosen != device)
        return FAIL(error, CEL_ERROR_GL, "the device \"%s\" is not the one that runs OpenGL",
                    desc->device);
    const cl_context_properties properties[] = {GL_SHARING_PROPERTIES(native), 0};
    return context_create_on(desc, device, properties, context, error);
}
