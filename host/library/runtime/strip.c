#include "runtime/strip.h"

#include "generate/generate.h"

Stretch stretch_of(const Strip *strip, int slot) {
    const cel_plane *plane = frame_plane(strip->frame, slot);
    const View *view = &strip->view;
    int first = is_output_slot(slot) ? view->first_row : 0;
    int end = is_output_slot(slot) ? view->end_row : view->height;
    bool upwards = plane->origin == CEL_ORIGIN_BOTTOM;
    int stored = upwards ? view->full_height - view->top - end : view->top + first;
    PlaneShape shape = plane_shape(plane, view->width);
    return (Stretch){.shape = shape,
                     .first_stored = stored,
                     .count = end - first,
                     .start = plane->offset + (size_t)stored * shape.pitch,
                     .first_in_strip = upwards ? end - 1 : first,
                     .direction = upwards ? -1 : 1};
}

Rows rows_of(Stretch stretch, size_t start, size_t pitch, size_t channel_pitch) {
    int64_t step = (int64_t)pitch * stretch.direction;
    return (Rows){.top = (int64_t)start - stretch.first_in_strip * step,
                  .pitch = step,
                  .channel_pitch = (int64_t)channel_pitch};
}

bool strip_takes(const Strip *strip, int n) {
    for (int k = strip->first_kernel; k < strip->end_kernel; k++)
        if (kernel_takes(&strip->plan->kernels[k], n))
            return !strip->plan->graph.nodes[n].idle;
    return false;
}

Size strip_groups(const Strip *strip, int k) {
    const View *view = &strip->view;
    int rows = k == strip->plan->kernel_count - 1 ? view->end_row - view->first_row : view->height;
    return kernel_groups(strip->plan, &strip->plan->kernels[k], view->width, rows);
}

bool frame_has(const cel_frame *frame, cel_memory memory) {
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        if (frame_plane(frame, slot)->memory == memory)
            return true;
    return false;
}
