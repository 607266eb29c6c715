//!DESC The sum of `iyy` over 3x3 pixels.
//!INPUT iyy radius=1
//!OUTPUT syy float

INLINE lane stage(PIXEL) {
    lane sum = 0.0f;
    UNROLL for (int dy = -1; dy <= 1; dy++) {
        sum += iyy(-1, dy) + iyy(0, dy) + iyy(1, dy);
    }
    return sum;
}
