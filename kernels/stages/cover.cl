//!DESC Extends a transparent frame's alpha under its lines.
//!INPUT alpha or-skip
//!INPUT line
//!OUTPUT alpha half

INLINE lane stage(PIXEL) {
    return lerp(sat(alpha(0, 0)), 1.0f, line(0, 0));
}
