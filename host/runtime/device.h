// Finding and describing OpenCL devices.
#ifndef CEL_RUNTIME_DEVICE_H
#define CEL_RUNTIME_DEVICE_H

#include "runtime/opencl.h"

enum { MAX_DEVICES = 64 };

// The devices of every platform that answers, up to `capacity`. None is an error.
cel_status device_list(cl_device_id *ids, int capacity, int *count, cel_error *error);
cel_status device_describe(cl_device_id id, cel_device_info *info, cel_error *error);
bool device_has_extension(cl_device_id id, const char *name);
// `wish` is as cel_context_desc's `device`.
cel_status device_choose(const char *wish, cl_device_id *id, cel_error *error);

#endif
