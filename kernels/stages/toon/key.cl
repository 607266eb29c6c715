//!DESC Full light: a mean that leans to the bright side, and leaves out lamps and fireflies.
//!MEAN
//!INPUT lighting channels=4 optional when=auto
//!INPUT meter when=auto
//!OUTPUT key float4
//!PARAM auto bool true
//!  Whether full light is measured in each frame.
//!PARAM level float 1 range=0.000001..1000000
//!  Full light, or with `auto` a factor on what is measured.

// It is a weighted sum. With nothing to measure, it comes to white.
INLINE vec4 stage(PIXEL) {
    vec3 light = xyz(lighting(0, 0));
    lane level = luma(light) * square(square(meter(0, 0).y / (meter(0, 0).x + 1e-20f)));
    lane weight = lighting(0, 0).w * square(lesser(level, 1.5f)) * fade(level, 5.0f, 3.0f);
    return join(scale(add_scaled(grey(1e-12f), light, weight), param(level)), weight + 1e-12f);
}
