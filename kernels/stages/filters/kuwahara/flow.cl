//!DESC The unit vector across the picture's edges, and their anisotropy from 0 to 1.
//!INPUT tensor
//!OUTPUT flow float3

// The tensor's eigenvalues are mean + spread and mean - spread.
INLINE vec3 stage(PIXEL) {
    vec3 t = tensor(0, 0);
    lane mean = 0.5f * (t.x + t.y), lean = 0.5f * (t.x - t.y);
    lane spread = root(square(lean) + square(t.z));
    // Of the first eigenvector's two forms, this takes the one in which nothing cancels.
    lane most = spread + magnitude(lean) + 1e-9f;
    lane x = pick(lean < 0.0f, t.z, most), y = pick(lean < 0.0f, most, t.z);
    lane shorten = inverse_root(square(x) + square(y));
    return make3(x * shorten, y * shorten, spread / (mean + 1e-4f));
}
