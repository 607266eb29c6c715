//!DESC A 3x3 Sobel filter on custom depth, or on scene depth if there is none. Planes get no line.
//!INPUT custom-depth radius=reach optional
//!INPUT depth radius=reach unless=custom-depth
//!OUTPUT outline byte
//!PARAM threshold float 0.25 range=0..1000
//!  The gradient that makes a line, relative to the distance, so that lines never fade far away.
//!PARAM bend float 0.03 range=0..1000
//!  How far the taps must also be from lying on one plane, relative to the distance.
//!PARAM width width 2px
//!  Sets the taps apart, in whole pixels and alike for the whole frame.
//!COST 28

INLINE lane tap(PIXEL, int dx, int dy) {
    return has(custom_depth) ? custom_depth(dx * REACH, dy * REACH) : depth(dx * REACH, dy * REACH);
}

// 0 on a plane, where 1/z is affine across the screen, or z in an orthographic view.
INLINE lane bend(lane before, lane centre, lane after) {
    return magnitude(ORTHOGRAPHIC ? ((before - centre) + (after - centre)) / centre
                                  : centre / before + centre / after - 2.0f);
}

INLINE lane stage(PIXEL) {
    ulane change = 0u;
    UNROLL for (int i = 0; i < 9; i++) change |=
        changes(custom_depth, (i % 3 - 1) * REACH, (i / 3 - 1) * REACH);
    if (has(custom_depth) && every(change == 0u)) // away from marked objects
        return 0.0f;

    lane d[3][3], nearest = SKY;
    UNROLL for (int y = 0; y < 3; y++) {
        UNROLL for (int x = 0; x < 3; x++) {
            d[y][x] = tap(HERE, x - 1, y - 1);
            nearest = lesser(d[y][x], nearest);
        }
    }
    lane gx = (d[0][2] - d[0][0]) + 2.0f * (d[1][2] - d[1][0]) + (d[2][2] - d[2][0]);
    lane gy = (d[2][0] - d[0][0]) + 2.0f * (d[2][1] - d[0][1]) + (d[2][2] - d[0][2]);
    mask steep = magnitude(gx) + magnitude(gy) > param(threshold) * nearest;
    if (none(steep))
        return 0.0f;
    // A tap beyond the border repeats another, which would pass for a bend.
    mask across = inside_x(REACH) - inside_x(-REACH) == to_float(2 * REACH);
    mask down = inside_y(REACH) - inside_y(-REACH) == to_float(2 * REACH);
    lane c = d[1][1], most = greater(bend(d[0][0], c, d[2][2]), bend(d[2][0], c, d[0][2]));
    most = pick(across && down, most, 0.0f);
    most = greater(most, pick(across, bend(d[1][0], c, d[1][2]), 0.0f));
    most = greater(most, pick(down, bend(d[0][1], c, d[2][1]), 0.0f));
    return one_if(steep && most >= param(bend));
}
