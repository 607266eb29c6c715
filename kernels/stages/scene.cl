//!DESC The scene's own picture, as it is.
//!INPUT color or-skip
//!OUTPUT picture half3

INLINE vec3 stage(PIXEL) {
    return color(0, 0);
}
