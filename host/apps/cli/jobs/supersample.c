#include "cli/jobs/supersample.h"

#include <stb_image_resize.h>

enum { MOST_SUPERSAMPLING = 4 };

const char *parse_supersample(const char *text, void *target) {
    return parse_count(text, target) || *(int *)target > MOST_SUPERSAMPLING ? "1, 2, 3 or 4" : NULL;
}

bool supersample_fits(int factor, const EngineOptions *options, int *exit_status) {
    if (factor == 1 || options->shows.count == 0)
        return true;
    *exit_status = report_usage("--supersample would average the raw values of --show; drop one");
    return false;
}

// Averages in linear light, and weights by alpha where that is not yet done.
static bool shrink(const Picture *from, Picture *to) {
    const cel_plane *plane = &from->layers[0].plane;
    int channels = CEL_FORMAT_CHANNELS(plane->format);
    bool linear = CEL_FORMAT_COMPONENT(plane->format) == CEL_FLOAT;
    return stbir_resize(plane->data, from->width, from->height, (int)plane->pitch,
                        to->layers[0].plane.data, to->width, to->height,
                        (int)to->layers[0].plane.pitch,
                        linear ? STBIR_TYPE_FLOAT : STBIR_TYPE_UINT8, channels,
                        channels == 4 && !linear ? 3 : STBIR_ALPHA_CHANNEL_NONE, 0,
                        STBIR_EDGE_CLAMP, STBIR_EDGE_CLAMP, STBIR_FILTER_BOX, STBIR_FILTER_BOX,
                        linear ? STBIR_COLORSPACE_LINEAR : STBIR_COLORSPACE_SRGB, NULL);
}

cel_status supersample_run(const EngineOptions *options, cel_pipeline *pipeline, cel_frame *frame,
                           Picture *large, Picture *picture, cel_error *error) {
    int factor = frame->supersampling;
    large->type = picture->type;
    TRY(engine_attach_picture(options, cel_pipeline_style(pipeline), frame, large, error));
    TRY(cel_run(pipeline, frame, error));
    TRY(picture_allocate(picture, (frame->width + factor - 1) / factor,
                         (frame->height + factor - 1) / factor, 1, frame->transparent, error));
    return shrink(large, picture) ? CEL_OK : FAIL_MEMORY(error);
}
