#include "raster/importing/gltf/meshopt.h"

#include <meshoptimizer.h>
#include <string.h>

// Sixteen bytes that do not change still take two bits.
enum { MOST_STRIDE = 256, BEST_RATIO = 64 };

// The library only asserts the conditions that these two check.

static bool decode(const char *mode, Bytes packed, void *data, size_t count, size_t stride) {
    if (strcmp(mode, "ATTRIBUTES") == 0)
        return stride % 4 == 0 &&
               meshopt_decodeVertexBuffer(data, count, stride, packed.data, packed.size) == 0;
    if (stride != 2 && stride != 4)
        return false;
    if (strcmp(mode, "TRIANGLES") == 0)
        return count % 3 == 0 &&
               meshopt_decodeIndexBuffer(data, count, stride, packed.data, packed.size) == 0;
    return strcmp(mode, "INDICES") == 0 &&
           meshopt_decodeIndexSequence(data, count, stride, packed.data, packed.size) == 0;
}

static bool unfilter(const char *filter, void *data, size_t count, size_t stride) {
    if (strcmp(filter, "OCTAHEDRAL") == 0 && (stride == 4 || stride == 8))
        meshopt_decodeFilterOct(data, count, stride);
    else if (strcmp(filter, "QUATERNION") == 0 && stride == 8)
        meshopt_decodeFilterQuat(data, count, stride);
    else if (strcmp(filter, "EXPONENTIAL") == 0 && stride % 4 == 0)
        meshopt_decodeFilterExp(data, count, stride);
    else
        return !*filter || strcmp(filter, "NONE") == 0;
    return true;
}

cel_status meshopt_unpack(Gltf *gltf, const json_t *packing, Bytes *bytes, cel_error *error) {
    Bytes packed;
    TRY(gltf_range(gltf, packing, &packed, error));
    uint64_t count = gltf_size(packing, "count", 0);
    uint64_t stride = gltf_size(packing, "byteStride", 0);
    if (stride == 0 || stride > MOST_STRIDE || count * stride > BEST_RATIO * (uint64_t)packed.size)
        return FAIL_DAMAGED(error, "its meshopt data has a wrong count or stride");
    void *data = arena_alloc(&gltf->scratch, (size_t)count, (size_t)stride);
    if (!data)
        return FAIL_MEMORY(error);
    if (!decode(gltf_string(packing, "mode"), packed, data, (size_t)count, (size_t)stride) ||
        !unfilter(gltf_string(packing, "filter"), data, (size_t)count, (size_t)stride))
        return FAIL_DAMAGED(error, "its meshopt data does not unpack");
    *bytes = (Bytes){data, (size_t)(count * stride)};
    return CEL_OK;
}
