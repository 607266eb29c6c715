//!DESC Cuts the light into flat bands, with edges one pixel wide.
//!INPUT level radius=1
//!OUTPUT band half3
//!PARAM thresholds floats 0.6 range=0..2
//!  Where each band after the darkest starts, rising, with 1 for full light.
//!PARAM colors colors 1 range=0..4
//!  For each threshold, how far its band is from `band.shadow` to full light. Even steps unless the counts match.
//!PARAM feather float 0 range=0..2
//!  Softens the bands' edges over this much light.
//!PARAM lut lut none
//!  A ramp from no light on the left to full light on the right, in place of the thresholds.

INLINE vec3 stage(PIXEL) {
    lane level = level(0, 0);
    lane dx = level(1, 0) - level(-1, 0), dy = level(0, 1) - level(0, -1);
    lane blur = greater(0.6f * rough_root(square(dx) + square(dy)), param(feather));
    vec3 band = grey(0.0f);
    if (setting(lut)) {
        UNROLL for (int i = 0; i < 4; i++) band =
            add_scaled(band, ramp(lut, level + blur * (0.25f * i - 0.375f)), 0.25f);
        return band;
    }
    UNROLL for (int i = 0; i < count(thresholds); i++) {
        vec3 color = count(colors) == count(thresholds) ? item(colors, i)
                                                        : grey((i + 1.0f) / count(thresholds));
        band = lerp3(band, color, soft_step(level, item(thresholds, i), blur));
    }
    return band;
}
