//!DESC A first look at the frame: two low powers of its light, its nearness, and the root of its haze.
//!MEAN
//!INPUT lighting channels=4 optional
//!INPUT depth
//!INPUT color optional
//!OUTPUT meter float4

INLINE vec4 stage(PIXEL) {
    lane light = root(luma(xyz(lighting(0, 0)))), weight = lighting(0, 0).w;
    lane near = ORTHOGRAPHIC ? 0.0f : 1.0f / greater(depth(0, 0), 1e-6f);
    return make4(weight * light, weight * root(light), near, root(sat(darkest(color(0, 0)))));
}
