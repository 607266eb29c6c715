//!DESC Lights the albedo with the bands. Where it is black, as in the sky, the scene shows through.
//!INPUT color
//!INPUT albedo
//!INPUT band
//!INPUT tint optional
//!INPUT highlight optional
//!OUTPUT picture half3
//!PARAM band.shadow color 0.5 range=0..4
//!  Multiplies the albedo in the darkest band.
//!PARAM specular.color color 0.5 range=0..100
//!  Added in the highlight.

INLINE vec3 stage(PIXEL) {
    vec3 scene = color(0, 0), albedo = albedo(0, 0);
    mask unlit = brightest(albedo) < BLACK;
    if (every(unlit))
        return scene;
    vec3 shadow = param(band_shadow), t = band(0, 0);
    vec3 lit = mul(albedo, mul_add(sub(grey(1.0f), shadow), t, shadow));
    if (has(highlight))
        lit = add_scaled(lit, param(specular_color), highlight(0, 0));
    if (has(tint))
        lit = mul(lit, tint(0, 0));
    return pick3(unlit, scene, lit);
}
