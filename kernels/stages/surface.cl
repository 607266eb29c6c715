//!DESC Two tones, parted where the surface turns away from the light.
//!INPUT base
//!INPUT normal
//!INPUT to-light
//!INPUT turn optional
//!OUTPUT shaded half3
//!PARAM hardness float 100 range=0..1000
//!  How fast the shadow sets in. Near 1 it is a gradient.
//!PARAM tint color 1 range=0..100
//!  Multiplies both tones.
//!PARAM shadow color 0.4 0.38 0.55 range=0..4
//!  Multiplies the dark tone.

INLINE vec3 stage(PIXEL) {
    lane hardness = param(hardness);
    lane shade = hardness * -dot3(unit(normal(0, 0)), to_light(0, 0));
    // Near the edge, the ramp is at least a pixel wide.
    if (some(magnitude(shade - 0.5f) < 0.13f * hardness)) {
        lane width = hardness * turn(0, 0);
        shade = pick(width > 1.0f, soft_step(shade, 0.5f, width), shade);
    }
    vec3 lit = mul(base(0, 0), param(tint));
    return lerp3(lit, mul(lit, param(shadow)), sat(shade));
}
