//!DESC 1 on what is round and smaller than the frame; 0 on walls, panes and skies, and in fog.
//!INPUT normal radius=2 or-skip
//!OUTPUT roundness half

#define turn(dx, dy) distance_squared(normal(0, 0), normal(dx, dy))

// The lesser of two sides, so that a crease does not count.
INLINE lane stage(PIXEL) {
    lane most = greater(lesser(turn(-2, 0), turn(2, 0)), lesser(turn(0, -2), turn(0, 2)));
    return fade(0.5f * rough_root(most) * frame_height(), 2.0f, 3.0f) * wholeness(normal(0, 0));
}
