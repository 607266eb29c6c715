//!DESC Lighting from the renderer's own light pass.
//!INPUT light or-skip
//!INPUT lighting channels=4 optional
//!OUTPUT lighting half4

INLINE vec4 stage(PIXEL) {
    return join(light(0, 0), has(lighting) ? lighting(0, 0).w : 1.0f);
}
