//!DESC Gives each pixel the seed whose line covers it best, by jump flooding.
//!FLOOD
//!INPUT seed radius=step or-zero
//!INPUT depth
//!OUTPUT seed int4
//!COST 24

// Lower is better. A line that is not behind the pixel counts from its side, and any other from
// its middle, so on a nearer object its own outline keeps farther lines off.
INLINE lane rank(ivec4 seed, lane behind) {
    vec2 way = seed_way(seed);
    lane distance = rough_root(square(way.x) + square(way.y));
    lane gap = distance - seed_half_width(seed);
    return pick(seed_depth(seed) <= behind, gap, distance);
}

#define FOR_EACH_TAP(dx, dy)                                                                       \
    UNROLL for (int dy = -TAPS_Y * STEP; dy <= TAPS_Y * STEP; dy += STEP)                          \
        UNROLL for (int dx = -TAPS_X * STEP; dx <= TAPS_X * STEP; dx += STEP)

INLINE ivec4 stage(PIXEL) {
    mask near = false;
    FOR_EACH_TAP(dx, dy) {
        near = is_seed(seed(dx, dy)) || near;
    }
    if (none(near))
        return no_seed();

    lane behind = depth(0, 0) * 1.02f;
    ivec4 best = no_seed();
    lane best_rank = INFINITY;
    FOR_EACH_TAP(dx, dy) {
        ivec4 seed = seed_from(seed(dx, dy), inside_x(dx), inside_y(dy));
        lane own = pick(is_seed(seed), rank(seed, behind), INFINITY);
        best = ipick4(own < best_rank, seed, best);
        best_rank = lesser(own, best_rank);
    }
    return best;
}
