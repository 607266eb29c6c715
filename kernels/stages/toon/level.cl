//!DESC The light's brightness, red and blue, with 1 for full light; and how well it explains the colour.
//!INPUT lighting channels=4 or-skip
//!INPUT key
//!INPUT depth
//!INPUT albedo optional
//!INPUT color optional
//!INPUT emission optional
//!INPUT normal optional
//!INPUT alpha optional
//!OUTPUT level half4

// Light far above the bands explains nothing, and is left to the remainder.
INLINE vec4 stage(PIXEL) {
    mask surface = !is_sky(depth(0, 0), normal(0, 0)) && brightest(albedo(0, 0)) >= BLACK;
    if (none(surface))
        return join(grey(1.0f), 0.0f);
    lane dim = 1.0f / full_light(key(0, 0)), whole = has(normal) ? wholeness(normal(0, 0)) : 1.0f;
    vec3 light = scale(xyz(lighting(0, 0)), dim), albedo = albedo(0, 0);
    mask catcher = is_catcher(color(0, 0), alpha(0, 0));
    light = pick3(catcher, grey(1.0f - alpha(0, 0)), light);
    lane over = pick(catcher, 1.0f, greater((1.0f - 0.2f * whole) * luma(light), 1.0f));
    // Any paint has some sheen, which the bands flatten. In fog it is haze, and must stay.
    lane sheen = whole * lesser(0.5f * luma(albedo), 0.05f);
    lane seen = has(albedo) ? luma(sub(color(0, 0), emission(0, 0))) * dim - sheen : 0.0f;
    lane excess = seen * over * rough_inverse(luma(mul(albedo, light)) + 1e-4f * over);
    vec3 kept = scale(make3(luma(light), light.x, light.z), rough_inverse(over));
    vec4 level = join(kept, fade(excess, 1.4f + 0.6f * whole, 1.1f));
    return pick4(surface, level, join(grey(1.0f), 0.0f));
}
