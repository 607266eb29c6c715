//!DESC Places each edge within its pixel, by fitting a line to the chain of cracks that it lies on.
//!INPUT pen or-zero
//!INPUT cracks radius=1
//!INPUT column-word radius=6,0
//!INPUT row-word radius=0,6
//!OUTPUT seed int4
//!COST 50

// The word of cracks `along` an edge from here. A flat edge runs along x.
INLINE ilane word(PIXEL, mask flat, int along) {
    return ipick(flat, column_word(along, 0), row_word(0, along));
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

// A line thins out over the last `length` pixels before a loose end, which also fades specks.
INLINE lane taper(lane length) {
    return lesser(0.425f + 0.25f * length, 1.0f);
}

// How far aside from its crack the edge passes, its slope, and the chain's length to either side.
// The stairs of a straight edge cancel to within a pixel on opposite sides, and their mean is the
// true edge. The fit stops where they do not, which keeps corners and tight curves.
INLINE vec4 fit(PIXEL, mask flat, ilane start) {
    ilane back = start, on = start;
    lane sum = 0.0f, weights = 1.0f, rise = 0.0f, run = 1e-6f, back_length = 0.0f, on_length = 0.0f;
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
        if (i <= 3) {
            back_length += one_if(back != 0);
            on_length += one_if(on != 0);
        }
    }
    return make4(sum / weights, rise / run, back_length, on_length);
}

INLINE ivec4 stage(PIXEL) {
    vec3 pen = pen(0, 0);
    if (none(is_pen(pen)))
        return no_seed();
    lane below = cracks(0, 0).y, above = upper_crack();
    lane right = cracks(0, 0).x, left = left_crack();
    mask flat = merit(HERE, true, below, above) >= merit(HERE, false, right, left);
    lane after = pick(flat, below, right), before = pick(flat, above, left);

    vec4 fitted = fit(HERE, flat, own_bit(after, before));
    lane shift = fitted.x, slope = fitted.y, back_length = fitted.z, on_length = fitted.w;
    lane aside = (shift + pick(after >= before, 0.5f, -0.5f)) / (1.0f + square(slope));
    lane along = -slope * aside, code = greater(after, before);
    // Creases and colour edges have loose ends. An outline thins out only if it is a speck.
    lane width =
        pen.x * pick(is_at_least(code, EDGE_MATERIAL),
                     pick(is_at_least(code, EDGE_DEPTH), taper(back_length + on_length), 1.0f),
                     taper(back_length) * taper(on_length));
    vec2 way = make2(pick(flat, along, aside), pick(flat, aside, along));
    ivec4 seed = make_seed(way, pen.z, width, pen.y, flat, slope);
    // A crease's lone crack across its direction is no part of the chain.
    mask chained = back_length + on_length > 0.0f || is_at_least(code, EDGE_MATERIAL);
    return ipick4(is_pen(pen) && chained, seed, no_seed());
}
