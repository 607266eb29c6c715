#include "raster/importing/assimp/reader.h"

#include <assimp/material.h>
#include <string.h>

enum { IMAGES_A_MATERIAL = 12 };

// The last three arguments of these are one of assimp's AI_MATKEY macros.

static float number_or(float fallback, const struct aiMaterial *from, const char *key,
                       unsigned type, unsigned index) {
    float value = 0;
    bool found = aiGetMaterialFloatArray(from, key, type, index, &value, NULL) == AI_SUCCESS;
    return found && isfinite(value) ? value : fallback;
}

static int integer_or(int fallback, const struct aiMaterial *from, const char *key, unsigned type,
                      unsigned index) {
    int value = 0;
    bool found = aiGetMaterialIntegerArray(from, key, type, index, &value, NULL) == AI_SUCCESS;
    return found ? value : fallback;
}

static vec3s color_or(vec3s fallback, const struct aiMaterial *from, const char *key, unsigned type,
                      unsigned index) {
    struct aiColor4D color;
    if (aiGetMaterialColor(from, key, type, index, &color) != AI_SUCCESS)
        return fallback;
    return (vec3s){{color.r, color.g, color.b}};
}

static struct aiString string_of(const struct aiMaterial *from, const char *key, unsigned type,
                                 unsigned index) {
    struct aiString string = {0};
    aiGetMaterialString(from, key, type, index, &string);
    return string;
}

// ---- Maps ----

// assimp's transform counts v from the bottom and turns about the centre. This is the same one in
// glTF's terms: from the top, about the corner.
static mat3s read_transform(const struct aiMaterial *from, enum aiTextureType type) {
    float values[5] = {0, 0, 1, 1, 0};
    unsigned count = COUNT_OF(values);
    aiGetMaterialFloatArray(from, AI_MATKEY_UVTRANSFORM(type, 0), values, &count);
    vec2s shift = {{values[0], values[1]}};
    vec2s scale = {{values[2], values[3]}};
    float c = cosf(-values[4]);
    float s = sinf(-values[4]);
    return (mat3s){{{c * scale.x, -s * scale.x, 0},
                    {s * scale.y, c * scale.y, 0},
                    {shift.x - scale.x * (s - c + 1) / 2,
                     scale.y * (s + c - 1) / 2 + 1 - scale.y - shift.y, 1}}};
}

static Wrap to_wrap(int mode) {
    if (mode == aiTextureMapMode_Wrap)
        return WRAP_REPEAT;
    return mode == aiTextureMapMode_Mirror ? WRAP_MIRROR : WRAP_CLAMP;
}

static Map read_map(const Import *import, const struct aiMaterial *from, enum aiTextureType type) {
    struct aiString name = string_of(from, AI_MATKEY_TEXTURE(type, 0));
    if (name.length == 0)
        return (Map){0};
    return (Map){
        .image = import_image(import, name.data),
        .uv_set = integer_or(0, from, AI_MATKEY_UVWSRC(type, 0)) == 1,
        .transform = read_transform(from, type),
        .wrap = {to_wrap(integer_or(0, from, AI_MATKEY_MAPPINGMODE_U(type, 0))),
                 to_wrap(integer_or(0, from, AI_MATKEY_MAPPINGMODE_V(type, 0)))},
    };
}

// Exporters put normal maps where heights belong, as Blender does in `map_Bump`. Heights are grey.
static bool holds_normals(const Image *image) {
    size_t count = (size_t)image->width * (size_t)image->height;
    size_t blue = 0;
    for (const unsigned char *pixel = image->pixels; pixel < image->pixels + 4 * count; pixel += 4)
        blue += 2 * pixel[2] > pixel[0] + pixel[1] + 32;
    return 2 * blue > count;
}

