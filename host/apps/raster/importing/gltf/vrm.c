// VRM avatars, 0.x and 1.0.
#include "raster/importing/gltf/reader.h"

#include <string.h>

static const float arm_drop_degrees = 50;

// ---- MToon ----

static MToon read_mtoon_1(const json_t *from) {
    const vec3s black = GLMS_VEC3_ZERO_INIT;
    const char *mode = gltf_string(from, "outlineWidthMode");
    float width = gltf_number(from, "outlineWidthFactor", 0);
    return (MToon){.present = true,
                   .shade_color = gltf_vector(from, "shadeColorFactor", GLMS_VEC3_ONE),
                   .shift = gltf_number(from, "shadingShiftFactor", 0),
                   .toony = gltf_number(from, "shadingToonyFactor", 0.9F),
                   .rim_color = gltf_vector(from, "parametricRimColorFactor", black),
                   .rim_power = gltf_number(from, "parametricRimFresnelPowerFactor", 5),
                   .rim_lift = gltf_number(from, "parametricRimLiftFactor", 0),
                   .outline_width = {{0, strcmp(mode, "screenCoordinates") == 0 ? 100 * width : 0,
                                      strcmp(mode, "worldCoordinates") == 0 ? width : 0}},
                   .outline_color = gltf_vector(from, "outlineColorFactor", black)};
}

// 0.x has sRGB colours, and widths in centimetres or in percent of half the height.
static MToon read_mtoon_0(const json_t *from) {
    enum { WIDTH_IN_WORLD = 1, WIDTH_ON_SCREEN = 2 };
    const json_t *numbers = json_object_get(from, "floatProperties");
    const json_t *colors = json_object_get(from, "vectorProperties");
    // Its light rises between these two values of N.L.
    float dark = gltf_number(numbers, "_ShadeShift", 0);
    float lit = glm_lerp(1, dark, gltf_number(numbers, "_ShadeToony", 0.9F));
    float mode = gltf_number(numbers, "_OutlineWidthMode", 0);
    float width = gltf_number(numbers, "_OutlineWidth", 0);
    return (MToon){.present = true,
                   .shade_color = decode_color(gltf_vector(colors, "_ShadeColor", GLMS_VEC3_ONE)),
                   .shift = -(dark + lit) / 2,
                   .toony = 1 - (lit - dark) / 2,
                   .rim_color = decode_color(gltf_vector(colors, "_RimColor", GLMS_VEC3_ZERO)),
                   .rim_power = gltf_number(numbers, "_RimFresnelPower", 1),
                   .rim_lift = gltf_number(numbers, "_RimLift", 0),
                   .outline_width = {{0, mode == WIDTH_ON_SCREEN ? width / 2 : 0,
                                      mode == WIDTH_IN_WORLD ? width / 100 : 0}},
                   .outline_color =
                       decode_color(gltf_vector(colors, "_OutlineColor", GLMS_VEC3_ZERO))};
}

cel_status vrm_read_material(Reader *reader, int index, cel_error *error) {
    const Gltf *gltf = &reader->gltf;
    GltfMaterial *to = &reader->materials[index];
    Material *material = to->material;
    const json_t *from =
        gltf_extension(gltf_element(gltf, "materials", index), "VRMC_materials_mtoon");
    if (from) {
        material->mtoon = read_mtoon_1(from);
        return gltf_read_map(reader, json_object_get(from, "shadeMultiplyTexture"), to, MAP_SHADE,
                             error);
    }
    const json_t *all = json_object_get(gltf_extension(gltf->json, "VRM"), "materialProperties");
    from = json_array_get(all, (size_t)index);
    if (strcmp(gltf_string(from, "shader"), "VRM/MToon") != 0)
        return CEL_OK;
    material->mtoon = read_mtoon_0(from);
    // In 0.x the shade's texture has the coordinates of the colour's, which stands in if it is
    // absent.
    const json_t *surface =
        json_object_get(gltf_element(gltf, "materials", index), "pbrMetallicRoughness");
    json_t *link = json_object_get(json_object_get(from, "textureProperties"), "_ShadeTexture");
    json_t *info = json_object();
    json_object_update(info, json_object_get(surface, "baseColorTexture"));
    if (link && json_number_value(link) >= 0)
        json_object_set(info, "index", link);
    cel_status status = gltf_read_map(reader, info, to, MAP_SHADE, error);
    json_decref(info);
    return status;
}

// ---- The relaxed pose ----

// The scene's node, or -1.
static int find_human_bone(const Reader *reader, const json_t *vrm, const char *name) {
    const json_t *bones = json_object_get(json_object_get(vrm, "humanoid"), "humanBones");
    const json_t *bone = json_object_get(bones, name); // 0.x has a list instead
    for (size_t i = 0; i < json_array_size(bones); i++)
        if (strcmp(gltf_string(json_array_get(bones, i), "bone"), name) == 0)
            bone = json_array_get(bones, i);
    int node = -1;
    gltf_follow(&reader->gltf, json_object_get(bone, "node"), "nodes", &node, NULL);
    return node < 0 ? -1 : reader->nodes[node];
}

// Adds a track that turns a bone from its rest about the world's z axis.
static cel_status add_turn(Scene *scene, Clip *clip, int bone, float degrees, cel_error *error) {
    versors world = GLMS_QUAT_IDENTITY_INIT;
    for (int node = bone; node >= 0; node = scene->nodes[node].parent)
        world = glms_quat_mul(scene->nodes[node].rest.rotation, world);
    vec3s axis = glms_quat_rotatev(glms_quat_inv(world), GLMS_ZUP);
    versors turned =
        glms_quat_mul(scene->nodes[bone].rest.rotation, glms_quatv(glm_rad(degrees), axis));
    float *key = scene_alloc(scene, 1, sizeof(float) + sizeof turned);
    if (!key)
        return FAIL_MEMORY(error);
    clip->tracks[clip->track_count++] = (Track){.node = bone,
                                                .kind = TRACK_ROTATION,
                                                .key_count = 1,
                                                .width = 4,
                                                .times = key,
                                                .values = memcpy(key + 1, &turned, sizeof turned)};
    return CEL_OK;
}

cel_status vrm_pose(Reader *reader, cel_error *error) {
    Scene *scene = reader->scene;
    const json_t *vrm = gltf_extension(reader->gltf.json, "VRM");
    if (vrm) // 0.x faces -z, unlike all other glTF
        scene->nodes[0].rest = transform_of_matrix(glms_scale_make((vec3s){{-1, 1, -1}}));
    else
        vrm = gltf_extension(reader->gltf.json, "VRMC_vrm");
    int left = find_human_bone(reader, vrm, "leftUpperArm");
    int right = find_human_bone(reader, vrm, "rightUpperArm");
    if (left < 0 || right < 0 || scene->clip_count > 0)
        return CEL_OK;
    Clip *clip = scene_alloc(scene, 1, sizeof *clip);
    if (!clip || !(clip->tracks = scene_alloc(scene, 2, sizeof(Track))))
        return FAIL_MEMORY(error);
    clip->name = "relaxed";
    scene->clips = clip;
    scene->clip_count = 1;
    TRY(add_turn(scene, clip, left, -arm_drop_degrees, error));
    return add_turn(scene, clip, right, arm_drop_degrees, error);
}
