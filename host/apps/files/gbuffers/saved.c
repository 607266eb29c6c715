// Our own G-buffer files: ordinary layered EXRs, with the camera in attributes. docs/files.md
// states the format; a change to its meaning needs a new VERSION.
#include "base/file.h"
#include "files/gbuffers/loaded.h"
#include "files/images/pixels.h"

#include <stdlib.h>

enum { VERSION = 1 };
#define HINTS_ATTRIBUTE "celfuse/hints"

typedef struct {
    float version, projection, depth_encoding, space, normal_encoding, supersampling, zero_to_one;
    cel_camera camera; // for its numbers
} Attributes;

enum { ATTRIBUTE_COUNT = 13 };

static void list_attributes(Attributes *from, ExrAttribute list[ATTRIBUTE_COUNT]) {
    const ExrAttribute all[ATTRIBUTE_COUNT] = {
        {"celfuse/version", &from->version, 1},
        {"celfuse/projection", &from->projection, 1},
        {"celfuse/depthEncoding", &from->depth_encoding, 1},
        {"celfuse/normalSpace", &from->space, 1},
        {"celfuse/normalEncoding", &from->normal_encoding, 1},
        {"celfuse/supersampling", &from->supersampling, 1},
        {"celfuse/fovY", &from->camera.fov_y, 1},
        {"celfuse/orthoWidth", &from->camera.ortho_width, 1},
        {"celfuse/near", &from->camera.near_plane, 1},
        {"celfuse/far", &from->camera.far_plane, 1},
        {"celfuse/view", from->camera.view, 16},
        {"celfuse/clip", from->camera.clip, 16},
        {"celfuse/clipZeroToOne", &from->zero_to_one, 1},
    };
    memcpy(list, all, sizeof all);
}

static bool is_choice(float value, int last) {
    return value >= 0 && value <= (float)last;
}

cel_status saved_read_attributes(const ExrFile *file, GBuffer *gbuffer, cel_error *error) {
    Attributes read = {0};
    ExrAttribute list[ATTRIBUTE_COUNT];
    list_attributes(&read, list);
    for (int i = 0; i < ATTRIBUTE_COUNT; i++)
        exr_attribute(file, list[i].name, list[i].values, list[i].count);
    if (read.version == 0)
        return CEL_OK;
    if (read.version != VERSION || !is_choice(read.supersampling, CEL_MAX_SIZE) ||
        !is_choice(read.projection, CEL_ORTHOGRAPHIC) ||
        !is_choice(read.depth_encoding, CEL_DEPTH_LOG) || !is_choice(read.space, CEL_SPACE_WORLD) ||
        !is_choice(read.normal_encoding, CEL_NORMAL_OCTAHEDRAL_UNSIGNED))
        return FAIL(error, CEL_ERROR_FILE,
                    "%s was saved by a newer celfuse, in G-buffer format %g; upgrade to read it",
                    exr_header(file)->path, read.version);
    cel_frame *frame = &gbuffer->frame;
    frame->supersampling = (int)read.supersampling;
    frame->camera = read.camera;
    frame->camera.clip_zero_to_one = read.zero_to_one != 0;
    frame->camera.projection = (cel_projection)read.projection;
    frame->camera.depth_encoding = (cel_depth_encoding)read.depth_encoding;
    frame->camera.space = (cel_space)read.space;
    frame->normal_encoding = (cel_normal_encoding)read.normal_encoding;
    gbuffer->files->saved = true;
    const char *hints = exr_text_attribute(file, 0, HINTS_ATTRIBUTE);
    if (hints && !(gbuffer->hints = strdup(hints)))
        return FAIL_MEMORY(error);
    return CEL_OK;
}

cel_normal_encoding actual_normal_encoding(const cel_frame *frame) {
    bool unorm = format_is_unorm(frame->normal.format);
    if (frame->normal_encoding != CEL_NORMAL_AUTO)
        return frame->normal_encoding;
    if (CEL_FORMAT_CHANNELS(frame->normal.format) == 2)
        return unorm ? CEL_NORMAL_OCTAHEDRAL_UNSIGNED : CEL_NORMAL_OCTAHEDRAL;
    return unorm ? CEL_NORMAL_UNSIGNED : CEL_NORMAL_SIGNED;
}

// The channels that the engine reads, by their letters.
static const char *components_of(const cel_frame *frame, int input, cel_format format) {
    static const char *const named[] = {"Y", "RG", "RGB", "RGBA"};
    int channels = CEL_FORMAT_CHANNELS(format);
    if (input >= FIRST_NAMED_SLOT)
        return named[channels - 1];
    if (input_kinds[input].meaning == MEANING_DEPTH)
        return "Z";
    if (is_vector(&input_kinds[input]) && channels > 1)
        return channels == 2 ? "XY" : "XYZ";
    if (input_kinds[input].channels == 1 || channels < 3)
        return "Y";
    return input == INPUT_COLOR && frame->transparent && channels == 4 ? "RGBA" : "RGB";
}

