#include "raster/importing/gltf/reader.h"

#include <string.h>

// False for what only an extension animates.
static bool read_kind(const json_t *target, TrackKind *kind) {
    static const char *const paths[] = {[TRACK_TRANSLATION] = "translation",
                                        [TRACK_ROTATION] = "rotation",
                                        [TRACK_SCALE] = "scale",
                                        [TRACK_WEIGHTS] = "weights"};
    for (*kind = TRACK_TRANSLATION; *kind <= TRACK_WEIGHTS; ++*kind)
        if (strcmp(paths[*kind], gltf_string(target, "path")) == 0)
            return true;
    return false;
}

static Interpolation read_interpolation(const json_t *sampler) {
    const char *name = gltf_string(sampler, "interpolation");
    if (strcmp(name, "CUBICSPLINE") == 0)
        return BETWEEN_CUBIC;
    return strcmp(name, "STEP") == 0 ? BETWEEN_STEP : BETWEEN_LINEAR;
}

// NULL if there is no memory.
static float *read_all(Scene *scene, const Accessor *accessor) {
    size_t width = (size_t)accessor->width;
    float *values = scene_alloc(scene, (size_t)accessor->count, width * sizeof *values);
    for (size_t i = 0; values && accessor->data && i < (size_t)accessor->count; i++)
        accessor_read(accessor, i, values + i * width, accessor->width);
    return values;
}

static cel_status read_keys(Reader *reader, const json_t *sampler, Track *track, cel_error *error) {
    Accessor times;
    Accessor values;
    TRY(gltf_accessor(&reader->gltf, json_object_get(sampler, "input"), &times, error));
    TRY(gltf_accessor(&reader->gltf, json_object_get(sampler, "output"), &values, error));
    track->interpolation = read_interpolation(sampler);
    track->key_count = times.count;
    int64_t groups = (int64_t)times.count * (track->interpolation == BETWEEN_CUBIC ? 3 : 1);
    int64_t numbers = (int64_t)values.count * values.width;
    if (track->kind == TRACK_WEIGHTS)
        track->width = groups > 0 && values.width == 1 ? (int)(numbers / groups) : 0;
    else
        track->width = track->kind == TRACK_ROTATION ? 4 : 3;
    if (times.width != 1 || (!times.data && times.count > 1) || track->width == 0 ||
        numbers != groups * track->width)
        return FAIL_DAMAGED(error, "an animation's times and values do not match");
    track->times = read_all(reader->scene, &times);
    track->values = read_all(reader->scene, &values);
    return track->times && track->values ? CEL_OK : FAIL_MEMORY(error);
}

static cel_status add_track(Reader *reader, const json_t *channel, const json_t *samplers,
                            Clip *clip, cel_error *error) {
    const json_t *target = json_object_get(channel, "target");
    Track *track = &clip->tracks[clip->track_count];
    int node = 0;
    TRY(gltf_follow(&reader->gltf, json_object_get(target, "node"), "nodes", &node, error));
    if (node < 0 || !read_kind(target, &track->kind))
        return CEL_OK;
    track->node = reader->nodes[node];
    TRY(read_keys(reader, json_array_get(samplers, (size_t)gltf_size(channel, "sampler", 0)), track,
                  error));
    float end = track->times[track->key_count - 1];
    if (!isfinite(end))
        return FAIL_DAMAGED(error, "an animation has no end");
    clip->duration = fmaxf(clip->duration, end);
    clip->track_count++;
    return CEL_OK;
}

cel_status gltf_read_clips(Reader *reader, cel_error *error) {
    Scene *scene = reader->scene;
    int count = gltf_count(&reader->gltf, "animations");
    if (!(scene->clips = scene_alloc(scene, (size_t)count, sizeof(Clip))))
        return FAIL_MEMORY(error);
    for (int i = 0; i < count; i++) {
        const json_t *from = gltf_element(&reader->gltf, "animations", i);
        const json_t *channels = json_object_get(from, "channels");
        Clip *clip = &scene->clips[scene->clip_count++];
        clip->name = scene_string(scene, gltf_string(from, "name"));
        if (!(clip->tracks = scene_alloc(scene, json_array_size(channels), sizeof(Track))))
            return FAIL_MEMORY(error);
        for (size_t c = 0; c < json_array_size(channels); c++)
            TRY(add_track(reader, json_array_get(channels, c), json_object_get(from, "samplers"),
                          clip, error));
    }
    return CEL_OK;
}
