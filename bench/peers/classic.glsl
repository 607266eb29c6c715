// The effects of `classic`, shared by the single shader and the chain. Row 0 is the top one.

layout(binding = 0) uniform sampler2D color_map;
layout(binding = 1) uniform sampler2D albedo_map;
layout(binding = 2) uniform sampler2D normal_map;
layout(binding = 3) uniform sampler2D depth_map;
layout(binding = 4) uniform sampler2D custom_depth_map;
layout(binding = 5) uniform usampler2D stencil_map;

layout(std140, binding = 0) uniform Params {
    vec3 band_shadow;
    float band_threshold;
    vec3 specular_color;
    float specular_threshold;
    vec3 outline_color;
    float outline_threshold;
    float tint_strength, crease_limit, crease_strength, rim_intensity;
    float xray_bias, xray_opacity, exposure, outline_bend;
    vec4 palette[4];
};

const float SKY = 1e9;

ivec2 pixel; // set first by main

// The sampler clamps to the frame. On llvmpipe this is also faster than texelFetch.
#define NEAR(map, dx, dy) textureLodOffset(map, (vec2(pixel) + 0.5) / vec2(SIZE), 0.0, ivec2(dx, dy))
#define HERE(map) NEAR(map, 0, 0)

float luma(vec3 color) {
    return dot(color, vec3(0.3, 0.59, 0.11));
}

// Minimax polynomials, as in the Halide peer.
vec3 from_srgb(vec3 c) {
    vec3 high = 0.70575315 + c * (-0.36264381 + c * 0.11366233);
    vec3 curve = 0.0008885973 + c * (0.03376838 + c * (0.50891493 + c * high));
    return mix(curve, c * (1.0 / 12.92), lessThan(c, vec3(0.04045)));
}

vec3 to_srgb(vec3 c) {
    vec3 s = sqrt(c);
    vec3 curve = -0.031968522 + s * (1.3575303 + s * (-0.54067526 + s * 0.21700091));
    return mix(curve, c * 12.92, lessThan(c, vec3(0.0031308)));
}

vec3 scene_color() {
    return clamp(HERE(color_map).rgb, 0.0, 65504.0);
}

vec3 surface_albedo() {
    return HARDWARE_DECODE ? HERE(albedo_map).rgb : from_srgb(HERE(albedo_map).rgb);
}

float recovered_light(vec3 color, vec3 albedo) {
    return luma(color) / max(luma(albedo), 1e-6);
}

// x: the lit band; y: the highlight.
vec2 bands(float light) {
    return vec2(light >= band_threshold, light > specular_threshold);
}

vec3 sky_tint(vec3 color, vec3 albedo, float light) {
    vec3 ratio = mix(color / max(albedo, 1e-6), vec3(light), lessThan(albedo, vec3(1e-3)));
    vec3 ambient = min(ratio, 1.0);
    float level = luma(ambient);
    return level > 1e-6 ? mix(vec3(1.0), ambient / level, tint_strength) : vec3(1.0);
}

vec3 shade(vec3 color, vec3 albedo, vec2 band, vec3 tint) {
    vec3 shaded = (albedo * mix(band_shadow, vec3(1.0), band.x) + band.y * specular_color) * tint;
    return all(lessThan(albedo, vec3(0.003))) ? color : shaded;
}

float outline(float centre) {
#define D(dx, dy) NEAR(custom_depth_map, dx, dy).r
    vec4 corners = vec4(D(-1, -1), D(1, -1), D(-1, 1), D(1, 1));
    vec4 sides = vec4(D(-1, 0), D(1, 0), D(0, -1), D(0, 1));
    // Differences come first, or sky would swallow the distances beside it.
    precise vec2 diagonals = corners.wy - corners.xz;
    precise vec2 axes = sides.yw - sides.xz;
    precise vec2 sobel = diagonals.x + vec2(diagonals.y, -diagonals.y) + 2.0 * axes;
    vec4 least = min(corners, sides);
    float nearest = min(min(min(least.x, least.y), min(least.z, least.w)), centre);
    if (abs(sobel.x) + abs(sobel.y) <= outline_threshold * nearest)
        return 0.0;
    // On a plane 1/z is affine. Pairs of taps that cross the border do not count.
    vec4 bends = centre / vec4(sides.xz, corners.xy) + centre / vec4(sides.yw, corners.wz) - 2.0;
    bvec2 inside = bvec2(pixel.x > 0 && pixel.x < ivec2(SIZE).x - 1,
                         pixel.y > 0 && pixel.y < ivec2(SIZE).y - 1);
    bends = mix(vec4(0.0), abs(bends), bvec4(inside, bvec2(all(inside))));
    return float(any(greaterThanEqual(bends, vec4(outline_bend))));
}

// Works on the stored 0..1 normals, whose differences are half the real ones.
float crease() {
#define BEND(dx, dy) clamp(centre - NEAR(normal_map, dx, dy).xyz, -limit, limit)
    vec3 centre = HERE(normal_map).xyz;
    float limit = 0.5 * crease_limit;
    vec3 bend = BEND(-1, 0) + BEND(1, 0) + BEND(0, -1) + BEND(0, 1);
    float sharpness = min(dot(abs(bend), vec3(2.0)), 1.0);
    sharpness *= sharpness;
    return sharpness * sharpness * crease_strength;
}

bool is_hidden(float marked_depth) {
    return marked_depth > HERE(depth_map).r * (1.0 + xray_bias);
}

// The colour, and how much of it covers the picture.
vec4 xray() {
    uint stencil = HERE(stencil_map).r;
    return vec4(palette[(stencil - 1u) & 3u].rgb, stencil > 0u ? xray_opacity : 0.0);
}

vec4 tonemap(vec3 picture) {
    vec3 c = max(picture * exposure, 0.0);
    c = mix(c, 1.0 - 0.04 / (c - 0.6), greaterThan(c, vec3(0.8)));
    return vec4(HARDWARE_ENCODE ? c : to_srgb(c), 1.0);
}
