#include "raster/importing/gltf/reader.h"
#include "raster/importing/images.h"

#include <stdio.h>
#include <string.h>

enum { GLTF_NEAREST = 9728, GLTF_CLAMP_TO_EDGE = 33071, GLTF_MIRRORED_REPEAT = 33648 };

// ---- Textures ----

static cel_status read_image(Reader *reader, int index, cel_error *error) {
    Scene *scene = reader->scene;
    const json_t *from = gltf_element(&reader->gltf, "images", index);
    const char *uri = gltf_string(from, "uri");
    Bytes bytes = {0};
    if (!*uri)
        TRY(gltf_view(&reader->gltf, from, &bytes, error));
    bool inside = !*uri || gltf_inline_data(&reader->gltf, uri, &bytes);
    char label[32];
    snprintf(label, sizeof label, "images[%d]", index);
    Image *image = &scene->images[index];
    image->source = scene_string(scene, inside ? label : uri);
    if (inside)
        image_decode(scene, image, bytes.data, bytes.size);
    else
        image_read_linked(scene, image);
    return CEL_OK;
}

static Wrap read_wrap(const json_t *sampler, const char *key) {
    uint64_t mode = gltf_size(sampler, key, 0);
    if (mode == GLTF_CLAMP_TO_EDGE)
        return WRAP_CLAMP;
    return mode == GLTF_MIRRORED_REPEAT ? WRAP_MIRROR : WRAP_REPEAT;
}

// Sets the image and sampler of a map.
static cel_status read_texture(Reader *reader, const json_t *link, Map *map, cel_error *error) {
    const Gltf *gltf = &reader->gltf;
    int index = 0;
    int image = 0;
    int sampler_index = 0;
    TRY(gltf_follow(gltf, link, "textures", &index, error));
    const json_t *texture = gltf_element(gltf, "textures", index);
    TRY(gltf_follow(gltf, json_object_get(texture, "source"), "images", &image, error));
    TRY(gltf_follow(gltf, json_object_get(texture, "sampler"), "samplers", &sampler_index, error));
    if (texture && image < 0)
        scene_warn(reader->scene, "drawn without textures[%d]: it has no PNG or JPEG", index);
    if (image < 0)
        return CEL_OK;
    const Image *source = &reader->scene->images[image];
    if (!source->source)
        TRY(read_image(reader, image, error));
    const json_t *sampler = gltf_element(gltf, "samplers", sampler_index);
    map->image = source->pixels ? source : NULL;
    map->wrap[0] = read_wrap(sampler, "wrapS");
    map->wrap[1] = read_wrap(sampler, "wrapT");
    map->nearest = gltf_size(sampler, "magFilter", 0) == GLTF_NEAREST;
    return CEL_OK;
}

static mat3s read_transform(const json_t *transform) {
    vec3s offset = gltf_vector(transform, "offset", GLMS_VEC3_ZERO);
    vec3s scale = gltf_vector(transform, "scale", GLMS_VEC3_ONE);
    float c = cosf(gltf_number(transform, "rotation", 0));
    float s = sinf(gltf_number(transform, "rotation", 0));
    return (mat3s){
        {{c * scale.x, -s * scale.x, 0}, {s * scale.y, c * scale.y, 0}, {offset.x, offset.y, 1}}};
}

// Where a vertex holds that set of coordinates; -1 if it has no more room.
static int claim_uv_set(GltfMaterial *material, uint64_t set) {
    for (int i = 0; i < COUNT_OF(material->uv_sets); i++) {
        if (i == material->uv_set_count)
            material->uv_sets[material->uv_set_count++] = set;
        if (material->uv_sets[i] == set)
            return i;
    }
    return -1;
}

cel_status gltf_read_map(Reader *reader, const json_t *info, GltfMaterial *to, MapKind kind,
                         cel_error *error) {
    const json_t *transform = gltf_extension(info, "KHR_texture_transform");
    Map map = {.transform = read_transform(transform)};
    TRY(read_texture(reader, json_object_get(info, "index"), &map, error));
    if (!map.image)
        return CEL_OK;
    map.uv_set = claim_uv_set(to, gltf_size(transform, "texCoord", gltf_size(info, "texCoord", 0)));
    if (map.uv_set >= 0)
        to->material->maps[kind] = map;
    else
        scene_warn(reader->scene,
                   "drawn without the texture '%.200s': it is on its material's third set of "
                   "coordinates",
                   map.image->source);
    return CEL_OK;
}

