in vec3 ray;
out vec4 color;

void main() {
    float height = normalize(ray).y, bearing = atan(ray.x, ray.z);
    float cloud_top = 0.005 + 0.02 * sin(5.0 * bearing) + 0.018 * abs(sin(21.0 * bearing));
    vec3 blue = mix(vec3(0.8, 0.91, 0.97), vec3(0.4, 0.66, 0.95), smoothstep(-0.05, 0.25, height));
    color = vec4(mix(vec3(0.97), blue, smoothstep(-0.002, 0.002, height - cloud_top)), 1);
}
