// Values that the engine has no encoding for, rewritten in one that it has.
#include "files/gbuffers/loaded.h"
#include "files/images/pixels.h"

#include <math.h>

typedef float Rewrite(float stored, int channel, const void *user);

// Replaces a plane by floats.
static cel_status rewrite(GBuffer *gbuffer, int input, int channels, Rewrite *change,
                          const void *user, cel_error *error) {
    GBufferFiles *files = gbuffer->files;
    int width = gbuffer->frame.width, height = gbuffer->frame.height;
    cel_plane *plane = frame_plane(&gbuffer->frame, input);
    cel_format format = CEL_FORMAT(CEL_FLOAT, channels);
    TRY(block_reserve(&files->spare, (size_t)width * (size_t)height * cel_format_size(format),
                      files->pin_for, error));
    PixelBlock block = files->spare;
    float *to = block.data;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            for (int c = 0; c < channels; c++)
                *to++ = change(pixel_value(plane, width, height, x, y, c), c, user);
    files->spare = files->planes[input].block;
    files->planes[input].block = block;
    *plane = cel_host(block.data, format);
    return CEL_OK;
}

// ---- Depth ----

static bool is_surface(float depth) {
    return depth > 0 && depth < 1e9F && depth != 65504;
}

static bool is_negative_surface(float depth) {
    return is_surface(-depth);
}

// It passes through a division, so it is seldom exact.
static bool is_unreal_sky(float depth) {
    return depth > 0.999e8F && depth < 1.001e8F;
}

// A coarse look nearly always answers.
static bool has_any(const cel_frame *frame, const cel_plane *plane, bool test(float)) {
    for (int step = 32; step > 0; step /= 32)
        for (int y = 0; y < frame->height; y += step)
            for (int x = 0; x < frame->width; x += step)
                if (test(pixel_value(plane, frame->width, frame->height, x, y, 0)))
                    return true;
    return false;
}

static void clear_unreal_sky(const cel_frame *frame, const cel_plane *plane) {
    size_t step = plane->channel_pitch ? 1 : (size_t)CEL_FORMAT_CHANNELS(plane->format);
    for (int y = 0; y < frame->height; y++) {
        float *row = (void *)pixel_address(plane, frame->width, frame->height, 0, y, 0);
        for (size_t x = 0; x < (size_t)frame->width * step; x += step)
            row[x] = is_unreal_sky(row[x]) ? 1e10F : row[x];
    }
}

static float from_disparity(float stored, int channel, const void *near) {
    (void)channel;
    return stored > 0 ? *(const float *)near / stored : 0;
}

static float from_view_z(float stored, int channel, const void *user) {
    (void)channel;
    (void)user;
    return fabsf(stored);
}

cel_status recode_depth(GBuffer *gbuffer, int input, const Conventions *given, cel_error *error) {
    GBufferFiles *files = gbuffer->files;
    const cel_frame *frame = &gbuffer->frame;
    const cel_plane *plane = frame_plane(frame, input);
    if (!plane->memory || frame->camera.depth_encoding > CEL_DEPTH_RADIAL)
        return CEL_OK;
    if (given->disparity) {
        float near = given->camera.near_plane > 0 ? given->camera.near_plane : 1;
        files->depth_stored = "disparity";
        return rewrite(gbuffer, input, 1, from_disparity, &near, error);
    }
    // A pass in a file of its own has no name to tell its renderer by.
    if (CEL_FORMAT_COMPONENT(plane->format) == CEL_FLOAT &&
        ((files->planes[input].traits & PASS_UNREAL) || files->paths[input]))
        clear_unreal_sky(frame, plane);
    if (files->saved || has_any(frame, plane, is_surface))
        return CEL_OK;
    if (!has_any(frame, plane, is_negative_surface)) {
        files->all_sky |= input == INPUT_DEPTH;
        return CEL_OK;
    }
    files->depth_stored = "negative z";
    return rewrite(gbuffer, input, 1, from_view_z, NULL, error);
}

// ---- Normals ----

typedef struct {
    unsigned flipped;
    bool is_unsigned;
} Flip;

static float flip(float stored, int channel, const void *user) {
    const Flip *how = user;
    float value = how->is_unsigned ? 2 * stored - 1 : stored;
    return how->flipped >> channel & 1U ? -value : value;
}

cel_status recode_normals(GBuffer *gbuffer, unsigned flipped, cel_error *error) {
    cel_frame *frame = &gbuffer->frame;
    if (!flipped || !frame->normal.memory)
        return CEL_OK;
    cel_normal_encoding encoding = actual_normal_encoding(frame);
    bool octahedral = encoding >= CEL_NORMAL_OCTAHEDRAL;
    int channels = octahedral ? 2 : 3;
    if (flipped >> channels || CEL_FORMAT_CHANNELS(frame->normal.format) < channels)
        return FAIL(error, CEL_ERROR_FILE, "the normals of %s have no such component to flip",
                    gbuffer->files->planes[INPUT_NORMAL].path);
    Flip how = {flipped,
                encoding == CEL_NORMAL_UNSIGNED || encoding == CEL_NORMAL_OCTAHEDRAL_UNSIGNED};
    frame->normal_encoding = octahedral ? CEL_NORMAL_OCTAHEDRAL : CEL_NORMAL_SIGNED;
    gbuffer->files->encoding_origin = "flipped on loading";
    return rewrite(gbuffer, INPUT_NORMAL, channels, flip, &how, error);
}
