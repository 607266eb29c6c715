//!DESC Brings the linear picture into the display's range. Float outputs leave it out.
//!INPUT picture
//!INPUT alpha optional
//!OUTPUT display half3
//!PARAM exposure float 1 range=0..1000
//!  Multiplies the picture first.
//!PARAM curve choice(auto|shoulder|clip) auto
//!  The shoulder leaves values up to 0.8 as they are and eases the rest towards 1. `auto` uses it unless the scene's colour is 8-bit sRGB, and so tone mapped already.

INLINE lane shoulder(lane c) {
    return pick(c > 0.8f, 1.0f - 0.04f * rough_inverse(c - 0.6f), c);
}

INLINE vec3 stage(PIXEL) {
    lane gain = param(exposure);
    if (has(alpha)) // displays take straight alpha
        gain /= greater(alpha(0, 0), 1e-4f);
    vec3 c = scale(picture(0, 0), gain);
    if (chosen(curve, clip) || (chosen(curve, auto) && DISPLAY_COLOR) || none(brightest(c) > 0.8f))
        return c;
    return make3(shoulder(c.x), shoulder(c.y), shoulder(c.z));
}
