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
    mask counts = (gap < 0.5f) | seed_is_outline(seed);
    return pick((gap < -0.5f) & (seed.z <= behind), gap,
                pick(counts, distance, distance + MAX_LINE_WIDTH));
}

INLINE lane leftmost_in_row(PIXEL, int dy) {
    return lesser(lesser(seed(-STEP, dy).x, seed(0, dy).x), seed(STEP, dy).x);
}

INLINE vec4 stage(PIXEL) {
    lane rows[3] = {leftmost_in_row(HERE, -STEP), leftmost_in_row(HERE, 0),
                    leftmost_in_row(HERE, STEP)};
    if (none(lesser(lesser(rows[0], rows[1]), rows[2]) < NO_SEED))
        return no_seed();

    lane behind = depth(0, 0) * 1.02f;
    vec4 best = no_seed();
    lane best_rank = 0.5f * NO_SEED;
    UNROLL for (int row = 0; row < 3; row++) {
        if (none(rows[row] < NO_SEED))
            continue;
        UNROLL for (int column = 0; column < 3; column++) {
            int dx = (column - 1) * STEP, dy = (row - 1) * STEP;
            vec4 seed = seed(dx, dy);
            seed.x += inside_x(dx);
            seed.y += inside_y(dy);
            lane own = rank(seed, behind);
            best = pick4(own < best_rank, seed, best);
            best_rank = lesser(own, best_rank);
        }
    }
    return best;
}
