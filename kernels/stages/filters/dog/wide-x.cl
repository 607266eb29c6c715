//!DESC Blurs the lightness along x, by a Gaussian with a sigma of 1.6.
//!INPUT lightness radius=5,0
//!OUTPUT wide-x float

INLINE lane pair(PIXEL, int away) {
    return lightness(-away, 0) + lightness(away, 0);
}

INLINE lane stage(PIXEL) {
    return 0.249458f * lightness(0, 0) + 0.205199f * pair(HERE, 1) + 0.114210f * pair(HERE, 2) +
           0.043012f * pair(HERE, 3) + 0.010960f * pair(HERE, 4) + 0.001890f * pair(HERE, 5);
}
