//!DESC The direction to the key light, as a unit vector in the normals' space.
//!OUTPUT to-light half3
//!PARAM direction vector 0 0 0 range=-1000..1000
//!  Towards the light, in the normals' space. 0 0 0 puts it over the viewer's left shoulder.

INLINE vec3 stage(PIXEL) {
    vec3 given = param(direction);
    return unit(pick3(dot3(given, given) > 0.0f, given, from_view(make3(-0.68f, 0.55f, 0.48f))));
}
