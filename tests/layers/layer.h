// What every OpenCL layer needs. A layer lies between the ICD loader and the driver, and is
// switched on by naming its library in OPENCL_LAYERS; the last one named is nearest the program.
#ifndef CEL_TESTS_LAYERS_LAYER_H
#define CEL_TESTS_LAYERS_LAYER_H

#include <CL/cl_icd.h>

// The functions below this layer.
extern const cl_icd_dispatch *next;

// Each layer defines this, and replaces the functions that it hooks.
void layer_install(cl_icd_dispatch *hooks);

// Answers a clGet...Info query with `length` bytes.
cl_int layer_answer(const void *data, size_t length, size_t size, void *value, size_t *size_out);
void layer_tune_compiler(void);

#endif
