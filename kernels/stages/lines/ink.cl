//!DESC Draws the lines over the picture.
//!INPUT picture
//!INPUT line
//!INPUT seed
//!INPUT alpha optional
//!OUTPUT picture half3
//!PARAM white float 1 range=0.000001..1000000
//!  What the display will show as white. Brighter surfaces count as this beside a line, or they would eat its sides.

// Coverage is blended on a square-root scale, near the eye's own. Blended as light, a dark line
// looks thin and beaded.
INLINE lane blend(PIXEL, lane paper, lane ink_root, lane coverage) {
    paper = lesser(paper, param(white) * rough_inverse(limit(16.0f * coverage, 1e-6f, 1.0f)));
    return square(lerp(rough_root(greater(paper, 0.0f)), ink_root, coverage));
}

INLINE vec3 stage(PIXEL) {
    vec3 picture = picture(0, 0);
    lane line = line(0, 0);
    if (none(line > 0.0f))
        return picture;
    vec3 ink = seed_ink_root(seed(0, 0));
    vec3 drawn = make3(blend(HERE, picture.x, ink.x, line), blend(HERE, picture.y, ink.y, line),
                       blend(HERE, picture.z, ink.z, line));
    if (has(alpha))
        drawn = lerp3(lerp3(picture, mul(ink, ink), line), drawn, sat(alpha(0, 0)));
    return pick3(line > 0.0f, drawn, picture);
}