static void read_maps(const Import *import, const struct aiMaterial *from, Material *material) {
    // Of each kind, the first that the material has.
    static const struct {
        MapKind kind;
        enum aiTextureType type;
    } slots[] = {
        {MAP_COLOR, aiTextureType_DIFFUSE},           {MAP_COLOR, aiTextureType_BASE_COLOR},
        {MAP_NORMAL, aiTextureType_NORMALS},          {MAP_NORMAL, aiTextureType_NORMAL_CAMERA},
        {MAP_NORMAL, aiTextureType_HEIGHT},           {MAP_GLOSS, aiTextureType_DIFFUSE_ROUGHNESS},
        {MAP_GLOSS, aiTextureType_SPECULAR},          {MAP_EMISSION, aiTextureType_EMISSIVE},
        {MAP_EMISSION, aiTextureType_EMISSION_COLOR}, {MAP_OCCLUSION, aiTextureType_LIGHTMAP},
        {MAP_OPACITY, aiTextureType_OPACITY}};
    _Static_assert(COUNT_OF(slots) < IMAGES_A_MATERIAL, "one more may be found beside the model");
    for (int i = 0; i < COUNT_OF(slots); i++) {
        Map *map = &material->maps[slots[i].kind];
        if (map->image)
            continue;
        *map = read_map(import, from, slots[i].type);
        if (map->image && slots[i].type == aiTextureType_HEIGHT && !holds_normals(map->image))
            map->image = NULL;
        if (map->image && slots[i].type == aiTextureType_DIFFUSE_ROUGHNESS)
            material->gloss_map = ROUGHNESS_IN_GREEN;
    }
    // An opacity map that is the colour map means its alpha.
    if (material->maps[MAP_OPACITY].image == material->maps[MAP_COLOR].image)
        material->maps[MAP_OPACITY].image = NULL;
}

// ---- Factors ----

static float read_gloss(const struct aiMaterial *from) {
    // Blinn-Phong's exponent is 2 / roughness^4 - 2.
    float exponent = fmaxf(number_or(0, from, AI_MATKEY_SHININESS), 0);
    bool shines = glms_vec3_max(color_or(glms_vec3_one(), from, AI_MATKEY_COLOR_SPECULAR)) > 0;
    float roughness = shines ? powf(2 / (exponent + 2), 0.25F) : 1;
    return 1 - glm_clamp_zo(number_or(roughness, from, AI_MATKEY_ROUGHNESS_FACTOR));
}

static void read_material(const Import *import, const struct aiMaterial *from) {
    struct aiString name = string_of(from, AI_MATKEY_NAME);
    Material *material = scene_add_material(import->scene, scene_string(import->scene, name.data));
    read_maps(import, from, material);
    material->alpha = number_or(1, from, AI_MATKEY_OPACITY);
    if (material->alpha < 1 || aiGetMaterialTextureCount(from, aiTextureType_OPACITY) > 0)
        material->alpha_mode = ALPHA_BLEND;
    // A map replaces its colour, which exporters leave at some grey, or at black.
    if (!material->maps[MAP_COLOR].image)
        material->color = color_or(material->color, from, AI_MATKEY_COLOR_DIFFUSE);
    material->emission = color_or(glms_vec3_zero(), from, AI_MATKEY_COLOR_EMISSIVE);
    if (material->maps[MAP_EMISSION].image && !(glms_vec3_max(material->emission) > 0))
        material->emission = glms_vec3_one();
    material->gloss = read_gloss(from);
    material->two_sided = true;
}

// An OBJ with texture coordinates and no MTL file often comes with one image.
static void adopt_image_beside(const Import *import) {
    for (unsigned i = 0; i < import->from->mNumMeshes; i++) {
        const struct aiMesh *mesh = import->from->mMeshes[i];
        Material *material = &import->scene->materials[mesh->mMaterialIndex];
        Map *map = &material->maps[MAP_COLOR];
        if (!mesh->mTextureCoords[0] || map->image ||
            strcmp(material->name, AI_DEFAULT_MATERIAL_NAME) != 0)
            continue;
        *map = (Map){.image = import_image_beside(import), .transform = glms_mat3_identity()};
        if (map->image)
            material->color = glms_vec3_one();
    }
}

cel_status import_materials(const Import *import, cel_error *error) {
    Scene *scene = import->scene;
    unsigned count = import->from->mNumMaterials;
    scene->images = scene_alloc(scene, (size_t)count * IMAGES_A_MATERIAL, sizeof(Image));
    if (!scene->images)
        return FAIL_MEMORY(error);
    for (unsigned i = 0; i < count; i++)
        read_material(import, import->from->mMaterials[i]);
    adopt_image_beside(import);
    return CEL_OK;
}
