// Turns a profile on a lathe. Each instance is one quad of STEPS x STEPS.
const int BALL = 0, RING = 1, TOWER = 2, CONE = 3, BOX = 4, ROOF = 5, STEPS = 48;
const float PI = 3.14159265;

uniform int form;
uniform vec3 at, size;
out vec3 position, normal;
out vec2 uv;

// The radius and the height, from the bottom at 0 to the top at 1.
vec2 profile(float t) {
    if (form == BALL)
        return vec2(sin(PI * t), -cos(PI * t));
    if (form == RING)
        return vec2(1.0 + 0.35 * sin(2.0 * PI * t), -0.35 * cos(2.0 * PI * t));
    // The first and the last quarter are lids.
    float up = clamp(2.0 * t - 0.5, 0.0, 1.0), lid = min(4.0 * min(t, 1.0 - t), 1.0);
    float top = form == BOX ? 1.0 : form == TOWER ? 0.7 : form == ROOF ? 0.2 : 0.01;
    return vec2(lid * mix(1.0, top, up), 2.0 * up - 1.0);
}

vec3 surface(vec2 place) {
    vec2 point = profile(place.y), heading = vec2(sin(2.0 * PI * place.x), cos(2.0 * PI * place.x));
    if (form == BOX || form == ROOF)
        heading /= max(abs(heading.x), abs(heading.y));
    return size * vec3(point.x * heading.x, point.y, point.x * heading.y);
}

void main() {
    vec2 quad = vec2(gl_InstanceID % STEPS, gl_InstanceID / STEPS);
    vec2 corner = vec2(gl_VertexID % 2, gl_VertexID / 2);
    vec2 place = (quad + corner) / float(STEPS);
    // The normal is taken just inside the quad, so that edges stay sharp.
    vec2 inside = (quad + mix(corner, vec2(0.5), 0.04)) / float(STEPS), nudge = vec2(0.0005, 0);
    normal = normalize(cross(normalize(surface(inside + nudge.xy) - surface(inside)),
                             normalize(surface(inside + nudge.yx) - surface(inside))));
    position = at + surface(place);
    uv = vec2(place.x, profile(place.y).y * 0.5 + 0.5);
    gl_Position = projection * view * vec4(position, 1);
}
