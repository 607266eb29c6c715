//!DESC Pushes the colour away from its blur.
//!INPUT color
//!INPUT blury
//!OUTPUT sharp float3
//!PARAM weight float 1.5 range=0..100
//!  How many times the difference is added.

INLINE vec3 stage(PIXEL) {
    return add_scaled(color(0, 0), sub(color(0, 0), blury(0, 0)), param(weight));
}
