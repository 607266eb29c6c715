//!DESC The colour's luma, by Rec. 601.
//!INPUT color
//!OUTPUT gray float

INLINE lane stage(PIXEL) {
    return dot3(color(0, 0), make3(0.299f, 0.587f, 0.114f));
}
