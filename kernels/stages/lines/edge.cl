//!DESC Finds edges between neighbouring pixels: steps in depth, objects, materials, creases, colours.
//!INPUT depth radius=3
//!INPUT normal radius=2 optional
//!INPUT id radius=1 optional
//!INPUT material radius=1 optional
//!INPUT custom-depth radius=1 optional
//!INPUT albedo radius=1 optional when=color-edge.find
//!OUTPUT cracks half2
//!PARAM outline.threshold float 0.006 range=0.00001..1000
//!  The step in depth, relative to the distance, at which an outline starts. It is full at twice that.
//!PARAM crease.angle float 42 range=1..180
//!  The bend, in degrees, at which a crease starts.
//!PARAM color-edge.find bool false
//!  Whether changes of albedo make lines.
//!PARAM color-edge.threshold float 0.25 range=0.001..10
//!  The change of albedo at which a colour edge starts.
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

INLINE lane distance_squared(vec3 a, vec3 b) {
    return dot3(sub(a, b), sub(a, b));
}

// The distance between unit normals `crease.angle` apart, to 2% at a right angle.
INLINE lane crease_chord(PIXEL) {
    lane angle = param(crease_angle) * 0.0174533f;
    return angle * (1.0f - square(angle) * (1.0f / 27.5f));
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
    mask peak = (here >= before) & (here > after);
    lane sharpness = sat(0.1f * here * rough_inverse(lesser(before, after) + 1e-6f) - 0.6f);
    lane bend = rough_root(greater(distance_squared(a, d), here)) * (1.0f / crease_chord(HERE));
    return pick(peak, lesser((bend - 1.0f) * 2.5f, sharpness), 0.0f);
}

// The size of the depth step in the middle of five. A face seen almost edge-on spreads a step over
// two or three pixels, and it then counts where it is steepest.
INLINE lane depth_step(const lane step[5]) {
    lane slope = limit(step[2], lesser(step[0], step[4]), greater(step[0], step[4]));
    lane rise = step[2] - slope;
    mask steepest = (rise * (step[2] - step[1]) >= 0.0f) & (rise * (step[2] - step[3]) > 0.0f);
    lane low = lesser(rise, 0.0f), high = greater(rise, 0.0f);
    lane whole = rise + limit(step[1] - slope, low, high) + limit(step[3] - slope, low, high);
    return greater(unexplained(step[1], step[2], step[3]), pick(steepest, magnitude(whole), 0.0f));
}

// How sharply two planes meet in the middle of five steps, or 0. Of two cracks that could claim the
// corner, the one on its steeper side does.
INLINE lane fold(const lane step[5]) {
    lane kink = magnitude(step[3] - step[1]), slack = 0.25f * kink;
    lane flatter = pick(magnitude(step[1]) < magnitude(step[3]), step[1], step[3]);
    mask planes = greater(magnitude(step[1] - step[0]), magnitude(step[4] - step[3])) <= slack;
    return pick(planes & (magnitude(step[2] - flatter) > slack), kink, 0.0f);
}

// The second code where there is one, else the first.
INLINE lane overrule(lane code, lane stronger) {
    return pick(stronger != 0.0f, stronger, code);
}

INLINE lane inner_crack(PIXEL, int dx, int dy, lane folded, mask beside_outline) {
    lane code = 0.0f;
    if (has(albedo)) {
        lane change = root(distance_squared(albedo(0, 0), albedo(dx, dy)));
        code = crack_code(EDGE_COLOR, (change / param(color_edge_threshold) - 1.0f) * 4.0f, 0);
    }
    if (has(normal))
        code = overrule(code, crack_code(EDGE_CREASE, crease(HERE, dx, dy), 0));
    code = overrule(code, crack_code(EDGE_CREASE, folded, 0));
    code = pick(beside_outline, 0.0f, code);
    lane m0 = material(0, 0), m1 = material(dx, dy), id0 = id(0, 0), id1 = id(dx, dy);
    code = overrule(code, crack_code(EDGE_MATERIAL, one_if(m0 != m1), m1 > m0));
    return overrule(code, crack_code(EDGE_ID, one_if(id0 != id1), id1 > id0));
}

