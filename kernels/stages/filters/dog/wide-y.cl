//!DESC Blurs `wide-x` along y, by the same Gaussian.
//!INPUT wide-x radius=0,5
//!OUTPUT wide float

INLINE lane pair(PIXEL, int away) {
    return wide_x(0, -away) + wide_x(0, away);
}

INLINE lane stage(PIXEL) {
    return 0.249458f * wide_x(0, 0) + 0.205199f * pair(HERE, 1) + 0.114210f * pair(HERE, 2) +
           0.043012f * pair(HERE, 3) + 0.010960f * pair(HERE, 4) + 0.001890f * pair(HERE, 5);
}
