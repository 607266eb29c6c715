//!DESC Gives a few flat tones to surfaces that reflect but have no albedo, as Cycles' metals.
//!INPUT picture
//!INPUT color radius=2 or-skip
//!INPUT albedo radius=2 optional
//!INPUT emission radius=2 optional
//!INPUT depth
//!INPUT key
//!OUTPUT picture half3
//!PARAM steps float 0.6 range=0.1..8
//!  Tones for each doubling of the brightness.
//!COST 12

INLINE mask lacks_albedo(PIXEL, int dx, int dy) {
    return brightest(has(albedo) ? albedo(dx, dy) : grey(0.0f)) < BLACK;
}

INLINE vec3 reflected(PIXEL, int dx, int dy) {
    return limit3(scale(sub(color(dx, dy), emission(dx, dy)), 1.0f / key(0, 0)), 0.0f, 2.0f);
}

// The mean of the two pixels to one side, where they are metal too.
INLINE vec3 beside(PIXEL, vec3 centre, int dx, int dy) {
    vec3 near = pick3(lacks_albedo(HERE, dx, dy), reflected(HERE, dx, dy), centre);
    return lerp3(near,
                 pick3(lacks_albedo(HERE, 2 * dx, 2 * dy), reflected(HERE, 2 * dx, 2 * dy), near),
                 0.35f);
}

INLINE vec3 stage(PIXEL) {
    vec3 picture = picture(0, 0);
    mask metal = (depth(0, 0) < SKY) & lacks_albedo(HERE, 0, 0);
    if (none(metal))
        return picture;

    vec3 centre = reflected(HERE, 0, 0);
    vec3 left = beside(HERE, centre, -1, 0), right = beside(HERE, centre, 1, 0);
    vec3 above = beside(HERE, centre, 0, -1), below = beside(HERE, centre, 0, 1);
    vec3 mean = scale(add(add(add(left, right), add(above, below)), centre), 0.2f);
    lane slope = 0.4f * root(square(brightest(right) - brightest(left)) +
                             square(brightest(below) - brightest(above)));

    // The hue stays, and the brightness snaps to a tone. Black paint, which only has a sheen, stays
    // black.
    lane brightness = greater(brightest(mean), 1e-4f), steps = param(steps);
    lane tone = log_two(brightness) * steps + 0.4f, lower = round_down(tone);
    lane up = soft_step(tone - lower, 0.5f, lesser(1.44f * steps * slope / brightness, 1.0f));
    lane snapped = lerp(two_to((lower - 0.2f) / steps), two_to((lower + 0.8f) / steps), up);
    snapped *= sat(brightness * 20.0f - 1.0f);
    return pick3(metal, scale(mean, snapped / brightness), picture);
}
