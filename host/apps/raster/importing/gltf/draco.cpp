#include "raster/importing/gltf/draco.h"

#include <draco/compression/decode.h>

struct DracoMesh : draco::Mesh {};

DracoMesh *draco_decode(const void *bytes, size_t size, size_t *vertices, size_t *triangles) {
    try {
        draco::DecoderBuffer buffer;
        buffer.Init(static_cast<const char *>(bytes), size);
        auto mesh = std::make_unique<DracoMesh>();
        if (!draco::Decoder().DecodeBufferToGeometry(&buffer, mesh.get()).ok())
            return nullptr;
        *vertices = mesh->num_points();
        *triangles = mesh->num_faces();
        return mesh.release();
    } catch (const std::exception &) {
        return nullptr;
    }
}

void draco_free(DracoMesh *mesh) {
    delete mesh;
}

void draco_indices(const DracoMesh *mesh, uint32_t *indices) {
    for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face)
        for (const draco::PointIndex &corner : mesh->face(face))
            *indices++ = corner.value();
}

bool draco_attribute(DracoMesh *mesh, uint32_t id, int width, float *values) {
    const int index = mesh->GetAttributeIdByUniqueId(id);
    if (index < 0)
        return false;
    draco::PointAttribute *attribute = mesh->attribute(index);
    attribute->set_normalized(false); // that is for the accessor to say
    for (draco::PointIndex point(0); point < mesh->num_points(); ++point, values += width) {
        const draco::AttributeValueIndex value = attribute->mapped_index(point);
        if (value.value() >= attribute->size() ||
            !attribute->ConvertValue(value, static_cast<int8_t>(width), values))
            return false;
    }
    return true;
}
