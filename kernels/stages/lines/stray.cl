//!DESC Marks the depth samples that stand for no whole pixel: specks, and slivers of thinner things.
//!INPUT suspects or-zero int
//!INPUT depth radius=2
//!INPUT cracks radius=1
//!INPUT normal radius=1 optional
//!INPUT albedo radius=2 optional
//!INPUT color radius=2 optional unless=albedo
//!OUTPUT grain int
//!USES outline.step outline.threshold
//!COST 12

// Whether a pixel is nearer than both its neighbours along an axis, or farther than both.
INLINE mask is_spike(PIXEL, int x, int y, int dx, int dy, lane least) {
    lane here = depth(x, y), before = depth(x - dx, y - dy), after = depth(x + dx, y + dy);
    return here + least < lesser(before, after) || here > greater(before, after) + least;
}

// A wire or a slit has one spike in each row that it crosses. Noise has none or several.
INLINE mask goes_on(PIXEL, int dx, int dy, lane least) {
    lane before = 0.0f, after = 0.0f;
    ROLLED for (int i = -1; i <= 1; i++) {
        before += one_if(is_spike(HERE, i * dx - dy, i * dy - dx, dx, dy, 0.5f * least));
        after += one_if(is_spike(HERE, i * dx + dy, i * dy + dx, dx, dy, 0.5f * least));
    }
    return before == 1.0f && after == 1.0f;
}

INLINE lane bleed(PIXEL, int dx, int dy) {
    return share_of_way(paint(dx, dy), paint(2 * dx, 2 * dy), paint(0, 0));
}

// Whether the pixel was filtered: its normal is a mixture, or some of its paint bleeds to the side.
INLINE mask is_partial(PIXEL, int dx, int dy) {
    lane most = greater(bleed(HERE, dx, dy), bleed(HERE, -dx, -dy));
    return mixture(normal(0, 0)) > MIXED || (most > 0.06f && most < 0.9f);
}

// Whether the paint changes sharply at the pixel too, or the normal alone does, as on small things
// in a clean frame.
INLINE mask is_confirmed(PIXEL, int dx, int dy) {
    lane turn = greater(distance_squared(normal(-dx, -dy), normal(0, 0)),
                        distance_squared(normal(dx, dy), normal(0, 0)));
    lane change = greater(distance_squared(paint(-dx, -dy), paint(0, 0)),
                          distance_squared(paint(dx, dy), paint(0, 0)));
    return change > 0.06f || (turn > 0.06f && change < 1e-5f);
}

// The pixel's flags by one axis, and those that this axis rules out. Specks start lower than
// outlines do, so that noise is known for what it is before it makes any.
INLINE ivec2 judge(PIXEL, int dx, int dy) {
    lane here = depth(0, 0), near = lesser(here, depth(dx, dy));
    lane slope = lesser(magnitude(depth(dy, dx) - here), magnitude(depth(-dy, -dx) - here));
    lane least = 0.5f * (least_step(near) + lesser(slope, 50.0f * footprint(near))) +
                 1.2f * depth_step(near);
    mask spike = near < SKY && is_spike(HERE, 0, 0, dx, dy, least);
    if (none(spike))
        return imake2(0, 0);
    lane owned =
        dx != 0 ? lesser(left_crack(), cracks(0, 0).x) : lesser(upper_crack(), cracks(0, 0).y);
    mask partial = is_partial(HERE, dx, dy),
         sliver = spike && partial && is_at_least(owned, EDGE_ID);
    mask speck = spike && (partial || !is_confirmed(HERE, dx, dy));
    return imake2(ipick(speck, SPECK, 0) | ipick(sliver, dx != 0 ? SLIVER_ACROSS : SLIVER_DOWN, 0),
                  ipick(spike && goes_on(HERE, dx, dy, least), SPECK, 0));
}

INLINE ilane stage(PIXEL) {
    mask suspected = suspects(0, 0) != 0;
    if (none(suspected))
        return 0;
    ilane flags = SUSPECTED, ruled_out = 0;
    FOR_EACH_AXIS(dx, dy) {
        ivec2 verdict = judge(HERE, dx, dy);
        flags |= verdict.x;
        ruled_out |= verdict.y;
    }
    return ipick(suspected, flags & ~ruled_out, 0);
}
