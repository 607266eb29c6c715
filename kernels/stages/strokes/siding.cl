//!DESC Widens the lines that are to lie inside or outside their object. `trimming` cuts one side off.
//!DORMANT stroke.side
//!SIDELONG
//!INPUT seed or-zero
//!INPUT cracks radius=1
//!OUTPUT seed int4
//!PARAM stroke.side float 0 range=-1..1
//!  Where outlines and id edges lie: -1 inside their object, 0 centred on its edge, 1 outside.

// Moving the seeds instead would leave a notch at every corner.
INLINE ivec4 stage(PIXEL) {
    ivec4 seed = seed(0, 0);
    if (none(is_seed(seed)))
        return no_seed();
    lane after = pick(seed_is_flat(seed), cracks(0, 0).y, cracks(0, 0).x);
    lane before = pick(seed_is_flat(seed), upper_crack(), left_crack());
    mask has_sides = is_at_least(greater(after, before), EDGE_ID) &&
                     !is_at_least(lesser(after, before), EDGE_DEPTH);
    lane side = round_down(6.0f * param(stroke_side) + 0.5f) * (1.0f / 6.0f);
    side = pick(has_sides, pick(after >= before, side, -side), 0.0f);
    return with_side(thinned(seed, 1.0f + magnitude(side)), side);
}
