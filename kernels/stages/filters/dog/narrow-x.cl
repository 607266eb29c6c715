//!DESC Blurs the lightness along x, by a Gaussian with a sigma of 1.
//!INPUT lightness radius=3,0
//!OUTPUT narrow-x float

INLINE lane pair(PIXEL, int away) {
    return lightness(-away, 0) + lightness(away, 0);
}

INLINE lane stage(PIXEL) {
    return 0.399050f * lightness(0, 0) + 0.242036f * pair(HERE, 1) + 0.054006f * pair(HERE, 2) +
           0.004433f * pair(HERE, 3);
}
