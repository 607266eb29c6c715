//!DESC Gives each pixel the seed whose line covers it best, by jump flooding.
//!FLOOD
//!INPUT seed radius=step
//!INPUT depth
//!OUTPUT seed float4
//!COST 40

INLINE vec4 stage(PIXEL) {
    lane nearest = NO_SEED;
    UNROLL for (int i = 0; i < 9; i++) nearest =
        lesser(seed((i % 3 - 1) * STEP, (i / 3 - 1) * STEP).x, nearest);
    if (none(nearest < NO_SEED))
        return no_seed();

    // A seed behind this pixel competes without its width. On a nearer object it then loses to
    // that object's own outline, which is always closer.
    lane behind = depth(0, 0) * 1.02f;
    vec4 best = no_seed();
    lane best_gap = 0.5f * NO_SEED;
    UNROLL for (int i = 0; i < 9; i++) {
        int dx = (i % 3 - 1) * STEP, dy = (i / 3 - 1) * STEP;
        vec4 seed = seed(dx, dy);
        seed.x += inside_x(dx);
        seed.y += inside_y(dy);
        lane gap = rough_root(square(seed.x) + square(seed.y)) -
                   pick(seed.z > behind, 0.0f, seed_half_width(seed));
        best = pick4(gap < best_gap, seed, best);
        best_gap = lesser(gap, best_gap);
    }
    return best;
}
