//!DESC Gives each pixel the seed whose line covers it best, by jump flooding.
//!FLOOD
//!INPUT seed radius=step or-zero
//!INPUT depth
//!OUTPUT seed float4
//!COST 24

// Lower is better. A line that is not behind the pixel counts from its side, and any other from
// its middle, so on a nearer object its own outline keeps farther lines off.
INLINE lane rank(vec4 seed, lane behind) {
    lane distance = rough_root(square(seed.x) + square(seed.y));
    lane gap = distance - seed_half_width(seed);
    return pick(seed.z <= behind, gap, distance);
}

#define FOR_EACH_TAP(dx, dy)                                                                       \
    UNROLL for (int dy = -TAPS_Y * STEP; dy <= TAPS_Y * STEP; dy += STEP)                          \
        UNROLL for (int dx = -TAPS_X * STEP; dx <= TAPS_X * STEP; dx += STEP)

INLINE vec4 stage(PIXEL) {
    mask near = 0;
    FOR_EACH_TAP(dx, dy) {
        near |= is_seed(seed(dx, dy));
    }
    if (none(near))
        return no_seed();

    lane behind = depth(0, 0) * 1.02f;
    vec4 best = no_seed();
    lane best_rank = INFINITY;
    FOR_EACH_TAP(dx, dy) {
        vec4 seed = seed(dx, dy);
        if (dx)
            seed.x += inside_x(dx);
        if (dy)
            seed.y += inside_y(dy);
        lane own = pick(is_seed(seed), rank(seed, behind), INFINITY);
        best = pick4(own < best_rank, seed, best);
        best_rank = lesser(own, best_rank);
    }
    return best;
}
