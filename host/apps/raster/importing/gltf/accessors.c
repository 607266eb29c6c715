#include "raster/importing/gltf/accessors.h"

#include "raster/importing/gltf/meshopt.h"

#include <string.h>

enum { MOST_STRIDE = 1 << 16 };

// ---- Components ----

// 0 for what is no type.
static size_t component_size(uint64_t type) {
    switch (type) {
    case GLTF_BYTE:
    case GLTF_UNSIGNED_BYTE:
        return 1;
    case GLTF_SHORT:
    case GLTF_UNSIGNED_SHORT:
        return 2;
    default:
        return type == GLTF_UNSIGNED_INT || type == GLTF_FLOAT ? 4 : 0;
    }
}

static bool is_signed(ComponentType type) {
    return type == GLTF_BYTE || type == GLTF_SHORT;
}

static double largest_value(ComponentType type) {
    return type == GLTF_FLOAT ? 0 : ldexp(1, 8 * (int)component_size(type) - is_signed(type)) - 1;
}

static double read_component(const unsigned char *at, ComponentType type) {
    union {
        uint32_t bits;
        float number;
    } value = {0};
    size_t size = component_size(type);
    for (size_t i = 0; i < size; i++)
        value.bits |= (uint32_t)at[i] << 8 * i;
    if (type == GLTF_FLOAT)
        return value.number;
    if (!is_signed(type))
        return value.bits;
    return size == 1 ? (int8_t)value.bits : (int16_t)value.bits;
}

double accessor_value(const Accessor *accessor, size_t element, int component) {
    if (!accessor->data)
        return 0;
    size_t offset = element * accessor->stride + (size_t)component * component_size(accessor->type);
    double value = read_component(accessor->data + offset, accessor->type);
    return accessor->full_scale > 0 ? fmax(value / accessor->full_scale, -1) : value;
}

void accessor_read(const Accessor *accessor, size_t element, float *values, int count) {
    for (int i = 0; i < count && i < accessor->width; i++)
        values[i] = (float)accessor_value(accessor, element, i);
}

// ---- Views ----

static cel_status find_view(Gltf *gltf, const json_t *object, int *index, cel_error *error) {
    TRY(gltf_follow(gltf, json_object_get(object, "bufferView"), "bufferViews", index, error));
    if (*index < 0)
        return FAIL_DAMAGED(error, "a bufferView is missing");
    Bytes *bytes = &gltf->views[*index];
    if (bytes->data)
        return CEL_OK;
    const json_t *view = gltf_element(gltf, "bufferViews", *index);
    const json_t *packing = gltf_extension(view, "EXT_meshopt_compression");
    return packing ? meshopt_unpack(gltf, packing, bytes, error)
                   : gltf_range(gltf, view, bytes, error);
}

cel_status gltf_view(Gltf *gltf, const json_t *object, Bytes *bytes, cel_error *error) {
    int index = 0;
    TRY(find_view(gltf, object, &index, error));
    *bytes = gltf->views[index];
    return CEL_OK;
}

// ---- Accessors ----

static size_t element_size(const Accessor *accessor) {
    return component_size(accessor->type) * (size_t)accessor->width;
}

// Points an accessor whose shape is known at the data that `object` names.
static cel_status locate(Gltf *gltf, const json_t *object, Accessor *accessor, cel_error *error) {
    int index = 0;
    TRY(find_view(gltf, object, &index, error));
    uint64_t size = element_size(accessor);
    uint64_t stride = gltf_size(gltf_element(gltf, "bufferViews", index), "byteStride", 0);
    stride = stride ? stride : size;
    uint64_t offset = gltf_size(object, "byteOffset", 0);
    if (size == 0 || stride < size || stride > MOST_STRIDE ||
        offset + stride * ((uint64_t)accessor->count - 1) + size > gltf->views[index].size)
        return FAIL_DAMAGED(error, "an accessor does not fit in bufferViews[%d]", index);
    accessor->data = gltf->views[index].data + offset;
    accessor->stride = (size_t)stride;
    return CEL_OK;
}

static cel_status apply_sparse(Gltf *gltf, const json_t *sparse, Accessor *accessor,
                               cel_error *error) {
    const json_t *from = json_object_get(sparse, "indices");
    uint64_t count = gltf_size(sparse, "count", 0);
    uint64_t type = gltf_size(from, "componentType", 0);
    if (count == 0)
        return CEL_OK;
    if (count > (uint64_t)accessor->count || !component_size(type))
        return FAIL_DAMAGED(error, "a sparse accessor has a wrong count or type");
    Accessor places = {.count = (int)count, .width = 1, .type = (ComponentType)type};
    Accessor values = {.count = (int)count, .width = accessor->width, .type = accessor->type};
    TRY(locate(gltf, from, &places, error));
    TRY(locate(gltf, json_object_get(sparse, "values"), &values, error));
    size_t size = element_size(accessor);
    unsigned char *dense = arena_alloc(&gltf->scratch, (size_t)accessor->count, size);
    if (!dense)
        return FAIL_MEMORY(error);
    for (size_t i = 0; accessor->data && i < (size_t)accessor->count; i++)
        memcpy(dense + i * size, accessor->data + i * accessor->stride, size);
    for (size_t i = 0; i < count; i++) {
        double place = accessor_value(&places, i, 0);
        if (!(place >= 0 && place < accessor->count))
            return FAIL_DAMAGED(error, "a sparse accessor has an index past its end");
        memcpy(dense + (size_t)place * size, values.data + i * values.stride, size);
    }
    accessor->data = dense;
    accessor->stride = size;
    return CEL_OK;
}

// 0 for the two matrices that nothing in a scene is made of.
static int width_of(const char *type) {
    static const char *const types[] = {
        [1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    for (int width = 0; width < COUNT_OF(types); width++)
        if (types[width] && strcmp(types[width], type) == 0)
            return width;
    return 0;
}

static cel_status load_accessor(Gltf *gltf, int index, cel_error *error) {
    const json_t *from = gltf_element(gltf, "accessors", index);
    uint64_t count = gltf_size(from, "count", 0);
    uint64_t type = gltf_size(from, "componentType", 0);
    Accessor accessor = {.width = width_of(gltf_string(from, "type"))};
    if (count > INT32_MAX || !component_size(type) || !accessor.width)
        return FAIL_DAMAGED(error, "accessors[%d] has a wrong count or type", index);
    if (count == 0)
        return CEL_OK;
    accessor.count = (int)count;
    accessor.type = (ComponentType)type;
    if (json_is_true(json_object_get(from, "normalized")))
        accessor.full_scale = largest_value(accessor.type);
    if (json_object_get(from, "bufferView"))
        TRY(locate(gltf, from, &accessor, error));
    TRY(scene_check_size(0, (size_t)count, error));
    TRY(apply_sparse(gltf, json_object_get(from, "sparse"), &accessor, error));
    gltf->accessors[index] = accessor;
    return CEL_OK;
}

cel_status gltf_accessor(Gltf *gltf, const json_t *link, Accessor *accessor, cel_error *error) {
    int index = 0;
    TRY(gltf_follow(gltf, link, "accessors", &index, error));
    if (index >= 0 && gltf->accessors[index].count == 0)
        TRY(load_accessor(gltf, index, error));
    *accessor = index >= 0 ? gltf->accessors[index] : (Accessor){0};
    return CEL_OK;
}
