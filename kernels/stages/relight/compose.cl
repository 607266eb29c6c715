//!DESC Puts the relit surfaces into the scene. Sky, and whatever has a black albedo, stay as they are.
//!INPUT shaded
//!INPUT normal
//!INPUT depth optional
//!INPUT color optional
//!INPUT albedo optional
//!INPUT emission optional
//!INPUT alpha optional
//!OUTPUT picture half3
//!PARAM light.color color 1 range=0..100
//!  The colour and strength of the key light.
//!PARAM sky color 0.8 range=0..100
//!  The background of a frame that has no colour plane.

INLINE vec3 stage(PIXEL) {
    vec3 n = normal(0, 0), emitted = emission(0, 0);
    vec3 relit = add_scaled(emitted, mul(shaded(0, 0), param(light_color)), sat(alpha(0, 0)));
    mask sky = has(depth) ? depth(0, 0) >= SKY : dot3(n, n) < 1e-3f;
    if (!has(color))
        return pick3(sky, param(sky), relit);
    return pick3(sky | (brightest(albedo(0, 0)) < BLACK), color(0, 0), relit);
}
