//!DESC Does for the lines' coverage what `veil` does for the picture.
//!DORMANT stroke.opacity stroke.grain
//!INPUT line or-zero
//!INPUT seed
//!OUTPUT line half
//!USES stroke.opacity stroke.grain

INLINE lane stage(PIXEL) {
    return line(0, 0) * seed_opacity(seed(0, 0));
}
