//!DESC The sum of `ixx` over 3x3 pixels.
//!INPUT ixx radius=1
//!OUTPUT sxx float

INLINE lane stage(PIXEL) {
    lane sum = 0.0f;
    UNROLL for (int dy = -1; dy <= 1; dy++) {
        sum += ixx(-1, dy) + ixx(0, dy) + ixx(1, dy);
    }
    return sum;
}
