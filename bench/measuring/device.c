#include "bench/measuring/device.h"

cel_status bench_open_gl(const BenchDevice *like, cel_gl_path path, BenchDevice *own,
                         cel_error *error) {
    HeadlessDesc gl = {.major = 4, .minor = 3, .opencl = like->context_desc};
    bool on_opencl = path == CEL_GL_COPY || path == CEL_GL_SHARE;
    if (on_opencl && device_is_gl(gl.opencl.device))
        gl.opencl.device = NULL;
    cel_gl_desc desc = gl_desc_for(headless_function, gl.opencl);
    desc.path = path ? path : desc.path;
    desc.context.device = path == CEL_GL_COMPUTE ? NULL : desc.context.device;
    if (headless_create(&own->gl, &gl, NULL) != CEL_OK) {
        gl.major = gl.minor = 3; // enough for OpenCL's paths
        TRY(headless_create(&own->gl, &gl, error));
    }
    return cel_gl_context_create(&desc, &own->context, error);
}
