// Planes in OpenCL images, which the driver converts one pixel at a time.

__constant sampler_t NEAREST = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;

INLINE Rows image_rows(void) {
    Rows rows = {0, 1, 0};
    return rows;
}

INLINE int2 texel_at(Rows rows, Place at, int lane_number) {
    return (int2)(clamp((int)at.x + lane_number, 0, at.width - 1),
                  (int)(rows.top + rows.pitch * at.y));
}

INLINE vec4 read_image(read_only image2d_t image, Rows rows, int kind, Place at) {
    float c[4][LANES];
    for (int i = 0; i < LANES; i++) {
        int2 texel = texel_at(rows, at, i);
        float4 v = kind == UINT8 || kind == UINT16 || kind == UINT32
                       ? convert_float4(read_imageui(image, NEAREST, texel))
                       : read_imagef(image, NEAREST, texel);
        c[0][i] = v.x, c[1][i] = v.y, c[2][i] = v.z, c[3][i] = v.w;
    }
    vec4 v = make4(load_lanes(__private, float, c[0]), load_lanes(__private, float, c[1]),
                   load_lanes(__private, float, c[2]), load_lanes(__private, float, c[3]));
    return kind == SRGB8 ? make4(srgb8_to_linear(255.0f * v.x), srgb8_to_linear(255.0f * v.y),
                                 srgb8_to_linear(255.0f * v.z), v.w)
                         : v;
}

INLINE void write_image(write_only image2d_t image, Rows rows, int kind, Place at, vec4 v) {
    float c[4][LANES];
    lane channels[4] = {v.x, v.y, v.z, v.w};
    // Rounding here, as for a buffer, leaves the driver nothing to round in its own way.
    UNROLL for (int i = 0; i < 4; i++) {
        int stored = kind == SRGB8 ? UNORM8 : kind;
        store_lanes(__private, float, decode(stored, i, encode(kind, i, channels[i])), c[i]);
    }
    for (int i = 0; i < min(LANES, at.width - (int)at.x); i++) {
        int2 texel = texel_at(rows, at, i);
        float4 value = (float4)(c[0][i], c[1][i], c[2][i], c[3][i]);
        if (kind == UINT8 || kind == UINT16 || kind == UINT32)
            write_imageui(image, texel, convert_uint4(value));
        else
            write_imagef(image, texel, value);
    }
}
