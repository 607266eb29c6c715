//!DESC The structure tensor of Sobel's gradients, summed over the channels: xx, yy and xy.
//!INPUT roots radius=1
//!OUTPUT tensor float3

INLINE vec3 towards(PIXEL, int dx, int dy) {
    return sub(roots(dx, dy), roots(-dx, -dy));
}

INLINE vec3 stage(PIXEL) {
    vec3 falling = towards(HERE, 1, 1), rising = towards(HERE, 1, -1);
    vec3 gx = add_scaled(add(falling, rising), towards(HERE, 1, 0), 2.0f);
    vec3 gy = add_scaled(sub(falling, rising), towards(HERE, 0, 1), 2.0f);
    return make3(dot3(gx, gx), dot3(gy, gy), dot3(gx, gy));
}
