uniform highp sampler2D positions, normals, paints;
out vec4 color;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    vec3 normal = texelFetch(normals, pixel, 0).xyz;
    if (normal == vec3(0))
        discard;
    color = lit(texelFetch(positions, pixel, 0).xyz, normal, texelFetch(paints, pixel, 0));
}
