//!DESC Thins lines as they recede.
//!DORMANT stroke.distance
//!INPUT seed or-zero
//!INPUT subject
//!OUTPUT seed int4
//!PARAM stroke.distance float 0 range=0..4
//!  How fast far lines thin. At 1, twice as far as `stroke.near` is half as wide.
//!PARAM stroke.near float 0 range=0..1000000
//!  Lines up to this depth keep their width. 0 measures the near things in each frame.

INLINE ivec4 stage(PIXEL) {
    ivec4 seed = seed(0, 0);
    if (none(is_seed(seed)))
        return no_seed();
    lane measured = (subject(0, 0).x + 1e-20f) / (subject(0, 0).y + 1e-20f);
    lane near = pick(param(stroke_near) > 0.0f, param(stroke_near), measured);
    lane beyond = remoteness(limit(seed_depth(seed), near, 1e9f)) - remoteness(near);
    return lightened(seed, two_to(-lesser(param(stroke_distance) * beyond, 10.0f)));
}
