//!DESC Smooths a renderer's noise out of the light along one axis, stopping at clear edges.
//!INPUT level radius=across,down channels=4 or-skip
//!INPUT row-word when=across
//!INPUT column-word when=down
//!OUTPUT level half4
//!PARAM across int 0 range=0..3
//!  The radius along x, in pixels.
//!PARAM down int 0 range=0..3
//!  The radius along y, if there is none along x.

// A pixel counts as far as its light explains it, so fireflies and the sky do not spread.
INLINE vec4 stage(PIXEL) {
    vec4 centre = level(0, 0);
    lane weights = centre.w + 1e-4f, taps = 1.0f, reach = greater(frame_height() / 200.0f, 1.0f);
    vec3 sum = scale(xyz(centre), weights);
    UNROLL for (int i = 0; i < 2 * (is_set(across) ? setting(across) : setting(down)); i++) {
        int away = i / 2 + 1, to = i % 2 == 0 ? away : -away, dx = is_set(across) ? to : 0;
        vec4 level = level(dx, to - dx);
        // In a small frame only like light counts from afar, or thin shadows would be lost.
        lane tap = sat(reach - to_float(away) + 0.5f);
        if (some(tap < 1.0f))
            tap = greater(tap, fade(distance_squared(xyz(level), xyz(centre)), 0.25f, 0.06f));
        tap = pick(wall_between(dx, to - dx), 0.0f, tap);
        sum = add_scaled(sum, xyz(level), tap * level.w);
        weights += tap * level.w;
        taps += tap;
    }
    return join(scale(sum, rough_inverse(weights)), weights * rough_inverse(taps));
}
