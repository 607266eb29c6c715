//!DESC Lets the fill show through lines that are not opaque.
//!DORMANT stroke.opacity stroke.grain
//!INPUT picture
//!INPUT fill channels=4
//!INPUT line
//!INPUT seed
//!OUTPUT picture half3
//!USES stroke.opacity stroke.grain

INLINE vec3 stage(PIXEL) {
    vec3 veiled = lerp3(xyz(fill(0, 0)), picture(0, 0), seed_opacity(seed(0, 0)));
    return pick3(line(0, 0) > 0.0f, veiled, picture(0, 0));
}
