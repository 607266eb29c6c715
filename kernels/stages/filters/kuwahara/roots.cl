//!DESC The roots of the colour's channels, in which equal steps look about equal.
//!INPUT color
//!OUTPUT roots float3

INLINE vec3 stage(PIXEL) {
    vec3 c = color(0, 0);
    return make3(root(c.x), root(c.y), root(c.z));
}