// Replaces a plane in a format that EXR lacks by floats, which the caller frees.
static cel_status widen(const cel_frame *frame, int input, int channels, cel_plane *plane,
                        cel_error *error) {
    const cel_camera *camera = &frame->camera;
    bool over_far = input < FIRST_NAMED_SLOT && input_kinds[input].meaning == MEANING_DEPTH &&
                    format_is_unorm(plane->format) && camera->depth_encoding <= CEL_DEPTH_RADIAL;
    float scale = over_far && camera->far_plane > 0 ? camera->far_plane : 1;
    float *floats =
        malloc((size_t)frame->width * (size_t)frame->height * (size_t)channels * sizeof *floats);
    if (!floats)
        return FAIL_MEMORY(error);
    float *to = floats;
    for (int y = 0; y < frame->height; y++)
        for (int x = 0; x < frame->width; x++)
            for (int c = 0; c < channels; c++) {
                float value = pixel_value(plane, frame->width, frame->height, x, y, c);
                *to++ = over_far && value == 1 ? 1e10F : value * scale;
            }
    *plane = cel_host(floats, CEL_FORMAT(CEL_FLOAT, channels));
    return CEL_OK;
}

typedef struct {
    ExrOutputChannel channels[OUTPUT_SLOT * 4];
    int count;
    void *widened[OUTPUT_SLOT];
} Layers;

static cel_status add_layer(Layers *layers, cel_frame frame, int input, cel_error *error) {
    cel_plane plane = *frame_plane(&frame, input);
    if (plane.memory == CEL_MEMORY_NONE || !slot_name(&frame, input))
        return CEL_OK;
    if (plane.memory != CEL_MEMORY_HOST || !cel_format_size(plane.format))
        return FAIL(error, CEL_ERROR_ARGUMENT, "the %s plane is not pixels in host memory",
                    slot_name(&frame, input));
    const char *components = components_of(&frame, input, plane.format);
    cel_component type = CEL_FORMAT_COMPONENT(plane.format);
    if (type != CEL_HALF && type != CEL_FLOAT && type != CEL_UINT32) {
        TRY(widen(&frame, input, (int)strlen(components), &plane, error));
        layers->widened[input] = plane.data;
    }
    const char *name = input == INPUT_COLOR ? NULL : slot_name(&frame, input);
    for (int c = 0; components[c]; c++)
        layers->channels[layers->count++] =
            exr_output_channel(&plane, frame.width, frame.height, c, name, components[c]);
    return CEL_OK;
}

cel_status gbuffer_save(const cel_frame *frame, const char *hints, const char *path,
                        cel_error *error) {
    const cel_camera *camera = &frame->camera;
    Attributes attributes = {VERSION,
                             (float)camera->projection,
                             (float)camera->depth_encoding,
                             (float)camera->space,
                             (float)actual_normal_encoding(frame),
                             (float)frame->supersampling,
                             camera->clip_zero_to_one,
                             *camera};
    ExrAttribute list[ATTRIBUTE_COUNT];
    list_attributes(&attributes, list);
    Layers layers = {0};
    cel_status status = CEL_OK;
    ExrText texts[SUBJECT_COUNT + 1] = {[SUBJECT_COUNT] = {HINTS_ATTRIBUTE, hints}};
    Text names[SUBJECT_COUNT] = {0};
    for (int i = 0; i < SUBJECT_COUNT; i++) {
        names_print(names_in_frame(frame, subjects[i].by_name), "", true, &names[i]);
        texts[i] = (ExrText){subjects[i].attribute, names[i].data};
        status = names[i].failed ? FAIL_MEMORY(error) : status;
    }
    for (int input = 0; input < OUTPUT_SLOT && status == CEL_OK; input++)
        status = add_layer(&layers, *frame, input, error);
    if (status == CEL_OK) {
        file_make_parents(path);
        status =
            exr_write(&(ExrOutput){frame->width, frame->height, layers.channels, list, layers.count,
                                   ATTRIBUTE_COUNT, texts, COUNT_OF(texts), NULL},
                      path, error);
    }
    for (int input = 0; input < OUTPUT_SLOT; input++)
        free(layers.widened[input]);
    for (int i = 0; i < SUBJECT_COUNT; i++)
        text_free(&names[i]);
    return status;
}
