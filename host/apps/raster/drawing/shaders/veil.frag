// What is see-through has no place in a G-buffer. It tints what lies behind it: the albedo of a
// surface, so that it is lit as that is, or the emission where there is sky. Outputs are
// premultiplied.
layout(location = 0) out vec4 out_albedo;
layout(location = 1) out vec4 out_emission;
layout(location = 2) out vec4 out_shade;

layout(binding = 7) uniform sampler2D depths;

uniform vec3 to_sun;
uniform float radius; // of the scene

void main() {
    vec4 base = base_color();
    vec3 glow = emission_factor * SAMPLE(EMISSION).rgb;
    vec3 shade = shade_base(base.rgb);
    if (base.a >= alpha_cutoff)
        discard;
    // The soft edge of a solid shape reaches full cover where the shape takes over.
    float alpha = clamp(base.a / min(alpha_cutoff, 1.0), 0.0, 1.0);
    float behind = texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r; // 0 for sky
    bool lit = !unlit && dot(normal, normal) > 0.0;
    float tone = alpha, cover = alpha;
    if (lit && alpha_cutoff > 1.0) {
        // No stage shades glass or draws round it, so it gets a dark side and dark edges here. A
        // decal, which lies on the surface behind it, needs neither.
        vec3 n = normalize(gl_FrontFacing ? normal : -normal);
        float apart = behind > 0.0 ? smoothstep(0.03, 0.08, (behind + position.z) / radius) : 1.0;
        float shadow = apart * (1.0 - smoothstep(-0.05, 0.15, dot(n, to_sun)));
        float edge = apart * smoothstep(0.55, 0.75, 1.0 - abs(dot(n, to_eye())));
        edge *= min(3.0 * alpha, 0.7);
        tone = mix(alpha * (1.0 - 0.4 * shadow), 0.15, edge);
        cover = mix(alpha, 1.0, edge);
    }
    float lit_tone = lit && behind > 0.0 ? tone : 0.0;
    out_albedo = vec4(base.rgb * lit_tone, cover);
    out_shade = vec4(shade * lit_tone, cover);
    out_emission = vec4(glow * alpha + base.rgb * (tone - lit_tone), cover);
}
