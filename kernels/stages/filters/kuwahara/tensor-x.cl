//!DESC Blurs the tensor along x, by a Gaussian with a sigma of 2.
//!INPUT tensor radius=5,0
//!OUTPUT tensor float3

INLINE vec3 pair(PIXEL, int away) {
    return add(tensor(-away, 0), tensor(away, 0));
}

INLINE vec3 stage(PIXEL) {
    vec3 sum = scale(tensor(0, 0), 0.200566f);
    sum = add_scaled(sum, pair(HERE, 1), 0.176998f);
    sum = add_scaled(sum, pair(HERE, 2), 0.121649f);
    sum = add_scaled(sum, pair(HERE, 3), 0.065114f);
    sum = add_scaled(sum, pair(HERE, 4), 0.027144f);
    return add_scaled(sum, pair(HERE, 5), 0.008812f);
}
