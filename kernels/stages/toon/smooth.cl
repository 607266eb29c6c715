//!DESC Smooths a renderer's noise out of the light along one axis, stopping at every edge.
//!INPUT level radius=across,down
//!INPUT cracks radius=across,down
//!OUTPUT level half
//!PARAM across int 0 range=0..8
//!  The radius along x, in pixels.
//!PARAM down int 0 range=0..8
//!  The radius along y, if there is none along x.
//!COST 24

#define RADIUS (setting(across) ? setting(across) : setting(down))

// Past an edge, the last value before it stands in.
INLINE lane side_sum(PIXEL, lane centre, int direction) {
    lane sum = 0.0f, value = centre;
    mask open = sum == 0.0f;
    UNROLL for (int i = 1; i <= RADIUS; i++) {
        int to = i * direction, gap = direction > 0 ? to - 1 : to;
        open &= (setting(across) ? cracks(gap, 0).x : cracks(0, gap).y) == 0.0f;
        value = pick(open, setting(across) ? level(to, 0) : level(0, to), value);
        sum += value * (i == RADIUS ? 0.5f : 1.0f);
    }
    return sum;
}

INLINE lane stage(PIXEL) {
    lane centre = level(0, 0);
    if (RADIUS == 0)
        return centre;
    return (centre + side_sum(HERE, centre, -1) + side_sum(HERE, centre, 1)) * (0.5f / RADIUS);
}
#undef RADIUS
