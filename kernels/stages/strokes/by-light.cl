//!DESC Thins lines where the scene's light falls on their object.
//!DORMANT stroke.light
//!INPUT seed or-zero
//!INPUT subject
//!INPUT color radius=8
//!INPUT depth radius=8
//!INPUT albedo radius=8 optional
//!OUTPUT seed int4
//!PARAM stroke.light float 0 range=0..1
//!  The share of its width that a line loses in full light.

// How much of the object's own surface around the pixel is lit. Each tap votes, as a mean of the
// light would follow the few that are mixed with a bright background.
INLINE lane lit_share(PIXEL) {
    lane here = depth(0, 0), slack = 0.1f * frame_height() * footprint(lesser(here, 1e9f));
    lane per_usual = subject(0, 0).w / (subject(0, 0).z + 1e-20f), lit = 0.0f, weights = 1e-6f;
    ROLLED for (int i = 0; i < 81; i++) {
        int dx = 2 * (i % 9) - 8, dy = 2 * (i / 9) - 8;
        lane weight = pick(magnitude(depth(dx, dy) - here) < slack,
                           to_float((100 - dx * dx) * (100 - dy * dy)), 0.0f);
        lane light = luma(color(dx, dy)) * rough_inverse(luma(albedo(dx, dy)) + BLACK);
        lit += weight * fade(light * per_usual, 0.3f, 1.0f);
        weights += weight;
    }
    return lit / weights;
}

INLINE ivec4 stage(PIXEL) {
    ivec4 seed = seed(0, 0);
    if (none(is_seed(seed)))
        return no_seed();
    return lightened(seed, 1.0f - param(stroke_light) * lit_share(HERE));
}
