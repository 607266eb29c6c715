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

#define RADIUS (setting(across) ? setting(across) : setting(down))

// Past an edge, the last value before it stands in.
INLINE lane side_sum(PIXEL, lane centre, float reach, int direction) {
    lane sum = 0.0f, value = centre;
    ilane word = as_ilane(setting(across) ? row_word(0, 0) : column_word(0, 0));
    UNROLL for (int i = 1; i <= RADIUS; i++) {
        int to = i * direction;
        value = pick((word & as_walls(cracks_up_to(to))) == 0,
                     setting(across) ? level(to, 0) : level(0, to), value);
        sum += value * sat(reach - i + 0.5f);
    }
    return sum;
}

INLINE lane stage(PIXEL) {
    lane centre = level(0, 0);
    if (RADIUS == 0)
        return centre;
    // Small frames get less, or they would lose their thin shadows.
    float reach = first_lane(limit(frame_height() / 200.0f, 1.0f, RADIUS + 0.5f));
    lane sides = side_sum(HERE, centre, reach, -1) + side_sum(HERE, centre, reach, 1);
    return (centre + sides) * (0.5f / reach);
}
#undef RADIUS
