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
    lane hardness = param(hardness), facing = dot3(unit(normal(0, 0)), to_light(0, 0));
    // sat(hardness * -N.L), with a slope of at least a pixel
    lane shade = soft_step(hardness * -facing, 0.5f, greater(hardness * turn(0, 0), 1.0f));
    vec3 lit = mul(base(0, 0), param(tint));
    return lerp3(lit, mul(lit, param(shadow)), shade);
}
