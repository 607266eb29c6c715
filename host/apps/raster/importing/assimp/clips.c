#include "raster/importing/assimp/reader.h"

#include <string.h>

typedef struct {
    Scene *scene;
    Clip *clip;
    double ticks_per_second;
} ClipImport;

// NULL if there is no memory.
static Track *add_track(const ClipImport *import, int node, TrackKind kind, unsigned keys,
                        unsigned width) {
    Track track = {.node = node,
                   .kind = kind,
                   .key_count = (int)keys,
                   .width = (int)width,
                   .times = scene_alloc(import->scene, keys, sizeof(float)),
                   .values = scene_alloc(import->scene, (size_t)keys * width, sizeof(float))};
    if (!track.times || !track.values)
        return NULL;
    Track *added = &import->clip->tracks[import->clip->track_count];
    *added = track;
    import->clip->track_count += node >= 0 && keys > 0;
    return added;
}

// Returns the key's values.
static float *set_key(const ClipImport *import, Track *track, unsigned key, double ticks) {
    track->times[key] = (float)(ticks / import->ticks_per_second);
    return track->values + (size_t)key * (size_t)track->width;
}

static bool add_vectors(const ClipImport *import, int node, TrackKind kind,
                        const struct aiVectorKey *keys, unsigned count) {
    Track *track = add_track(import, node, kind, count, 3);
    for (unsigned i = 0; track && i < count; i++)
        glm_vec3_copy(import_vector(keys[i].mValue).raw, set_key(import, track, i, keys[i].mTime));
    return track;
}

static bool add_rotations(const ClipImport *import, int node, const struct aiQuatKey *keys,
                          unsigned count) {
    Track *track = add_track(import, node, TRACK_ROTATION, count, 4);
    for (unsigned i = 0; track && i < count; i++) {
        struct aiQuaternion turn = keys[i].mValue;
        const float xyzw[] = {turn.x, turn.y, turn.z, turn.w};
        memcpy(set_key(import, track, i, keys[i].mTime), xyzw, sizeof xyzw);
    }
    return track;
}

static bool add_motion(const ClipImport *import, const struct aiNodeAnim *from) {
    int node = import_find_node(import->scene, from->mNodeName.data);
    return add_vectors(import, node, TRACK_TRANSLATION, from->mPositionKeys,
                       from->mNumPositionKeys) &&
           add_rotations(import, node, from->mRotationKeys, from->mNumRotationKeys) &&
           add_vectors(import, node, TRACK_SCALE, from->mScalingKeys, from->mNumScalingKeys);
}

static bool add_weights(const ClipImport *import, const struct aiMeshMorphAnim *from) {
    const Scene *scene = import->scene;
    struct aiString name = from->mName;
    name.data[strcspn(name.data, "*")] = 0; // FBX appends "*" and the mesh's number
    int node = -1;
    unsigned width = 1;
    for (int i = 0; i < scene->object_count; i++) {
        const Object *object = &scene->objects[i];
        if (object->mesh->morph_count && !strcmp(scene->nodes[object->node].name, name.data)) {
            node = object->node;
            width = (unsigned)object->mesh->morph_count;
        }
    }
    Track *track = add_track(import, node, TRACK_WEIGHTS, from->mNumKeys, width);
    for (unsigned i = 0; track && i < from->mNumKeys; i++) {
        const struct aiMeshMorphKey *key = &from->mKeys[i];
        float *weights = set_key(import, track, i, key->mTime);
        for (unsigned w = 0; w < key->mNumValuesAndWeights; w++)
            if (key->mValues[w] < width)
                weights[key->mValues[w]] = (float)key->mWeights[w];
    }
    return track;
}

static bool read_clip(Scene *scene, const struct aiAnimation *from, Clip *clip) {
    ClipImport import = {scene, clip, from->mTicksPerSecond > 0 ? from->mTicksPerSecond : 25};
    size_t tracks = 3 * (size_t)from->mNumChannels + from->mNumMorphMeshChannels;
    *clip = (Clip){.name = scene_string(scene, from->mName.data),
                   .duration = (float)(from->mDuration / import.ticks_per_second),
                   .tracks = scene_alloc(scene, tracks, sizeof(Track))};
    bool whole = clip->tracks;
    for (unsigned i = 0; whole && i < from->mNumChannels; i++)
        whole = add_motion(&import, from->mChannels[i]);
    for (unsigned i = 0; whole && i < from->mNumMorphMeshChannels; i++)
        whole = add_weights(&import, from->mMorphMeshChannels[i]);
    return whole;
}

cel_status import_clips(const Import *import, cel_error *error) {
    Scene *scene = import->scene;
    scene->clips = scene_alloc(scene, import->from->mNumAnimations, sizeof(Clip));
    if (!scene->clips)
        return FAIL_MEMORY(error);
    for (unsigned i = 0; i < import->from->mNumAnimations; i++)
        if (!read_clip(scene, import->from->mAnimations[i], &scene->clips[scene->clip_count++]))
            return FAIL_MEMORY(error);
    return CEL_OK;
}
