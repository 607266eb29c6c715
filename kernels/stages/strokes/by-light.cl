//!DESC Thins lines where the scene's light falls on their object.
//!DORMANT stroke.light
//!INPUT seed or-zero
//!INPUT subject
//!INPUT color radius=6
//!INPUT depth radius=6
//!INPUT albedo radius=6 optional
//!OUTPUT seed int4
//!PARAM stroke.light float 0 range=0..1
//!  The share of its width that a line loses in full light.

// Of the object's own surface around the pixel, with 1 for the frame's usual light.
INLINE lane light_here(PIXEL) {
    lane here = depth(0, 0), slack = 40.0f * footprint(lesser(here, 1e9f));
    lane seen = 0.0f, paint = 0.05f;
    ROLLED for (int i = 0; i < 49; i++) {
        int dx = 2 * (i % 7) - 6, dy = 2 * (i / 7) - 6;
        mask own = magnitude(depth(dx, dy) - here) < slack;
        seen += pick(own, lesser(luma(color(dx, dy)), 8.0f * luma(albedo(dx, dy))), 0.0f);
        paint += pick(own, luma(albedo(dx, dy)), 0.0f);
    }
    return seen * subject(0, 0).w / (paint * subject(0, 0).z + 1e-20f);
}

INLINE ivec4 stage(PIXEL) {
    ivec4 seed = seed(0, 0);
    if (none(is_seed(seed)))
        return no_seed();
    return lightened(seed, 1.0f - param(stroke_light) * sat(1.4f * light_here(HERE) - 0.4f));
}
