//!DESC Picks the cracks between pixels that are worth a closer look, by tests that every edge passes.
//!INPUT depth radius=2
//!INPUT normal radius=1 optional
//!INPUT id radius=1 optional int
//!INPUT material radius=1 optional int
//!INPUT custom-depth radius=1 optional
//!INPUT albedo radius=1 optional
//!OUTPUT suspects int
//!PARAM outline.threshold float 0.006 range=0.00001..1000
//!  The step in depth, relative to the distance, at which an outline starts. It is full at twice that. A quarter of it makes an id edge where the albedo changes too.
//!PARAM crease.angle float 42 range=1..180
//!  The bend, in degrees, at which a crease starts.
//!PARAM color-edge.find bool false
//!  Whether changes of albedo make lines.
//!PARAM color-edge.threshold float 0.25 range=0.001..10
//!  The change of albedo at which a colour edge starts.
//!COST 30

// No more than this, of the step across a crack, can be an edge rather than a slope.
INLINE lane step_at_most(PIXEL, int dx, int dy) {
    lane step = depth(dx, dy) - depth(0, 0);
    lane before = depth(0, 0) - depth(-dx, -dy), after = depth(2 * dx, 2 * dy) - depth(dx, dy);
    return lesser(magnitude(step), greater(magnitude(step - before), magnitude(after - step)));
}

INLINE mask albedo_differs(PIXEL, int dx, int dy, lane by) {
    return distance_squared(albedo(0, 0), albedo(dx, dy)) > square(by);
}

// `edge` needs a step of the threshold, which may be spread over two cracks, or a quarter of it
// between two colours.
INLINE mask steps(PIXEL, int dx, int dy, mask uneven) {
    lane threshold = param(outline_threshold) * lesser(depth(0, 0), depth(dx, dy));
    lane step = step_at_most(HERE, dx, dy);
    mask found = uneven && step > 0.45f * threshold;
    mask slight = uneven && !found && step > 0.2f * threshold;
    if (has(albedo) && some(slight && changes(albedo, dx, dy) != 0u))
        found = found || (slight && albedo_differs(HERE, dx, dy, OVERLAP_CONTRAST));
    return found;
}

INLINE mask turns(PIXEL, int dx, int dy) {
    return distance_squared(normal(0, 0), normal(dx, dy)) >
           0.1f * square(chord(param(crease_angle)));
}

INLINE mask parts(PIXEL, int dx, int dy) {
    mask found = id(dx, dy) != id(0, 0) || material(dx, dy) != material(0, 0);
    if (is_set(color_edge_find))
        found = found || albedo_differs(HERE, dx, dy, param(color_edge_threshold));
    return found || (custom_depth(0, 0) < SKY) != (custom_depth(dx, dy) < SKY);
}

INLINE ulane part_changes(PIXEL, int dx, int dy) {
    ulane bits = changes(id, dx, dy) | changes(material, dx, dy) | changes(custom_depth, dx, dy);
    return is_set(color_edge_find) ? bits | changes(albedo, dx, dy) : bits;
}

INLINE ilane stage(PIXEL) {
    // Floors slope down the screen, so only there is the slope taken off at first. The limit on the
    // threshold keeps the step from the sky to a surface.
    lane step = greater(magnitude(depth(1, 0) - depth(0, 0)), step_at_most(HERE, 0, 1));
    mask uneven = step > lesser(0.2f * param(outline_threshold), 0.1f) * depth(0, 0);
    mask curved = (changes(normal, 1, 0) | changes(normal, 0, 1)) != 0u;
    mask across = false, down = false;
    if (some((part_changes(HERE, 1, 0) | part_changes(HERE, 0, 1)) != 0u)) {
        across = parts(HERE, 1, 0);
        down = parts(HERE, 0, 1);
    }
    if (none(uneven || curved || across || down))
        return 0;

    if (some(uneven)) {
        across = steps(HERE, 1, 0, uneven) || across;
        down = steps(HERE, 0, 1, uneven) || down;
    }
    ivec2 suspects = imake2(ipick(across, SUSPECT_ACROSS, 0), ipick(down, SUSPECT_DOWN, 0));
    if (some(curved)) {
        suspects.x = ipick(turns(HERE, 1, 0), SUSPECT_ACROSS + TURNS_ACROSS, suspects.x);
        suspects.y = ipick(turns(HERE, 0, 1), SUSPECT_DOWN + TURNS_DOWN, suspects.y);
    }
    return suspects.x + suspects.y;
}
