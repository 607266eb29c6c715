//!DESC Blurs that along y.
//!INPUT blurx radius=0,2
//!OUTPUT blury float3

INLINE vec3 stage(PIXEL) {
    vec3 inner = add(blurx(0, -1), blurx(0, 1)), outer = add(blurx(0, -2), blurx(0, 2));
    return scale(add_scaled(add_scaled(outer, inner, 4.0f), blurx(0, 0), 6.0f), 1.0f / 16.0f);
}
