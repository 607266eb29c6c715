//!DESC The width and the ink of the line that starts at a pixel, by the kind of its edge.
//!INPUT cracks radius=1 or-zero
//!INPUT depth
//!INPUT albedo optional
//!OUTPUT pen float3
//!PARAM outline.width width 1.7px 0.26%
//!  Of silhouettes, and of other steps in depth.
//!PARAM outline.color color 0.006 0.005 0.01 range=0..1
//!  The ink of outlines.
//!PARAM outline.tint float 0.04 range=0..1
//!  How far the ink of outlines moves towards the albedo.
//!PARAM id-edge.width width 1.4px 0.2%
//!  Where objects touch, or one part lies just over another.
//!PARAM id-edge.color color 0.006 0.005 0.01 range=0..1
//!  The ink where objects touch.
//!PARAM id-edge.tint float 0.04 range=0..1
//!  How far that ink moves towards the albedo.
//!PARAM material-edge.width width 0.8px 0.12%
//!  Where materials meet.
//!PARAM material-edge.color color 0.006 0.005 0.01 range=0..1
//!  The ink where materials meet.
//!PARAM material-edge.tint float 0.1 range=0..1
//!  How far that ink moves towards the albedo.
//!PARAM crease.width width 0.9px 0.14%
//!  Of creases.
//!PARAM crease.color color 0.006 0.005 0.01 range=0..1
//!  The ink of creases.
//!PARAM crease.tint float 0.08 range=0..1
//!  How far the ink of creases moves towards the albedo.
//!PARAM color-edge.width width 0.8px 0.12%
//!  Of colour edges.
//!PARAM color-edge.color color 0.006 0.005 0.01 range=0..1
//!  The ink of colour edges.
//!PARAM color-edge.tint float 0.1 range=0..1
//!  How far the ink of colour edges moves towards the albedo.
//!COST 10

#define BY_KIND(pick, outline, id_edge, material_edge, crease, color_edge)                         \
    pick(is_at_least(code, EDGE_DEPTH), outline,                                                   \
         pick(is_at_least(code, EDGE_ID), id_edge,                                                 \
              pick(is_at_least(code, EDGE_MATERIAL), material_edge,                                \
                   pick(is_at_least(code, EDGE_CREASE), crease, color_edge))))

INLINE vec3 stage(PIXEL) {
    lane code = owned_crack();
    if (none(code > 0.0f))
        return no_pen();
    lane depth = depth(0, 0);
    vec3 widths = BY_KIND(pick3, param(outline_width), param(id_edge_width),
                          param(material_edge_width), param(crease_width), param(color_edge_width));
    vec3 color = BY_KIND(pick3, param(outline_color), param(id_edge_color),
                         param(material_edge_color), param(crease_color), param(color_edge_color));
    lane tint = BY_KIND(pick, param(outline_tint), param(id_edge_tint), param(material_edge_tint),
                        param(crease_tint), param(color_edge_tint));
    lane width = width_at(widths, depth) * crack_strength(code);
    vec3 albedo = has(albedo) ? albedo(0, 0) : grey(0.0f);
    // An outline of no width still keeps farther lines off its object.
    mask drawn = is_at_least(code, EDGE_DEPTH) || (code > 0.0f && width > 0.0f);
    return pick3(drawn, make3(width, pack_ink(lerp3(color, albedo, tint)), depth), no_pen());
}
