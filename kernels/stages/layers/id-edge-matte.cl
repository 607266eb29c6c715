//!DESC The coverage of id edges alone.
//!WAKES sorting
//!INPUT line or-zero
//!INPUT seed
//!OUTPUT id-edge-matte half

INLINE lane stage(PIXEL) {
    return pick(is_of_kind(seed(0, 0), EDGE_ID), line(0, 0), 0.0f);
}
