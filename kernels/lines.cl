// What the line stages hand to each other: cracks, then seeds. docs/lines.md describes the method.

// A crack lies between a pixel and the one to its right (x) or below it (y). Its code is 0 for no
// edge, else the kind plus most of its strength, negated if it belongs to the second pixel.
enum { EDGE_COLOR = 1, EDGE_CREASE, EDGE_MATERIAL, EDGE_ID, EDGE_DEPTH };

INLINE lane crack_code(int kind, lane strength, mask second_owns) {
    lane code = pick(strength > 0.0f, kind + 0.875f * lesser(strength, 1.0f), 0.0f);
    return pick(second_owns, -code, code);
}

INLINE lane crack_strength(lane code) {
    return (code - round_down(code)) * (1.0f / 0.875f);
}

// The strongest code among the cracks that a pixel owns, given its own, its left and its upper
// neighbour's; 0 or less if it owns none.
INLINE lane owned_crack(vec2 own, vec2 left, vec2 above) {
    return greater(greater(own.x, own.y), greater(-left.x, -above.y));
}

// A pen is the width of the line that starts at a pixel, its packed ink, and its depth, which
// is negated unless the line is an outline.
INLINE vec3 no_pen(void) {
    return make3(-1.0f, 0.0f, 0.0f);
}

// A seed is a point of an edge: x and y lead there from the pixel, z holds the depth in its high
// half, then the line's width, then a bit for an outline; and w holds the ink and the heading.
#define NO_SEED 4096.0f

INLINE vec4 no_seed(void) {
    return make4(NO_SEED, 0.0f, 0.0f, 0.0f);
}

INLINE lane pack_depth_and_width(lane signed_depth, lane width) {
    ilane high = as_ilane(limit(magnitude(signed_depth), 1e-30f, SKY)) & ~0xffff;
    ilane low = to_ilane(limit(width * 64.0f + 0.5f, 0.0f, 32767.0f)) << 1;
    return as_lane(high | low | to_ilane(one_if(signed_depth >= 0.0f)));
}

INLINE lane seed_half_width(vec4 seed) {
    return to_lane(as_ilane(seed.z) & 0xfffe) * (1.0f / 256.0f);
}

INLINE mask seed_is_outline(vec4 seed) {
    return (as_ilane(seed.z) & 1) != 0;
}

// Eight bits a channel, on a square-root scale to keep dark inks apart.
INLINE lane pack_ink(vec3 color) {
    ilane r = to_ilane(root(sat(color.x)) * 255.0f + 0.5f);
    ilane g = to_ilane(root(sat(color.y)) * 255.0f + 0.5f);
    ilane b = to_ilane(root(sat(color.z)) * 255.0f + 0.5f);
    return to_lane(r | g << 8 | b << 16);
}

// The edge's slope, from -1 to 1 against the axis that it follows, goes above the ink's 24 bits.
// The highest bits keep the whole an ordinary float, which no device will alter.
INLINE lane pack_heading(lane ink, mask flat, lane slope) {
    ilane heading = to_ilane(limit(slope, -1.0f, 1.0f) * 14.0f + pick(flat, 14.5f, 46.5f));
    return as_lane(0x40000000 | heading << 24 | to_ilane(ink));
}

// From the pixel to the short stretch of edge around the seed. The distance to the point alone
// would make oblique lines thin and beaded.
INLINE lane seed_distance(vec4 seed) {
    ilane heading = as_ilane(seed.w) >> 24;
    mask flat = (heading & 32) == 0;
    lane slope = to_lane(heading & 31) * (1.0f / 14.0f) - 1.0f;
    lane along = pick(flat, seed.x, seed.y), aside = pick(flat, seed.y, seed.x);
    lane cosine = rough_inverse_root(1.0f + square(slope));
    lane beyond = greater(magnitude(along + slope * aside) * cosine - 0.5f, 0.0f);
    return root(square((aside - slope * along) * cosine) + square(beyond));
}

INLINE vec3 seed_ink(vec4 seed) {
    ilane bits = as_ilane(seed.w);
    vec3 roots = make3(to_lane(bits & 255), to_lane(bits >> 8 & 255), to_lane(bits >> 16 & 255));
    return scale(mul(roots, roots), 1.0f / (255.0f * 255.0f));
}
