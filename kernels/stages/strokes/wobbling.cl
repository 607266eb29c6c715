//!DESC Lets lines stray from their edges and vary in width, as a hand's do.
//!DORMANT stroke.wobble stroke.pressure
//!SIDELONG
//!INPUT seed or-zero
//!INPUT depth radius=3
//!INPUT position radius=3 optional
//!OUTPUT seed int4
//!PARAM stroke.wobble width 0
//!  The furthest that a line strays.
//!PARAM stroke.pressure float 0 range=0..1
//!  The share of its width that a line loses where the hand is lightest.
//!PARAM stroke.wavelength float 8 range=0.5..100
//!  From one swing to the next, in percent of the picture's height.
//!PARAM stroke.boil float 0 range=0..1000
//!  Wobble and pressure are drawn anew every so many frames. 0 holds them.

// At a silhouette the surface runs away from the eye, and one pixel's point would jump about.
INLINE vec3 mean_position(PIXEL, lane here) {
    vec3 centre = position(0, 0), sum = grey(0.0f);
    lane weights = 1e-6f, per_slack = 1.0f / (0.15f * frame_height() * footprint(here));
    ROLLED for (int i = 0; i < 49; i++) {
        int dx = i % 7 - 3, dy = i / 7 - 3;
        lane weight = sat(1.0f - magnitude(lesser(depth(dx, dy), 1e9f) - here) * per_slack);
        sum = add_scaled(sum, sub(position(dx, dy), centre), weight);
        weights += weight;
    }
    return add_scaled(centre, sum, 1.0f / weights);
}

INLINE vec3 hand(vec3 place, lane take) {
    return make3(waver(place, take), waver(make3(place.y, place.z, -place.x), take + 0.5f),
                 waver(scale(make3(place.z, -place.x, place.y), 1.3f), take + 1.3f));
}

// The pattern is fixed in the scene. So that it keeps its size in the picture, it comes in every
// power of two, and the two nearest are blended.
INLINE vec3 hand_on_surface(PIXEL, lane wavelength, lane take) {
    lane here = limit(depth(0, 0), 1e-6f, 1e9f);
    lane octave = log_two(wavelength * footprint(here)), low = round_down(octave);
    vec3 place = scale(mean_position(HERE, here), two_to(-low));
    lane blend = sat(2.0f * (octave - low) - 0.5f);
    return lerp3(hand(place, take), hand(scale(place, 0.5f), take), blend);
}

INLINE ivec4 stage(PIXEL) {
    ivec4 seed = seed(0, 0);
    if (none(is_seed(seed)))
        return no_seed();
    lane wavelength = 0.01f * param(stroke_wavelength) * frame_height(), hold = param(stroke_boil);
    lane take =
        pick(hold > 0.0f,
             round_down((to_float(frame_number() & 0xffff) - 0.5f) / greater(hold, 1.0f)), 0.0f);
    vec3 swing = has(position)
                     ? hand_on_surface(HERE, wavelength, take)
                     : hand(scale(make3(pixel_x(), pixel_y(), 0.0f), 1.0f / wavelength), take);
    // A hairline keeps to its own pixel.
    lane most = pick(is_seed(seed) && seed_length(seed) != HAIRLINE_LENGTH,
                     width_at(param(stroke_wobble), depth(0, 0)), 0.0f);
    most *= lesser(1.4f, rough_inverse_root(square(swing.x) + square(swing.y) + 1e-6f));
    // Seeds that slide far along their stroke get lost in the flood.
    vec2 tangent = seed_tangent(seed);
    lane slide = 0.7f * (swing.x * tangent.x + swing.y * tangent.y);
    seed =
        seed_from(seed, most * (swing.x - slide * tangent.x), most * (swing.y - slide * tangent.y));
    return lightened(seed, 1.0f - param(stroke_pressure) * sat(0.5f + 0.8f * swing.z));
}
