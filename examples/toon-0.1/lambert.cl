//!DESC Lighting from the normals and the light's direction, for frames that bring no light.
//!INPUT normal optional
//!INPUT to-light
//!OUTPUT lighting half

INLINE lane stage(PIXEL) {
    if (!has(normal))
        return 1.0f;
    return 0.25f + 0.75f * sat(dot3(unit(normal(0, 0)), to_light(0, 0)));
}
