// The current GL context as a back end.
#include "gl/compute/shaders.h"
#include "gl/software.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static size_t private_bytes(const Executable *executable, int kernel) {
    (void)executable, (void)kernel;
    return 0; // GL does not say
}

static cel_status finish(cel_context *context, cel_error *error) {
    const GlBridge *bridge = bridge_of(context);
    if (gl_native_is_current(&bridge->native))
        bridge->gl.Finish();
    return bridge->spare ? cel_finish(bridge->spare, error) : CEL_OK;
}

static void close_context(cel_context *context) {
    free(context);
}

static const Backend backend = {.compile = shaders_compile,
                                .compile_some = shaders_compile_some,
                                .private_bytes = private_bytes,
                                .load_tables = shaders_load_tables,
                                .discard = shaders_discard,
                                .bind = shaders_bind,
                                .dispatch = shaders_dispatch,
                                .unbind = shaders_unbind,
                                .finish = finish,
                                .close = close_context};

// Tuning results are kept by driver, so this leaves out the version and the profile, which follow
// what the program asked for: "4.5 (Core Profile) Mesa 22.3.6", "4.3.0 NVIDIA 580.178".
static const char *driver_of(const char *version) {
    const char *profile = strstr(version, "Profile");
    const char *rest = profile ? profile : version + strcspn(version, "0123456789");
    rest += strcspn(rest, " ");
    rest += strspn(rest, " -");
    return *rest ? rest : version;
}

// Software gets a GPU's plans too, as a shader has no vectors.
static void describe(const GlApi *gl, cel_device_info *info) {
    uint64_t side = gl_integer(gl, GL_MAX_TEXTURE_SIZE);
    *info =
        (cel_device_info){.vector_width = 1,
                          .max_group_size = gl_integer(gl, GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS),
                          .local_memory = gl_integer(gl, GL_MAX_COMPUTE_SHARED_MEMORY_SIZE),
                          .max_allocation = side * side * cel_format_size(CEL_RGBA32F),
                          .images = true};
    snprintf(info->name, sizeof info->name, "%s", (const char *)gl->GetString(GL_RENDERER));
    snprintf(info->platform, sizeof info->platform, "%s", gl->es ? "OpenGL ES" : "OpenGL");
    snprintf(info->driver, sizeof info->driver, "%s",
             driver_of((const char *)gl->GetString(GL_VERSION)));
    info->type = gl_is_software(info->name) ? CEL_DEVICE_OTHER : CEL_DEVICE_GPU;
}

cel_status gl_compute_create(const GlApi *gl, const cel_context_desc *desc, cel_context **context,
                             cel_error *error) {
    cel_context made = {.backend = &backend, .language = gl->es ? LANGUAGE_GLSL_ES : LANGUAGE_GLSL};
    describe(gl, &made.info);
    TRY(context_configure(&made, desc, error));
    if (!(*context = malloc(sizeof made))) {
        free(made.cache_dir);
        return FAIL_MEMORY(error);
    }
    **context = made;
    return CEL_OK;
}
