//!DESC Gives each seed the opacity and the grain of its object's lines.
//!DORMANT stroke.opacity stroke.grain
//!INPUT seed or-zero
//!OUTPUT seed int4
//!PARAM stroke.opacity float 1 range=0..1
//!  Of lines.
//!PARAM stroke.grain float 0 range=0..1
//!  The most opacity that a line loses here and there, as a pencil's does on rough paper.

INLINE ivec4 stage(PIXEL) {
    return with_opacity(seed(0, 0), param(stroke_opacity), param(stroke_grain));
}
