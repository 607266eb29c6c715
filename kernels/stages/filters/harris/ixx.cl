//!DESC The square of the gradient along x.
//!INPUT ix
//!OUTPUT ixx float

INLINE lane stage(PIXEL) {
    return square(ix(0, 0));
}
