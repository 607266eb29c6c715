//!DESC Antialiases edges, by blending each pixel with the neighbour that it leans into.
//!INPUT lean
//!INPUT picture radius=1
//!OUTPUT picture half3

INLINE vec3 stage(PIXEL) {
    vec2 lean = lean(0, 0);
    lane share = magnitude(lean.x + lean.y);
    if (none(share > 0.0f))
        return picture(0, 0);
    vec3 across = nearby(picture, whole_step(lean.x), whole_step(lean.y));
    return lerp3(picture(0, 0), across, share);
}
