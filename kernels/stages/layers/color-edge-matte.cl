//!DESC The coverage of colour edges alone.
//!WAKES sorting
//!INPUT line or-zero
//!INPUT seed
//!OUTPUT color-edge-matte half

INLINE lane stage(PIXEL) {
    return pick(is_of_kind(seed(0, 0), EDGE_COLOR), line(0, 0), 0.0f);
}
