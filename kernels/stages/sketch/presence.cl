//!DESC 1 on the things that are drawn; 0 in the sky and the far background; between in fog.
//!INPUT depth
//!INPUT normal
//!INPUT meter
//!OUTPUT presence half

// In fog the depth hits a surface at random, and the normal is shortened evenly.
INLINE lane stage(PIXEL) {
    lane depth = depth(0, 0), near = foreground(pick(depth < SKY, depth, 0.0f), meter(0, 0));
    lane solid = fade(dot3(normal(0, 0), normal(0, 0)), 0.05f, 0.8f);
    return pick(is_sky(depth, normal(0, 0)), 0.0f, near * solid);
}
