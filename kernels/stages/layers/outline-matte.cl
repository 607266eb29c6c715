//!DESC The coverage of outlines alone.
//!WAKES sorting
//!INPUT line or-zero
//!INPUT seed
//!OUTPUT outline-matte half

INLINE lane stage(PIXEL) {
    return pick(is_of_kind(seed(0, 0), EDGE_DEPTH), line(0, 0), 0.0f);
}
