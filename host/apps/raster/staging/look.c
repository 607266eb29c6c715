#include "raster/staging/look.h"

#include "style/inputs.h"

#include <float.h>

static void print_value(Text *text, vec3s value) {
    text_printf(text, "=%.9g %.9g %.9g\n", value.x, value.y, value.z);
}

static void print_mtoon(Text *text, const Material *material, int number) {
    const MToon *mtoon = &material->mtoon;
    vec3s base = glms_vec3_maxv(material_shade_base(material), glms_vec3_broadcast(FLT_MIN));
    const struct {
        const char *key;
        vec3s value;
    } values[] = {{"mtoon.shade", glms_vec3_div(mtoon->shade_color, base)},
                  {"mtoon.shift", glms_vec3_broadcast(mtoon->shift)},
                  {"mtoon.toony", glms_vec3_broadcast(mtoon->toony)},
                  {"mtoon.rim-color", mtoon->rim_color},
                  {"mtoon.rim-power", glms_vec3_broadcast(mtoon->rim_power)},
                  {"mtoon.rim-lift", glms_vec3_broadcast(mtoon->rim_lift)},
                  {"outline.width", mtoon->outline_width},
                  {"outline.color", mtoon->outline_color},
                  {"id-edge.width", mtoon->outline_width},
                  {"id-edge.color", mtoon->outline_color}};
    for (int i = 0; i < COUNT_OF(values); i++) {
        if (!glms_vec3_isvalid(values[i].value))
            continue;
        text_printf(text, "%s@material%d", values[i].key, number);
        print_value(text, values[i].value);
    }
}

uint32_t look_inputs(const Scene *scene) {
    for (int i = 0; i < scene->material_count; i++)
        if (scene->materials[i].mtoon.present)
            return 1U << INPUT_MATERIAL;
    return 0;
}

static bool is_same_map(const Map *a, const Map *b) {
    if (a->image != b->image)
        return false;
    bool same = a->uv_set == b->uv_set && a->wrap[0] == b->wrap[0] && a->wrap[1] == b->wrap[1];
    for (int i = 0; i < 3; i++)
        same = same && glms_vec3_eqv(a->transform.col[i], b->transform.col[i]);
    return same || !a->image;
}

bool look_needs_shade_base(const Scene *scene) {
    for (int i = 0; i < scene->material_count; i++) {
        const Material *material = &scene->materials[i];
        if (material->mtoon.present &&
            !(glms_vec3_eqv(material_shade_base(material), material->color) &&
              is_same_map(&material->maps[MAP_SHADE], &material->maps[MAP_COLOR])))
            return true;
    }
    return false;
}

cel_status look_hints(const Scene *scene, vec3s to_sun, char **hints, cel_error *error) {
    Text text = {0};
    if (glms_vec3_norm(to_sun) > 0) {
        text_printf(&text, "light.direction");
        print_value(&text, to_sun);
    }
    text_printf(&text, "[mtoon.shade]\n"); // other styles keep their own outlines
    for (int i = 0; i < scene->material_count; i++)
        if (scene->materials[i].mtoon.present)
            print_mtoon(&text, &scene->materials[i], i + 1);
    return text_finish(&text, hints, error);
}
