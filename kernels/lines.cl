// What the line stages hand to each other: cracks, then seeds. docs/lines.md describes the method.

// A slight step in depth is an edge if the albedo changes by more than this.
#define OVERLAP_CONTRAST 0.1f

// The distance between unit vectors that are so many degrees apart, to 2% at a right angle.
INLINE lane chord(lane degrees) {
    lane angle = degrees * 0.0174533f;
    return angle * (1.0f - square(angle) * (1.0f / 27.5f));
}

// Suspects are a sum of these: which of a pixel's cracks may be an edge, and if the normal turns
// there.
enum { SUSPECT_ACROSS = 1, SUSPECT_DOWN = 2, TURNS_ACROSS = 4, TURNS_DOWN = 8 };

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

// The codes of the cracks before a pixel, positive where it owns them. The frame's side has none.
#define left_crack() (cracks(-1, 0).x * inside_x(-1))
#define upper_crack() (cracks(0, -1).y * inside_y(-1))
// The strongest code among the cracks that a pixel owns; 0 or less if it owns none.
#define owned_crack()                                                                              \
    greater(greater(cracks(0, 0).x, cracks(0, 0).y), greater(left_crack(), upper_crack()))

// A word has a bit for each crack across one axis, up to WORD_REACH pixels away, and above those
// one for each wall up to WALL_REACH away. A wall is a crack that is clear enough to stop a blur. A
// high bit keeps the word an ordinary float, which no device will alter.
enum {
    WORD_REACH = 6,
    WALL_REACH = 3,
    CRACK_BITS = (1 << 2 * WORD_REACH) - 1,
    ORDINARY_FLOAT = 0x40000000
};

// For the crack after the pixel at `offset`.
INLINE int crack_bit(int offset) {
    return 1 << (WORD_REACH + offset);
}

// The bits of the cracks on the way to the pixel at `offset`.
INLINE int cracks_up_to(int offset) {
    return offset > 0 ? crack_bit(offset) - crack_bit(0) : crack_bit(0) - crack_bit(offset);
}

INLINE int as_walls(int crack_bits) {
    return crack_bits << 2 * WORD_REACH;
}

INLINE lane with_crack(lane word, int offset, lane code) {
    ilane bits = as_ilane(word);
    bits = code != 0.0f ? bits | (ORDINARY_FLOAT | crack_bit(offset)) : bits;
    if (offset >= -WALL_REACH && offset < WALL_REACH)
        bits = magnitude(code) >= EDGE_CREASE + 0.8f ? bits | as_walls(crack_bit(offset)) : bits;
    return as_lane(bits);
}

// A pen is the width of the line that starts at a pixel, its packed ink, and its depth, which is
// above 0.
#define IN_FRONT_OF_ALL 1e-30f

INLINE vec3 no_pen(void) {
    return grey(0.0f);
}

INLINE mask is_pen(vec3 pen) {
    return pen.z != 0.0f;
}

// A seed is a point of an edge: x and y lead there from the pixel, z holds the depth in its high
// half and the line's width in its low one, and w holds the ink and the heading. Where there is
// none, all are zero.
INLINE vec4 no_seed(void) {
    return make4(0.0f, 0.0f, 0.0f, 0.0f);
}

INLINE mask is_seed(vec4 seed) {
    return as_ilane(seed.z) != 0;
}

INLINE lane pack_depth_and_width(lane depth, lane width) {
    ilane high = as_ilane(limit(depth, IN_FRONT_OF_ALL, SKY)) & ~0xffff;
    return as_lane(high | to_ilane(limit(width * 64.0f + 0.5f, 0.0f, 32767.0f)) << 1);
}

INLINE lane seed_half_width(vec4 seed) {
    return to_lane(as_ilane(seed.z) & 0xffff) * (1.0f / 256.0f);
}

// Eight bits a channel, on a square-root scale to keep dark inks apart.
INLINE lane pack_ink(vec3 color) {
    ilane r = to_ilane(rough_root(sat(color.x)) * 255.0f + 0.5f);
    ilane g = to_ilane(rough_root(sat(color.y)) * 255.0f + 0.5f);
    ilane b = to_ilane(rough_root(sat(color.z)) * 255.0f + 0.5f);
    return to_lane(r | g << 8 | b << 16);
}

// The edge's slope, from -1 to 1 against the axis that it follows, goes above the ink's 24 bits.
INLINE lane pack_heading(lane ink, mask flat, lane slope) {
    ilane heading = to_ilane(limit(slope, -1.0f, 1.0f) * 14.0f + pick(flat, 14.5f, 46.5f));
    return as_lane(ORDINARY_FLOAT | heading << 24 | to_ilane(ink));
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

INLINE vec3 seed_ink_root(vec4 seed) {
    ilane bits = as_ilane(seed.w);
    vec3 roots = make3(to_lane(bits & 255), to_lane(bits >> 8 & 255), to_lane(bits >> 16 & 255));
    return scale(roots, 1.0f / 255.0f);
}
