//!DESC Sobel's gradient along y.
//!INPUT gray radius=1
//!OUTPUT iy float

INLINE lane down(PIXEL, int dx) {
    return gray(dx, 1) - gray(dx, -1);
}

INLINE lane stage(PIXEL) {
    return (down(HERE, -1) + 2.0f * down(HERE, 0) + down(HERE, 1)) * (1.0f / 12.0f);
}
