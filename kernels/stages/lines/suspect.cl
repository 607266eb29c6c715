//!DESC Picks the cracks between pixels that are worth a closer look, by tests that every edge passes.
//!INPUT depth radius=2
//!INPUT normal radius=1 optional
//!INPUT id radius=1 optional int
//!INPUT material radius=1 optional int
//!INPUT custom-depth radius=1 optional
//!INPUT albedo radius=1 optional
//!OUTPUT suspects int
//!PARAM outline.step float 1.2 range=0.01..10000
//!  The step in depth at which an outline starts, in widths of a pixel; past 540 rows, of a 540th of the height. It is full at twice that. A quarter of it makes an id edge where the albedo changes too.
//!PARAM outline.threshold float 0 range=0..1000
//!  Raises that step to this share of the distance.
//!PARAM crease.angle float 35 range=1..180
//!  The bend, in degrees, at which a crease starts. It is full at 1.3 times that.
//!PARAM color-edge.find bool false
//!  Whether changes of albedo make lines.
//!PARAM color-edge.threshold float 0.25 range=0.001..10
//!  The change of albedo at which a colour edge starts.
//!COST 30

// How much the slope changes on either side of a crack.
INLINE lane bend(PIXEL, int dx, int dy) {
    lane step = depth(dx, dy) - depth(0, 0);
    lane before = depth(0, 0) - depth(-dx, -dy), after = depth(2 * dx, 2 * dy) - depth(dx, dy);
    return greater(magnitude(step - before), magnitude(after - step));
}

// No more than this, of the step across a crack, can be an edge rather than a slope. Without
// normals, a corner must pass too, which may have no step at its tip.
INLINE lane step_at_most(PIXEL, int dx, int dy) {
    lane most = bend(HERE, dx, dy);
    return has(normal) ? lesser(magnitude(depth(dx, dy) - depth(0, 0)), most) : most;
}

// The finest step or corner that `edge` can find, which is over the depth's own steps.
INLINE lane finest(PIXEL, lane depth) {
    lane least = 0.24f * least_step(depth);
    return (has(normal) ? least : lesser(least, 0.3f * footprint(depth))) + depth_step(depth);
}

INLINE mask albedo_differs(PIXEL, int dx, int dy, lane by) {
    return distance_squared(albedo(0, 0), albedo(dx, dy)) > square(by);
}

// `edge` needs a step of the threshold, which may be spread over two cracks, or a quarter of it
// between two colours.
INLINE mask steps(PIXEL, int dx, int dy, mask uneven) {
    lane least = finest(HERE, lesser(depth(0, 0), depth(dx, dy)));
    lane step = step_at_most(HERE, dx, dy);
    if (has(normal)) // a pixel's slope may be noise
        step -= lesser(magnitude(depth(0, 0) - depth(-dx, -dy)),
                       magnitude(depth(2 * dx, 2 * dy) - depth(dx, dy)));
    mask found = uneven && step > (has(normal) ? 2.0f : 1.0f) * least;
    mask slight = uneven && !found && step > least;
    if (has(albedo) && some(slight && changes(albedo, dx, dy) != 0u))
        found = found || (slight && albedo_differs(HERE, dx, dy, OVERLAP_CONTRAST));
    return found;
}

INLINE mask turns(PIXEL, int dx, int dy) {
    return distance_squared(normal(0, 0), normal(dx, dy)) >
           0.14f * square(chord(param(crease_angle)));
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
    // Floors slope down the screen, so only there is the slope taken off at first. The limit keeps
    // the step from the sky to a surface.
    lane across_step = has(normal) ? magnitude(depth(1, 0) - depth(0, 0)) : bend(HERE, 1, 0);
    mask uneven =
        greater(across_step, step_at_most(HERE, 0, 1)) > finest(HERE, lesser(depth(0, 0), 1e9f));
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
        suspects.x += ipick(curved && is_mixed(normal(0, 0)), SUSPECT_MIXED, 0);
    }
    return suspects.x + suspects.y;
}
