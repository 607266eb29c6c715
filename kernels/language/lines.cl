// What the line stages hand to each other: cracks, then seeds. docs/lines.md describes the method.

// ---- Depth ----

// On a plane, this is affine across the screen.
INLINE lane nearness(lane depth) {
    return ORTHOGRAPHIC ? -depth : 1.0f / depth;
}

// The width of a pixel in the scene. An unknown lens is taken to be a 36 mm one.
#define footprint(depth)                                                                           \
    known_or(pixel_size(depth), (depth) / greater(frame_width(), frame_height()))
// Turns a difference in nearness, at that depth, into footprints.
#define per_footprint(depth) (depth_per_nearness(depth) / footprint(depth))
// The pixel's ray, as its slopes to the right and downwards.
#define off_axis()                                                                                 \
    ray_slopes(pixel_x() - 0.5f * frame_width(), pixel_y() - 0.5f * frame_height(), footprint(1.0f))

INLINE lane known_or(lane value, lane guess) {
    return pick(value > 0.0f, value, guess);
}

INLINE lane depth_per_nearness(lane depth) {
    return pick(everywhere(ORTHOGRAPHIC), 1.0f, square(depth));
}

INLINE vec2 ray_slopes(lane x, lane y, lane size) {
    return ORTHOGRAPHIC ? make2(0.0f, 0.0f) : make2((x + 0.5f) * size, (y + 0.5f) * size);
}

// In view space, of a plane that comes nearer by so many footprints a pixel, across and down.
INLINE vec3 plane_normal(lane across, lane down, vec2 ray) {
    return unit(make3(-across, down, 1.0f - across * ray.x - down * ray.y));
}

// ---- Cracks ----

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
    lane code = pick(strength > 0.0f, to_float(kind) + 0.875f * lesser(strength, 1.0f), 0.0f);
    return pick(second_owns, -code, code);
}

