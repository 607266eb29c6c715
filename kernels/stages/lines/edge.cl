//!DESC Finds edges between neighbouring pixels: steps in depth, objects, materials, creases, colours.
//!INPUT suspects or-zero int
//!INPUT depth radius=3
//!INPUT normal radius=3 optional
//!INPUT id radius=2 optional int
//!INPUT material radius=1 optional int
//!INPUT custom-depth radius=1 optional
//!INPUT albedo radius=1 optional
//!OUTPUT cracks half2
//!USES outline.step outline.threshold crease.angle color-edge.find color-edge.threshold
//!COST 70

// The part of a step that the slopes on either side do not explain. It is 0 on a plane at any
// angle, on a smooth curve and in a corner.
INLINE lane unexplained(lane before, lane step, lane after) {
    return magnitude(step - limit(step, lesser(before, after), greater(before, after)));
}

INLINE vec3 unit_normal(PIXEL, int dx, int dy) {
    vec3 n = normal(dx, dy);
    return scale(n, rough_inverse_root(dot3(n, n) + 1e-20f));
}

// `turn` is the squared distance between two unit normals.
INLINE lane crease_by_turn(PIXEL, lane turn) {
    return (rough_root(turn) * (1.0f / chord(param(crease_angle))) - 1.0f) * 3.5f;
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
    lane turn = greater(distance_squared(a, d), here);
    mask mixed = peak && (is_mixed(normal(0, 0)) || is_mixed(normal(dx, dy)));
    if (some(mixed)) { // a turn that is soon undone is a thin thing's, and left to `hairline`
        lane lasting = distance_squared(unit_normal(HERE, -2 * dx, -2 * dy),
                                        unit_normal(HERE, 3 * dx, 3 * dy));
        turn = pick(mixed, lesser(distance_squared(a, d), 2.0f * lasting), turn);
    }
    return pick(peak, lesser(crease_by_turn(HERE, turn), sharpness), 0.0f);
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

// The slope at a pixel along an axis, on its flatter side, as a difference in nearness; then how
// much steeper the other side is.
INLINE vec2 slope_at(PIXEL, int x, int y, int dx, int dy, lane unit) {
    lane here = nearness(depth(x, y));
    lane before = here - nearness(depth(x - dx, y - dy)),
         after = nearness(depth(x + dx, y + dy)) - here;
    return make2(limit(before, lesser(after, 0.0f), greater(after, 0.0f)) * unit,
                 magnitude(after - before) * unit);
}

// How steep one side of a crack is at the least, and how rough.
INLINE vec2 side(lane outer, lane inner, vec2 along) {
    return make2(greater(lesser(magnitude(outer), magnitude(inner)), magnitude(along.x)),
                 greater(magnitude(outer - inner), along.y));
}

// Whether a depth has the bits of a half, as EEVEE's do although it stores floats.
INLINE mask fits_half(lane depth) {
    return (as_ilane(depth) & 0x1fff) == 0;
}

// Whether two planes meet in the middle of five steps. Of two cracks that could claim the corner,
// the one on a much steeper side does.
INLINE mask is_corner(const lane step[5]) {
    lane kink = magnitude(step[3] - step[1]);
    lane unevenness = greater(magnitude(step[1] - step[0]), magnitude(step[4] - step[3]));
    lane plane = pick(magnitude(step[1]) < 0.5f * magnitude(step[3]), step[1], step[3]);
    return kink > 0.3f && unevenness <= 0.36f * kink && magnitude(step[2] - plane) > 0.25f * kink;
}

// How strong a crease is at such a corner. `aside` is their slopes
// along the crack, and how uneven they are that way.
INLINE lane fold(PIXEL, int dx, const lane step[5], vec3 aside, lane code) {
    lane kink = magnitude(step[3] - step[1]);
    mask corner = is_corner(step) && aside.z <= 0.25f * kink && kink > 3.0f * code;
    if (none(corner))
        return 0.0f;
    vec3 first = plane_normal(dx != 0 ? step[1] : aside.x, dx != 0 ? aside.x : step[1], off_axis());
    vec3 second =
        plane_normal(dx != 0 ? step[3] : aside.y, dx != 0 ? aside.y : step[3], off_axis());
    return pick(corner, crease_by_turn(HERE, distance_squared(first, second)), 0.0f);
}

// The second code where there is one, else the first.
INLINE lane overrule(lane code, lane stronger) {
    return pick(stronger != 0.0f, stronger, code);
}

INLINE lane albedo_change(PIXEL, int dx, int dy) {
    return rough_root(distance_squared(albedo(0, 0), albedo(dx, dy)));
}

// How strong a crease is, by the normals or, where they do not show it, by the depth.
INLINE lane crease_strength(PIXEL, int dx, int dy, lane folded, mask turned) {
    lane strength = 0.0f;
    if (has(normal) && some(turned))
        strength = pick(turned, crease(HERE, dx, dy), 0.0f);
    if (some(folded > 0.0f)) {
        // Beyond the frame the depth repeats, which would look like a fold.
        lane span = dx != 0 ? inside_x(3) - inside_x(-2) : inside_y(3) - inside_y(-2);
        mask unseen = distance_squared(normal(-dx, -dy), normal(2 * dx, 2 * dy)) < 1e-4f;
        strength = greater(strength, pick(unseen && span == 5.0f, folded, 0.0f));
    }
    return strength;
}

// A step too slight for an outline still parts two things, as hair from a face, if the albedo
// changes there too. `height` is in outlines' least steps.
INLINE lane overlap_strength(PIXEL, int dx, int dy, lane height) {
    if (none(height > 0.25f && changes(albedo, dx, dy) != 0u))
        return 0.0f;
    return lesser(8.0f * height - 2.0f,
                  albedo_change(HERE, dx, dy) * (1.0f / OVERLAP_CONTRAST) - 1.0f);
}

// An id that is no whole number arrives as a float's bits.
INLINE lane id_number(ilane id) {
    return pick(id >= 0x30000000 && id < 0x46000000, as_lane(id), to_lane(id));
}

// A pixel filter blends ids over a few cracks, of which the steepest is the border.
INLINE mask parts_objects(PIXEL, int dx, int dy) {
    ilane a = id(-dx, -dy), b = id(0, 0), c = id(dx, dy), d = id(2 * dx, 2 * dy);
    mask plain = a == b && c == d;
    if (every(b == c || plain))
        return b != c;
    lane before = id_number(b) - id_number(a), rise = id_number(c) - id_number(b),
         after = id_number(d) - id_number(c);
    mask blended = id_number(b) != to_lane(b) || id_number(c) != to_lane(c);
    mask steepest =
        magnitude(rise) > 0.25f && rise * (rise - before) >= 0.0f && rise * (rise - after) > 0.0f;
    return b != c && (plain || !blended || steepest);
}

// The code of a crack that is no full outline. Beside an outline, only ids make one.
INLINE lane inner_crack(PIXEL, int dx, int dy, lane height, lane folded, mask clear, mask turned) {
    lane code = 0.0f;
    if (is_set(color_edge_find)) {
        lane excess = albedo_change(HERE, dx, dy) / param(color_edge_threshold) - 1.0f;
        code = crack_code(EDGE_COLOR, pick(clear, 4.0f * excess, 0.0f), false);
    }
    lane creased = crease_strength(HERE, dx, dy, pick(clear, folded, 0.0f), clear && turned);
    lane overlap = overlap_strength(HERE, dx, dy, pick(clear, height, 0.0f));
    overlap = pick(overlap > 0.6f * sat(creased), overlap, 0.0f);
    ilane m0 = material(0, 0), m1 = material(dx, dy);
    code = overrule(code, crack_code(EDGE_CREASE, creased, false));
    code = overrule(code, crack_code(EDGE_ID, overlap, depth(dx, dy) < depth(0, 0)));
    code = overrule(code, crack_code(EDGE_MATERIAL, one_if(m0 != m1), m1 > m0));
    return overrule(
        code, crack_code(EDGE_ID, one_if(parts_objects(HERE, dx, dy)), id(dx, dy) > id(0, 0)));
}

// The size of one code of the depth, in footprints.
INLINE lane code_size(PIXEL, const lane z[6]) {
    lane near = lesser(z[2], z[3]);
    mask halves =
        everywhere(!ORTHOGRAPHIC) && fits_half(z[1]) && fits_half(z[2]) && fits_half(z[3]);
    return greater(depth_step(near), pick(halves, near * (1.0f / 1024.0f), 0.0f)) *
           rough_inverse(footprint(near));
}

// A depth is off by up to a code, and is taken anywhere in its pixel or, under blur, beyond it. So
// this much of a step may be noise: a code, a pixel's slope, and the roughness of both sides. Then
// how strong a crease the depth shows.
INLINE vec2 noise_and_fold(PIXEL, int dx, int dy, const lane z[6], const lane step[5], lane unit) {
    vec2 one = slope_at(HERE, -dx, -dy, dy, dx, unit),
         other = slope_at(HERE, 2 * dx, 2 * dy, dy, dx, unit);
    vec2 before = side(step[0], step[1], one), after = side(step[4], step[3], other);
    lane slope = greater(lesser(before.x, after.x), greater(magnitude(one.x), magnitude(other.x)));
    lane roughness = lesser(lesser(before.y, after.y), 2.0f * greater(before.x, after.x));
    lane code = code_size(HERE, z);
    return make2(1.2f * code + slope + roughness,
                 fold(HERE, dx, step, make3(one.x, other.x, greater(one.y, other.y)), code));
}

// Steps are in footprints.
INLINE lane crack(PIXEL, int dx, int dy, mask suspect, mask turned) {
    lane z[6], step[5];
    UNROLL for (int i = 0; i < 6; i++) z[i] = depth((i - 2) * dx, (i - 2) * dy);
    lane near = lesser(z[2], z[3]), unit = per_footprint(lesser(near, 1e9f));
    UNROLL for (int i = 0; i < 5; i++) step[i] = (nearness(z[i + 1]) - nearness(z[i])) * unit;
    lane per_outline = footprint(near) * rough_inverse(least_step(near));
    lane own = unexplained(step[1], step[2], step[3]), spread = spread_step(step);
    lane beside =
        greater(unexplained(step[0], step[1], step[2]), unexplained(step[2], step[3], step[4]));
    vec2 measured = make2(0.0f, 0.0f);
    lane most = greater(4.0f * own, greater(spread, 0.34f * beside)) * per_outline;
    if (some(suspect && (most > 1.0f || is_corner(step))))
        measured = noise_and_fold(HERE, dx, dy, z, step, unit);
    lane noise = measured.x, height = (own - noise) * per_outline;
    lane jump = greater(height, (spread - 3.0f * noise) * per_outline) - 1.0f;
    jump = pick((z[2] < SKY) != (z[3] < SKY), 1.0f, jump);

    lane code = 0.0f;
    mask open = suspect && jump < 1.0f && near < SKY;
    if (some(open)) {
        mask clear = open && (beside - noise) * per_outline <= 3.0f;
        code = inner_crack(HERE, dx, dy, height, measured.y, clear, turned);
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
    UNROLL for (int dy = 0; dy <= 1; dy++) {
        int dx = 1 - dy;
        mask suspect = (suspects & SUSPECT_ACROSS << dy) != 0;
        if (some(suspect))
            cracks = with_axis(cracks, dx,
                               crack(HERE, dx, dy, suspect, (suspects & TURNS_ACROSS << dy) != 0));
    }
    return cracks;
}
