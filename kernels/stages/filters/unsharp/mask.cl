//!DESC Takes the sharpened colour only where there is detail.
//!INPUT color
//!INPUT blury
//!INPUT sharp
//!OUTPUT picture float3
//!PARAM threshold float 0.001 range=0..1
//!  A luma that is nearer than this to its blur is left alone. Raise it to keep noise down.

INLINE vec3 stage(PIXEL) {
    lane detail = magnitude(luma(color(0, 0)) - luma(blury(0, 0)));
    return pick3(detail < param(threshold), color(0, 0), sharp(0, 0));
}
