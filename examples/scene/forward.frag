in vec3 position, normal;
in vec2 uv;
out vec4 color;

void main() {
    color = lit(position, normalize(normal), paint_at(uv));
}
