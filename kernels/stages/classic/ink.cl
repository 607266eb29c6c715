//!DESC Draws the lines over the picture.
//!INPUT picture
//!INPUT line
//!OUTPUT picture half3
//!PARAM outline.color color 0 range=0..100
//!  The colour of all lines.

INLINE vec3 stage(PIXEL) {
    lane line = line(0, 0);
    return lerp3(picture(0, 0), param(outline_color), line);
}
