#include "glkit/glkit.h"

#include <glad/egl.h>

enum { MAX_DEVICES = 16 };

GLADapiproc headless_function(const char *name) {
    return (GLADapiproc)eglGetProcAddress(name);
}

static bool open_device(Headless *headless, EGLDeviceEXT device, int major, int minor) {
    EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    // glad learns EGL's version, and so loads its later functions, from an initialized display.
    if (!eglInitialize(display, NULL, NULL) || !gladLoaderLoadEGL(display))
        return false;
    const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION,
                                 major,
                                 EGL_CONTEXT_MINOR_VERSION,
                                 minor,
                                 EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                 EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                 EGL_NONE};
    eglBindAPI(EGL_OPENGL_API);
    *headless = (Headless){display, eglCreateContext(display, NULL, EGL_NO_CONTEXT, attributes)};
    if (headless->context &&
        eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, headless->context) &&
        gladLoadGL(headless_function))
        return true;
    headless_destroy(headless);
    return false;
}

cel_status headless_create(Headless *headless, int major, int minor, cel_error *error) {
    *headless = (Headless){0};
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (gladLoaderLoadEGL(EGL_NO_DISPLAY) && GLAD_EGL_EXT_device_enumeration)
        eglQueryDevicesEXT(MAX_DEVICES, devices, &count);
    for (int i = 0; i < count; i++)
        if (open_device(headless, devices[i], major, minor))
            return CEL_OK;
    return FAIL(error, CEL_ERROR_GL,
                "no EGL device offers OpenGL %d.%d; install your GPU's driver, or libegl1 and "
                "libgl1-mesa-dri to draw on the CPU",
                major, minor);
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
