//!DESC 1 where the surface is turned away from the light.
//!INPUT normal
//!INPUT to-light
//!INPUT turn optional
//!OUTPUT shadow-matte half

INLINE lane stage(PIXEL) {
    lane away = soft_step(-dot3(unit(normal(0, 0)), to_light(0, 0)), 0.0f, turn(0, 0));
    return pick(dot3(normal(0, 0), normal(0, 0)) > 0.01f, away, 0.0f);
}
