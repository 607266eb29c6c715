//!DESC Gives a few flat tones to surfaces that reflect but have no albedo, as Cycles' metals.
//!INPUT picture
//!INPUT color radius=2 or-skip
//!INPUT albedo radius=2 optional
//!INPUT emission radius=2 optional
//!INPUT depth
//!INPUT key
//!INPUT meter
//!OUTPUT picture half3
//!PARAM steps float 0.6 range=0.1..8
//!  Tones for each doubling of the brightness.
//!COST 12

INLINE mask lacks_albedo(PIXEL, int dx, int dy) {
    return brightest(has(albedo) ? albedo(dx, dy) : grey(0.0f)) < BLACK;
}

// Fireflies are cut off.
INLINE vec3 reflected(PIXEL, int dx, int dy) {
    vec3 light = has(emission) ? sub(color(dx, dy), emission(dx, dy)) : color(dx, dy);
    lane most = 2.0f * key(0, 0);
    return make3(lesser(light.x, most), lesser(light.y, most), lesser(light.z, most));
}

// The mean reflection of 5x5 pixels, and the change of its brightness across one. The centre stands
// in for those that are not metal.
INLINE vec4 smoothed(PIXEL) {
    vec3 centre = reflected(HERE, 0, 0), sum = grey(0.0f);
    lane across = 0.0f, down = 0.0f;
    ROLLED for (int dy = -2; dy <= 2; dy++) {
        vec3 row[5], row_sum = grey(0.0f);
        ulane mixed = 0u;
        UNROLL for (int i = 0; i < 5; i++) {
            row[i] = reflected(HERE, i - 2, dy);
            mixed |= changes(albedo, i - 2, dy);
        }
        if (some(mixed != 0u))
            UNROLL for (int i = 0; i < 5; i++) row[i] =
                pick3(lacks_albedo(HERE, i - 2, dy), row[i], centre);
        UNROLL for (int i = 0; i < 5; i++) row_sum = add(row_sum, row[i]);
        sum = add(sum, row_sum);
        across += 2.5f * (brightest(row[4]) - brightest(row[0]));
        down += to_float(dy) * brightest(row_sum);
    }
    lane per_sample = 1.0f / (25.0f * key(0, 0));
    vec3 mean = limit3(scale(sum, per_sample), 0.0f, 2.0f);
    return make4(mean.x, mean.y, mean.z, 0.5f * per_sample * root(square(across) + square(down)));
}

// The brightness snapped to a tone, with an edge `slope` wide.
INLINE lane snapped(PIXEL, lane brightness, lane slope) {
    lane steps = param(steps), tone = log_two(brightness) * steps + 0.15f, lower = round_down(tone);
    lane up = soft_step(tone - lower, 0.5f, lesser(1.44f * steps * slope / brightness, 1.0f));
    return lerp(two_to((lower + 0.15f) / steps), two_to((lower + 1.15f) / steps), up);
}

INLINE vec3 stage(PIXEL) {
    vec3 picture = picture(0, 0);
    mask metal = lacks_albedo(HERE, 0, 0) && depth(0, 0) < SKY;
    if (none(metal))
        return picture;
    vec4 around = smoothed(HERE);
    vec3 mean = make3(around.x, around.y, around.z);
    lane brightness = greater(brightest(mean), 1e-4f), slope = 1.5f * around.w;

    // Gold mirrors a blue sky as grey, so some of a cool cast is taken out. A warm one is left, as
    // it mostly comes from small things that the metal hardly shows.
    vec4 meter = meter(0, 0);
    vec3 hue = mul(
        mean, make3(limit(1.0f / meter.z, 1.0f, 1.5f), 1.0f, limit(1.0f / meter.w, 0.75f, 1.0f)));
    hue = scale(hue, 1.0f / greater(brightest(hue), 1e-4f));
    // Black paint has no albedo either. Its sheen is dim and colourless, and it stays black.
    lane mirror =
        soft_step(brightness + 2.5f * (brightness - darkest(mean)), 0.24f, greater(slope, 0.08f));
    return pick3(metal, scale(hue, snapped(HERE, brightness, slope) * lerp(0.02f, 1.0f, mirror)),
                 picture);
}
