in vec3 position, normal;
in vec2 uv;
layout(location = 0) out vec4 positions;
layout(location = 1) out vec4 normals;
layout(location = 2) out vec4 paints;

void main() {
    positions = vec4(position, 1);
    normals = vec4(normalize(normal), 1);
    paints = paint_at(uv);
}
