//!DESC Does for a transparent frame's alpha what `soften` does for the picture.
//!INPUT lean
//!INPUT alpha radius=1 or-skip
//!OUTPUT alpha half

INLINE lane stage(PIXEL) {
    vec2 lean = lean(0, 0);
    lane across = nearby(alpha, whole_step(lean.x), whole_step(lean.y));
    return lerp(alpha(0, 0), across, magnitude(lean.x + lean.y));
}
