// Enqueueing a bound strip's kernels, and timing them.
#include "generate/generate.h"
#include "opencl/executable.h"

static cel_status enqueue_kernel(const Executable *executable, const Strip *strip,
                                 const Arguments *arguments, int k, cl_event *event,
                                 cel_error *error) {
    const Graph *graph = &strip->plan->graph;
    const Kernel *kernel = &strip->plan->kernels[k];
    const char *doing = "to set a kernel's arguments";
    cl_kernel handle = executable->kernels[k];
    cl_uint index = 0;
    CL_TRY(clSetKernelArg(handle, index++, arguments->size, arguments->bytes), doing);
    CL_TRY(clSetKernelArg(handle, index++, sizeof(cl_mem), &executable->tables), doing);
    if (strip->plan->lists)
        CL_TRY(clSetKernelArg(handle, index++, sizeof(cl_mem), &executable->marks.memory), doing);
    if (walks_rows(kernel))
        CL_TRY(clSetKernelArg(handle, index++, sizeof(cl_mem), &executable->shares.memory), doing);
    for (int n = 0; n < graph->count; n++) {
        const Node *node = &graph->nodes[n];
        const cl_mem *memory = is_frame_plane(node)
                                   ? &executable->planes[node->slot].memory
                                   : &executable->intermediates[graph_holder(graph, n)].memory;
        if (kernel_takes(kernel, n))
            CL_TRY(clSetKernelArg(handle, index++, sizeof(cl_mem), memory), doing);
    }

    size_t group[2] = {(size_t)kernel->group.x, (size_t)kernel->group.y};
    Size groups = strip_groups(strip, k);
    size_t all[2] = {group[0] * (size_t)groups.x, group[1] * (size_t)groups.y};
    return opencl_status(clEnqueueNDRangeKernel(executable->context->queue, handle, 2, NULL, all,
                                                group, 0, NULL, event),
                         "to run a kernel", error);
}

static cel_status add_times(cel_context *context, const Strip *strip, const cl_event *events,
                            KernelTime *times, cel_error *error) {
    const char *doing = "to time a kernel";
    TRY(cel_finish(context, error));
    cl_ulong start = 0, end = 0;
    for (int k = strip->first_kernel; k < strip->end_kernel; k++) {
        if (!events[k])
            continue;
        CL_TRY(clGetEventProfilingInfo(events[k], CL_PROFILING_COMMAND_START, sizeof start, &start,
                                       NULL),
               doing);
        if (k > strip->first_kernel && start > end)
            times[k].wait_ms += (double)(start - end) * 1e-6;
        CL_TRY(clGetEventProfilingInfo(events[k], CL_PROFILING_COMMAND_END, sizeof end, &end, NULL),
               doing);
        times[k].duration_ms += (double)(end - start) * 1e-6;
    }
    return CEL_OK;
}

cel_status opencl_dispatch(Executable *executable, const Strip *strip, KernelTime *times,
                           cel_error *error) {
    const Graph *graph = &strip->plan->graph;
    Rows rows[MAX_NODES];
    for (int n = 0; n < graph->count; n++)
        if (is_frame_plane(&graph->nodes[n]))
            rows[n] = executable->planes[graph->nodes[n].slot].rows;
    Arguments arguments;
    arguments_pack(strip->plan, &strip->view, rows, &arguments);
    cl_event events[CEL_MAX_KERNELS] = {0};
    cel_status status = CEL_OK;
    for (int k = strip->first_kernel; k < strip->end_kernel && status == CEL_OK; k++)
        if (!kernel_is_idle(strip->plan, &strip->plan->kernels[k]))
            status =
                enqueue_kernel(executable, strip, &arguments, k, times ? &events[k] : NULL, error);
    if (times && status == CEL_OK)
        status = add_times(&executable->context->base, strip, events, times, error);
    for (int k = strip->first_kernel; k < strip->end_kernel; k++)
        if (events[k])
            clReleaseEvent(events[k]);
    return status;
}
