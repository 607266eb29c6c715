//!DESC Measures how far away the frame's surfaces are, and whether its colour shows anything.
//!MEAN
//!INPUT depth
//!INPUT color or-skip
//!OUTPUT range float4

INLINE vec4 stage(PIXEL) {
    mask surface = depth(0, 0) < SKY;
    lane tone = rough_root(sat(luma(color(0, 0))));
    return make4(one_if(surface), pick(surface, remoteness(depth(0, 0)), 0.0f), tone, square(tone));
}
