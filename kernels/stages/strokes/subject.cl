//!DESC Measures how far away the frame's near things are, and how brightly surfaces are lit.
//!MEAN
//!INPUT depth
//!INPUT color optional
//!INPUT albedo optional
//!OUTPUT subject float4

// Two weighted sums. Nearness counts twice, or a floor that runs to the horizon would decide.
INLINE vec4 stage(PIXEL) {
    lane near = pick(depth(0, 0) < SKY, 1.0f / greater(depth(0, 0), 1e-6f), 0.0f);
    lane paint = pick(depth(0, 0) < SKY, luma(albedo(0, 0)), 0.0f);
    return make4(near, square(near), lesser(luma(color(0, 0)), 8.0f * paint), paint);
}
