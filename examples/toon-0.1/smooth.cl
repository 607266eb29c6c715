//!DESC Smooths a renderer's noise out of the light along one axis, stopping at clear edges.
//!INPUT level radius=across,down
//!INPUT row-word when=across
//!INPUT column-word when=down
//!OUTPUT level half
//!PARAM across int 0 range=0..3
//!  The radius along x, in pixels. Small frames use less.
//!PARAM down int 0 range=0..3
//!  The radius along y, if there is none along x.
//!COST 16

INLINE int radius(void) {
    return is_set(across) ? setting(across) : setting(down);
}

// Past an edge, the last value before it stands in.
INLINE lane side_sum(PIXEL, lane centre, lane reach, int direction) {
    lane sum = 0.0f, value = centre;
    UNROLL for (int i = 1; i <= radius(); i++) {
        int dx = is_set(across) ? i * direction : 0, dy = i * direction - dx;
        value = pick(wall_between(dx, dy), value, level(dx, dy));
        sum += value * sat(reach - to_float(i) + 0.5f);
    }
    return sum;
}

INLINE lane stage(PIXEL) {
    lane centre = level(0, 0);
    if (radius() == 0)
        return centre;
    // Small frames get less, or they would lose their thin shadows.
    lane reach = limit(frame_height() / 200.0f, 1.0f, to_float(radius()) + 0.5f);
    lane sides = side_sum(HERE, centre, reach, -1) + side_sum(HERE, centre, reach, 1);
    return (centre + sides) * (0.5f / reach);
}
