//!DESC The square of the gradient along y.
//!INPUT iy
//!OUTPUT iyy float

INLINE lane stage(PIXEL) {
    return square(iy(0, 0));
}
