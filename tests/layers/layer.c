#include "layer.h"

#include <string.h>

#pragma GCC visibility push(default)
#include <CL/cl_layer.h>
#pragma GCC visibility pop

const cl_icd_dispatch *next;

cl_int layer_answer(const void *data, size_t length, size_t size, void *value, size_t *size_out) {
    if (value && size < length)
        return CL_INVALID_VALUE;
    if (value)
        memcpy(value, data, length);
    if (size_out)
        *size_out = length;
    return CL_SUCCESS;
}

cl_int clGetLayerInfo(cl_layer_info param_name, size_t param_value_size, void *param_value,
                      size_t *param_value_size_ret) {
    const cl_layer_api_version version = CL_LAYER_API_VERSION_100;
    if (param_name != CL_LAYER_API_VERSION)
        return CL_INVALID_VALUE;
    return layer_answer(&version, sizeof version, param_value_size, param_value,
                        param_value_size_ret);
}

cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                   cl_uint *num_entries_ret, const cl_icd_dispatch **layer_dispatch_ret) {
    static cl_icd_dispatch hooks; // the loader passes on the calls that stay NULL
    const cl_uint known = sizeof hooks / sizeof(void *);
    next = target_dispatch;
    layer_tune_compiler();
    layer_install(&hooks);
    *num_entries_ret = num_entries < known ? num_entries : known;
    *layer_dispatch_ret = &hooks;
    return CL_SUCCESS;
}
