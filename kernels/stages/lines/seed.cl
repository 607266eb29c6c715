//!DESC Places each edge within its pixel, by fitting a line to the chain of cracks that it lies on.
//!INPUT pen or-zero
//!INPUT cracks radius=6
//!INPUT column-word radius=6,0
//!INPUT row-word radius=0,6
//!INPUT normal radius=1 optional unless=silhouette
//!INPUT albedo radius=8 optional unless=silhouette
//!OUTPUT seed int4
//!COST 70

// ---- The chain ----

// The word of cracks `along` an edge from here. A flat edge runs along x.
INLINE ilane word(PIXEL, mask flat, int along) {
    return ipick(flat, column_word(along, 0), row_word(0, along));
}

// How much of that way lies in the frame. Beyond it the words repeat.
INLINE lane inside(PIXEL, mask flat, int along) {
    return pick(flat, inside_x(along), inside_y(along));
}

INLINE ilane own_bit(lane code_after, lane code_before) {
    return ipick(code_after >= code_before, crack_bit(0), crack_bit(-1));
}

// How well an edge follows one axis. Near a diagonal, only a run of two cracks further on tells.
INLINE lane merit(PIXEL, bool flat, lane code_after, lane code_before) {
    mask axis = everywhere(flat);
    ilane runs = 0, beside = word(HERE, axis, -1) | word(HERE, axis, 1);
    UNROLL for (int i = -4; i < 4; i++) runs |= word(HERE, axis, i) & word(HERE, axis, i + 1);
    lane straightness = pick((beside & own_bit(code_after, code_before)) != 0, 0.5f,
                             pick((runs & CRACK_BITS) != 0, 0.25f, 0.0f));
    return round_down(greater(code_after, code_before)) + straightness;
}

// The bit of the crack that continues a chain, straight on if it can; 0 once the chain has ended.
INLINE ilane follow(ilane bit, ilane word) {
    ilane aside = ipick((word & bit << 1) != 0, bit << 1, word & bit >> 1);
    return ipick((word & bit) != 0, bit, aside);
}

// How far aside from its crack the edge passes, and its slope. The stairs of a straight edge cancel
// to within a pixel on opposite sides, and their mean is the true edge. The fit stops where they do
// not, which keeps corners and tight curves.
INLINE vec2 fit(PIXEL, mask flat, ilane start) {
    ilane back = start, on = start;
    lane sum = 0.0f, weights = 1.0f, rise = 0.0f, run = 1e-6f;
    mask straight = start != 0;
    UNROLL for (int i = 1; i <= WORD_REACH; i++) {
        back = follow(back, word(HERE, flat, -i));
        on = follow(on, word(HERE, flat, i));
        lane bend = crack_place(back) + crack_place(on) - 2.0f * crack_place(start);
        straight = straight && magnitude(bend) <= 1.0f;
        float weight = 1.0f - to_float(i * i) / to_float((WORD_REACH + 1) * (WORD_REACH + 1));
        sum = pick(straight, sum + weight * bend, sum);
        weights = pick(straight, weights + 2.0f * weight, weights);
        rise = pick(straight, crack_place(on) - crack_place(back), rise);
        run = pick(straight, to_float(2 * i), run);
    }
    return make2(sum / weights, rise / run);
}

// How many cracks the chain has in one direction, and how many of them are firm outlines.
INLINE vec2 reach(PIXEL, mask flat, ilane bit, int direction) {
    vec2 count = make2(0.0f, 0.0f);
    UNROLL for (int i = 1; i <= WORD_REACH; i++) {
        ilane next = word(HERE, flat, i * direction);
        bit = follow(bit, next);
        count = make2(count.x + one_if(bit != 0), count.y + one_if((outlines_of(next) & bit) != 0));
    }
    return count;
}

// ---- What the renderer's filter shows ----

// Whether the renderer blended the pixel with its neighbour on that side. The scene says nothing
// of an x-ray silhouette, so there the normal is not read.
INLINE mask is_filtered(PIXEL, mask flat, lane side) {
    if (!has(normal) || !has(albedo))
        return false;
    vec3 across = nearby(normal, pick(flat, 0.0f, side), pick(flat, side, 0.0f));
    return is_mixed(normal(0, 0)) || is_mixed(across);
}

