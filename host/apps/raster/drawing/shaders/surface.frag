// The geometry pass: all that is known of a surface before it is lit.
layout(location = 0) out vec4 out_albedo;
layout(location = 1) out vec4 out_emission;
layout(location = 2) out vec4 out_normal;
layout(location = 3) out float out_depth;
layout(location = 4) out float out_gloss;
layout(location = 5) out float out_rim_mask;
layout(location = 6) out uint out_id;
layout(location = 7) out uint out_material;

uniform float gloss, normal_scale, occlusion_strength, rim_mask;
uniform bool vertex_stepped;
uniform uint gloss_map, id, material;

const uint ROUGHNESS_IN_GREEN = 1, GLOSS_IN_ALPHA = 2;
// Styles take a darker albedo for a surface that is not to be lit.
const float DARKEST = 0.0032;

// The tangents come from how position and texture coordinates change across the screen.
vec3 bump(vec3 n) {
    vec2 at = MAP_UV(NORMAL);
    vec3 across_x = cross(dFdy(position), n), across_y = cross(n, dFdx(position));
    float side = sign(dot(dFdx(position), across_x));
    vec3 right = across_x * dFdx(at.x) + across_y * dFdy(at.x);
    vec3 down = across_x * dFdx(at.y) + across_y * dFdy(at.y);
    vec3 slope = (SAMPLE(NORMAL).xyz * 2.0 - 1.0) * vec3(normal_scale, normal_scale, 1);
    if (length(right) == 0.0 || length(down) == 0.0)
        return n;
    return normalize(side * (slope.x * normalize(right) - slope.y * normalize(down)) + slope.z * n);
}

void main() {
    vec4 base = base_color();
    bool has_normal = dot(normal, normal) > 0.0;
    vec3 n = has_normal ? normalize(normal) : vec3(0, 0, 1);
    if (HAS(NORMAL))
        n = bump(n);
    vec4 masks = SAMPLE(GLOSS);
    float mask = gloss_map == GLOSS_IN_ALPHA ? masks.a : masks.g;
    vec3 glow = emission_factor * SAMPLE(EMISSION).rgb;
    out_rim_mask = rim_mask * mix(1.0, SAMPLE(OCCLUSION).r, occlusion_strength);
    cut_out(base.a);
    if (mtoon && all(lessThan(base.rgb, vec3(DARKEST)))) // black still has its shade colour
        base.rgb = vec3(DARKEST);

    // What takes no light has no albedo, and its colour is emission.
    bool lit = has_normal && !unlit && !vertex_stepped;
    float own_light = vertex_stepped ? stepped_light : 1.0;
    out_albedo = vec4(lit ? base.rgb : vec3(0), 1);
    out_emission = vec4(lit ? glow : glow + base.rgb * own_light, 1);
    out_normal = vec4(gl_FrontFacing ? n : -n, 0);
    out_depth = -position.z;
    out_gloss = !lit ? 0.0 : gloss_map == ROUGHNESS_IN_GREEN ? 1.0 - (1.0 - gloss) * mask : gloss * mask;
    out_id = id;
    out_material = material;
}
