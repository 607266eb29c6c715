//!DESC Stands in for the depth of a frame that has none: flat where there is a normal, else sky.
//!INPUT normal or-skip unless=depth
//!OUTPUT depth float

INLINE lane stage(PIXEL) {
    vec3 normal = normal(0, 0);
    return pick(dot3(normal, normal) > 0.25f, 1.0f, SKY);
}
