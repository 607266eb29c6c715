//!DESC Measures the frame's light, so that dim and bright renders band alike, and its colour cast.
//!MEAN
//!INPUT lighting
//!INPUT depth
//!INPUT albedo optional
//!INPUT color optional
//!OUTPUT meter float4

// Red or blue for each unit of green. Metals count as neutral, or one that fills the frame would
// lose its own colour.
INLINE lane cast(PIXEL, lane channel) {
    vec3 albedo = has(albedo) ? albedo(0, 0) : grey(0.0f);
    mask neutral = color(0, 0).y < 1e-6f || (depth(0, 0) < SKY && brightest(albedo) < BLACK);
    return pick(neutral, 1.0f, lesser(channel / color(0, 0).y, 2.0f));
}

// Dark surfaces say little about the light. Their reflections would pass for a great deal of it.
INLINE vec4 stage(PIXEL) {
    lane weight = pick(depth(0, 0) < SKY, square(sat(8.0f * luma(albedo(0, 0)))), 0.0f);
    weight = pick(brightest(albedo(0, 0)) < BLACK, 0.0f, weight);
    lane root_of_light = root(lighting(0, 0));
    return make4(weight * root_of_light, weight * square(root_of_light), cast(HERE, color(0, 0).x),
                 cast(HERE, color(0, 0).z));
}
