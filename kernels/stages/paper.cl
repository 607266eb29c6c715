//!DESC Blank paper. In a transparent frame it covers only what the scene covers.
//!INPUT alpha optional
//!INPUT color optional
//!OUTPUT picture half3
//!PARAM color color 1 range=0..100
//!  Of the paper.

INLINE vec3 stage(PIXEL) {
    if (!has(alpha))
        return param(color);
    // A shadow catcher's shadow stays a shadow.
    return scale(param(color), pick(is_catcher(color(0, 0), alpha(0, 0)), 0.0f, alpha(0, 0)));
}
