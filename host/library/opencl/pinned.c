// Host memory that a device copies at the speed of its bus. NVIDIA and AMD document one way to it:
// a buffer allocated on the host and mapped once, whose pointer goes to ordinary reads and writes.
#include "opencl/context.h"

#include <stdlib.h>

enum { PAGE = 4096 };

struct cel_pinned {
    const OpenclContext *context;
    void *data;
    cl_mem buffer;  // that `data` is a mapping of
    char *ordinary; // or else the allocation that it lies in
};

static cel_status allocate_ordinary(cel_pinned *pinned, size_t size, cel_error *error) {
    if (size > PTRDIFF_MAX - PAGE || !(pinned->ordinary = malloc(size + PAGE)))
        return FAIL_MEMORY(error);
    pinned->data = pinned->ordinary + (PAGE - (uintptr_t)pinned->ordinary % PAGE);
    return CEL_OK;
}

static cel_status pin(cel_pinned *pinned, size_t size, cel_error *error) {
    const OpenclContext *context = pinned->context;
    if (size > context->base.info.max_allocation)
        return FAIL(error, CEL_ERROR_LIMIT, "the device pins at most %.0f MiB in one piece",
                    (double)(context->base.info.max_allocation >> 20));
    cl_int code = CL_SUCCESS;
    pinned->buffer =
        clCreateBuffer(context->cl, CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR, size, NULL, &code);
    if (code == CL_SUCCESS)
        pinned->data =
            clEnqueueMapBuffer(context->uploads, pinned->buffer, CL_TRUE,
                               CL_MAP_READ | CL_MAP_WRITE, 0, size, 0, NULL, NULL, &code);
    return opencl_status(code, "to pin memory", error);
}

cel_status cel_pinned_create(cel_context *context, size_t size, cel_pinned **pinned,
                             cel_error *error) {
    if (pinned)
        *pinned = NULL;
    if (!context || !size || !pinned)
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "pinned memory needs a context, a size, and somewhere to go");
    if (!(*pinned = calloc(1, sizeof **pinned)))
        return FAIL_MEMORY(error);
    (*pinned)->context = opencl_of(context);
    cel_status status = context->language == LANGUAGE_OPENCL && context_copies(context)
                            ? pin(*pinned, size, error)
                            : allocate_ordinary(*pinned, size, error);
    if (status != CEL_OK)
        cel_pinned_destroy(pinned);
    return status;
}

void *cel_pinned_data(const cel_pinned *pinned) {
    return pinned ? pinned->data : NULL;
}

void cel_pinned_destroy(cel_pinned **handle) {
    cel_pinned *pinned = handle ? *handle : NULL;
    if (!pinned)
        return;
    if (pinned->buffer && pinned->data) {
        // The driver does not know that copies from a mapping depend on it.
        finish_surely(pinned->context->downloads);
        clEnqueueUnmapMemObject(pinned->context->uploads, pinned->buffer, pinned->data, 0, NULL,
                                NULL);
        finish_surely(pinned->context->uploads);
    }
    release_memory(&pinned->buffer);
    free(pinned->ordinary);
    free(pinned);
    *handle = NULL;
}
