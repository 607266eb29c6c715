//!INPUT picture
//!INPUT depth radius=1,0
//!OUTPUT picture half3

INLINE vec3 stage(PIXEL) {
    return scale(picture(0, 0), one_if(depth(1, 0) == depth(0, 0)));
}
