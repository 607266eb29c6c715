//!DESC Stands in for the normals of a frame that has none, by the slope of its depth.
//!INPUT depth radius=2 or-skip unless=normal
//!OUTPUT normal half3

// How much nearer the surface comes in a pixel, in pixels' footprints. It is taken on the side that
// is flatter, so not across an edge, and over two pixels, against coarse depth.
INLINE lane slope(PIXEL, int dx, int dy) {
    lane here = nearness(depth(0, 0));
    lane before = here - nearness(depth(-dx, -dy)), after = nearness(depth(dx, dy)) - here;
    lane far_before = here - nearness(depth(-2 * dx, -2 * dy));
    lane far_after = nearness(depth(2 * dx, 2 * dy)) - here;
    lane room_before = inside_x(-2 * dx) + inside_y(-2 * dy);
    lane room_after = inside_x(2 * dx) + inside_y(2 * dy);
    // Of two sides that are both planes, the sky's is never this surface.
    lane bend_before = magnitude(far_before - 2.0f * before) + 0.01f * magnitude(before);
    lane bend_after = magnitude(far_after - 2.0f * after) + 0.01f * magnitude(after);
    mask ahead = room_before > -2.0f || (room_after == 2.0f && bend_after < bend_before);
    lane rise = 0.5f * pick(ahead, far_after, far_before) * per_footprint(depth(0, 0));
    return limit_magnitude(rise, 1000.0f);
}

INLINE vec3 stage(PIXEL) {
    mask surface = depth(0, 0) < SKY;
    if (none(surface))
        return grey(0.0f);
    vec3 normal = plane_normal(slope(HERE, 1, 0), slope(HERE, 0, 1), off_axis());
    return pick3(surface, from_view(normal), grey(0.0f));
}
