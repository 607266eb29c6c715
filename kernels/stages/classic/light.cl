//!DESC Recovers the lighting from the picture: its brightness over the albedo's.
//!INPUT color
//!INPUT albedo
//!OUTPUT light half

INLINE lane stage(PIXEL) {
    return luma(color(0, 0)) * rough_inverse(greater(luma(albedo(0, 0)), 1e-6f));
}
