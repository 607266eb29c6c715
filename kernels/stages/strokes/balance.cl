//!DESC For `tapering`: counts the seeds nearby in the row, and sums their offsets.
//!DORMANT stroke.taper
//!INPUT seed radius=32,0 or-zero
//!OUTPUT balance half2
//!USES stroke.taper
//!COST 100

INLINE vec2 stage(PIXEL) {
    lane count = 0.0f, across = 0.0f;
    ROLLED for (int dx = -taper_reach(); dx <= taper_reach(); dx++) {
        lane there = one_if(seed_half_width(seed(dx, 0)) > 0.0f);
        count += there;
        across += there * to_float(dx);
    }
    return make2(count, across);
}
