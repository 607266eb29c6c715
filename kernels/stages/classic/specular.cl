//!DESC Where the flat highlight lies.
//!INPUT specular optional
//!INPUT light unless=specular
//!OUTPUT highlight byte
//!PARAM intensity float 1 range=0..1000
//!  Multiplies the specular plane; the highlight starts where that reaches 1.
//!PARAM threshold float 1.2 range=0..1000
//!  With no specular plane, the lighting above which the highlight starts.

INLINE lane stage(PIXEL) {
    if (has(specular))
        return one_if(param(intensity) * luma(specular(0, 0)) >= 1.0f);
    return one_if(light(0, 0) > param(threshold));
}