INLINE vec3 albedo_at(PIXEL, mask flat, lane along, lane aside) {
    return nearby(albedo, pick(flat, along, aside), pick(flat, aside, along));
}

// How far past the crack after the pixel at `aside` the edge lies, by the albedo's blend of both
// sides; then how far that can be trusted, by which the first is multiplied.
INLINE vec2 blend_at(PIXEL, mask flat, lane along, lane aside) {
    vec3 from = albedo_at(HERE, flat, along, aside - 1.0f),
         to = albedo_at(HERE, flat, along, aside + 2.0f);
    lane first = share_of_way(albedo_at(HERE, flat, along, aside), from, to);
    lane second = share_of_way(albedo_at(HERE, flat, along, aside + 1.0f), from, to);
    lane past = 1.0f - first - second;
    lane trust = sat(10.0f * rough_root(distance_squared(from, to)) - 0.5f) *
                 sat(4.0f - 4.0f * magnitude(past));
    return make2(limit_magnitude(past, 0.6f) * trust, trust);
}

// The same for the pixel's own crack, as a mean of three against noise.
INLINE vec2 own_blend(PIXEL, mask flat, lane side) {
    vec2 sum = make2(0.0f, 0.0f);
    ROLLED for (int along = -1; along <= 1; along++) {
        vec2 blend = blend_at(HERE, flat, to_float(along), lesser(side, 0.0f));
        sum = make2(sum.x + blend.x * (1.0f / 3.0f), sum.y + blend.y * (1.0f / 3.0f));
    }
    return sum;
}

// ---- The room that a line has ----

// How many pixels lie between a crack's bit and the next in a direction; over 30 if there is none.
INLINE lane gap(ilane word, ilane bit, mask onwards) {
    ilane later = word & -(bit << 1), earlier = word & (bit - 1);
    lane next = pick(onwards, crack_place(later & -later), crack_place(earlier));
    return magnitude(next - crack_place(bit));
}

// How thick the pixel's object is across the edge, if its other side is near and runs alongside.
INLINE lane thickness(PIXEL, mask flat, ilane start, mask onwards, mask filtered, lane past) {
    lane pixels = gap(outlines_of(word(HERE, flat, 0)), start, onwards), far = 1e3f;
    if (none(pixels < 30.0f))
        return far;
    lane last = pick(onwards, pixels - 1.0f, -pixels); // the pixel before the other side's crack
    vec2 other = nearby(cracks, pick(flat, 0.0f, last), pick(flat, last, 0.0f));
    mask thin = pixels < 30.0f &&
                is_at_least(pick(flat, other.y, other.x) * pick(onwards, 1.0f, -1.0f), EDGE_DEPTH);
    if (none(thin))
        return far;
    lane thickest = pixels;
    UNROLL for (int way = -1; way <= 1; way += 2) {
        ilane bit = follow(follow(start, word(HERE, flat, way)), word(HERE, flat, 2 * way));
        // On a steep wire the chain may have crossed to the other side.
        ilane outlines = outlines_of(word(HERE, flat, 2 * way));
        lane there = lesser(gap(outlines, bit, onwards), gap(outlines, bit, !onwards));
        thickest = greater(thickest, pick(bit != 0, there - 1.0f, 0.0f));
    }
    if (some(thin && filtered)) {
        vec2 blend = blend_at(HERE, flat, 0.0f, pick(thin, last, 0.0f));
        thickest += pick(filtered, (blend.x - past) * pick(onwards, 1.0f, -1.0f), 0.0f);
    }
    return pick(thin, thickest, far);
}

// How far the cracks at right angles to an edge go on, as they do below a tip and not by a speck.
INLINE lane legs(PIXEL, mask flat) {
    lane count = 0.0f;
    UNROLL for (int i = -4; i <= 4; i++) count +=
        one_if(inside(HERE, !flat, i) == to_float(i) &&
               (word(HERE, !flat, i) & (cracks_up_to(2) | cracks_up_to(-2))) != 0);
    return count - 1.0f;
}

// A crease or a colour edge thins out towards a loose end, and a thin thing has no room for one.
INLINE lane inner_share(PIXEL, mask flat, ilane start, lane back, lane on) {
    ilane outlines = outlines_of(word(HERE, flat, 0));
    lane room = gap(outlines, start, everywhere(true)) + gap(outlines, start, everywhere(false));
    lane ends = lesser(0.425f + 0.25f * back, 1.0f) * lesser(0.425f + 0.25f * on, 1.0f);
    return pick(room < 8.0f || back + on == 0.0f, 0.0f, ends);
}

