//!DESC Prints greys in black and white: screentone for the surface's darkness, hatching for shadow.
//!INPUT picture
//!INPUT band channels=3 optional
//!INPUT depth
//!INPUT albedo optional
//!INPUT color optional
//!INPUT emission optional
//!INPUT level channels=4 optional
//!INPUT key
//!INPUT meter
//!OUTPUT picture half3
//!PARAM ink color 0.006 0.005 0.01 range=0..1
//!  Of the dots and the hatching.
//!PARAM pitch width 4px 0.6%
//!  From one dot, or one stroke, to the next.
//!PARAM white float 0.26 range=0..1
//!  Surfaces at least this bright are left blank.
//!PARAM black float 0.03 range=0..1
//!  Surfaces at most this bright are solid ink.
//!PARAM hatching float 0.33 range=0..1
//!  How much of a shadow its strokes cover.

// From the middle of the nearest cell, -0.5..0.5.
INLINE lane within_cell(lane position) {
    return position - round_down(position) - 0.5f;
}

INLINE vec3 stage(PIXEL) {
    vec3 paper = picture(0, 0);
    lane glow = brightest(emission(0, 0));
    mask skybox = brightest(albedo(0, 0)) < BLACK && foreground(depth(0, 0), meter(0, 0)) < 1.0f;
    mask surface = depth(0, 0) < SKY && !skybox && glow < 0.5f;
    if (none(surface))
        return paper;
    // A whole number of pixels along each axis keeps the pattern free of moire.
    lane period = round_down(1.414f * greater(width_at(param(pitch), SKY), 2.0f) + 0.5f);
    lane pitch = 0.7071f * period, frequency = 1.0f / period;
    lane u = within_cell((pixel_x() + pixel_y()) * frequency) * pitch;
    lane v = within_cell((pixel_x() - pixel_y()) * frequency) * pitch;

    // Where the light does not explain the colour, as on metal and glass or in fog, that is
    // printed.
    lane explained = has(color) ? (has(albedo) ? fade(level(0, 0).w, 0.4f, 0.6f) : 0.0f) : 1.0f;
    lane full = has(albedo) ? full_light(key(0, 0)) : 1.0f;
    lane brightness = lerp(luma(color(0, 0)) / full, luma(albedo(0, 0)), explained);
    lane radius = pitch * pick(brightness < 0.4f * param(white), 0.34f, 0.22f);
    lane dot = pick(brightness < param(white),
                    sat(radius + 0.5f - rough_root(square(u) + square(v))), 0.0f);
    dot = greater(dot, one_if(brightness <= param(black)));

    // Strokes run between the rows of dots.
    lane half_width = 0.5f * pitch * param(hatching);
    lane stroke = limit(half_width + 0.5f - (0.5f * pitch - magnitude(u)), 0.0f,
                        lesser(2.0f * half_width, 1.0f));
    lane shadow = has(band) ? sat(1.0f - luma(band(0, 0))) : 0.0f;
    lane coverage = pick(surface, greater(dot, stroke * shadow), 0.0f);
    return lerp3(paper, mul(param(ink), paper), 1.0f - square(1.0f - coverage));
}
