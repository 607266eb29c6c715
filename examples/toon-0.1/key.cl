//!DESC The level of full light: a mean that leans to the bright side, and so changes smoothly.
//!INPUT meter when=auto
//!OUTPUT key float
//!PARAM auto bool true
//!  Whether full light is measured in each frame.
//!PARAM level float 1 range=0.000001..1000000
//!  Full light, or with `auto` a factor on what is measured.

INLINE lane stage(PIXEL) {
    vec4 meter = meter(0, 0);
    return param(level) * pick(meter.y > 1e-30f, square(meter.y / meter.x), 1.0f);
}
