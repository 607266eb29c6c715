//!DESC Leaves a few long strokes where lines would fill a thing, as in hair and foliage.
//!INPUT seed or-zero
//!INPUT row-word radius=12
//!INPUT column-word radius=12
//!INPUT depth radius=1
//!INPUT albedo radius=1 optional
//!INPUT color radius=1 optional unless=albedo
//!OUTPUT seed int4
//!PARAM ink float 0.3 range=0..100
//!  The share of an area that lines of the usual width may cover before only the chief strokes are left.
//!COST 20

INLINE ilane count_bits(ilane bits) {
    bits -= bits >> 1 & 0x555555;
    bits = (bits & 0x333333) + (bits >> 2 & 0x333333);
    bits = (bits + (bits >> 4)) & 0x0f0f0f;
    return (bits + (bits >> 8) + (bits >> 16)) & 31;
}

// The share of the 12x12 pixels around an offset that lines of the usual width would cover, by
// three of their rows and three of their columns.
INLINE lane ink_around(PIXEL, int dx, int dy) {
    ilane count = 0;
    ROLLED for (int i = -3; i <= 3; i += 3) count += count_bits(
        (row_word(dx, dy + i) & CRACK_BITS) << 12 | (column_word(dx + i, dy) & CRACK_BITS));
    return to_lane(count) * (0.8f / 36.0f) * width_at(make3(1.7f, 0.26f, 0.0f), 1.0f);
}

// A line matters if it parts two paints, or things that are far apart for the size of the view.
INLINE lane importance(PIXEL) {
    lane here = depth(0, 0);
    lane behind = greater(greater(depth(-1, 0), depth(1, 0)), greater(depth(0, -1), depth(0, 1)));
    lane apart = lesser(behind - here, 1e9f) / (footprint(here) * frame_height());
    lane parted = greater(distance_squared(paint(-1, 0), paint(1, 0)),
                          distance_squared(paint(0, -1), paint(0, 1)));
    return sat(greater(8.0f * apart - 0.1f, 8.0f * rough_root(parted) - 1.0f));
}

INLINE ivec4 stage(PIXEL) {
    ivec4 seed = seed(0, 0);
    if (none(is_seed(seed)))
        return no_seed();
    lane above = ink_around(HERE, 0, -9), below = ink_around(HERE, 0, 9);
    lane most = pick(is_seed(seed), 0.75f * (above + below), 0.0f);
    if (none(most > param(ink)))
        return seed;
    lane left = ink_around(HERE, -9, 0), right = ink_around(HERE, 9, 0);
    lane mean = lesser(0.25f * (left + right + above + below), most);
    if (none(mean > param(ink)))
        return seed;
    // The outline of the whole thing has room on one side.
    lane important = importance(HERE), least = lesser(lesser(left, right), lesser(above, below));
    lane ink = mean - square(important) * greater(mean - 2.0f * least, 0.0f);
    lane stroke = 0.6f * important * sat(0.2f * seed_length(seed) - 1.0f);
    return thinned(seed, lerp(1.0f, stroke, sat(5.0f * (ink - param(ink)))));
}
