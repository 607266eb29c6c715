//!DESC Cuts the light into flat bands, with edges one pixel wide.
//!INPUT level radius=5 channels=4 or-skip
//!INPUT column-word radius=5,0
//!INPUT row-word radius=0,5
//!OUTPUT band half3
//!PARAM thresholds floats 0.6 range=0..2 rising
//!  Where each band after the darkest starts, rising, with 1 for full light.
//!PARAM colors colors 1 range=0..4 per=thresholds
//!  For each threshold, how far its band is from `band.shadow` to full light. Even steps by default.
//!PARAM feather float 0 range=0..2
//!  Softens the bands' edges over this much light.
//!PARAM lut lut none
//!  A ramp from no light on the left to full light on the right, in place of the thresholds.
//!COST 20

#define at(dx, dy) level(dx, dy).x
// How far two opposite offsets are from a ramp through here; and that, if small enough for noise.
#define excess(dx, dy) (0.5f * (at(dx, dy) + at(-(dx), -(dy))) - at(0, 0))
#define grain(dx, dy) (excess(dx, dy) * fade(magnitude(excess(dx, dy)), 0.2f, 0.1f))

// What noise is left would fray a band's edge. The light moves towards the mean of nine smoothed
// patches that no crack parts, by no more than its own roughness, so clean light stays as it is.
INLINE lane settled(PIXEL, int d) {
    mask across = !(crack_in_row(-d, d) || crack_in_row(0, d) || crack_in_row(d, d));
    mask down = !(crack_in_column(-d, d) || crack_in_column(0, d) || crack_in_column(d, d));
    lane sum = pick(across, grain(d, 0), 0.0f) + pick(down, grain(0, d), 0.0f);
    sum += pick(across && down, grain(d, d) + grain(d, -d), 0.0f);
    lane roughness = magnitude(excess(1, 0)) + magnitude(excess(0, 1)) + magnitude(excess(1, 1));
    return at(0, 0) + limit_magnitude(sum * (2.0f / 9.0f), 5.0f * roughness);
}

INLINE vec3 stage(PIXEL) {
    lane level = at(0, 0), blur = param(feather);
    mask close = everywhere(is_set(lut));
    UNROLL for (int i = 0; i < count(thresholds); i++) close =
        close || magnitude(level - item(thresholds, i)) < 0.2f + 0.5f * blur;
    if (some(close)) {
        lane slope = rough_root(square(at(1, 0) - at(-1, 0)) + square(at(0, 1) - at(0, -1)));
        blur = pick(close, greater(lesser(0.6f * slope, 0.4f), blur), blur);
        level = pick(close, settled(HERE, clamp_int(to_int(frame_height()) / 180, 3, 5)), level);
    }
    vec3 band = grey(0.0f);
    if (is_set(lut)) {
        UNROLL for (int i = 0; i < 4; i++) band =
            add_scaled(band, ramp(lut, level + blur * (0.25f * to_float(i) - 0.375f)), 0.25f);
        return band;
    }
    UNROLL for (int i = 0; i < count(thresholds); i++) {
        vec3 even = grey(to_float(i + 1) / to_float(count(thresholds)));
        vec3 color = count(colors) == count(thresholds) ? item(colors, i) : even;
        band = lerp3(band, color, soft_step(level, item(thresholds, i), blur));
    }
    return band;
}
