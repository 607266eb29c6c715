#include "bench/measuring/traffic.h"

cel_status traffic_create(const BenchDevice *device, cel_frame *frame, uint32_t inputs,
                          Traffic *traffic, cel_error *error) {
    size_t pixels = (size_t)frame->width * (size_t)frame->height;
    *traffic = (Traffic){.device = device,
                         .width = frame->width,
                         .height = frame->height,
                         .pixels = (pixels + MOVER_PIXELS - 1) / MOVER_PIXELS * MOVER_PIXELS};
    for (int i = 0; i < OUTPUT_SLOT; i++) {
        cel_plane *plane = frame_plane(frame, i), *own = &traffic->inputs[traffic->input_count];
        if (!(inputs >> i & 1)) {
            *plane = (cel_plane){0};
            continue;
        }
        *own = *plane;
        traffic->input_count++;
        TRY(bench_api(device)->upload(traffic, own, error));
        traffic->input_bytes[traffic->input_count - 1] = cel_format_size(own->format);
        *plane = *own;
    }
    traffic->output = cel_host(NULL, CEL_SRGB8_A8);
    TRY(bench_api(device)->upload(traffic, &traffic->output, error));
    frame->output = traffic->output;
    return CEL_OK;
}

void traffic_destroy(Traffic *traffic) {
    for (int i = 0; i <= traffic->input_count; i++) {
        cel_plane *plane = i < traffic->input_count ? &traffic->inputs[i] : &traffic->output;
        if (plane->memory > CEL_MEMORY_HOST)
            bench_api(traffic->device)->release(traffic, plane);
    }
    *traffic = (Traffic){0};
}
