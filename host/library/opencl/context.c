// Opening an OpenCL device as a back end.
#include "opencl/device.h"
#include "opencl/executable.h"
#include "opencl/loader.h"

#include <stdlib.h>

enum { MAX_PROPERTIES = 16 };

static cel_status adopt_queue(OpenclContext *context, cl_command_queue queue, bool profile,
                              cel_error *error) {
    TRY(opencl_load(error));
    const char *doing = "to examine the caller's queue";
    cl_command_queue_properties properties = 0;
    cl_context cl = NULL;
    CL_TRY(clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties, NULL),
           doing);
    if (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
        return FAIL(error, CEL_ERROR_ARGUMENT, "the queue must be in-order");
    if (profile && !(properties & CL_QUEUE_PROFILING_ENABLE))
        return FAIL(error, CEL_ERROR_ARGUMENT, "to profile, enable profiling on the queue");
    CL_TRY(clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof(cl_context), &cl, NULL), doing);
    CL_TRY(
        clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &context->device, NULL),
        doing);
    CL_TRY(clRetainContext(cl), doing);
    context->cl = cl;
    CL_TRY(clRetainCommandQueue(queue), doing);
    context->queue = queue;
    return CEL_OK;
}

static cel_status create_queue(OpenclContext *context, const cl_context_properties *extra,
                               bool profile, cel_error *error) {
    cl_platform_id platform = NULL;
    CL_TRY(clGetDeviceInfo(context->device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform,
                           NULL),
           "to describe a device");
    cl_context_properties properties[MAX_PROPERTIES + 1] = {CL_CONTEXT_PLATFORM,
                                                            (cl_context_properties)platform};
    for (int i = 0; extra && extra[i] && i + 4 <= MAX_PROPERTIES; i += 2) {
        properties[i + 2] = extra[i];
        properties[i + 3] = extra[i + 1];
    }
    cl_int code = CL_SUCCESS;
    context->cl = clCreateContext(properties, 1, &context->device, NULL, NULL, &code);
    CL_TRY(code, "to create a context");
    context->queue = clCreateCommandQueue(context->cl, context->device,
                                          profile ? CL_QUEUE_PROFILING_ENABLE : 0, &code);
    return opencl_status(code, "to create a queue", error);
}

static cel_status create_transfer_queues(OpenclContext *context, cel_error *error) {
    cl_int code = CL_SUCCESS;
    context->uploads = clCreateCommandQueue(context->cl, context->device, 0, &code);
    if (code == CL_SUCCESS)
        context->downloads = clCreateCommandQueue(context->cl, context->device, 0, &code);
    return opencl_status(code, "to create a queue", error);
}

static cel_status open_context(OpenclContext *context, const cel_context_desc *desc,
                               const cl_context_properties *properties, cel_error *error) {
    if (!desc->queue && !context->device)
        TRY(device_choose(desc->device, &context->device, error));
    TRY(desc->queue ? adopt_queue(context, desc->queue, desc->profile, error)
                    : create_queue(context, properties, desc->profile, error));
    TRY(device_describe(context->device, &context->base.info, error));
    if (context_copies(&context->base))
        TRY(create_transfer_queues(context, error));
    return context_configure(&context->base, desc, error);
}

static cel_status finish(cel_context *base, cel_error *error) {
    const OpenclContext *context = opencl_of(base);
    const cl_command_queue queues[] = {context->uploads, context->queue, context->downloads};
    cl_int first_failure = CL_SUCCESS;
    for (int i = 0; i < COUNT_OF(queues); i++) {
        cl_int code = queues[i] ? finish_surely(queues[i]) : CL_SUCCESS;
        first_failure = first_failure == CL_SUCCESS ? code : first_failure;
    }
    return opencl_status(first_failure, "to finish its work", error);
}

static void close_context(cel_context *base) {
    const OpenclContext *context = opencl_of(base);
    const cl_command_queue queues[] = {context->uploads, context->queue, context->downloads};
    for (int i = 0; i < COUNT_OF(queues); i++)
        if (queues[i])
            clReleaseCommandQueue(queues[i]);
    if (context->cl)
        clReleaseContext(context->cl);
    free(base);
}

static const Backend backend = {.compile = opencl_compile,
                                .private_bytes = opencl_private_bytes,
                                .load_tables = opencl_load_tables,
                                .discard = opencl_discard,
                                .bind = opencl_bind,
                                .dispatch = opencl_dispatch,
                                .unbind = opencl_unbind,
                                .submit = opencl_submit,
                                .finish = finish,
                                .close = close_context};

cel_status context_create_on(const cel_context_desc *desc, cl_device_id device,
                             const cl_context_properties *properties, cel_context **context,
                             cel_error *error) {
    static const cel_context_desc defaults = {0};
    if (!context)
        return FAIL(error, CEL_ERROR_ARGUMENT, "there is nowhere to put the context");
    OpenclContext *made = malloc(sizeof *made);
    *context = (cel_context *)made;
    if (!made)
        return FAIL_MEMORY(error);
    *made = (OpenclContext){.base.backend = &backend, .device = device};
    cel_status status = open_context(made, desc ? desc : &defaults, properties, error);
    if (status != CEL_OK)
        cel_context_destroy(context);
    return status;
}

cel_status cel_context_create(const cel_context_desc *desc, cel_context **context,
                              cel_error *error) {
    return context_create_on(desc, NULL, NULL, context, error);
}

// Compute shaders have OpenCL behind them, if there is one.
static const OpenclContext *opencl_behind(const cel_context *context) {
    bool own = !context || context->language == LANGUAGE_OPENCL;
    return opencl_of(own ? context : context_spare(context, false));
}

void *cel_context_cl(const cel_context *context) {
    const OpenclContext *opencl = opencl_behind(context);
    return opencl ? opencl->cl : NULL;
}

void *cel_context_queue(const cel_context *context) {
    const OpenclContext *opencl = opencl_behind(context);
    return opencl ? opencl->queue : NULL;
}
