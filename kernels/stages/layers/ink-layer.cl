//!DESC The ink alone, in its own colours, with the alpha that gives the picture when it is put over `fill`.
//!INPUT line or-zero
//!INPUT seed
//!INPUT picture
//!INPUT fill channels=4
//!INPUT alpha optional
//!OUTPUT lines rgba

// `ink` blends on a square-root scale and a compositor blends light, so the coverage will not do.
// This is how far the picture lies from the fill towards the ink; the coverage decides if they
// match.
INLINE vec4 stage(PIXEL) {
    lane line = line(0, 0);
    if (none(line > 0.0f))
        return make4(0.0f, 0.0f, 0.0f, 0.0f);
    vec4 fill = fill(0, 0);
    vec3 roots = seed_ink_root(seed(0, 0)), ink = mul(roots, roots);
    vec3 paper = xyz(fill), way = sub(ink, paper);
    lane gone = dot3(sub(picture(0, 0), paper), way) + (alpha(0, 0) - fill.w) * (1.0f - fill.w);
    lane share = sat((gone + 1e-5f * line) / (dot3(way, way) + square(1.0f - fill.w) + 1e-5f));
    share = pick(line > 0.0f && line < 1.0f, share, line);
    return join(scale(ink, share), share);
}
