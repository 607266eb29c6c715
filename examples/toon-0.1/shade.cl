//!DESC Lights the albedo with the bands. The sky shows through.
//!INPUT band
//!INPUT depth
//!INPUT albedo optional
//!INPUT color optional
//!INPUT alpha optional
//!OUTPUT picture half3
//!PARAM band.shadow color 0.4 0.42 0.6 range=0..4
//!  Multiplies the albedo in the darkest band.
//!PARAM band.lit color 1.04 1 0.94 range=0..4
//!  Multiplies the albedo in full light.
//!PARAM base color 0.75 range=0..1
//!  The albedo of a frame that has none.
//!PARAM sky color 0.92 range=0..100
//!  The sky of a frame that has no scene colour.

INLINE vec3 stage(PIXEL) {
    mask is_sky = depth(0, 0) >= SKY;
    vec3 sky = has(color) ? color(0, 0) : param(sky);
    if (every(is_sky))
        return sky;
    vec3 albedo = has(albedo) ? albedo(0, 0) : scale(param(base), alpha(0, 0));
    vec3 shadow = param(band_shadow);
    vec3 light = mul_add(sub(param(band_lit), shadow), band(0, 0), shadow);
    return pick3(is_sky, sky, mul(albedo, light));
}
