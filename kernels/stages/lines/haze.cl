//!DESC Thins the lines of what the picture does not show: things lost in haze, a sky's box, a shadow catcher.
//!INPUT pen or-zero
//!INPUT range or-skip
//!INPUT cracks radius=1
//!INPUT color radius=2
//!INPUT depth radius=1
//!INPUT albedo optional
//!INPUT alpha radius=1 optional
//!INPUT custom-depth optional
//!OUTPUT pen float3
//!PARAM contrast float 0.15 range=0..10
//!  Far lines are whole where the colours beside them differ by this, on a square-root scale. 0 keeps all.
//!COST 10

// The colour so many pixels along an axis, averaged across it.
INLINE vec3 tone(PIXEL, int along, int dx, int dy) {
    int x = along * dx, y = along * dy;
    vec3 sum = grey(0.0f);
    ROLLED for (int i = -2; i <= 2; i++) sum = add(sum, color(x + i * dy, y + i * dx));
    vec3 mean = limit3(scale(sum, 0.2f), 0.0f, 1.0f);
    return make3(rough_root(mean.x), rough_root(mean.y), rough_root(mean.z));
}

// Of an edge or of a thin thing.
INLINE lane contrast_along(PIXEL, int dx, int dy) {
    vec3 before = tone(HERE, -2, dx, dy), here = tone(HERE, 0, dx, dy),
         after = tone(HERE, 2, dx, dy);
    lane thin = lesser(distance_squared(before, here), distance_squared(here, after));
    return rough_root(greater(distance_squared(before, after), thin));
}

// How far the colour must vouch for a line. Near things that match their background keep their
// lines, which they need most; haze is where things are far for this frame. A sky's box is no
// surface: it has no albedo, and lies behind the rest.
INLINE lane doubt(PIXEL, lane code) {
    vec4 range = range(0, 0);
    lane depth = lesser(lesser(depth(0, 0), lesser(depth(-1, 0), depth(1, 0))),
                        lesser(depth(0, -1), depth(0, 1)));
    lane beyond = remoteness(lesser(depth, 1e9f)) - range.y / greater(range.x, 1e-6f);
    mask unlit = brightest(albedo(0, 0)) < BLACK && !is_at_least(code, EDGE_MATERIAL);
    lane colored = sat(1e4f * (range.w - square(range.z)) - 1.0f);
    mask exempt = !is_at_least(code, EDGE_COLOR) || custom_depth(0, 0) < SKY;
    return pick(exempt, 0.0f, sat(pick(unlit, 8.0f * beyond + 1.5f, beyond - 0.5f)) * colored);
}

INLINE lane presence(PIXEL) {
    lane most = greater(greater(alpha(-1, 0), alpha(1, 0)), greater(alpha(0, -1), alpha(0, 1)));
    return pick(custom_depth(0, 0) < SKY, 1.0f, sat(3.0f * greater(most, alpha(0, 0)) - 0.5f));
}

INLINE vec3 stage(PIXEL) {
    vec3 pen = pen(0, 0);
    if (none(is_pen(pen)))
        return no_pen();
    lane code = owned_crack(), doubted = pick(is_pen(pen), doubt(HERE, code), 0.0f), seen = 1.0f;
    if (some(doubted > 0.0f)) {
        mask upright = greater(cracks(0, 0).x, left_crack()) >= code;
        lane shown = 0.0f;
        FOR_EACH_AXIS(dx, dy) {
            // A sky's gradient must not vouch for a seam that runs along it.
            mask counts = is_at_least(code, EDGE_DEPTH) || upright == everywhere(dx != 0);
            shown = greater(shown, pick(counts, contrast_along(HERE, dx, dy), 0.0f));
        }
        seen = 1.0f - doubted * sat(1.2f - 1.2f * (shown + 1e-6f) / (param(contrast) + 1e-9f));
    }
    return pick3(is_pen(pen), make3(pen.x * seen * presence(HERE), pen.y, pen.z), no_pen());
}
