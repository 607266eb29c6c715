//!DESC Blurs the colour along x, by 1 4 6 4 1.
//!INPUT color radius=2,0
//!OUTPUT blurx float3

INLINE vec3 stage(PIXEL) {
    vec3 inner = add(color(-1, 0), color(1, 0)), outer = add(color(-2, 0), color(2, 0));
    return scale(add_scaled(add_scaled(outer, inner, 4.0f), color(0, 0), 6.0f), 1.0f / 16.0f);
}
