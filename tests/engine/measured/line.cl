//!DESC The coverage of all lines: how much of the pixel lies within half a width of its seed.
//!INPUT seed or-zero
//!OUTPUT line half

INLINE lane stage(PIXEL) {
    ivec4 seed = seed(0, 0);
    if (none(is_seed(seed)))
        return 0.0f;
    lane half_width = seed_half_width(seed), distance = seed_distance(seed);
    return limit(half_width + 0.5f - distance, 0.0f, lesser(2.0f * half_width, 1.0f));
}
