//!DESC Cuts off the side of each line that `stroke.side` does not want.
//!DORMANT stroke.side
//!INPUT line or-zero
//!INPUT seed
//!OUTPUT line half
//!USES stroke.side

INLINE lane stage(PIXEL) {
    lane line = line(0, 0);
    if (none(line > 0.0f))
        return 0.0f;
    ivec4 seed = seed(0, 0);
    vec2 way = seed_way(seed), tangent = seed_tangent(seed);
    lane side = seed_side(seed), whole = seed_half_width(seed);
    lane past = (way.x * tangent.y - way.y * tangent.x) * pick(seed_is_flat(seed), side, -side);
    lane place = pick(past > 0.0f, seed_distance(seed), -seed_distance(seed));
    lane rest = whole * (1.0f - magnitude(side)) / (1.0f + magnitude(side));
    lane kept = sat(lesser(place + 0.5f, whole) - greater(place - 0.5f, -rest));
    return pick(line > 0.0f && side != 0.0f, kept, line);
}
