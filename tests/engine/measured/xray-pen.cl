//!DESC Outlines a silhouette in its own colour, in front of everything.
//!INPUT cracks radius=1 or-zero
//!INPUT silhouette
//!INPUT custom-depth
//!OUTPUT pen float3
//!PARAM outline.width width 2px 0.35%
//!  Around hidden parts. 0px leaves only the fill.
//!PARAM outline.visible-width width 1.2px 0.2%
//!  Around visible parts.

INLINE vec3 stage(PIXEL) {
    mask drawn = owned_crack() > 0.0f;
    if (none(drawn))
        return no_pen();
    vec4 s = silhouette(0, 0);
    vec3 width = pick3(s.w > 1.0f, param(outline_width), param(outline_visible_width));
    return pick3(
        drawn,
        make3(width_at(width, custom_depth(0, 0)), pack_ink(make3(s.x, s.y, s.z)), IN_FRONT_OF_ALL),
        no_pen());
}
