//!DESC Finds the borders of silhouettes, and those between their hidden and visible parts.
//!INPUT silhouette radius=1
//!OUTPUT cracks half2

// The hidden side owns a border, then the visible one; between objects, the redder.
INLINE lane crack(vec4 a, vec4 b) {
    mask differs = a.x != b.x || a.y != b.y || a.z != b.z || a.w != b.w;
    return crack_code(EDGE_DEPTH, one_if(differs), pick(a.w == b.w, b.x - a.x, b.w - a.w) > 0.0f);
}

INLINE vec2 stage(PIXEL) {
    vec4 here = silhouette(0, 0);
    return make2(crack(here, silhouette(1, 0)), crack(here, silhouette(0, 1)));
}
