//!DESC 1 in the darkest band, and 0 in full light.
//!INPUT band channels=3 or-skip
//!OUTPUT shadow-matte half

INLINE lane stage(PIXEL) {
    return sat(1.0f - luma(band(0, 0)));
}
