//!DESC Lighting from the renderer's own light pass.
//!INPUT light or-skip
//!OUTPUT lighting half

INLINE lane stage(PIXEL) {
    return luma(light(0, 0));
}
