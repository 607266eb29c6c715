//!DESC Bands the shadow that a shadow catcher holds in alpha.
//!INPUT alpha or-skip
//!INPUT color
//!INPUT albedo optional
//!INPUT band channels=3 or-skip
//!OUTPUT alpha half

INLINE lane stage(PIXEL) {
    mask catches = is_catcher(color(0, 0), alpha(0, 0)) && brightest(albedo(0, 0)) >= BLACK;
    return pick(catches, 0.55f * sat(1.0f - luma(band(0, 0))), alpha(0, 0));
}
