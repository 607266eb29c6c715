//!DESC Notes the kind of each seed's edge, while a matte is wanted.
//!DORMANT
//!INPUT seed or-zero
//!INPUT cracks radius=1
//!OUTPUT seed int4

INLINE ivec4 stage(PIXEL) {
    ivec4 seed = seed(0, 0);
    return none(is_seed(seed)) ? no_seed() : with_kind(seed, owned_crack());
}
