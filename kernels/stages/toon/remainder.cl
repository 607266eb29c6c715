//!DESC Keeps what albedo times light does not explain: as rendered, or on round things in flat tones.
//!INPUT color radius=2 or-skip
//!INPUT emission radius=2 optional
//!INPUT albedo optional
//!INPUT normal optional
//!INPUT alpha optional
//!INPUT roundness optional
//!INPUT highlight channels=4 optional
//!INPUT picture channels=3 optional
//!INPUT level channels=4 optional
//!INPUT depth
//!INPUT meter
//!INPUT key
//!OUTPUT picture half3
//!PARAM steps float 0.85 range=0.1..8
//!  Tones for each doubling of the brightness. A frame with no albedo gets twice as many.
//!COST 40

#define reflected(dx, dy) limit3(sub(color(dx, dy), emission(dx, dy)), 0.0f, SKY)

// The mean of the like colours around, and over how many doublings its brightness is uncertain.
INLINE vec4 smoothed(PIXEL, lane usual, float choosiness) {
    lane weights = 1e-9f, noise = 0.0f, across = 0.0f, down = 0.0f;
    vec3 sum = grey(0.0f);
    ROLLED for (int dy = -2; dy <= 2; dy++) UNROLL for (int dx = -2; dx <= 2; dx++) {
        vec3 tap = reflected(dx, dy);
        lane change = (brightest(tap) - usual) * rough_inverse(brightest(tap) + usual + 1e-9f);
        lane weight = sat(1.0f - choosiness * magnitude(change));
        weight *= sat(frame_height() / 60.0f + 1.0f - to_float(dx * dx + dy * dy));
        sum = add_scaled(sum, tap, weight);
        weights += weight;
        across += to_float(dx) * change * weight;
        down += to_float(dy) * change * weight;
        noise += magnitude(change) * weight;
    }
    lane slope = 1.3f * root(square(across) + square(down)) / weights;
    return join(scale(sum, 1.0f / weights), greater(slope, 8.0f * noise / weights - 6.0f * slope));
}

// The factor that takes a colour to its nearest tone. One of the tones is `anchor`.
INLINE lane to_tone(vec4 mean, lane anchor, lane steps) {
    lane up = log_two(brightest(xyz(mean)) / anchor + 1e-9f) * steps, part = up - round_down(up);
    return two_to((soft_step(part, 0.5f, lesser(steps * mean.w, 1.0f)) - part) / steps);
}

INLINE vec3 redrawn(PIXEL, vec3 scene, lane graphic) {
    if (!has(albedo)) { // fine detail may be texture, so the tone multiplies the pixel's own colour
        vec4 mean = smoothed(HERE, brightest(scene), 4.0f);
        return scale(scene, lerp(1.0f, to_tone(mean, 1.0f, 2.0f * param(steps)), graphic));
    }
    lane beside = greater(brightest(reflected(-1, 0)), brightest(reflected(1, 0)));
    vec4 mean = smoothed(HERE, lesser(brightest(scene), beside), 1.5f); // without a firefly
    lane tone = 1.1f * to_tone(mean, 0.7f * full_light(key(0, 0)), param(steps));
    vec3 plain = pick3(brightest(albedo(0, 0)) < BLACK, scene, xyz(mean));
    return lerp3(plain, scale(xyz(mean), tone), graphic);
}

INLINE vec3 stage(PIXEL) {
    // The far background stays as rendered, and so does what mixes with a transparent one.
    lane depth = depth(0, 0), drawn = foreground(pick(depth < SKY, depth, 0.0f), meter(0, 0));
    mask sky = has(albedo) ? is_sky(depth, normal(0, 0)) : depth >= SKY;
    drawn = pick(sky, 0.0f, drawn * one_if(alpha(0, 0) >= 0.999f));
    lane explained = has(albedo) ? fade(level(0, 0).w, 0.4f, 0.9f) : 0.0f;
    vec3 scene = reflected(0, 0), picture = some(drawn > 0.0f) ? picture(0, 0) : scene;
    if (some(explained < 1.0f && drawn > 0.0f)) {
        lane graphic = has(roundness) ? roundness(0, 0) : 1.0f;
        lane shine = pick(explained < 1.0f, graphic * highlight(0, 0).w, 0.0f);
        explained = greater(explained, graphic * sat(4.0f * explained));
        picture = lerp3(redrawn(HERE, scene, graphic), picture, explained);
        picture = lerp3(picture, xyz(highlight(0, 0)), shine);
    }
    return add_scaled(lerp3(scene, picture, drawn), emission(0, 0), one_if(depth >= SKY));
}
