//!DESC Draws the lines over the picture.
//!INPUT picture
//!INPUT line
//!INPUT seed
//!INPUT alpha optional
//!OUTPUT picture half3

// Coverage is blended on a square-root scale, near the eye's own. Blended as light, a dark line
// looks thin and beaded.
INLINE lane blend(lane paper, lane ink_root, lane coverage) {
    return square(lerp(rough_root(greater(paper, 0.0f)), ink_root, coverage));
}

INLINE vec3 stage(PIXEL) {
    vec3 picture = picture(0, 0);
    lane line = line(0, 0);
    if (none(line > 0.0f))
        return picture;
    vec3 ink = seed_ink_root(seed(0, 0));
    vec3 drawn = make3(blend(picture.x, ink.x, line), blend(picture.y, ink.y, line),
                       blend(picture.z, ink.z, line));
    if (has(alpha))
        drawn = lerp3(lerp3(picture, mul(ink, ink), line), drawn, sat(alpha(0, 0)));
    return pick3(line > 0.0f, drawn, picture);
}
