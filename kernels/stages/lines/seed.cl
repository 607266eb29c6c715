//!DESC Places each edge within its pixel, from the length of the stair step that it lies on.
//!INPUT cracks radius=6
//!INPUT pen
//!OUTPUT seed float4
//!COST 60

// As in morphological anti-aliasing (Reshetov 2009): a run of cracks is followed to both its ends,
// where the edge steps aside, and the true edge is the line through the middles of those steps.
#define SEARCH 6

// Whether there is a crack `along` the run and `aside` from it. The run lies after the pixel, or
// else before it. A run of horizontal cracks goes along x.
INLINE mask cracked(PIXEL, bool horizontal, mask after, int along, int aside) {
    lane code = horizontal ? pick(after, cracks(along, aside).y, cracks(along, aside - 1).y)
                           : pick(after, cracks(aside, along).x, cracks(aside - 1, along).x);
    return code != 0.0f;
}

// The distance to one end of the run, and which way the edge steps there: -1, 0 or 1.
INLINE vec2 run_end(PIXEL, bool horizontal, mask after, int direction) {
    vec2 end = make2(0.5f, 0.0f);
    mask running = end.x > 0.0f;
    UNROLL for (int i = 1; i <= SEARCH; i++) {
        mask goes_on = cracked(HERE, horizontal, after, i * direction, 0);
        lane step = one_if(cracked(HERE, horizontal, after, i * direction, 1)) -
                    one_if(cracked(HERE, horizontal, after, i * direction, -1));
        end.y = pick(running & !goes_on, step, end.y);
        running &= goes_on;
        end.x += one_if(running);
    }
    return end;
}

// Creases and colour edges thin out towards a loose end, which also fades specks.
INLINE lane taper(vec2 end) {
    return pick(end.y == 0.0f, lesser(0.3f + 0.25f * end.x, 1.0f), 1.0f);
}

// How far aside the edge passes the pixel, its slope, how well the run defines these, and its
// taper.
INLINE vec4 trace(PIXEL, bool horizontal, lane code_after, lane code_before) {
    lane code = greater(code_after, code_before);
    if (none(code > 0.0f))
        return make4(0.0f, 0.0f, 0.0f, 0.0f);
    mask after = code_after >= code_before;
    vec2 back = run_end(HERE, horizontal, after, -1), on = run_end(HERE, horizontal, after, 1);
    mask whole = greater(back.x, on.x) < SEARCH;
    lane per_pixel = 1.0f / pick(whole, back.x + on.x, SEARCH + 0.5f);
    lane shift = back.y * (1.0f - back.x * per_pixel) + on.y * (1.0f - on.x * per_pixel);
    // Steps to the same side at both ends are the crown of a curve, which bulges between them.
    lane aside = pick(after, 0.5f, -0.5f) + shift * pick(back.y == on.y, 0.25f, 0.5f);
    lane slope = 0.5f * (on.y - back.y) * per_pixel;

    lane merit = pick(code > 0.0f, 16.0f * round_down(code) + back.x + on.x, 0.0f);
    return make4(aside, slope, merit, pick(code < EDGE_MATERIAL, taper(back) * taper(on), 1.0f));
}

INLINE vec4 stage(PIXEL) {
    vec3 pen = pen(0, 0);
    if (none(pen.x >= 0.0f))
        return no_seed();
    vec2 own = cracks(0, 0);
    vec4 flat = trace(HERE, true, own.y, -cracks(0, -1).y);
    vec4 steep = trace(HERE, false, own.x, -cracks(-1, 0).x);
    mask is_flat = flat.z >= steep.z;
    vec4 edge = pick4(is_flat, flat, steep);
    lane aside = edge.x / (1.0f + square(edge.y)), along = -edge.y * aside;
    vec4 seed =
        make4(pick(is_flat, along, aside), pick(is_flat, aside, along),
              pack_depth_and_width(pen.z, pen.x * edge.w), pack_heading(pen.y, is_flat, edge.y));
    return pick4(pen.x >= 0.0f, seed, no_seed());
}
