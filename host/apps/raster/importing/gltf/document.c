#include "raster/importing/gltf/document.h"

#include "raster/importing/gltf/accessors.h"
#include "raster/importing/paths.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum { GLB_VERSION_AT = 4, GLB_LENGTH_AT = 8, GLB_HEADER = 12, CHUNK_HEADER = 8 };

#define NO_SIZE (UINT64_C(1) << 40)

// ---- Lookups ----

int gltf_count(const Gltf *gltf, const char *array) {
    return (int)json_array_size(json_object_get(gltf->json, array));
}

json_t *gltf_element(const Gltf *gltf, const char *array, int index) {
    return json_array_get(json_object_get(gltf->json, array), (size_t)index);
}

static uint64_t whole_number(const json_t *value) {
    double number = json_is_number(value) ? json_number_value(value) : -1;
    bool whole = number >= 0 && number < (double)NO_SIZE && number == floor(number);
    return whole ? (uint64_t)number : NO_SIZE;
}

cel_status gltf_follow(const Gltf *gltf, const json_t *link, const char *array, int *index,
                       cel_error *error) {
    if (link && whole_number(link) >= (uint64_t)gltf_count(gltf, array))
        return FAIL_DAMAGED(error, "there is no %s[%.15g]", array, json_number_value(link));
    *index = link ? (int)whole_number(link) : -1;
    return CEL_OK;
}

json_t *gltf_extension(const json_t *object, const char *name) {
    return json_object_get(json_object_get(object, "extensions"), name);
}

const char *gltf_string(const json_t *object, const char *key) {
    const char *string = json_string_value(json_object_get(object, key));
    return string ? string : "";
}

float gltf_number(const json_t *object, const char *key, float fallback) {
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? (float)json_number_value(value) : fallback;
}

uint64_t gltf_size(const json_t *object, const char *key, uint64_t fallback) {
    const json_t *value = json_object_get(object, key);
    return value ? whole_number(value) : fallback;
}

void gltf_numbers(const json_t *object, const char *key, float *values, int count) {
    const json_t *array = json_object_get(object, key);
    for (size_t i = 0; i < (size_t)count && i < json_array_size(array); i++)
        values[i] = (float)json_number_value(json_array_get(array, i));
}

vec3s gltf_vector(const json_t *object, const char *key, vec3s fallback) {
    gltf_numbers(object, key, fallback.raw, 3);
    return fallback;
}

// ---- Buffers ----

static size_t decode_base64(const char *text, unsigned char *bytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t size = 0;
    unsigned bits = 0;
    int bit_count = 0;
    for (const char *digit = NULL; *text && (digit = strchr(digits, *text)); text++) {
        bits = bits << 6 | (unsigned)(digit - digits);
        if ((bit_count += 6) >= 8)
            bytes[size++] = (unsigned char)(bits >> (bit_count -= 8));
    }
    return size;
}

bool gltf_inline_data(Gltf *gltf, const char *uri, Bytes *bytes) {
    const char *comma = strncmp(uri, "data:", 5) == 0 ? strchr(uri, ',') : NULL;
    unsigned char *data = comma ? arena_alloc(&gltf->scratch, strlen(comma), 1) : NULL;
    if (data)
        *bytes = (Bytes){data, decode_base64(comma + 1, data)};
    return data;
}

static cel_status read_linked(Gltf *gltf, const char *uri, Bytes *bytes, cel_error *error) {
    char *read = NULL;
    if (!path_read_linked(gltf->scene, uri, &read, &bytes->size))
        return FAIL(error, CEL_ERROR_FILE, "it needs the file '%.200s'; put it beside the model",
                    uri);
    void *kept = arena_alloc(&gltf->scratch, bytes->size, 1);
    bytes->data = kept ? memcpy(kept, read, bytes->size) : NULL;
    free(read);
    return kept ? CEL_OK : FAIL_MEMORY(error);
}

static cel_status load_buffer(Gltf *gltf, int index, cel_error *error) {
    const json_t *buffer = gltf_element(gltf, "buffers", index);
    const char *uri = gltf_string(buffer, "uri");
    Bytes bytes = index == 0 ? gltf->binary : (Bytes){0};
    if (*uri && !gltf_inline_data(gltf, uri, &bytes))
        TRY(read_linked(gltf, uri, &bytes, error));
    uint64_t size = gltf_size(buffer, "byteLength", NO_SIZE);
    if (!bytes.data || size > bytes.size)
        return FAIL_DAMAGED(error, "buffers[%d] is cut short", index);
    gltf->buffers[index] = (Bytes){bytes.data, (size_t)size};
    return CEL_OK;
}

cel_status gltf_range(Gltf *gltf, const json_t *range, Bytes *bytes, cel_error *error) {
    int index = 0;
    TRY(gltf_follow(gltf, json_object_get(range, "buffer"), "buffers", &index, error));
    if (index < 0)
        return FAIL_DAMAGED(error, "a view has no buffer");
    if (!gltf->buffers[index].data)
        TRY(load_buffer(gltf, index, error));
    uint64_t offset = gltf_size(range, "byteOffset", 0);
    uint64_t size = gltf_size(range, "byteLength", NO_SIZE);
    if (offset + size > gltf->buffers[index].size)
        return FAIL_DAMAGED(error, "a view runs past the end of buffers[%d]", index);
    *bytes = (Bytes){gltf->buffers[index].data + offset, (size_t)size};
    return CEL_OK;
}

