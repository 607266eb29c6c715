//!DESC Adds the light that surfaces give off themselves.
//!INPUT picture
//!INPUT emission or-skip
//!INPUT depth
//!OUTPUT picture half3
//!PARAM strength float 1 range=0..1000
//!  Multiplies the emission.

INLINE vec3 stage(PIXEL) {
    // The sky shows the scene colour, which holds its emission already.
    lane strength = pick(depth(0, 0) < SKY, param(strength), 0.0f);
    return add_scaled(picture(0, 0), emission(0, 0), strength);
}