// Any other line is no wider than it is long, so that a speck makes no blot. A fitful outline is
// thin throughout, or it would bead.
INLINE lane border_share(PIXEL, mask flat, lane code, lane width, vec2 chain) {
    lane size = chain.x * crack_strength(code);
    if (some(width > 0.0f && size < 6.0f))
        size = greater(size, legs(HERE, flat) * crack_strength(code));
    lane firmness = pick(is_at_least(code, EDGE_DEPTH),
                         sat(2.0f * (chain.y + 1.0f) / (chain.x + 1.0f) - 0.8f), 1.0f);
    return sat((size - 0.6f) / limit(width, 3.0f, 5.0f)) *
           greater(firmness, lesser(1.2f / greater(width, 1e-3f), 1.0f));
}

INLINE ivec4 stage(PIXEL) {
    vec3 pen = pen(0, 0);
    if (none(is_pen(pen)))
        return no_seed();
    lane below = cracks(0, 0).y, above = upper_crack();
    lane right = cracks(0, 0).x, left = left_crack();
    mask flat = merit(HERE, true, below, above) >= merit(HERE, false, right, left);
    lane after = pick(flat, below, right), before = pick(flat, above, left);
    lane code = greater(after, before), side = pick(after >= before, 1.0f, -1.0f);
    ilane start = own_bit(after, before);
    vec2 fitted = fit(HERE, flat, start), back = reach(HERE, flat, start, -1),
         on = reach(HERE, flat, start, 1);
    vec2 chain = make2(back.x + on.x, back.y + on.y);
    lane seen = lesser(back.x, -inside(HERE, flat, -WORD_REACH)) +
                lesser(on.x, inside(HERE, flat, WORD_REACH));
    chain = make2(lesser(chain.x, 2.0f * seen), lesser(chain.y, 2.0f * seen));
    lane shift = fitted.x, slope = fitted.y, past = 0.0f;

    // Near an axis the stairs are too long to show where the edge is, but the blend does.
    lane level = pick(lesser(back.x, on.x) > 2.0f, sat(2.0f - 12.0f * magnitude(slope)), 0.0f);
    lane across = gap(outlines_of(word(HERE, flat, 0)), start, side < 0.0f);
    mask filtered = is_pen(pen) && (level > 0.0f || across < 30.0f);
    if (some(filtered))
        filtered = filtered && is_filtered(HERE, flat, side);
    if (some(filtered)) {
        vec2 blend = own_blend(HERE, flat, side);
        past = pick(filtered, blend.x, 0.0f);
        shift += pick(filtered, level * (past - shift * blend.y), 0.0f);
    }

    lane width =
        pen.x * pick(is_at_least(code, EDGE_MATERIAL), border_share(HERE, flat, code, pen.x, chain),
                     inner_share(HERE, flat, start, back.x, on.x));
    // A pixel that owns both sides has one line for the two, in its middle.
    mask wire = is_at_least(lesser(after, before), EDGE_DEPTH);
    lane room = thickness(HERE, flat, start, side < 0.0f, filtered, past) *
                greater(INK_PER_THICKNESS, pen.x * (1.0f / 7.0f)) * pick(wire, 2.0f, 1.0f);
    width = pick(is_at_least(code, EDGE_DEPTH), lesser(width, room), width);

    // A hairline lies in the pixel's middle. Beside a line it is only that edge's blend.
    mask hairline = !is_at_least(code, EDGE_COLOR);
    width = pick(hairline, pick(crack_in_row(0, 2) || crack_in_column(0, 2), 0.0f, pen.x), width);
    lane aside =
             pick(hairline, 0.0f, (shift + pick(wire, 0.0f, 0.5f * side)) / (1.0f + square(slope))),
         along = -slope * aside;
    vec2 way = make2(pick(flat, along, aside), pick(flat, aside, along));
    ivec4 seed = with_length(make_seed(way, pen.z, width, pen.y, flat, slope),
                             pick(hairline, HAIRLINE_LENGTH, chain.x));
    mask drawn = width > 0.0f || (pen.x == 0.0f && is_at_least(code, EDGE_DEPTH));
    return ipick4(is_pen(pen) && drawn, seed, no_seed());
}
