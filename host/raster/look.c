#include "raster/look.h"

#include <stdio.h>
#include <string.h>

bool look_find_param(const cel_style *style, const char *key, cel_param_info *info) {
    for (int i = 0; cel_style_param(style, i, info); i++)
        if (strcmp(info->key, key) == 0)
            return true;
    return false;
}

cel_status look_set_sun(cel_style *style, vec3s to_sun, cel_error *error) {
    if (!cel_style_has(style, SUN_KEY))
        return CEL_OK;
    return cel_style_set_floats(style, SUN_KEY, glms_vec3_clamp(to_sun, -1, 1).raw, 3, error);
}

bool look_has_own_sun(const cel_style *style) {
    cel_param_info info;
    return look_find_param(style, SUN_KEY, &info) && strcmp(info.text, info.default_text) != 0;
}

bool look_takes_materials(const cel_style *style, const Scene *scene) {
    for (int i = 0; i < scene->material_count; i++)
        if (scene->materials[i].mtoon.present)
            return cel_style_has(style, "mtoon.shade");
    return false;
}

// A file's value outside the parameter's range is no reason to refuse the file.
static cel_status set_for_material(cel_style *style, const char *key, int material, vec3s value,
                                   cel_error *error) {
    cel_param_info info;
    if (!look_find_param(style, key, &info))
        return CEL_OK;
    char full_key[64];
    snprintf(full_key, sizeof full_key, "%s@material%d", key, material);
    return cel_style_set_floats(style, full_key, glms_vec3_clamp(value, info.min, info.max).raw,
                                info.type == CEL_PARAM_FLOAT ? 1 : 3, error);
}

cel_status look_set_materials(cel_style *style, const Scene *scene,
                              bool (*keeps)(const void *user, const char *key), const void *user,
                              cel_error *error) {
    if (!look_takes_materials(style, scene))
        return CEL_OK;
    for (int m = 0; m < scene->material_count; m++) {
        const MToon *mtoon = &scene->materials[m].mtoon;
        const struct {
            const char *key;
            vec3s value;
        } values[] = {{"mtoon.shade", mtoon->shade},
                      {"mtoon.shift", {{mtoon->shift}}},
                      {"mtoon.toony", {{mtoon->toony}}},
                      {"mtoon.rim-color", mtoon->rim_color},
                      {"mtoon.rim-power", {{mtoon->rim_power}}},
                      {"mtoon.rim-lift", {{mtoon->rim_lift}}},
                      {"outline.width", mtoon->outline_width},
                      {"outline.color", mtoon->outline_color}};
        for (int i = 0; mtoon->present && i < COUNT_OF(values); i++)
            if (!keeps(user, values[i].key))
                TRY(set_for_material(style, values[i].key, m + 1, values[i].value, error));
    }
    return CEL_OK;
}
