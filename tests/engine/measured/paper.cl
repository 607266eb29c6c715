//!DESC Blank paper. In a transparent frame it covers only what the scene covers.
//!INPUT alpha optional
//!OUTPUT picture half3
//!PARAM color color 1 range=0..100
//!  Of the paper.

INLINE vec3 stage(PIXEL) {
    return scale(param(color), alpha(0, 0));
}
