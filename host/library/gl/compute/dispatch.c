// Dispatching a bound strip's shaders, and timing them.
#include "base/clock.h"
#include "generate/generate.h"
#include "gl/compute/shaders.h"

// New storage each time, so that no driver waits for the frame before.
static void load_arguments(const Shaders *self, const Strip *strip) {
    const Graph *graph = &strip->plan->graph;
    Rows rows[MAX_NODES];
    for (int n = 0; n < graph->count; n++)
        if (is_frame_plane(&graph->nodes[n]))
            rows[n] = self->planes[graph->nodes[n].slot].rows;
    Arguments arguments;
    arguments_pack(strip->plan, &strip->view, rows, &arguments);
    self->gl->BindBufferBase(GL_UNIFORM_BUFFER, 0, self->arguments);
    self->gl->BufferData(GL_UNIFORM_BUFFER, (GLsizeiptr)arguments.size, arguments.bytes,
                         GL_STREAM_DRAW);
    self->gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, self->floats);
    if (strip->plan->lists)
        self->gl->BindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, self->marks);
}

static void dispatch_kernel(const Shaders *self, const Strip *strip, int k, Units *saved) {
    const Plan *plan = strip->plan;
    const Kernel *kernel = &plan->kernels[k];
    GLuint textures = 0, images = 0;
    for (int n = 0; n < plan->graph.count; n++) {
        const Node *node = &plan->graph.nodes[n];
        if (!kernel_takes(kernel, n) || node->kind == NODE_MEAN)
            continue;
        GLuint texture = is_frame_plane(node)
                             ? self->planes[node->slot].texture
                             : self->intermediates[graph_holder(&plan->graph, n)].name;
        cel_format format = image_format(plan_plane_layout(plan, n).format, plan->language);
        if (kernel->uses[n].stored)
            units_bind_image(self->gl, saved, images++, texture,
                             gl_format_holding(format)->internal);
        else
            units_bind_texture(self->gl, saved, textures++, texture, self->sampler);
    }
    Size groups = strip_groups(strip, k);
    self->gl->UseProgram(self->programs[k]);
    self->gl->DispatchCompute((GLuint)groups.x, (GLuint)groups.y, 1);
    // The caller may do anything with the outputs.
    self->gl->MemoryBarrier(k + 1 == strip->end_kernel
                                ? GL_ALL_BARRIER_BITS
                                : GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT);
}

// Times are the host's: OpenGL ES has no timer, and some drivers' miss most of the work.
cel_status shaders_dispatch(Executable *executable, const Strip *strip, KernelTime *times,
                            cel_error *error) {
    const Shaders *self = shaders_of(executable);
    Units saved;
    units_begin(self->gl, &saved);
    load_arguments(self, strip);
    for (int k = strip->first_kernel; k < strip->end_kernel; k++) {
        if (kernel_is_idle(strip->plan, &strip->plan->kernels[k]))
            continue;
        double start = clock_ms();
        dispatch_kernel(self, strip, k, &saved);
        if (!times)
            continue;
        self->gl->Finish();
        times[k].duration_ms += clock_ms() - start;
    }
    units_end(self->gl, &saved);
    return gl_check(self->gl, "running the shaders", error);
}
