#ifndef CEL_GL_SOFTWARE_H
#define CEL_GL_SOFTWARE_H

#include "base/error.h"

#include <string.h>

// Whether GL_RENDERER names one that draws on the CPU.
static inline bool gl_is_software(const char *renderer) {
    static const char *const names[] = {"llvmpipe", "softpipe", "SwiftShader", "Basic Render"};
    for (int i = 0; i < COUNT_OF(names); i++)
        if (strstr(renderer, names[i]))
            return true;
    return false;
}

#endif
