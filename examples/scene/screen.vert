out vec3 ray; // from the eye, in the world

void main() {
    gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);
    ray = vec3(gl_Position.xy / vec2(projection[0][0], projection[1][1]), -1) * mat3(view);
}