// ---- Extensions ----

// Those that we read, and those that only refine shading and lights, which the style replaces.
static const char *const supported[] = {"EXT_mesh_gpu_instancing",
                                        "EXT_meshopt_compression",
                                        "KHR_draco_mesh_compression",
                                        "KHR_mesh_quantization",
                                        "KHR_node_visibility",
                                        "KHR_texture_transform",
                                        "VRM",
                                        "VRMC_vrm",
                                        "*_lights*",
                                        "*_materials_*",
                                        NULL};
// Where they are optional, the file has the same shape without them.
static const char *const harmless[] = {"*_texture_*", "KHR_meshopt_compression",
                                       "KHR_xmp*",    "FB_ngon_encoding",
                                       "MSFT_lod",    "*_audio*",
                                       "*_metadata",  "*_features",
                                       "*_physics*",  "VRMC_springBone*",
                                       NULL};

static bool is_among(const char *name, const char *const *patterns) {
    while (*patterns && fnmatch(*patterns, name, 0) != 0)
        patterns++;
    return *patterns;
}

static cel_status check_extensions(const Gltf *gltf, cel_error *error) {
    for (int i = 0; i < gltf_count(gltf, "extensionsRequired"); i++) {
        const char *name = json_string_value(gltf_element(gltf, "extensionsRequired", i));
        if (name && !is_among(name, supported))
            return FAIL(error, CEL_ERROR_FILE,
                        "it requires %.60s, which celfuse lacks; export it without", name);
    }
    for (int i = 0; i < gltf_count(gltf, "extensionsUsed"); i++) {
        const char *name = json_string_value(gltf_element(gltf, "extensionsUsed", i));
        if (name && !is_among(name, supported) && !is_among(name, harmless))
            scene_warn(gltf->scene, "drawn without %.60s, which may change its shape", name);
    }
    return CEL_OK;
}

// ---- Opening ----

static size_t read_length(const unsigned char *at) {
    return at[0] | (size_t)at[1] << 8 | (size_t)at[2] << 16 | (size_t)at[3] << 24;
}

// Takes the next chunk off `rest`. It has no data if it is cut short or of another type.
static Bytes take_chunk(Bytes *rest, const char type[4]) {
    if (rest->size < CHUNK_HEADER || read_length(rest->data) > rest->size - CHUNK_HEADER ||
        memcmp(rest->data + 4, type, 4) != 0)
        return (Bytes){0};
    Bytes chunk = {rest->data + CHUNK_HEADER, read_length(rest->data)};
    *rest = (Bytes){chunk.data + chunk.size, rest->size - CHUNK_HEADER - chunk.size};
    return chunk;
}

static cel_status fail_version(cel_error *error) {
    return FAIL(error, CEL_ERROR_FILE, "it is not glTF 2.0; export it as that");
}

static cel_status unpack_glb(Bytes file, Bytes *text, Bytes *binary, cel_error *error) {
    if (file.size >= GLB_HEADER && read_length(file.data + GLB_VERSION_AT) != 2)
        return fail_version(error);
    if (file.size < GLB_HEADER || read_length(file.data + GLB_LENGTH_AT) > file.size)
        return FAIL(error, CEL_ERROR_FILE, "its glTF is cut short");
    Bytes rest = {file.data + GLB_HEADER, file.size - GLB_HEADER};
    *text = take_chunk(&rest, "JSON");
    *binary = take_chunk(&rest, "BIN");
    return text->data ? CEL_OK : FAIL_DAMAGED(error, "it has no JSON");
}

static cel_status parse(Gltf *gltf, Bytes text, cel_error *error) {
    size_t mark = text.size >= 3 && memcmp(text.data, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    json_error_t fault;
    // Some exporters pad the text with zeros, and some write numbers too large for integers.
    gltf->json =
        json_loadb((const char *)text.data + mark, text.size - mark,
                   JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &fault);
    if (!gltf->json)
        return FAIL(error, CEL_ERROR_FILE, "its glTF is cut short or damaged: %s, in line %d",
                    fault.text, fault.line);
    const json_t *asset = json_object_get(gltf->json, "asset");
    const char *least = gltf_string(asset, "minVersion");
    bool known = gltf_string(asset, "version")[0] == '2' && (!*least || !strcmp(least, "2.0"));
    return known ? CEL_OK : fail_version(error);
}

cel_status gltf_open(Gltf *gltf, Scene *scene, Bytes file, cel_error *error) {
    *gltf = (Gltf){.scene = scene};
    Bytes text = file;
    if (file.size >= 4 && memcmp(file.data, "glTF", 4) == 0)
        TRY(unpack_glb(file, &text, &gltf->binary, error));
    TRY(parse(gltf, text, error));
    TRY(check_extensions(gltf, error));
    Arena *scratch = &gltf->scratch;
    gltf->buffers = arena_alloc(scratch, (size_t)gltf_count(gltf, "buffers"), sizeof(Bytes));
    gltf->views = arena_alloc(scratch, (size_t)gltf_count(gltf, "bufferViews"), sizeof(Bytes));
    gltf->accessors = arena_alloc(scratch, (size_t)gltf_count(gltf, "accessors"), sizeof(Accessor));
    return gltf->buffers && gltf->views && gltf->accessors ? CEL_OK : FAIL_MEMORY(error);
}

void gltf_close(Gltf *gltf) {
    json_decref(gltf->json);
    arena_free(&gltf->scratch);
    *gltf = (Gltf){0};
}
