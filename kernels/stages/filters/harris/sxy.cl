//!DESC The sum of `ixy` over 3x3 pixels.
//!INPUT ixy radius=1
//!OUTPUT sxy float

INLINE lane stage(PIXEL) {
    lane sum = 0.0f;
    UNROLL for (int dy = -1; dy <= 1; dy++) {
        sum += ixy(-1, dy) + ixy(0, dy) + ixy(1, dy);
    }
    return sum;
}
