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
    mask kept = has(depth) ? depth(0, 0) >= SKY : dot3(normal(0, 0), normal(0, 0)) < 1e-3f;
    if (has(color))
        kept = brightest(albedo(0, 0)) < BLACK || is_catcher(color(0, 0), alpha(0, 0)) || kept;
    vec3 scene = has(color) ? color(0, 0) : param(sky);
    if (every(kept))
        return scene;
    vec3 lit = mul(shaded(0, 0), param(light_color));
    return pick3(kept, scene, add_scaled(emission(0, 0), lit, sat(alpha(0, 0))));
}
