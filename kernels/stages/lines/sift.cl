//!DESC Where the depth is grainy, as in blur, fog, hair and foliage, takes edges from the filtered paint.
//!INPUT suspects radius=1 or-zero int
//!INPUT grain radius=1,4
//!INPUT cracks
//!INPUT hairline optional
//!INPUT depth radius=4
//!INPUT albedo radius=4 optional
//!INPUT color radius=4 optional unless=albedo
//!OUTPUT cracks half2
//!PARAM specks int 6 range=1..255
//!  So many stray depths among 9x9 pixels make the depth grainy. 255 trusts it everywhere.
//!USES outline.step outline.threshold
//!COST 30

// The paint so many pixels across the crack, averaged along it.
INLINE vec3 strip(PIXEL, int across, int dx, int dy) {
    int x = across * dx, y = across * dy;
    vec3 sum = grey(0.0f);
    ROLLED for (int i = -1; i <= 1; i++) sum = add(sum, paint(x + i * dy, y + i * dx));
    return scale(sum, 1.0f / 3.0f);
}

// The least and the greatest nearness in two such strips.
INLINE vec2 span(PIXEL, int across, int dx, int dy) {
    lane nearest = SKY, farthest = 0.0f;
    ROLLED for (int i = 0; i < 6; i++) {
        int out_by = across + i / 3, aside = i % 3 - 1;
        lane z = depth(out_by * dx + aside * dy, out_by * dy + aside * dx);
        nearest = lesser(nearest, z);
        farthest = greater(farthest, z);
    }
    return make2(nearness(farthest), nearness(nearest));
}

// How much of an edge the paint has in this crack, which is where it passes halfway from one side
// to the other. A ramp counts against it, so that it fades with blur. Then the crack's own share.
INLINE vec2 painted_edge(PIXEL, int dx, int dy, vec3 from, vec3 to) {
    lane share[4];
    UNROLL for (int i = 0; i < 4; i++) share[i] =
        share_of_way(strip(HERE, i - 1, dx, dy), from, to);
    lane middle = share[1] + share[2];
    // Each crack sees its own noise. With no slack, neither of two might take the edge.
    mask halfway = share[0] + middle < 1.6f && middle + share[3] >= 1.4f;
    return make2(pick(halfway, sat(3.5f * (share[3] - share[0]) - 2.0f), 0.0f),
                 share[2] - share[1]);
}

INLINE lane grainy_crack(PIXEL, int dx, int dy, lane found) {
    vec3 from = strip(HERE, -3, dx, dy), to = strip(HERE, 4, dx, dy);
    lane contrast =
        rough_root(distance_squared(from, to)) * rough_inverse(0.1f + brightest(add(from, to)));
    lane painted = 0.0f;
    if (some(contrast > 0.1f)) {
        vec2 edge = painted_edge(HERE, dx, dy, from, to);
        painted = edge.x * sat(8.0f * contrast - 0.8f);
        found = pick(contrast > 0.1f && edge.y < 0.5f, 0.0f, found);
    }
    if (none(painted > 0.0f || found != 0.0f))
        return 0.0f;

    // Samples may miss a surface and hit what is behind it, so the nearest speak for each side.
    vec2 a = span(HERE, -3, dx, dy), b = span(HERE, -1, dx, dy);
    vec2 c = span(HERE, 1, dx, dy), d = span(HERE, 3, dx, dy);
    lane first = greater(a.y, b.y), second = greater(c.y, d.y), most = greater(first, second);
    lane near = lesser(ORTHOGRAPHIC ? -most : 1.0f / most, 1e9f);
    lane per_outline = depth_per_nearness(near) / (least_step(near) + 1.2f * depth_step(near));
    mask missed = lesser(lesser(a.y, b.y), lesser(c.y, d.y)) < nearness(1e20f);
    lane slope = pick(missed, 0.0f, lesser(magnitude(a.y - b.y), magnitude(c.y - d.y)));
    lane step = greater(first - d.y, second - a.y) - 4.0f * slope;
    lane code = crack_code(EDGE_DEPTH, painted * sat(step * per_outline - 1.0f),
                           second - a.y > first - d.y);

    // With no help from the paint, a crack stays if its two sides lie wholly apart.
    lane gap = greater(a.x - d.y, d.x - a.y) - 3.0f * (a.y - a.x + d.y - d.x);
    mask apart = gap * per_outline > 2.0f && is_at_least(magnitude(found), EDGE_DEPTH);
    return pick(apart && code == 0.0f, found, code);
}

INLINE vec2 stage(PIXEL) {
    ilane near = 0;
    UNROLL for (int i = -1; i <= 1; i++) near |= suspects(i, -1) | suspects(i, 0) | suspects(i, 1);
    if (none(near != 0))
        return make2(0.0f, 0.0f);
    ilane specks = 0, own = grain(0, 0);
    UNROLL for (int i = -4; i <= 4; i++) specks += grain(0, i) & SPECK_BITS;
    mask grainy = near != 0 && specks >= setting(specks);

    // A sliver is hit in some frames and missed in others. `hairline` sees it in all.
    vec2 found = cracks(0, 0);
    lane across = pick(((own | grain(1, 0)) & SLIVER_ACROSS) != 0, 0.0f, found.x);
    lane down = pick(((own | grain(0, 1)) & SLIVER_DOWN) != 0, 0.0f, found.y);
    found = make2(across, down);
    if (some(grainy)) {
        FOR_EACH_AXIS(dx, dy) {
            lane code = on_axis(found, dx);
            found = with_axis(found, dx, pick(grainy, grainy_crack(HERE, dx, dy, code), code));
        }
    }
    lane thin = crack_code(HAIRLINE, hairline(0, 0) * sat(2.5f - 0.08f * to_lane(specks)), false);
    return make2(pick(found.x != 0.0f, found.x, thin), found.y);
}