INLINE lane crack(PIXEL, int dx, int dy) {
    lane z[6], step[5];
    UNROLL for (int i = 0; i < 6; i++) z[i] = depth((i - 2) * dx, (i - 2) * dy);
    UNROLL for (int i = 0; i < 5; i++) step[i] = nearness(z[i + 1]) - nearness(z[i]);
    lane near = lesser(z[2], z[3]);
    lane least = param(outline_threshold) * magnitude(nearness(near));
    lane jump = depth_step(step) * rough_inverse(least) - 1.0f;
    jump = pick((z[2] < SKY) != (z[3] < SKY), 1.0f, jump);

    lane beside =
        greater(unexplained(step[0], step[1], step[2]), unexplained(step[2], step[3], step[4]));
    mask beside_outline = (beside > 2.0f * least) | (jump > 1.0f);
    lane folded = 0.0f;
    if (some(!beside_outline & (magnitude(step[3] - step[1]) > 2.0f * least))) {
        // Beyond the frame the depth repeats, which would look like a fold.
        lane span = dx ? inside_x(3) - inside_x(-2) : inside_y(3) - inside_y(-2);
        mask unseen = distance_squared(normal(-dx, -dy), normal(2 * dx, 2 * dy)) < 1e-4f;
        folded = pick(unseen & (span == 5.0f), (fold(step) - 2.0f * least) / (2.0f * least), 0.0f);
    }
    lane inner = inner_crack(HERE, dx, dy, folded, beside_outline);
    // A fading outline gives way to a full line of another kind.
    jump = pick((jump < 1.0f) & (crack_strength(magnitude(inner)) > jump), 0.0f, jump);
    lane code = pick(near < SKY, overrule(inner, crack_code(EDGE_DEPTH, jump, z[3] < z[2])), 0.0f);

    // A marked object is outlined even if, like glass, it leaves no scene depth.
    lane first = custom_depth(0, 0), second = custom_depth(dx, dy);
    mask marked = ((first < SKY) != (second < SKY)) & (lesser(first, second) < near * 0.999f);
    return overrule(code, crack_code(EDGE_DEPTH, one_if(marked), second < first));
}

INLINE mask depth_differs(PIXEL, int dx, int dy) {
    lane z = depth(0, 0), other = depth(dx, dy);
    return magnitude(other - z) > 0.5f * param(outline_threshold) * lesser(z, other);
}

INLINE ulane other_changes(PIXEL, int dx, int dy) {
    return changes(id, dx, dy) | changes(material, dx, dy) | changes(custom_depth, dx, dy) |
           changes(albedo, dx, dy) | changes(normal, dx, dy);
}

INLINE mask leaves_plane(PIXEL, int dx, int dy) {
    lane a = nearness(depth(-dx, -dy)), b = nearness(depth(0, 0));
    lane c = nearness(depth(dx, dy)), d = nearness(depth(2 * dx, 2 * dy));
    lane bend = greater(magnitude((c - b) - (b - a)), magnitude((d - c) - (c - b)));
    return bend > 0.15f * param(outline_threshold) * magnitude(greater(b, c));
}

// A quick test that every edge passes.
INLINE mask differs(PIXEL, int dx, int dy, bool others_change) {
    mask found = depth_differs(HERE, dx, dy);
    if (some(found))
        found &= leaves_plane(HERE, dx, dy) | ((depth(0, 0) < SKY) != (depth(dx, dy) < SKY));
    if (!others_change)
        return found;
    found |= (id(dx, dy) != id(0, 0)) | (material(dx, dy) != material(0, 0));
    found |= (custom_depth(0, 0) < SKY) != (custom_depth(dx, dy) < SKY);
    if (has(albedo))
        found |=
            distance_squared(albedo(0, 0), albedo(dx, dy)) > square(param(color_edge_threshold));
    return found |
           (distance_squared(normal(0, 0), normal(dx, dy)) > 0.1f * square(crease_chord(HERE)));
}

INLINE vec2 stage(PIXEL) {
    vec2 cracks = make2(0.0f, 0.0f);
    bool others = some((other_changes(HERE, 1, 0) | other_changes(HERE, 0, 1)) != 0);
    if (!others && none(depth_differs(HERE, 1, 0) | depth_differs(HERE, 0, 1)))
        return cracks;
    mask across = differs(HERE, 1, 0, others), down = differs(HERE, 0, 1, others);
    if (some(across))
        cracks.x = pick(across, crack(HERE, 1, 0), 0.0f);
    if (some(down))
        cracks.y = pick(down, crack(HERE, 0, 1), 0.0f);
    return cracks;
}
