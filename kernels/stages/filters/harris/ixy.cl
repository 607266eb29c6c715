//!DESC The product of the two gradients.
//!INPUT ix
//!INPUT iy
//!OUTPUT ixy float

INLINE lane stage(PIXEL) {
    return ix(0, 0) * iy(0, 0);
}
