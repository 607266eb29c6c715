//!DESC The colour of the light, so that the sky tints the shadows.
//!INPUT color
//!INPUT albedo
//!INPUT light
//!OUTPUT tint half3
//!PARAM strength float 1 range=0..1
//!  How much of the light's colour is kept.

// A channel that the surface does not reflect tells nothing of the light, and counts as neutral.
INLINE lane light_in(lane color, lane albedo, lane overall) {
    return lesser(pick(albedo < 1e-3f, overall, color * rough_inverse(albedo)), 1.0f);
}

INLINE vec3 stage(PIXEL) {
    vec3 s = color(0, 0), a = albedo(0, 0);
    lane x = light(0, 0);
    vec3 c = make3(light_in(s.x, a.x, x), light_in(s.y, a.y, x), light_in(s.z, a.z, x));
    lane brightness = luma(c);
    mask lit = brightness > 1e-6f;
    lane strength = pick(lit, param(strength), 0.0f);
    return add_scaled(grey(1.0f - strength), c,
                      strength * rough_inverse(greater(brightness, 1e-6f)));
}
