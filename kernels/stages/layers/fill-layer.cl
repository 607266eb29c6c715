//!DESC The picture before it is inked, with its alpha.
//!INPUT picture before=ink
//!INPUT alpha optional
//!OUTPUT fill rgba

INLINE vec4 stage(PIXEL) {
    return join(picture(0, 0), alpha(0, 0));
}
