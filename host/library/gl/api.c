#include "gl/api.h"

#include <stdlib.h>
#include <string.h>

GLuint gl_integer(const GlApi *gl, GLenum name) {
    GLint value = 0;
    gl->GetIntegerv(name, &value);
    return (GLuint)value;
}

bool gl_mute(const GlApi *gl) {
    bool debugging = gl->debug_output && gl->IsEnabled(GL_DEBUG_OUTPUT);
    if (debugging)
        gl->Disable(GL_DEBUG_OUTPUT);
    return debugging;
}

void gl_unmute(const GlApi *gl, bool debugging) {
    if (debugging)
        gl->Enable(GL_DEBUG_OUTPUT);
}

// 33 for "3.3.0 Vendor", and 31 for "OpenGL ES 3.1 Vendor".
static long version_number(const char *version) {
    char *dot = NULL;
    long major = strtol(version + strcspn(version, "0123456789"), &dot, 10);
    return *dot == '.' ? major * 10 + strtol(dot + 1, NULL, 10) : 0;
}

static cel_gl_function find(cel_gl_loader loader, const char *name, const char **missing) {
    cel_gl_function function = loader(name);
    if (!function)
        *missing = name;
    return function;
}

// `name` lacks its "GL_" and its vendor.
static bool has_extension(const GlApi *gl, const char *name) {
    for (GLuint i = gl_integer(gl, GL_NUM_EXTENSIONS); i-- > 0;) {
        const char *own = strchr((const char *)gl->GetStringi(GL_EXTENSIONS, i) + 3, '_');
        if (own && strcmp(own + 1, name) == 0)
            return true;
    }
    return false;
}

static void find_abilities(GlApi *gl, long version) {
    gl->compatibility =
        !gl->es && !(gl_integer(gl, GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_CORE_PROFILE_BIT);
    gl->debug_output = version >= (gl->es ? 32 : 43) || has_extension(gl, "debug");
    gl->clip_control = version >= 45 || has_extension(gl, "clip_control");
    gl->srgb_control = !gl->es || has_extension(gl, "sRGB_write_control");
    gl->parallel_compile = has_extension(gl, "parallel_shader_compile");
}

cel_status gl_api_load(GlApi *gl, cel_gl_loader loader, cel_error *error) {
    *gl = (GlApi){0};
    const char *missing = NULL;
#define LOAD(TYPE, name) gl->name = (PFNGL##TYPE##PROC)find(loader, "gl" #name, &missing);
    GL_COMMON_FUNCTIONS(LOAD)
    const char *version = gl->GetString ? (const char *)gl->GetString(GL_VERSION) : NULL;
    if (!version)
        return FAIL(error, CEL_ERROR_GL, "no OpenGL context is current; make one current first");
    long number = version_number(version);
    gl->es = strstr(version, "OpenGL ES") == version;
    if (number < (gl->es ? 31 : 33))
        return FAIL(error, CEL_ERROR_GL,
                    "OpenGL 3.3, OpenGL ES 3.1 or later is needed, and this context has %s",
                    version);
    if (!gl->es) {
        GL_DESKTOP_FUNCTIONS(LOAD)
    }
    if (number >= 32) {
        GL_INDEXED_FUNCTIONS(LOAD)
    }
    if (gl->es || number >= 43) {
        GL_COMPUTE_FUNCTIONS(LOAD)
    }
    if (number >= 41)
        LOAD(VIEWPORTINDEXEDFV, ViewportIndexedfv)
#undef LOAD
    if (missing)
        return FAIL(error, CEL_ERROR_GL, "the OpenGL loader does not find %s", missing);
    find_abilities(gl, number);
    return CEL_OK;
}

static const char *error_name(GLenum code) {
    switch (code) {
    case GL_INVALID_ENUM:
        return "GL_INVALID_ENUM";
    case GL_INVALID_VALUE:
        return "GL_INVALID_VALUE";
    case GL_INVALID_OPERATION:
        return "GL_INVALID_OPERATION";
    case GL_INVALID_FRAMEBUFFER_OPERATION:
        return "GL_INVALID_FRAMEBUFFER_OPERATION";
    case GL_OUT_OF_MEMORY:
        return "GL_OUT_OF_MEMORY";
    case GL_CONTEXT_LOST:
        return "GL_CONTEXT_LOST";
    default:
        return "an unknown error";
    }
}

cel_status gl_check(const GlApi *gl, const char *doing, cel_error *error) {
    enum { MAX_FLAGS = 16 }; // a lost context may report errors for ever
    GLenum first = gl->GetError();
    if (first == GL_NO_ERROR)
        return CEL_OK;
    for (int i = 0; i < MAX_FLAGS && gl->GetError() != GL_NO_ERROR; i++)
        continue;
    return FAIL(error, CEL_ERROR_GL, "OpenGL failed while %s: %s", doing, error_name(first));
}
