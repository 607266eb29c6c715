// The plane `shade-base`. The geometry pass has no attachment left for it.
layout(location = 0) out vec4 out_shade;

void main() {
    vec4 base = base_color();
    out_shade = vec4(shade_base(base.rgb), 1);
    cut_out(base.a);
}
