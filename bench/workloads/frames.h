// The frames that the benchmark runs on. The built-in ones need no GL and no device.
#ifndef CEL_BENCH_WORKLOADS_FRAMES_H
#define CEL_BENCH_WORKLOADS_FRAMES_H

#include "base/error.h"

#define PACKED_SKY 1e10F // the depth of a pixel that holds nothing

// A game-like G-buffer: 25 bytes a pixel, and 4 more for the picture. Rows have no padding, and the
// top one is first. Each plane starts on a page boundary and is followed by 64 readable bytes.
typedef struct {
    int width, height;
    uint16_t *color;     // RGBA16F, linear; opaque
    uint8_t *albedo;     // sRGB8, with a fourth byte
    uint32_t *normal;    // RGB10A2, n * 0.5 + 0.5, x in the low bits
    float *depth;        // along the view axis, PACKED_SKY or positive and less
    float *custom_depth; // likewise, of marked objects alone; PACKED_SKY if there are none
    uint8_t *stencil;    // 0, or a marked object's palette entry
    uint32_t absent;     // a bit for each input that its file lacks; such a plane holds zeros
    cel_camera camera;
    cel_named_plane named[CEL_MAX_NAMED];   // a file's, in their own formats; it keeps the names
    cel_names object_names, material_names; // the file's too
} PackedFrame;

// The name of a built-in scene, or NULL past the last one. The first is the default.
//   game    sky, ground, props, and marked figures partly hidden behind a wall
//   sparse  a few objects in an empty sky
//   dense   small objects everywhere, many of them marked
//   noise   every plane random, so that nothing can be skipped or compressed
const char *scene_name(int index);
#define SCENE_NAMES "game|sparse|dense|noise"

// The same pixels on every call. After a failure there is nothing to free.
cel_status packed_from_scene(const char *scene, int width, int height, PackedFrame *packed,
                             cel_error *error);
// Converts a frame in host memory, which the library decodes, to the given size. A picture with no
// geometry is filtered. Depths and normals cannot be blended, so a frame that has them takes the
// nearest pixel of every plane. If it has depth but no custom depth, everything in it is marked.
cel_status packed_from_frame(cel_context *context, const cel_frame *frame, int width, int height,
                             PackedFrame *packed, cel_error *error);
// What that would make, with no pixels.
PackedFrame packed_like(const cel_frame *frame, int width, int height);
void packed_free(PackedFrame *packed);

// The planes as the library takes them, in host memory, with no output.
cel_frame packed_describe(const PackedFrame *packed);

#endif
