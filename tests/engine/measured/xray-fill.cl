//!DESC The scene, with the silhouettes of marked objects filled in.
//!INPUT color
//!INPUT silhouette
//!OUTPUT picture half3
//!PARAM xray.opacity float 0.45 range=0..1
//!  Of the fill where the object is hidden. 0 leaves only its outline.
//!PARAM xray.visible-opacity float 0 range=0..1
//!  Of the fill where the object is visible.

INLINE vec3 stage(PIXEL) {
    vec4 s = silhouette(0, 0);
    lane opacity = pick(s.w > 1.0f, param(xray_opacity), s.w * param(xray_visible_opacity));
    return lerp3(color(0, 0), make3(s.x, s.y, s.z), opacity);
}
