//!DESC The lighting, with 1 for full light. Fireflies are cut off.
//!INPUT lighting
//!INPUT key
//!INPUT depth
//!OUTPUT level half

INLINE lane stage(PIXEL) {
    mask surface = depth(0, 0) < SKY;
    if (none(surface))
        return 1.0f;
    return pick(surface, lesser(lighting(0, 0) * (1.0f / key(0, 0)), 2.0f), 1.0f);
}
