//!DESC The coverage of material edges alone.
//!WAKES sorting
//!INPUT line or-zero
//!INPUT seed
//!OUTPUT material-edge-matte half

INLINE lane stage(PIXEL) {
    return pick(is_of_kind(seed(0, 0), EDGE_MATERIAL), line(0, 0), 0.0f);
}
