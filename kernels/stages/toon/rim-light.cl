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

// Whether a step leaves the surface. The step back shows a slope, which is no silhouette.
INLINE lane leaves(PIXEL, lane here, lane dx, lane dy) {
    lane ahead = nearness(here) - nearness(nearby(depth, dx, dy));
    lane behind = nearness(nearby(depth, -dx, -dy)) - nearness(here);
    lane fall =
        (ahead - limit(behind, 0.0f, 0.05f * magnitude(nearness(here)))) * per_footprint(here);
    return sat(fall / (0.04f * frame_height()) - 1.0f);
}

INLINE vec3 stage(PIXEL) {
    vec3 picture = picture(0, 0);
    mask surface = depth(0, 0) < SKY;
    if (none(surface))
        return picture;
    lane here = lesser(depth(0, 0), 1e9f), width = width_at(param(width), here);
    vec3 way = unit(make3(param(direction).x, -param(direction).y, 0.0f));
    lane far = greater(width - 1.0f, 0.0f), share = 0.0f;
    ROLLED for (int i = 0; i < 9; i++) { // a soft brush takes the stairs off the depth
        float dx = to_float(i % 3 - 1), dy = to_float(i / 3 - 1);
        share += leaves(HERE, here, way.x * far + dx, way.y * far + dy) *
                 ((2.0f - dx * dx) * (2.0f - dy * dy) / 16.0f);
    }
    share = pick(surface, share * sat(width) * rim_mask(0, 0) * alpha(0, 0), 0.0f);
    return add_scaled(picture, mul(param(color), lerp3(albedo(0, 0), grey(1.0f), 0.5f)), share);
}
