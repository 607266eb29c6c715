//!DESC The coverage of creases alone.
//!WAKES sorting
//!INPUT line or-zero
//!INPUT seed
//!OUTPUT crease-matte half

INLINE lane stage(PIXEL) {
    return pick(is_of_kind(seed(0, 0), EDGE_CREASE), line(0, 0), 0.0f);
}
