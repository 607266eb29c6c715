// What the stroke effects and the layers share. docs/directing.md describes them.

// ---- Tags ----

// An effect that is on notes what it needs in a seed's last bits, where the flood carries it along:
// the kind and the grain in the depth's, the side and the opacity in the width's. `thinned` spoils
// those.

INLINE ivec4 with_kind(ivec4 seed, lane code) {
    ilane kind = ipick(is_at_least(code, EDGE_COLOR), to_ilane(code), EDGE_DEPTH);
    return ipick4(is_seed(seed), imake4(seed.x, (seed.y & ~7) | kind, seed.z, seed.w), seed);
}

INLINE mask is_of_kind(ivec4 seed, int kind) {
    return (seed.y & 7) == kind;
}

INLINE ivec4 with_tag(ivec4 seed, int place, int bits, lane value) {
    ilane tag = to_ilane(round_down(value + 0.5f)) & bits;
    ilane width = (seed.z & ~(bits << place)) | tag << place;
    return ipick4(seed_half_width(seed) > 0.0f, imake4(seed.x, seed.y, width, seed.w), seed);
}

// From -1 to 1: how far the line lies below a flat edge, or to the right of an upright one.
INLINE ivec4 with_side(ivec4 seed, lane side) {
    return with_tag(seed, 4, 15, 6.0f * side);
}

INLINE lane seed_side(ivec4 seed) {
    return to_lane(seed.z << 24 >> 28) * (1.0f / 6.0f);
}

INLINE ivec4 with_opacity(ivec4 seed, lane opacity, lane grain) {
    ilane depth = ipick(is_seed(seed), (seed.y & ~120) | to_ilane(15.0f * grain + 0.5f) << 3, 0);
    return with_tag(imake4(seed.x, depth, seed.z, seed.w), 8, 127, 100.0f - 100.0f * opacity);
}

#define seed_opacity(seed) opacity_on(seed, speckle(pixel_x(), pixel_y()))

INLINE lane opacity_on(ivec4 seed, lane paper) {
    lane skipped = to_lane(seed.y >> 3 & 15) * (1.0f / 15.0f) * square(paper);
    return sat(1.0f - to_lane(seed.z >> 8 & 127) * 0.01000001f) * (1.0f - skipped);
}

// ---- A seed's edge ----

// The edge's direction, as a unit vector: to the right if it is flat, else downwards.
INLINE vec2 seed_tangent(ivec4 seed) {
    lane slope = to_lane(seed.w >> 24 & 31) * (1.0f / 14.0f) - 1.0f;
    lane along = rough_inverse_root(1.0f + square(slope)), aside = slope * along;
    return make2(pick(seed_is_flat(seed), along, aside), pick(seed_is_flat(seed), aside, along));
}

// Thinner, but still a seed, so that it keeps farther lines off its object.
INLINE ivec4 lightened(ivec4 seed, lane share) {
    return ipick4(is_seed(seed), thinned(seed, greater(share, 1e-3f)), seed);
}

// How many pixels each way show whether a stroke ends.
#define taper_reach() clamp_int(to_int(frame_height()) / 30, 8, 32)

// ---- Noise ----

// Much like a sine with a period of 1.
INLINE lane ripple(lane x) {
    lane part = x - round_down(x) - 0.5f;
    return part * (8.0f - 16.0f * magnitude(part));
}

// Smooth, within -1..1, and turning about once a unit. Another `take` gives another pattern.
INLINE lane waver(vec3 p, lane take) {
    lane a = ripple(dot3(p, make3(0.31f, -0.47f, 0.23f)) + 0.618f * take);
    lane b = ripple(dot3(p, make3(0.53f, 0.29f, -0.37f)) + 0.414f * take + 0.2f * a);
    lane c = ripple(dot3(p, make3(-0.41f, 0.67f, 0.89f)) + 0.732f * take + 0.2f * b);
    return 0.4f * a + 0.36f * b + 0.24f * c;
}

// From 0 to 1, at random for each pair of whole numbers under 2^15.
INLINE lane speckle(lane x, lane y) {
    ilane bits = (to_ilane(x) * 12289 + to_ilane(y) * 25457) & 0xffff;
    bits = (((bits ^ bits >> 7) * 27191) >> 3 ^ to_ilane(y) * 181) & 0xffff;
    bits = ((bits ^ bits >> 8) * 21493) >> 5 & 1023;
    return to_lane(bits) * (1.0f / 1023.0f);
}
