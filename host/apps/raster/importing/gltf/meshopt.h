// EXT_meshopt_compression.
#ifndef CEL_RASTER_IMPORTING_GLTF_MESHOPT_H
#define CEL_RASTER_IMPORTING_GLTF_MESHOPT_H

#include "raster/importing/gltf/document.h"

// `packing` is a view's extension. The bytes last as long as the document.
cel_status meshopt_unpack(Gltf *gltf, const json_t *packing, Bytes *bytes, cel_error *error);

#endif
