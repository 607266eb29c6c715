// The library is not linked to OpenCL. loader.c defines the functions of functions.inc itself, and
// passes each call on to the system's loader, which it opens on first use. Without one, they fail.
#ifndef CEL_OPENCL_LOADER_H
#define CEL_OPENCL_LOADER_H

#include "base/error.h"

// Fails with the cause and the cure if there is no loader to call.
cel_status opencl_load(cel_error *error);

#endif
