//!DESC The colour to light anew: the albedo, else the scene's colour, else a plain one.
//!INPUT albedo optional
//!INPUT color optional unless=albedo
//!INPUT alpha optional
//!OUTPUT base half3
//!PARAM color color 0.7 range=0..100
//!  Of every surface, in a frame with neither albedo nor colour.

INLINE vec3 stage(PIXEL) {
    vec3 base = has(albedo) ? albedo(0, 0) : has(color) ? color(0, 0) : param(color);
    return has(alpha) ? scale(base, 1.0f / greater(alpha(0, 0), 1e-3f)) : base;
}
