//!DESC Lights the albedo with the bands, at the exposure and in the hue of the scene's light.
//!INPUT band channels=3 or-skip
//!INPUT level channels=4
//!INPUT key
//!INPUT gloom optional
//!INPUT depth
//!INPUT albedo optional
//!INPUT color optional
//!OUTPUT picture half3
//!PARAM band.shadow color 0.4 0.42 0.6 range=0..4
//!  Multiplies the albedo in the darkest band.
//!PARAM band.lit color 1.04 1 0.94 range=0..4
//!  Multiplies the albedo in full light.
//!PARAM mood float 1 range=0..1
//!  How much of the light's exposure and hue is kept. At 0, lit surfaces show their albedo.
//!PARAM base color 0.75 range=0..1
//!  The albedo of a frame that has neither albedo nor colour.
//!PARAM sky color 0.92 range=0..100
//!  The sky of a frame that has no scene colour.

// The light that the bands multiply. The eye discounts a slight cast, and a hue near the usual one
// is noise or a weak bounce, which would spoil a flat band. At night the dark deepens below them.
INLINE vec3 mood(PIXEL, vec4 level, vec4 key) {
    vec3 usual = scale(xyz(key), 1.0f / luma(xyz(key)));
    lane green = greater(level.x - 0.3f * level.y - 0.11f * level.z, 0.0f) * (1.0f / 0.59f);
    vec3 hue = scale(make3(level.y, green, level.z), rough_inverse(level.x + 1e-4f));
    vec3 seen = lerp3(grey(1.0f), usual, fade(distance_squared(usual, grey(1.0f)), -0.08f, 0.25f));
    lane bright = sat(1.7f * level.x * square(level.x));
    hue = lerp3(seen, hue, fade(distance_squared(hue, usual) * bright, 0.07f, 0.3f));
    lane dark = 0.9f * fade(level.x, 0.3f, 0.03f) * fade(gloom(0, 0), 0.04f, 0.12f);
    return scale(hue, 1.12f * full_light(key) * (1.0f - dark));
}

INLINE vec3 stage(PIXEL) {
    vec3 albedo = has(albedo) ? albedo(0, 0) : param(base), shadow = param(band_shadow);
    vec3 lit = mul(albedo, mul_add(sub(param(band_lit), shadow), band(0, 0), shadow));
    return has(color) ? mul(lit, lerp3(grey(1.0f), mood(HERE, level(0, 0), key(0, 0)), param(mood)))
                      : pick3(depth(0, 0) < SKY, lit, param(sky));
}
