// What the line stages hand to each other: cracks, then seeds. docs/lines.md describes the method.

// ---- Depth ----

// On a plane, this is affine across the screen.
INLINE lane nearness(lane depth) {
    return ORTHOGRAPHIC ? -depth : 1.0f / depth;
}

// The width of a pixel in the scene. An unknown lens is taken to be a 36 mm one.
#define footprint(depth)                                                                           \
    footprint_by(pixel_size(1.0f), 1.0f / greater(frame_width(), frame_height()), depth)
// Turns a difference in nearness, at that depth, into footprints.
#define per_footprint(depth) (depth_per_nearness(depth) / footprint(depth))
// The pixel's ray, as its slopes to the right and downwards.
#define off_axis()                                                                                 \
    ray_slopes(pixel_x() - 0.5f * frame_width(), pixel_y() - 0.5f * frame_height(), footprint(1.0f))

// Grows by 1 where things look half as large, or with no perspective, for each height of the view.
#define remoteness(depth)                                                                          \
    (ORTHOGRAPHIC ? (depth) / (footprint(depth) * frame_height()) : log_two(depth))

INLINE lane footprint_by(lane size, lane guess, lane depth) {
    if (ORTHOGRAPHIC)
        return pick(size > 0.0f, size, guess * depth);
    return pick(size > 0.0f, size, guess) * depth;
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

// The least step in depth that makes an outline, for stages that use `outline.step` and
// `outline.threshold`. Past 540 rows it keeps its share of the picture, as the lines' widths do.
#define least_step(depth) (ORTHOGRAPHIC ? least_step_at(depth) : least_step_at(1.0f) * (depth))
#define least_step_at(depth)                                                                       \
    greater(param(outline_step) * width_at(make3(1.0f, 0.185f, 0.0f), 1.0f) * footprint(depth),    \
            param(outline_threshold) * (depth))

// ---- Filtered planes ----

// A renderer that averages a pixel's samples leaves a short normal where they hit several things.
// This is 0 on one surface and in the sky, and at most 0.5.
INLINE lane mixture(vec3 normal) {
    lane size = rough_root(dot3(normal, normal));
    return greater(lesser(size, 1.0f - size), 0.0f);
}

// More than a normal of 8 bits is off by.
#define MIXED 0.03f

INLINE mask is_mixed(vec3 normal) {
    lane squared = dot3(normal, normal);
    return squared > MIXED * MIXED && squared < (1.0f - MIXED) * (1.0f - MIXED);
}

// The best witness to what a pixel's samples hit, for stages that read `albedo` and `color`.
#define paint(dx, dy) (has(albedo) ? albedo(dx, dy) : limit3(color(dx, dy), 0.0f, 1.0f))

// How far a colour lies along the way from one to another.
INLINE lane share_of_way(vec3 color, vec3 from, vec3 to) {
    return dot3(sub(color, from), sub(to, from)) *
           rough_inverse(distance_squared(from, to) + 1e-6f);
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
// there, and if the pixel's own is a mixture.
enum { SUSPECT_ACROSS = 1, SUSPECT_DOWN = 2, TURNS_ACROSS = 4, TURNS_DOWN = 8, SUSPECT_MIXED = 16 };

// Grain is a sum of these: a count of specks, in which one that no other plane shows
// counts double, and flags for the pixel itself.
enum { SPECK = 1, UNSEEN_SPECK = 2, SPECK_BITS = 31, SLIVER_ACROSS = 32, SLIVER_DOWN = 64 };

// A crack lies between a pixel and the one to its right (x) or below it (y). Its code is 0 for no
// edge, else the kind plus most of its strength, negated if it belongs to the second pixel.
// A hairline is no border: it lies within the first pixel, and its strength is its width.
enum { HAIRLINE, EDGE_COLOR, EDGE_CREASE, EDGE_MATERIAL, EDGE_ID, EDGE_DEPTH };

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

// Across, then down. It is a real loop, as two copies of a long body take twice as long to compile.
#define FOR_EACH_AXIS(dx, dy) ROLLED for (int dx = 1, dy = 0; dy <= 1; dx--, dy++)

INLINE lane on_axis(vec2 pair, int dx) {
    return dx != 0 ? pair.x : pair.y;
}

INLINE vec2 with_axis(vec2 pair, int dx, lane value) {
    return dx != 0 ? make2(value, pair.y) : make2(pair.x, value);
}

// The codes of the cracks before a pixel, positive where it owns them. The frame's side has none.
#define left_crack() (cracks(-1, 0).x * inside_x(-1))
#define upper_crack() (cracks(0, -1).y * inside_y(-1))
// The strongest code among the cracks that a pixel owns; 0 or less if it owns none.
#define owned_crack()                                                                              \
    greater(greater(cracks(0, 0).x, cracks(0, 0).y), greater(left_crack(), upper_crack()))

// A word has a bit for each crack across one axis, up to WORD_REACH pixels away, and above those
// one for each wall up to WALL_REACH away. A wall is a crack that is clear enough to stop a blur.
// Above those, firm outlines have a second bit.
enum { WORD_REACH = 6, WALL_REACH = 3, CRACK_BITS = (1 << 2 * WORD_REACH) - 1 };
enum { OUTLINE_SHIFT = 2 * (WORD_REACH + WALL_REACH) };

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
    return crack_bits << (WORD_REACH + WALL_REACH);
}

// The outlines among a word's cracks, in the cracks' own places.
INLINE ilane outlines_of(ilane word) {
    return word >> OUTLINE_SHIFT;
}

INLINE ilane with_crack(ilane word, int offset, lane code) {
    word = ipick(is_at_least(magnitude(code), EDGE_COLOR), word | crack_bit(offset), word);
    word = ipick(magnitude(code) >= to_float(EDGE_DEPTH) + 0.6f,
                 word | crack_bit(offset) << OUTLINE_SHIFT, word);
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
// Each side of a thin thing gets a line of this share of its thickness.
#define INK_PER_THICKNESS 0.4f

INLINE vec3 no_pen(void) {
    return grey(0.0f);
}

INLINE mask is_pen(vec3 pen) {
    return pen.z != 0.0f;
}

// Eight bits, on a square-root scale to keep dark inks apart. Inks such as 0.01 lie halfway between
// two codes, so rounding tips a little later, where a root's last bits cannot change it.
INLINE ilane ink_code(lane channel) {
    return to_ilane(rough_root(sat(channel)) * 255.0f + 0.47f);
}

INLINE lane pack_ink(vec3 color) {
    return to_lane(ink_code(color.x) | ink_code(color.y) << 8 | ink_code(color.z) << 16);
}

// A seed is a point of an edge. x leads there from the pixel, as two halves in 64ths of a pixel. y
// is the depth and z the line's width, whose last four bits are the length of its chain. w has the
// ink, and above it the heading: which axis the edge follows, and its slope against that, from -1
// to 1. Where there is none, all are zero.
#define WAY_STEPS 64.0f

INLINE ilane pack_way(lane x, lane y) {
    return to_ilane(round_down(x * WAY_STEPS + 0.5f)) +
           to_ilane(round_down(y * WAY_STEPS + 0.5f)) * 65536;
}

INLINE ivec4 make_seed(vec2 way, lane depth, lane width, lane ink, mask along_x, lane slope) {
    ilane heading = to_ilane(limit(slope, -1.0f, 1.0f) * 14.0f + pick(along_x, 14.5f, 46.5f));
    return imake4(pack_way(way.x, way.y), as_ilane(limit(depth, IN_FRONT_OF_ALL, SKY)),
                  as_ilane(greater(width, 0.0f)) & ~15, heading << 24 | to_ilane(ink));
}

INLINE ivec4 no_seed(void) {
    return imake4(0, 0, 0, 0);
}

INLINE mask is_seed(ivec4 seed) {
    return seed.y != 0;
}

INLINE vec2 seed_way(ivec4 seed) {
    return make2(to_lane(seed.x << 16 >> 16) * (1.0f / WAY_STEPS),
                 to_lane((seed.x + 32768) >> 16) * (1.0f / WAY_STEPS));
}

// The seed of the pixel at that offset, as seen from here.
INLINE ivec4 seed_from(ivec4 seed, lane dx, lane dy) {
    return imake4(seed.x + pack_way(dx, dy), seed.y, seed.z, seed.w);
}

INLINE lane seed_depth(ivec4 seed) {
    return as_lane(seed.y);
}

INLINE lane seed_half_width(ivec4 seed) {
    return 0.5f * as_lane(seed.z & ~15);
}

// In place of a length, for a line that keeps to its own pixel.
#define HAIRLINE_LENGTH 15.0f

INLINE lane seed_length(ivec4 seed) {
    return to_lane(seed.z & 15);
}

INLINE ivec4 with_length(ivec4 seed, lane length) {
    return imake4(seed.x, seed.y, seed.z | to_ilane(length), seed.w);
}

// With none of its line left, it is no seed.
INLINE ivec4 thinned(ivec4 seed, lane share) {
    ilane width = as_ilane(as_lane(seed.z & ~15) * share) & ~15;
    return ipick4(share > 0.0f, imake4(seed.x, seed.y, width | (seed.z & 15), seed.w), no_seed());
}

INLINE mask seed_is_flat(ivec4 seed) {
    return (seed.w >> 24 & 32) == 0;
}

// From the pixel to the short stretch of edge around the seed. The distance to the point alone
// would make oblique lines thin and beaded.
INLINE lane seed_distance(ivec4 seed) {
    vec2 way = seed_way(seed);
    mask along_x = seed_is_flat(seed);
    lane slope = to_lane(seed.w >> 24 & 31) * (1.0f / 14.0f) - 1.0f;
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

// -1, 0 or 1: the neighbour that a signed share leans into.
INLINE lane whole_step(lane share) {
    return one_if(share > 0.0f) - one_if(share < 0.0f);
}
