//!DESC Tints the paper with watercolour: pale, uneven, grainy, and cool in shadow.
//!INPUT picture
//!INPUT band channels=3 optional
//!INPUT level channels=4 optional
//!INPUT key
//!INPUT presence
//!INPUT albedo optional
//!INPUT color optional
//!INPUT alpha optional
//!OUTPUT picture half3
//!PARAM strength float 0.7 range=0..1
//!  How much of the surfaces' colour is laid on. 0 leaves a pencil drawing.
//!PARAM sky float 0.3 range=0..1
//!  The same for the sky and the far background.
//!PARAM shadow color 0.6 0.62 0.8 range=0..1
//!  A second wash, over shadows.
//!PARAM mottle float 0.5 range=0..1
//!  How unevenly the paint has dried.

// Where the light does not explain the colour, as on metal and glass, that is painted.
INLINE vec3 pigment(PIXEL) {
    if (!has(color))
        return albedo(0, 0);
    lane full = has(albedo) ? full_light(key(0, 0)) : 1.0f;
    vec3 seen = scale(color(0, 0), 1.0f / (full * greater(alpha(0, 0), 1e-3f)));
    seen = scale(seen, 1.0f / greater(brightest(seen), 1.0f));
    return has(albedo) ? lerp3(seen, albedo(0, 0), fade(level(0, 0).w, 0.2f, 0.7f)) : seen;
}

// Around 0: puddles that follow the picture's size, and grains that follow the paper's.
INLINE lane unevenness(PIXEL) {
    vec3 place = scale(make3(pixel_x(), pixel_y(), 0.0f), 3.0f / frame_height());
    lane slow = waver(place, 0.0f),
         middle = waver(make3(3.1f * place.y, 2.7f * place.x, slow), 1.0f);
    lane fast = waver(make3(11.0f * place.x, -13.0f * place.y, 2.0f * middle), 2.0f);
    lane grains = speckle(pixel_x(), pixel_y()) + speckle(pixel_x() + 1.0f, pixel_y()) +
                  speckle(pixel_x(), pixel_y() + 1.0f) - 1.5f;
    return 0.45f * slow + 0.3f * middle + 0.14f * fast + 0.16f * grains;
}

// Of one channel. Watercolour keeps its hue and lets the paper through, so dark paint comes out
// pale.
INLINE lane glaze(lane pigment, lane most, lane amount) {
    lane darkness = log_two(sat(most) * 0.97f + 0.03f),
         hue = log_two(sat(pigment) * 0.97f + 0.03f) - darkness;
    return two_to(amount * (0.6f * darkness + 1.1f * hue));
}

INLINE vec3 stage(PIXEL) {
    lane near = presence(0, 0);
    lane load = greater(1.0f + param(mottle) * unevenness(HERE), 0.0f);
    lane amount = load * lerp(param(sky), param(strength), near);
    lane shade = has(band) ? load * near * sat(1.0f - luma(band(0, 0))) : 0.0f;
    vec3 paint = pigment(HERE);
    lane most = brightest(paint);
    vec3 tint = make3(glaze(paint.x, most, amount), glaze(paint.y, most, amount),
                      glaze(paint.z, most, amount));
    return mul(mul(picture(0, 0), tint),
               limit3(lerp3(grey(1.0f), param(shadow), shade), 0.0f, 1.0f));
}
