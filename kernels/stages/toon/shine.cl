//!DESC Flat highlights, where paint is much whiter than its light and the frame's haze explain.
//!INPUT color or-skip
//!INPUT albedo or-skip
//!INPUT level channels=4
//!INPUT key
//!INPUT meter
//!OUTPUT highlight half4
//!PARAM threshold float 0.32 range=0..1000
//!  How much white makes a highlight, with 1 for full light.
//!PARAM color color 1.3 range=0..100
//!  Of highlights, with 1 for full light.

INLINE vec4 stage(PIXEL) {
    lane full = full_light(key(0, 0)), paint = one_if(brightest(albedo(0, 0)) >= BLACK);
    vec3 rest = add_scaled(color(0, 0), albedo(0, 0), -full * level(0, 0).x);
    lane white =
        darkest(rest) / greater(full * param(threshold) + 1e-9f, 1.5f * square(meter(0, 0).w));
    return join(scale(param(color), full), paint * fade(white, 0.8f, 1.2f));
}
