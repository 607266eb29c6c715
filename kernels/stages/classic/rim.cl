//!DESC Lights the inner half of a visible marked object's outline, on its lit side.
//!INPUT picture
//!INPUT outline or-skip
//!INPUT band
//!INPUT albedo
//!INPUT custom-depth or-skip
//!INPUT depth optional
//!OUTPUT picture half3
//!PARAM intensity float 2 range=0..100
//!  Multiplies the albedo in the rim.
//!USES xray.bias

INLINE vec3 stage(PIXEL) {
    vec3 picture = picture(0, 0);
    lane marked = custom_depth(0, 0), edge = pick(marked < SKY, outline(0, 0), 0.0f);
    if (none(edge > 0.0f))
        return picture;
    mask hidden = marked > depth(0, 0) * (1.0f + param(xray_bias));
    lane rim = pick(hidden, 0.0f, edge) * luma(band(0, 0)) * param(intensity);
    return add_scaled(picture, albedo(0, 0), rim);
}
