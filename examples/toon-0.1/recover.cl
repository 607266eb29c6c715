//!DESC Lighting recovered from the picture: what it reflects over what it could reflect.
//!INPUT color or-skip
//!INPUT albedo or-skip
//!INPUT emission optional
//!OUTPUT lighting half

INLINE lane stage(PIXEL) {
    lane reflected = luma(color(0, 0));
    if (has(emission))
        reflected = greater(reflected - luma(emission(0, 0)), 0.0f);
    return reflected * rough_inverse(greater(luma(albedo(0, 0)), 1e-5f));
}
