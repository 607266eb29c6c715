//!DESC The root of the colour's luma, so that edges in the dark count too.
//!INPUT color
//!OUTPUT lightness float

INLINE lane stage(PIXEL) {
    return root(luma(color(0, 0)));
}