// ---- Materials ----

// The keys of glTF's two ways to give a surface its colour and gloss.
typedef struct {
    const char *color, *color_map, *gloss_map;
} Workflow;

static cel_status read_surface(Reader *reader, const json_t *from, GltfMaterial *to,
                               cel_error *error) {
    static const Workflow metallic = {"baseColorFactor", "baseColorTexture",
                                      "metallicRoughnessTexture"};
    static const Workflow specular = {"diffuseFactor", "diffuseTexture",
                                      "specularGlossinessTexture"};
    const json_t *glossy = gltf_extension(from, "KHR_materials_pbrSpecularGlossiness");
    const json_t *values = glossy ? glossy : json_object_get(from, "pbrMetallicRoughness");
    const Workflow *keys = glossy ? &specular : &metallic;
    Material *material = to->material;
    vec4s color = GLMS_VEC4_ONE_INIT;
    gltf_numbers(values, keys->color, color.raw, 4);
    material->color = glms_vec3(color);
    material->alpha = color.w;
    material->gloss = glm_clamp_zo(glossy ? gltf_number(values, "glossinessFactor", 1)
                                          : 1 - gltf_number(values, "roughnessFactor", 1));
    material->gloss_map = glossy ? GLOSS_IN_ALPHA : ROUGHNESS_IN_GREEN;
    TRY(gltf_read_map(reader, json_object_get(values, keys->color_map), to, MAP_COLOR, error));
    return gltf_read_map(reader, json_object_get(values, keys->gloss_map), to, MAP_GLOSS, error);
}

static void read_alpha(const json_t *from, Material *material) {
    const char *mode = gltf_string(from, "alphaMode");
    material->alpha_cutoff = gltf_number(from, "alphaCutoff", 0.5F);
    if (strcmp(mode, "BLEND") == 0)
        material->alpha_mode = ALPHA_BLEND;
    else if (strcmp(mode, "MASK") == 0)
        material->alpha_mode = ALPHA_MASK;
    else
        material->alpha = 1;
    const json_t *glass = gltf_extension(from, "KHR_materials_transmission");
    float transmission = glm_clamp_zo(gltf_number(glass, "transmissionFactor", 0));
    if (transmission > 0) { // it is drawn as a thin veil
        material->alpha_mode = ALPHA_BLEND;
        material->alpha *= 1 - 0.75F * transmission;
    }
}

cel_status gltf_read_material(Reader *reader, int index, cel_error *error) {
    GltfMaterial *to = &reader->materials[index];
    if (to->material)
        return CEL_OK;
    const json_t *from = gltf_element(&reader->gltf, "materials", index);
    const json_t *normals = json_object_get(from, "normalTexture");
    const json_t *occlusion = json_object_get(from, "occlusionTexture");
    const json_t *strength = gltf_extension(from, "KHR_materials_emissive_strength");
    Material *material = to->material =
        scene_add_material(reader->scene, scene_string(reader->scene, gltf_string(from, "name")));
    material->two_sided = json_is_true(json_object_get(from, "doubleSided"));
    material->normal_scale = gltf_number(normals, "scale", 1);
    material->occlusion_strength = gltf_number(occlusion, "strength", 1);
    TRY(read_surface(reader, from, to, error));
    read_alpha(from, material);
    TRY(vrm_read_material(reader, index, error));
    // For MToon, it is only the fallback of viewers that lack MToon.
    material->unlit = gltf_extension(from, "KHR_materials_unlit") && !material->mtoon.present;
    if (material->unlit)
        return CEL_OK;
    material->emission = glms_vec3_scale(gltf_vector(from, "emissiveFactor", GLMS_VEC3_ZERO),
                                         gltf_number(strength, "emissiveStrength", 1));
    TRY(gltf_read_map(reader, normals, to, MAP_NORMAL, error));
    TRY(gltf_read_map(reader, json_object_get(from, "emissiveTexture"), to, MAP_EMISSION, error));
    return gltf_read_map(reader, occlusion, to, MAP_OCCLUSION, error);
}
