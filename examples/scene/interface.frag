// A health bar in the lower left corner.
out vec4 color;

void main() {
    vec2 pixel = gl_FragCoord.xy - 24.0;
    float from_axis = distance(pixel, vec2(clamp(pixel.x, 0.0, 160.0), 0));
    if (from_axis > 10.0)
        discard;
    vec3 health = mix(vec3(1, 0.3, 0.3), vec3(0.5, 1, 0.4), pixel.x / 130.0);
    color = vec4(from_axis > 7.0 ? vec3(1) : pixel.x > 130.0 ? vec3(0.25) : health, 1);
}
