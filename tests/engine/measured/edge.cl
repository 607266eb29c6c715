//!DESC Finds edges between neighbouring pixels: steps in depth, objects, materials, creases, colours.
//!INPUT suspects or-zero int
//!INPUT depth radius=3
//!INPUT normal radius=2 optional
//!INPUT id radius=1 optional int
//!INPUT material radius=1 optional int
//!INPUT custom-depth radius=1 optional
//!INPUT albedo radius=1 optional
//!OUTPUT cracks half2
//!USES outline.threshold crease.angle color-edge.find color-edge.threshold
//!COST 70

// On a plane, this is affine across the screen.
INLINE lane nearness(lane depth) {
    return ORTHOGRAPHIC ? -depth : 1.0f / depth;
}

// The part of a step that the slopes on either side do not explain. It is 0 on a plane at any
// angle, on a smooth curve and in a corner.
INLINE lane unexplained(lane before, lane step, lane after) {
    return magnitude(step - limit(step, lesser(before, after), greater(before, after)));
}

INLINE vec3 unit_normal(PIXEL, int dx, int dy) {
    vec3 n = normal(dx, dy);
    return scale(n, rough_inverse_root(dot3(n, n) + 1e-20f));
}

// Filtered normals spread a crease over up to three cracks. It lies in the one that bends most, if
// that stands out from the surface's own curvature.
INLINE lane crease(PIXEL, int dx, int dy) {
    vec3 a = unit_normal(HERE, -dx, -dy), b = unit_normal(HERE, 0, 0);
    vec3 c = unit_normal(HERE, dx, dy), d = unit_normal(HERE, 2 * dx, 2 * dy);
    lane before = distance_squared(a, b), here = distance_squared(b, c);
    lane after = distance_squared(c, d);
    mask peak = here >= before && here > after;
    lane sharpness = sat(0.1f * here * rough_inverse(lesser(before, after) + 1e-6f) - 0.6f);
    lane bend =
        rough_root(greater(distance_squared(a, d), here)) * (1.0f / chord(param(crease_angle)));
    return pick(peak, lesser((bend - 1.0f) * 2.5f, sharpness), 0.0f);
}

// The size of the depth step in the middle of five, if a face seen almost edge-on spreads it over
// two or three pixels. It then counts where it is steepest.
INLINE lane spread_step(const lane step[5]) {
    lane slope = limit(step[2], lesser(step[0], step[4]), greater(step[0], step[4]));
    lane rise = step[2] - slope;
    mask steepest = rise * (step[2] - step[1]) >= 0.0f && rise * (step[2] - step[3]) > 0.0f;
    lane low = lesser(rise, 0.0f), high = greater(rise, 0.0f);
    lane whole = rise + limit(step[1] - slope, low, high) + limit(step[3] - slope, low, high);
    return pick(steepest, magnitude(whole), 0.0f);
}

// How sharply two planes meet in the middle of five steps, or 0. Of two cracks that could claim the
// corner, the one on its steeper side does.
INLINE lane fold(const lane step[5]) {
    lane kink = magnitude(step[3] - step[1]), slack = 0.25f * kink;
    lane flatter = pick(magnitude(step[1]) < magnitude(step[3]), step[1], step[3]);
    mask planes = greater(magnitude(step[1] - step[0]), magnitude(step[4] - step[3])) <= slack;
    return pick(planes && magnitude(step[2] - flatter) > slack, kink, 0.0f);
}

// The second code where there is one, else the first.
INLINE lane overrule(lane code, lane stronger) {
    return pick(stronger != 0.0f, stronger, code);
}

INLINE lane albedo_change(PIXEL, int dx, int dy) {
    return rough_root(distance_squared(albedo(0, 0), albedo(dx, dy)));
}

// How strong a crease is, by the normals or, where they do not show it, by the depth.
INLINE lane crease_strength(PIXEL, int dx, int dy, const lane step[5], mask clear, mask turned) {
    lane strength = 0.0f;
    if (has(normal) && some(clear && turned))
        strength = pick(turned, crease(HERE, dx, dy), 0.0f);
    if (some(clear && magnitude(step[3] - step[1]) > 2.0f)) {
        // Beyond the frame the depth repeats, which would look like a fold.
        lane span = dx != 0 ? inside_x(3) - inside_x(-2) : inside_y(3) - inside_y(-2);
        mask unseen = distance_squared(normal(-dx, -dy), normal(2 * dx, 2 * dy)) < 1e-4f;
        strength = greater(strength, pick(unseen && span == 5.0f, 0.5f * fold(step) - 1.0f, 0.0f));
    }
    return pick(clear, strength, 0.0f);
}

