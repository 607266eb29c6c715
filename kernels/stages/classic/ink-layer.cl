//!DESC The ink alone, with its coverage as alpha.
//!INPUT line
//!OUTPUT lines rgba
//!USES outline.color

INLINE vec4 stage(PIXEL) {
    return join(scale(param(outline_color), line(0, 0)), line(0, 0));
}
