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

// A pen is the width of the line that starts at a pixel, its packed ink, and its depth.
INLINE vec3 no_pen(void) {
    return make3(-1.0f, 0.0f, 0.0f);
}

// A seed is a point of an edge: x and y lead there from the pixel, z holds the depth in its high
// half and the line's half width in its low half, and w holds the ink.
#define NO_SEED 4096.0f

INLINE vec4 no_seed(void) {
    return make4(NO_SEED, 0.0f, 0.0f, 0.0f);
}

INLINE lane pack_depth_and_width(lane depth, lane width) {
    ilane high = as_ilane(limit(depth, 1e-30f, SKY)) & ~0xffff;
    return as_lane(high | to_ilane(limit(width * 64.0f + 0.5f, 0.0f, 65535.0f)));
}

INLINE lane seed_half_width(vec4 seed) {
    return to_lane(as_ilane(seed.z) & 0xffff) * (1.0f / 128.0f);
}

// Eight bits a channel, on a square-root scale to keep dark inks apart.
INLINE lane pack_ink(vec3 color) {
    ilane r = to_ilane(root(sat(color.x)) * 255.0f + 0.5f);
    ilane g = to_ilane(root(sat(color.y)) * 255.0f + 0.5f);
    ilane b = to_ilane(root(sat(color.z)) * 255.0f + 0.5f);
    return to_lane(r | g << 8 | b << 16);
}

INLINE vec3 seed_ink(vec4 seed) {
    ilane bits = to_ilane(seed.w);
    vec3 roots = make3(to_lane(bits & 255), to_lane(bits >> 8 & 255), to_lane(bits >> 16));
    return scale(mul(roots, roots), 1.0f / (255.0f * 255.0f));
}
