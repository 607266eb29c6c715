//!DESC Divides a transparent frame's picture by its alpha, for a display. It stands in for `tonemap`.
//!INPUT picture
//!INPUT alpha or-skip
//!OUTPUT display half3

INLINE vec3 stage(PIXEL) {
    return scale(picture(0, 0), 1.0f / greater(alpha(0, 0), 1e-4f));
}
