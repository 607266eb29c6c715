//!DESC How much of a pixel lies across its edge, and which way, for silhouettes that no ink hides.
//!INPUT seed or-zero
//!INPUT cracks radius=1
//!OUTPUT lean half2

INLINE vec2 stage(PIXEL) {
    ivec4 seed = seed(0, 0);
    if (none(is_seed(seed)))
        return make2(0.0f, 0.0f);
    mask flat = seed_is_flat(seed);
    lane way = pick(flat, seed_way(seed).y, seed_way(seed).x);
    mask after = is_at_least(magnitude(pick(flat, cracks(0, 0).y, cracks(0, 0).x)), EDGE_COLOR);
    mask before = is_at_least(magnitude(pick(flat, upper_crack(), left_crack())), EDGE_COLOR);
    lane side = pick(after && (way > 0.0f || !before), 1.0f, -1.0f);
    lane share = sat(0.5f - pick(way * side > 0.0f, 1.0f, -1.0f) * seed_distance(seed));
    mask leans = is_seed(seed) && (before || after) && share > 0.0f;
    return make2(pick(leans && !flat, side * share, 0.0f), pick(leans && flat, side * share, 0.0f));
}
