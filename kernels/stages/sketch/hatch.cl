//!DESC Shades with quick pencil strokes, in rows as a wrist makes them.
//!INPUT picture
//!INPUT shadow-matte or-skip
//!INPUT presence
//!OUTPUT picture half3
//!PARAM color color 0.16 0.14 0.2 range=0..1
//!  Multiplies what lies under a stroke.
//!PARAM strength float 0.75 range=0..1
//!  Of the darkest strokes.
//!PARAM pitch width 3.6px 0.75%
//!  From one stroke to the next.

// Each stroke has its own length, lean, place and pressure, and is pointed at both ends.
INLINE lane stroke(lane across, lane along, lane pitch) {
    lane row = round_down(across);
    along = along * (0.7f + 0.6f * speckle(row, 1.0f)) + 7.0f * speckle(row, 2.0f);
    lane number = round_down(along), way = 2.0f * (along - number) - 1.0f;
    lane luck = speckle(row, number + 3.0f), lean = speckle(number + 3.0f, row) - 0.5f;
    lane aside =
        across - row - 0.5f - 0.4f * lean * way - 0.2f * (luck - 0.5f) * (1.0f - square(way));
    lane half_width = 0.17f * pitch * (1.0f - square(square(way))) * (0.6f + 0.5f * luck);
    return limit(half_width + 0.5f - magnitude(aside) * pitch, 0.0f,
                 lesser(2.0f * half_width, 1.0f)) *
           (0.55f + 0.45f * luck);
}

INLINE vec3 stage(PIXEL) {
    lane shade = shadow_matte(0, 0) * presence(0, 0);
    if (none(shade > 0.0f))
        return picture(0, 0);
    lane pitch = greater(width_at(param(pitch), SKY), 2.0f);
    lane x = pixel_x() / pitch, y = pixel_y() / pitch;
    lane bow = 0.8f * waver(make3(0.035f * x, 0.035f * y, 0.0f), 3.0f);
    lane lead =
        stroke(0.8f * x + 0.6f * y + bow + 1.0f, (0.6f * x - 0.8f * y) * 0.09f + 999.0f, pitch);
    lead *= shade * param(strength) * (1.0f - 0.45f * speckle(pixel_x(), pixel_y()));
    return mul(picture(0, 0), lerp3(grey(1.0f), param(color), lead));
}