// A step too slight for an outline still parts two things, as hair from a face, if it stands out
// from the slope and the albedo changes there too.
INLINE lane overlap_strength(PIXEL, int dx, int dy, const lane step[5], mask clear) {
    lane slope = lesser(magnitude(step[1]), magnitude(step[3]));
    lane height = 8.0f * (unexplained(step[1], step[2], step[3]) - slope) - 2.0f;
    if (none(clear && height > 0.0f && changes(albedo, dx, dy) != 0u))
        return 0.0f;
    lane contrast = albedo_change(HERE, dx, dy) * (1.0f / OVERLAP_CONTRAST) - 1.0f;
    return pick(clear, lesser(height, contrast), 0.0f);
}

// The code of a crack that is no full outline. Steps are in units of the outline's threshold.
INLINE lane inner_crack(PIXEL, int dx, int dy, const lane step[5], mask open, mask turned) {
    lane beside =
        greater(unexplained(step[0], step[1], step[2]), unexplained(step[2], step[3], step[4]));
    mask clear = open && beside <= 2.0f; // of outlines
    lane code = 0.0f;
    if (is_set(color_edge_find)) {
        lane excess = albedo_change(HERE, dx, dy) / param(color_edge_threshold) - 1.0f;
        code = crack_code(EDGE_COLOR, pick(clear, 4.0f * excess, 0.0f), false);
    }
    lane creased = crease_strength(HERE, dx, dy, step, clear, turned);
    lane overlap = overlap_strength(HERE, dx, dy, step, clear);
    overlap = pick(overlap > 0.6f * sat(creased), overlap, 0.0f);
    ilane m0 = material(0, 0), m1 = material(dx, dy), id0 = id(0, 0), id1 = id(dx, dy);
    code = overrule(code, crack_code(EDGE_CREASE, creased, false));
    code = overrule(code, crack_code(EDGE_ID, overlap, depth(dx, dy) < depth(0, 0)));
    code = overrule(code, crack_code(EDGE_MATERIAL, one_if(m0 != m1), m1 > m0));
    return overrule(code, crack_code(EDGE_ID, one_if(id0 != id1), id1 > id0));
}

INLINE lane crack(PIXEL, int dx, int dy, mask suspect, mask turned) {
    lane z[6], step[5];
    UNROLL for (int i = 0; i < 6; i++) z[i] = depth((i - 2) * dx, (i - 2) * dy);
    lane near = lesser(z[2], z[3]);
    lane unit = (ORTHOGRAPHIC ? 1.0f / near : near) * (1.0f / param(outline_threshold));
    UNROLL for (int i = 0; i < 5; i++) step[i] = (nearness(z[i + 1]) - nearness(z[i])) * unit;
    lane jump = greater(unexplained(step[1], step[2], step[3]), spread_step(step)) - 1.0f;
    jump = pick((z[2] < SKY) != (z[3] < SKY), 1.0f, jump);

    lane code = 0.0f;
    mask open = suspect && jump < 1.0f && near < SKY;
    if (some(open)) {
        code = inner_crack(HERE, dx, dy, step, open, turned);
        // A fading outline thins only to about the width of the other line that is there.
        lane least = crack_strength(magnitude(code)) * (0.6f + 0.4f * jump);
        jump = pick(open && jump > 0.0f, greater(jump, least), jump);
    }
    code = pick(near < SKY, overrule(code, crack_code(EDGE_DEPTH, jump, z[3] < z[2])), 0.0f);

    // A marked object is outlined even if, like glass, it leaves no scene depth.
    lane first = custom_depth(0, 0), second = custom_depth(dx, dy);
    mask marked = (first < SKY) != (second < SKY) && lesser(first, second) < near * 0.999f;
    return pick(suspect, overrule(code, crack_code(EDGE_DEPTH, one_if(marked), second < first)),
                0.0f);
}

INLINE vec2 stage(PIXEL) {
    vec2 cracks = make2(0.0f, 0.0f);
    ilane suspects = suspects(0, 0);
    mask across = (suspects & SUSPECT_ACROSS) != 0, down = (suspects & SUSPECT_DOWN) != 0;
    if (some(across))
        cracks.x = crack(HERE, 1, 0, across, (suspects & TURNS_ACROSS) != 0);
    if (some(down))
        cracks.y = crack(HERE, 0, 1, down, (suspects & TURNS_DOWN) != 0);
    return cracks;
}
