//!DESC Starts a synthetic chain from the scene's colour.
//!INPUT color
//!OUTPUT picture half3

INLINE vec3 stage(PIXEL) {
    return color(0, 0);
}
