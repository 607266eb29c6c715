//!DESC Thins strokes towards their ends, and a little at corners.
//!DORMANT stroke.taper
//!INPUT seed or-zero
//!INPUT balance radius=0,32 channels=2
//!OUTPUT seed int4
//!PARAM stroke.taper float 0 range=0..1
//!  The share of its width that a stroke loses at its ends.

// Midway along a stroke as many seeds lie ahead as behind. At its end, their mean is half the reach
// away. Only the part along the stroke counts, so a curve or a line beside it does not.
INLINE ivec4 stage(PIXEL) {
    ivec4 seed = seed(0, 0);
    if (none(is_seed(seed)))
        return no_seed();
    lane count = 1e-3f, across = 0.0f, down = 0.0f;
    ROLLED for (int dy = -taper_reach(); dy <= taper_reach(); dy++) {
        vec2 row = balance(0, dy);
        count += row.x;
        across += row.y;
        down += row.x * to_float(dy);
    }
    vec2 tangent = seed_tangent(seed);
    lane off = magnitude(across * tangent.x + down * tangent.y) / (count * to_float(taper_reach()));
    // More seeds than one stroke has are another's, which would dent this one.
    lane alone = fade(count / to_float(taper_reach()), 2.7f, 1.8f);
    return lightened(seed, 1.0f - param(stroke_taper) * alone * sat(2.6f * off - 0.15f));
}
