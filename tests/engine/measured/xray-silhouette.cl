//!DESC The colour of each marked object's silhouette, by its stencil value and by whether it is hidden.
//!INPUT custom-depth
//!INPUT depth
//!INPUT stencil optional
//!OUTPUT silhouette half4
//!PARAM xray.palette colors 1 0.02 0.02, 1 0.75 0, 0 1 0.1, 0 0.3 1 range=0..100
//!  The colours of hidden parts for stencil values 1, 2 and so on, repeating.
//!PARAM xray.visible-palette colors 1 range=0..100
//!  The same for visible parts.
//!PARAM xray.bias float 0.0001 range=0..1
//!  How far behind the scene an object must be to count as hidden, relative to the distance.

// The colour, then 0 if unmarked, 1 if visible and 2 if hidden.
INLINE vec4 stage(PIXEL) {
    lane marked = custom_depth(0, 0);
    if (none(marked < SKY))
        return make4(0.0f, 0.0f, 0.0f, 0.0f);
    lane stencil = stencil(0, 0);
    mask hidden = marked > depth(0, 0) * (1.0f + param(xray_bias));
    vec3 color =
        pick3(hidden, palette(xray_palette, stencil), palette(xray_visible_palette, stencil));
    return pick4(marked < SKY && stencil >= 1.0f,
                 make4(color.x, color.y, color.z, 1.0f + one_if(hidden)),
                 make4(0.0f, 0.0f, 0.0f, 0.0f));
}
