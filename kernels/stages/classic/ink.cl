//!DESC Draws the lines over the picture.
//!INPUT picture
//!INPUT line
//!OUTPUT picture half3
//!PARAM outline.color color 0 range=0..100
//!  The colour of all lines.

INLINE vec3 stage(PIXEL) {
    lane line = line(0, 0);
    vec3 picture = picture(0, 0);
    return none(line > 0.0f) ? picture : lerp3(picture, param(outline_color), line);
}
