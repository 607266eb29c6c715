//!DESC The lighting, with 1 for full light. Fireflies are cut off.
//!INPUT lighting
//!INPUT key
//!OUTPUT level half

INLINE lane stage(PIXEL) {
    return lesser(lighting(0, 0) * (1.0f / key(0, 0)), 2.0f);
}
