//!DESC The coverage of all lines.
//!INPUT outline optional
//!INPUT crease optional
//!OUTPUT line half

INLINE lane stage(PIXEL) {
    return greater(outline(0, 0), crease(0, 0));
}
