//!DESC Lets the ink of the lines seep into the colours beside them, as on wet paper.
//!INPUT picture
//!INPUT line radius=spread
//!OUTPUT picture half3
//!PARAM spread int 3 range=1..8
//!  How far the ink seeps, in pixels.
//!PARAM color color #8a3a14
//!  What the seeping ink multiplies the picture by.
//!PARAM amount float 3 range=0..10
//!  How strongly it stains.

INLINE vec3 stage(PIXEL) {
    // The mean of the lines along four spokes through this pixel.
    lane sum = 0.0f;
    UNROLL for (int i = -setting(spread); i <= setting(spread); i++) {
        sum += line(i, 0) + line(0, i) + line(i, i) + line(i, -i);
    }
    lane stain = sat(sum * param(amount) / (4 * (2 * setting(spread) + 1)));
    return mul(picture(0, 0), lerp3(grey(1.0f), param(color), stain));
}
