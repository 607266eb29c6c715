// Comes before each shader.
precision highp float;
precision highp int;

uniform mat4 view, projection, to_shadow;
uniform vec3 to_sun;
uniform highp sampler2DShadow shadows;

uniform uvec2 colors;
uniform vec2 checks;
uniform float gloss;

// A shape's texture: its albedo in display values, as an image file has it, and its gloss.
vec4 paint_at(vec2 uv) {
    ivec2 check = ivec2(clamp(uv, 0.0, 0.999) * checks);
    uvec3 color = uvec3(colors[(check.x + check.y) % 2]) >> uvec3(16, 8, 0) & 255u;
    return vec4(vec3(color) / 255.0, gloss);
}

float sunlight_at(vec3 position) {
    vec3 place = (to_shadow * vec4(position, 1)).xyz * 0.5 + 0.5;
    return place == clamp(place, 0.01, 0.99) ? texture(shadows, place) : 1.0;
}

// Smooth Blinn-Phong lighting with shadows, in display values.
vec4 lit(vec3 position, vec3 normal, vec4 paint) {
    vec3 to_eye = normalize(-(view * vec4(position, 1)).xyz) * mat3(view);
    float sun = sunlight_at(position + 0.05 * normal) * max(dot(normal, to_sun), 0.0);
    float shine = paint.a * pow(max(dot(normal, normalize(to_sun + to_eye)), 0.0), 60.0);
    vec3 light = vec3(0.2, 0.22, 0.28) + sun * vec3(0.85, 0.8, 0.72);
    return vec4(pow(pow(paint.rgb, vec3(2.2)) * light + sun * shine, vec3(1.0 / 2.2)), 1);
}
