//!DESC Blurs `narrow-x` along y, by the same Gaussian.
//!INPUT narrow-x radius=0,3
//!OUTPUT narrow float

INLINE lane pair(PIXEL, int away) {
    return narrow_x(0, -away) + narrow_x(0, away);
}

INLINE lane stage(PIXEL) {
    return 0.399050f * narrow_x(0, 0) + 0.242036f * pair(HERE, 1) + 0.054006f * pair(HERE, 2) +
           0.004433f * pair(HERE, 3);
}