INLINE mask is_at_least(lane code, int kind) {
    return code >= to_float(kind);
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
// one for each wall up to WALL_REACH away. A wall is a crack that is clear enough to stop a blur.
enum { WORD_REACH = 6, WALL_REACH = 3, CRACK_BITS = (1 << 2 * WORD_REACH) - 1 };

// For the crack after the pixel at `offset`.
INLINE int crack_bit(int offset) {
    return 1 << (WORD_REACH + offset);
}

// Where a bit's crack lies, give or take a constant, and far off if there is no bit.
INLINE lane crack_place(ilane bit) {
    return to_lane(as_ilane(to_lane(bit)) >> 23);
}

// The bits of the cracks on the way to the pixel at `offset`.
INLINE int cracks_up_to(int offset) {
    return offset > 0 ? crack_bit(offset) - crack_bit(0) : crack_bit(0) - crack_bit(offset);
}

INLINE int as_walls(int crack_bits) {
    return crack_bits << 2 * WORD_REACH;
}

INLINE ilane with_crack(ilane word, int offset, lane code) {
    word = ipick(code != 0.0f, word | crack_bit(offset), word);
    if (offset < -WALL_REACH || offset >= WALL_REACH)
        return word;
    mask wall = magnitude(code) >= to_float(EDGE_CREASE) + 0.8f;
    return ipick(wall, word | as_walls(crack_bit(offset)), word);
}

// For stages that read `row-word` and `column-word`: whether a crack lies within `reach` pixels of
// (0, dy) in its row, or of (dx, 0) in its column; and whether a wall lies on the way to an offset
// along one axis.
#define crack_in_row(dy, reach)                                                                    \
    ((row_word(0, dy) & (cracks_up_to(reach) | cracks_up_to(-(reach)))) != 0)
#define crack_in_column(dx, reach)                                                                 \
    ((column_word(dx, 0) & (cracks_up_to(reach) | cracks_up_to(-(reach)))) != 0)
#define wall_between(dx, dy)                                                                       \
    ((((dx) != 0 ? row_word(0, 0) : column_word(0, 0)) & as_walls(cracks_up_to((dx) + (dy)))) != 0)
// Whether any crack lies on the way to an offset along one axis, of up to WORD_REACH.
#define crack_between(dx, dy)                                                                      \
    ((((dx) != 0 ? row_word(0, 0) : column_word(0, 0)) & cracks_up_to((dx) + (dy))) != 0)

// A pen is the width of the line that starts at a pixel, its packed ink, and its depth, which is
// above 0.
#define IN_FRONT_OF_ALL 1e-30f

INLINE vec3 no_pen(void) {
    return grey(0.0f);
}

INLINE mask is_pen(vec3 pen) {
    return pen.z != 0.0f;
}

// Eight bits a channel, on a square-root scale to keep dark inks apart.
INLINE lane pack_ink(vec3 color) {
    ilane r = to_ilane(rough_root(sat(color.x)) * 255.0f + 0.5f);
    ilane g = to_ilane(rough_root(sat(color.y)) * 255.0f + 0.5f);
    ilane b = to_ilane(rough_root(sat(color.z)) * 255.0f + 0.5f);
    return to_lane(r | g << 8 | b << 16);
}

// A seed is a point of an edge. x and y are the floats that lead there from the pixel. z has the
// depth's high half, then the line's width. w has the ink, and above it the heading: which axis the
// edge follows, and its slope against that, from -1 to 1. Where there is none, all are zero.
INLINE ivec4 make_seed(vec2 way, lane depth, lane width, lane ink, mask along_x, lane slope) {
    ilane high = as_ilane(limit(depth, IN_FRONT_OF_ALL, SKY)) & ~0xffff;
    ilane low = to_ilane(limit(width * 64.0f + 0.5f, 0.0f, 32767.0f)) << 1;
    ilane heading = to_ilane(limit(slope, -1.0f, 1.0f) * 14.0f + pick(along_x, 14.5f, 46.5f));
    return imake4(as_ilane(way.x), as_ilane(way.y), high | low, heading << 24 | to_ilane(ink));
}

INLINE ivec4 no_seed(void) {
    return imake4(0, 0, 0, 0);
}

INLINE mask is_seed(ivec4 seed) {
    return seed.z != 0;
}

INLINE vec2 seed_way(ivec4 seed) {
    return make2(as_lane(seed.x), as_lane(seed.y));
}

// The seed of the pixel at that offset, as seen from here.
INLINE ivec4 seed_from(ivec4 seed, lane dx, lane dy) {
    vec2 way = seed_way(seed);
    return imake4(as_ilane(way.x + dx), as_ilane(way.y + dy), seed.z, seed.w);
}

// To 1%.
INLINE lane seed_depth(ivec4 seed) {
    return as_lane(seed.z);
}

INLINE lane seed_half_width(ivec4 seed) {
    return to_lane(seed.z & 0xffff) * (1.0f / 256.0f);
}

// From the pixel to the short stretch of edge around the seed. The distance to the point alone
// would make oblique lines thin and beaded.
INLINE lane seed_distance(ivec4 seed) {
    vec2 way = seed_way(seed);
    ilane heading = seed.w >> 24;
    mask along_x = (heading & 32) == 0;
    lane slope = to_lane(heading & 31) * (1.0f / 14.0f) - 1.0f;
    lane along = pick(along_x, way.x, way.y), aside = pick(along_x, way.y, way.x);
    lane cosine = rough_inverse_root(1.0f + square(slope));
    lane beyond = greater(magnitude(along + slope * aside) * cosine - 0.5f, 0.0f);
    return root(square((aside - slope * along) * cosine) + square(beyond));
}

INLINE vec3 seed_ink_root(ivec4 seed) {
    vec3 roots =
        make3(to_lane(seed.w & 255), to_lane(seed.w >> 8 & 255), to_lane(seed.w >> 16 & 255));
    return scale(roots, 1.0f / 255.0f);
}
