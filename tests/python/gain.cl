//!INPUT color
//!OUTPUT picture half3
//!PARAM by float 1 range=0..8

INLINE vec3 stage(PIXEL) {
    return scale(color(0, 0), param(by));
}
