//!DESC Measures the frame's light, so that dim and bright renders band alike.
//!MEAN
//!INPUT lighting
//!INPUT depth
//!INPUT albedo optional
//!OUTPUT meter float2

// Dark surfaces say little about the light. Their reflections would pass for a great deal of it.
INLINE vec2 stage(PIXEL) {
    lane weight = pick(depth(0, 0) < SKY, square(sat(8.0f * luma(albedo(0, 0)))), 0.0f);
    weight = pick(brightest(albedo(0, 0)) < BLACK, 0.0f, weight);
    lane root_of_light = root(lighting(0, 0));
    return make2(weight * root_of_light, weight * square(root_of_light));
}
