//!DESC The scene colour as it is.
//!INPUT color
//!OUTPUT picture float3

INLINE vec3 stage(PIXEL) {
    return color(0, 0);
}
