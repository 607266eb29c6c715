//!DESC Cuts the light into flat bands, with edges one pixel wide.
//!INPUT level radius=5
//!INPUT column-word radius=5,0
//!INPUT row-word radius=0,5
//!OUTPUT band half3
//!PARAM thresholds floats 0.6 range=0..2
//!  Where each band after the darkest starts, rising, with 1 for full light.
//!PARAM colors colors 1 range=0..4
//!  For each threshold, how far its band is from `band.shadow` to full light. Even steps unless the counts match.
//!PARAM feather float 0 range=0..2
//!  Softens the bands' edges over this much light.
//!PARAM lut lut none
//!  A ramp from no light on the left to full light on the right, in place of the thresholds.
//!COST 20

// About as much noise as smoothing leaves in the light of a render with few samples.
#define GRAIN 0.1f

// The mean of the light at two opposite offsets, less that here. It is 0 on any ramp.
INLINE lane excess(PIXEL, int dx, int dy) {
    return 0.5f * (level(dx, dy) + level(-dx, -dy)) - level(0, 0);
}

// The same, if it is small enough to be noise.
INLINE lane grain(PIXEL, int dx, int dy) {
    return excess(HERE, dx, dy) * sat(2.0f - magnitude(excess(HERE, dx, dy)) * (2.0f / GRAIN));
}

// What noise is left would fray a band's edge where the light changes slowly. The light there moves
// towards the mean of nine smoothed patches that no crack parts, by no more than its own roughness
// accounts for, so clean light stays as it is.
INLINE lane settled(PIXEL, int apart) {
    mask across =
        !(crack_in_row(-apart, apart) || crack_in_row(0, apart) || crack_in_row(apart, apart));
    mask down = !(crack_in_column(-apart, apart) || crack_in_column(0, apart) ||
                  crack_in_column(apart, apart));
    lane sum = pick(across, grain(HERE, apart, 0), 0.0f) + pick(down, grain(HERE, 0, apart), 0.0f);
    sum += pick(across && down, grain(HERE, apart, apart) + grain(HERE, apart, -apart), 0.0f);
    lane roughness = magnitude(excess(HERE, 1, 0)) + magnitude(excess(HERE, 0, 1)) +
                     magnitude(excess(HERE, 1, 1)) + magnitude(excess(HERE, 1, -1));
    return level(0, 0) + limit_magnitude(sum * (2.0f / 9.0f), 4.0f * roughness);
}

INLINE vec3 stage(PIXEL) {
    lane level = level(0, 0), nearest = is_set(lut) ? 0.0f : INFINITY;
    UNROLL for (int i = 0; i < count(thresholds); i++) nearest =
        lesser(magnitude(level - item(thresholds, i)), nearest);
    lane blur = param(feather);
    mask close = nearest < GRAIN + 0.5f * blur, on_edge = nearest < 0.2f + 0.5f * blur;
    if (some(on_edge)) {
        lane dx = level(1, 0) - level(-1, 0), dy = level(0, 1) - level(0, -1);
        blur = pick(on_edge,
                    greater(lesser(0.6f * rough_root(square(dx) + square(dy)), 0.4f), blur), blur);
        // In a small frame the patches would overlap.
        int apart = clamp_int(to_int(frame_height()) / 180, 0, 5);
        if (apart >= 3 && some(close))
            level = pick(close, settled(HERE, apart), level);
    }
    vec3 band = grey(0.0f);
    if (is_set(lut)) {
        UNROLL for (int i = 0; i < 4; i++) band =
            add_scaled(band, ramp(lut, level + blur * (0.25f * to_float(i) - 0.375f)), 0.25f);
        return band;
    }
    UNROLL for (int i = 0; i < count(thresholds); i++) {
        vec3 color = count(colors) == count(thresholds)
                         ? item(colors, i)
                         : grey(to_float(i + 1) / to_float(count(thresholds)));
        band = lerp3(band, color, soft_step(level, item(thresholds, i), blur));
    }
    return band;
}
