// What all passes over meshes know of a material. FEATURES is a constant: bit i for map i, and so on.
const int COLOR = 0, NORMAL = 1, GLOSS = 2, EMISSION = 3, OCCLUSION = 4, OPACITY = 5, SHADE = 6;
const int CUT_OUT = 7;
#define HAS(feature) ((FEATURES >> feature & 1) != 0)

in vec3 position, normal;
in vec4 uv, tint;
in float stepped_light;

layout(binding = 0) uniform sampler2D maps[7];
uniform mat3 map_transforms[7];
uniform int map_sets[7];
uniform vec4 color_factor;
uniform vec3 emission_factor, shade_factor;
uniform float alpha_cutoff; // over 1 for a veil
uniform bool orthographic, unlit, mtoon;

#define MAP_UV(map) (map_transforms[map] * vec3(map_sets[map] == 0 ? uv.xy : uv.zw, 1)).xy
#define SAMPLE(map) (HAS(map) ? texture(maps[map], MAP_UV(map)) : vec4(1))

vec4 base_color() {
    return color_factor * tint * SAMPLE(COLOR) * vec4(1, 1, 1, SAMPLE(OPACITY).g);
}

// What MToon's shade multiplies.
vec3 shade_base(vec3 base) {
    vec3 own = shade_factor * SAMPLE(SHADE).rgb;
    return mtoon ? own : base;
}

void cut_out(float alpha) {
    if (HAS(CUT_OUT) && alpha < alpha_cutoff)
        discard;
}

vec3 to_eye() {
    return orthographic ? vec3(0, 0, 1) : normalize(-position);
}
