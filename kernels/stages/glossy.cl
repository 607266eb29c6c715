//!DESC Diffuse light, a highlight from the light, one from the eye, and a Fresnel rim; each can be banded.
//!INPUT base
//!INPUT normal
//!INPUT to-light
//!INPUT turn optional
//!INPUT gloss optional
//!INPUT rim-mask optional
//!OUTPUT shaded half3
//!NEEDS view
//!PARAM diffuse choice(half-lambert|lambert) half-lambert
//!  Half-Lambert wraps the light round to the far side.
//!PARAM diffuse-power float 2 range=0..16
//!  The exponent of half-Lambert.
//!PARAM diffuse-bands float 0 range=0..32
//!  The steps from dark to lit; 0 is smooth.
//!PARAM ambient color 0 range=0..4
//!  Multiplies the base colour where no diffuse light falls.
//!PARAM specular choice(blinn-phong|phong) blinn-phong
//!  The model of the light's highlight.
//!PARAM specular-color color 0.8 range=0..100
//!  Added in the light's highlight, times the gloss mask.
//!PARAM specular-power float 96 range=0..10000
//!  More makes that highlight smaller.
//!PARAM specular-bands float 0 range=0..32
//!  The steps of that highlight; 0 is smooth.
//!PARAM view-color color 0.05 range=0..100
//!  Added where the surface faces the eye, times the gloss mask.
//!PARAM view-power float 24 range=0..10000
//!  More makes that highlight smaller.
//!PARAM view-bands float 0 range=0..32
//!  The steps of that highlight; 0 is smooth.
//!PARAM rim-color color 1.2 1.1 1 range=0..100
//!  Added where the surface turns away from the eye, times half-Lambert and the rim mask.
//!PARAM rim-power float 6 range=0..100
//!  More makes the rim narrower.
//!PARAM rim-bands float 0 range=0..32
//!  The steps of the rim; 0 is smooth.
//!PARAM rim-top float 1 range=0..1
//!  How much of the rim stays on surfaces that face up, as a floor does.

// x ^ exponent, rounded to a number of bands if there are any. x moves by `change` across a pixel.
INLINE lane term(lane x, lane change, lane exponent, lane bands) {
    lane value = power(sat(x), exponent), steps = round_down(bands);
    if (none(steps > 0.0f))
        return value;
    lane level = value * steps, below = round_down(level);
    lane width = sat(change * exponent * level / greater(x, 1e-6f));
    lane banded = (below + soft_step(level - below, 0.5f, width)) / greater(steps, 1.0f);
    return pick(steps > 0.0f, banded, value);
}

// How much the cosine of an angle moves when the angle moves by `turn`.
INLINE lane change(lane cosine, lane turn) {
    return turn * root(sat(1.0f - square(cosine)));
}

INLINE vec3 stage(PIXEL) {
    vec3 n = unit(normal(0, 0)), l = to_light(0, 0), v = to_eye();
    lane nl = dot3(n, l), nv = dot3(n, v), turn = turn(0, 0);

    lane wrapped = 0.5f * nl + 0.5f;
    lane diffuse = chosen(diffuse, lambert) ? term(nl, change(nl, turn), 1.0f, param(diffuse_bands))
                                            : term(wrapped, 0.5f * change(nl, turn),
                                                   param(diffuse_power), param(diffuse_bands));

    // R.V, whose R turns twice as fast as the normal, or N.H
    bool phong = chosen(specular, phong);
    lane aim = phong ? 2.0f * nl * nv - dot3(l, v) : dot3(n, unit(add(l, v)));
    lane specular = term(aim, change(aim, phong ? 2.0f * turn : turn), param(specular_power),
                         param(specular_bands));
    lane view = term(nv, change(nv, turn), param(view_power), param(view_bands));
    lane rim = term(1.0f - nv, change(nv, turn), param(rim_power), param(rim_bands)) *
               power(sat(wrapped), param(diffuse_power));
    rim *= lerp(1.0f, param(rim_top), soft_step(to_view(n).y, 0.75f, 0.25f));

    vec3 highlights = add_scaled(scale(param(specular_color), specular), param(view_color), view);
    vec3 color = mul(base(0, 0), lerp3(param(ambient), grey(1.0f), diffuse));
    color = add_scaled(color, highlights, sat(gloss(0, 0)));
    return add_scaled(color, param(rim_color), rim * sat(rim_mask(0, 0)));
}
