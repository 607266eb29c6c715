//!DESC Sobel's gradient along x.
//!INPUT gray radius=1
//!OUTPUT ix float

INLINE lane across(PIXEL, int dy) {
    return gray(1, dy) - gray(-1, dy);
}

INLINE lane stage(PIXEL) {
    return (across(HERE, -1) + 2.0f * across(HERE, 0) + across(HERE, 1)) * (1.0f / 12.0f);
}
