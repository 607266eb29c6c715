//!DESC Gives each pixel the seed whose line covers it best, by jump flooding.
//!FLOOD
//!INPUT seed radius=step
//!INPUT depth
//!OUTPUT seed float4
//!COST 40

// Lower is better. A line that fills the pixel, and is not behind it, wins by how deeply it does.
// Otherwise the closest wins, so on a nearer object its own outline keeps farther lines off.
INLINE lane rank(vec4 seed, lane behind) {
    lane distance = rough_root(square(seed.x) + square(seed.y));
    lane gap = distance - seed_half_width(seed);
    lane otherwise =
        pick((gap < 0.5f) | seed_is_outline(seed), distance, distance + MAX_LINE_WIDTH);
    return pick((gap < -0.5f) & (seed.z <= behind), gap, otherwise);
}

INLINE vec4 stage(PIXEL) {
    lane leftmost = NO_SEED;
    UNROLL for (int i = 0; i < 9; i++) {
        leftmost = lesser(seed((i % 3 - 1) * STEP, (i / 3 - 1) * STEP).x, leftmost);
    }
    if (none(leftmost < NO_SEED))
        return no_seed();

    lane behind = depth(0, 0) * 1.02f;
    vec4 best = no_seed();
    lane best_rank = 0.5f * NO_SEED;
    UNROLL for (int i = 0; i < 9; i++) {
        int dx = (i % 3 - 1) * STEP, dy = (i / 3 - 1) * STEP;
        vec4 seed = seed(dx, dy);
        seed.x += inside_x(dx);
        seed.y += inside_y(dy);
        lane own = rank(seed, behind);
        best = pick4(own < best_rank, seed, best);
        best_rank = lesser(own, best_rank);
    }
    return best;
}
