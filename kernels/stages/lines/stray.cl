//!DESC Marks the depth samples that stand for no whole pixel: specks, and slivers of thinner things.
//!INPUT suspects or-zero int
//!INPUT depth radius=2
//!INPUT cracks radius=2
//!INPUT hairline radius=1 optional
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

// A squared distance between normals or paints.
#define CLEAR_CHANGE 0.06f

INLINE lane bleed(PIXEL, int dx, int dy) {
    return share_of_way(paint(dx, dy), paint(2 * dx, 2 * dy), paint(0, 0));
}

INLINE lane change(PIXEL, int dx, int dy) {
    return greater(distance_squared(paint(-dx, -dy), paint(0, 0)),
                   distance_squared(paint(dx, dy), paint(0, 0)));
}

// Whether the pixel was filtered: its normal is a mixture, or its paint bleeds or barely shows.
INLINE mask is_partial(PIXEL, int dx, int dy) {
    lane most = greater(bleed(HERE, dx, dy), bleed(HERE, -dx, -dy)), shown = change(HERE, dx, dy);
    return is_mixed(normal(0, 0)) || (most > 0.06f && most < 0.9f) ||
           (shown > 1e-4f && shown < CLEAR_CHANGE);
}

// Whether the normal or the paint changes at the pixel too, as on real detail. With no
// normals, a slight change of shade is all that there may be.
INLINE mask is_confirmed(PIXEL, int dx, int dy) {
    lane turn = greater(distance_squared(normal(-dx, -dy), normal(0, 0)),
                        distance_squared(normal(dx, dy), normal(0, 0)));
    return greater(turn, change(HERE, dx, dy)) >
           (has(normal) ? CLEAR_CHANGE : 0.25f * CLEAR_CHANGE);
}

// Whether outlines enclose the pixels from `first` to `last` along an axis.
INLINE mask is_enclosed(PIXEL, int first, int last, int dx, int dy) {
    lane before = -on_axis(cracks((first - 1) * dx, (first - 1) * dy), dx);
    return is_at_least(lesser(before, on_axis(cracks(last * dx, last * dy), dx)), EDGE_ID);
}

// Whether the pixel is one of two that a hairline covers.
INLINE mask is_half_of_hairline(PIXEL, int dx, int dy) {
    if (none(hairline(0, 0) > 0.0f))
        return false;
    mask first = hairline(dx, dy) > 0.0f && is_enclosed(HERE, 0, 1, dx, dy);
    mask second = hairline(-dx, -dy) > 0.0f && is_enclosed(HERE, -1, 0, dx, dy);
    return hairline(0, 0) > 0.0f && (first || second);
}

// The pixel's flags by one axis, and those that this axis rules out. Specks start lower than
// outlines do, so that noise is known for what it is before it makes any.
INLINE ivec2 judge(PIXEL, int dx, int dy) {
    lane here = depth(0, 0), near = lesser(here, depth(dx, dy));
    lane slope = lesser(magnitude(depth(dy, dx) - here), magnitude(depth(-dy, -dx) - here));
    lane least = 0.5f * (least_step(near) + lesser(slope, 50.0f * footprint(near))) +
                 1.2f * depth_step(near);
    mask spike = near < SKY && is_spike(HERE, 0, 0, dx, dy, least);
    mask sliver = is_half_of_hairline(HERE, dx, dy), wire = false;
    ilane speck = 0;
    if (some(spike)) {
        mask partial = spike && is_partial(HERE, dx, dy),
             unseen = spike && !is_confirmed(HERE, dx, dy);
        wire = spike && goes_on(HERE, dx, dy, least);
        speck = ipick(unseen, UNSEEN_SPECK,
                      ipick(partial && is_spike(HERE, 0, 0, dx, dy, 6.0f * least), SPECK, 0));
        sliver = sliver || (partial && is_enclosed(HERE, 0, 0, dx, dy)) || (unseen && !wire);
    }
    return imake2(speck | ipick(sliver, SLIVER_ACROSS << dy, 0), ipick(wire, SPECK_BITS, 0));
}

INLINE ilane stage(PIXEL) {
    mask suspected = suspects(0, 0) != 0;
    lane least = 0.5f * least_step(lesser(depth(0, 0), lesser(depth(1, 0), depth(0, 1))));
    suspected = suspected && (hairline(0, 0) > 0.0f || is_spike(HERE, 0, 0, 1, 0, least) ||
                              is_spike(HERE, 0, 0, 0, 1, least));
    if (none(suspected))
        return 0;
    ilane flags = 0, ruled_out = 0;
    FOR_EACH_AXIS(dx, dy) {
        ivec2 verdict = judge(HERE, dx, dy);
        flags |= verdict.x;
        ruled_out |= verdict.y;
    }
    return ipick(suspected, flags & ~ruled_out, 0);
}
