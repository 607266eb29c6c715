//!DESC Lighting from the normals and the light's direction, for frames that bring no light.
//!INPUT to-light or-skip unless=color
//!INPUT depth or-skip unless=lighting
//!INPUT normal optional
//!OUTPUT lighting half4

INLINE vec4 stage(PIXEL) {
    lane facing = sat(dot3(unit(normal(0, 0)), to_light(0, 0)));
    return join(grey(has(normal) ? 0.3f + 0.85f * facing : 1.0f), 0.0f);
}
