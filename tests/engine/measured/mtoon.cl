//!DESC The MToon material of VRM 1.0: lit and shade colours, a parametric rim and a MatCap.
//!INPUT base
//!INPUT normal
//!INPUT to-light
//!INPUT turn optional
//!INPUT rim-mask optional
//!OUTPUT shaded half3
//!NEEDS view
//!PARAM shade color 0.52 0.38 0.52 range=0..1000
//!  Multiplies the base colour in the shade.
//!PARAM shift float 0 range=-1..1
//!  Moves the edge of the shade; more leaves more lit.
//!PARAM toony float 0.9 range=0..1
//!  From a gradient over the whole surface to a step.
//!PARAM rim-color color 0 range=0..100
//!  Added where the surface turns away from the eye, times the rim mask.
//!PARAM rim-power float 5 range=0..100
//!  More makes the rim narrower.
//!PARAM rim-lift float 0 range=-1..1
//!  More spreads the rim towards the middle.
//!PARAM matcap image none
//!  A picture of a lit sphere, added by the direction of the normal, times the rim mask.
//!PARAM matcap-color color 1 range=0..100
//!  Multiplies the MatCap.

// The sphere is seen along the pixel's own ray, so that it looks the same all over the frame.
INLINE vec3 matcap(PIXEL, vec3 n, vec3 v) {
    vec3 right = unit(make3(v.z, 0.0f, -v.x));
    vec3 up = make3(v.y * right.z, v.z * right.x - v.x * right.z, -v.y * right.x);
    return texture(matcap, 0.5f + 0.495f * dot3(right, n), 0.5f - 0.495f * dot3(up, n));
}

INLINE vec3 rim(PIXEL, vec3 n) {
    vec3 v = to_eye();
    lane fresnel = sat(1.0f - dot3(n, v) + param(rim_lift));
    vec3 rim = scale(param(rim_color), power(fresnel, greater(param(rim_power), 1e-5f)));
    if (is_set(matcap))
        rim = add(rim, mul(param(matcap_color), matcap(HERE, to_view(n), to_view(v))));
    return rim;
}

INLINE vec3 stage(PIXEL) {
    vec3 base = base(0, 0), n = unit(normal(0, 0));
    lane facing = dot3(n, to_light(0, 0)) + param(shift), width = 2.0f * (1.0f - param(toony));
    if (some(magnitude(facing) < 0.13f)) // near the edge, the ramp is at least a pixel wide
        width = greater(width, turn(0, 0));
    vec3 color = lerp3(mul(base, param(shade)), base, soft_step(facing, 0.0f, width));
    if (!is_set(matcap) && none(brightest(param(rim_color)) > 0.0f))
        return color;
    return add_scaled(color, rim(HERE, n), sat(rim_mask(0, 0)));
}
