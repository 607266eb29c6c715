//!DESC A flat band of light along the side of each thing that faces a back light.
//!DORMANT width
//!SIDELONG
//!INPUT picture
//!INPUT depth radius=reach
//!INPUT albedo optional
//!INPUT rim-mask optional
//!INPUT alpha optional
//!OUTPUT picture half3
//!PARAM width width 0
//!  Of the band, from the silhouette inwards. An outline covers part of it.
//!PARAM color color 0.9 0.8 0.6 range=0..100
//!  The light that it adds.
//!PARAM direction vector 1 0.6 0 range=-1000..1000
//!  Towards the back light in the picture: to the right, and upwards.

// How much farther the surface is at an offset, in footprints.
INLINE lane fall(PIXEL, lane here, lane dx, lane dy) {
    return (nearness(here) - nearness(nearby(depth, dx, dy))) * per_footprint(here);
}

INLINE vec3 stage(PIXEL) {
    vec3 picture = picture(0, 0);
    mask surface = depth(0, 0) < SKY;
    if (none(surface))
        return picture;
    lane here = lesser(depth(0, 0), 1e9f), width = width_at(param(width), here);
    vec3 way = unit(make3(param(direction).x, -param(direction).y, 0.0f));
    lane far = greater(width - 1.0f, 0.0f), share = 0.0f;
    // The way back shows the surface's own slope, which is no silhouette.
    lane rise = greater(-fall(HERE, here, -way.x * width, -way.y * width), 0.0f);
    ROLLED for (int i = 0; i < 9; i++) { // a soft brush takes the stairs off the depth
        float dx = to_float(i % 3 - 1), dy = to_float(i / 3 - 1);
        lane step = fall(HERE, here, way.x * far + dx, way.y * far + dy) - rise;
        share += fade(step / frame_height(), 0.04f, 0.08f) * (2.0f - dx * dx) * (2.0f - dy * dy);
    }
    // A floor that runs to the horizon has no rim.
    share *= fade(rise / greater(width, 1.0f), 10.0f, 6.0f) / 16.0f;
    share = pick(surface, share * sat(width) * rim_mask(0, 0) * alpha(0, 0), 0.0f);
    return add_scaled(picture, mul(param(color), lerp3(albedo(0, 0), grey(1.0f), 0.5f)), share);
}
