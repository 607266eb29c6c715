//!DESC One of many input planes, chosen at run time, so that one kernel reads many formats.
//!INPUT color
//!INPUT albedo
//!INPUT light
//!INPUT specular
//!INPUT emission
//!INPUT position
//!INPUT normal
//!INPUT depth
//!INPUT id
//!OUTPUT picture float3
//!PARAM plane float 0 range=0..8
//!  The number of the input, in the order above.

INLINE vec3 stage(PIXEL) {
    vec3 planes[] = {color(0, 0),    albedo(0, 0),      light(0, 0),
                     specular(0, 0), emission(0, 0),    position(0, 0),
                     normal(0, 0),   grey(depth(0, 0)), grey(id(0, 0))};
    vec3 picked = planes[0];
    UNROLL for (int i = 1; i < 9; i++) picked = pick3(param(plane) == (float)i, planes[i], picked);
    return picked;
}
