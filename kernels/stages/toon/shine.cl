//!DESC Flat highlights and metals, from the light in the scene that the albedo cannot explain.
//!INPUT picture
//!INPUT color radius=1 or-skip
//!INPUT albedo radius=1 optional
//!INPUT emission radius=1 optional
//!INPUT depth
//!INPUT key
//!OUTPUT picture half3
//!PARAM threshold float 0.25 range=0..1000
//!  How much light beyond the diffuse makes a highlight, with 1 for full light.
//!PARAM color color 1.2 range=0..100
//!  Of highlights.
//!PARAM metal-steps float 0.8 range=0.1..8
//!  A metal's tones for each doubling of its brightness.
//!COST 24

INLINE vec3 reflected(PIXEL, int dx, int dy, lane gain) {
    return limit3(scale(sub(color(dx, dy), emission(dx, dy)), gain), 0.0f, 8.0f);
}

// The margin is wide, as a pool of light in a dark scene is several times the full light.
INLINE lane beyond_diffuse(vec3 light, vec3 albedo) {
    vec3 rest = add_scaled(light, albedo, -4.0f);
    return lesser(rest.x, lesser(rest.y, rest.z));
}

// Keeps the hue, and snaps the brightness to a few tones.
INLINE vec3 posterize(vec3 color, lane slope, lane steps) {
    lane brightness = greater(brightest(color), 1e-4f), tone = log_two(brightness) * steps;
    lane below = round_down(tone);
    lane up = soft_step(tone - below, 0.5f, lesser(1.44f * steps * slope / brightness, 1.0f));
    return scale(color,
                 lerp(two_to(below / steps), two_to((below + 1.0f) / steps), up) / brightness);
}

INLINE vec3 stage(PIXEL) {
    vec3 picture = picture(0, 0), albedo = has(albedo) ? albedo(0, 0) : grey(0.0f);
    lane gain = 1.0f / key(0, 0);
    vec3 centre = reflected(HERE, 0, 0, gain);
    mask surface = depth(0, 0) < SKY, metal = surface & (brightest(albedo) < BLACK);
    mask glint = surface & (beyond_diffuse(centre, albedo) > 0.25f * param(threshold));
    if (none(metal | glint))
        return picture;

    vec3 left = reflected(HERE, -1, 0, gain), right = reflected(HERE, 1, 0, gain);
    vec3 above = reflected(HERE, 0, -1, gain), below = reflected(HERE, 0, 1, gain);
    vec3 mean = scale(add(add(add(left, right), add(above, below)), centre), 0.2f);
    lane slope = 0.5f * root(square(brightest(right) - brightest(left)) +
                             square(brightest(below) - brightest(above)));
    // A lone bright pixel is noise, so a highlight needs its neighbours' support.
    lane across = beyond_diffuse(add(left, right), add(albedo(-1, 0), albedo(1, 0)));
    lane down = beyond_diffuse(add(above, below), add(albedo(0, -1), albedo(0, 1)));
    lane shine =
        lesser(0.2f * (across + down + beyond_diffuse(centre, albedo)), lesser(across, down));
    lane highlight = soft_step(shine, param(threshold), lesser(slope, param(threshold)));
    return pick3(metal, posterize(mean, slope, param(metal_steps)),
                 pick3(glint, lerp3(picture, param(color), highlight), picture));
}
