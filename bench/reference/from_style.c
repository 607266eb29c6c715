#include "classic.h"

#include "style/style.h"

#include <string.h>

// False if the reference has no such parameter, or not with this value.
static bool take_param(const Param *param, ClassicParams *params) {
    const struct {
        const char *key;
        float *values;
    } floats[] = {
        {"band.threshold", &params->band_threshold},
        {"band.shadow", params->band_shadow},
        {"tint.strength", &params->tint_strength},
        {"specular.threshold", &params->specular_threshold},
        {"specular.intensity", &params->specular_intensity},
        {"specular.color", params->specular_color},
        {"outline.threshold", &params->outline_threshold},
        {"outline.bend", &params->outline_bend},
        {"outline.color", params->outline_color},
        {"crease.limit", &params->crease_limit},
        {"crease.strength", &params->crease_strength},
        {"rim.intensity", &params->rim_intensity},
        {"xray.bias", &params->xray_bias},
        {"xray.opacity", &params->xray_opacity},
        {"tonemap.exposure", &params->tonemap_exposure},
    };
    const ParamValue *value = &param->value;
    size_t bytes = (size_t)value->count * sizeof(float);
    for (int i = 0; i < COUNT_OF(floats); i++)
        if (strcmp(param->key, floats[i].key) == 0) {
            memcpy(floats[i].values, value->values, bytes);
            return true;
        }

    if (strcmp(param->key, "band.lut") == 0) {
        params->band_lut = value->image.texels;
        params->band_lut_size = value->image.width;
    } else if (strcmp(param->key, "outline.width") == 0) {
        params->outline_width = value->values[0];
        return value->values[1] == 0 && value->values[2] == 0; // in pixels alone
    } else if (strcmp(param->key, "crease.power") == 0) {
        params->crease_power = (int)value->values[0];
    } else if (strcmp(param->key, "xray.palette") == 0) {
        memcpy(params->xray_palette, value->values, bytes);
        params->xray_palette_size = value->count / 3;
    } else if (strcmp(param->key, "tonemap.curve") == 0) {
        params->tonemap_clip = strcmp(value->text, "clip") == 0;
        return params->tonemap_clip || strcmp(value->text, "auto") == 0;
    } else {
        return strcmp(value->text, param->default_text) == 0;
    }
    return true;
}

cel_status classic_from_style(const cel_style *style, ClassicParams *params, cel_error *error) {
    _Static_assert(CLASSIC_MAX_PALETTE >= MAX_LIST_LENGTH, "any palette fits");
    *params = classic_defaults();
    if (strcmp(style->name, "classic") != 0)
        return FAIL(error, CEL_ERROR_STYLE, "it is written only for classic");
    for (int i = 0; i < style->param_count; i++) {
        const Param *param = &style->params[i];
        if (param->override_count > 0 || !take_param(param, params))
            return FAIL(error, CEL_ERROR_STYLE, "classic has no second implementation with this %s",
                        param->key);
    }
    return CEL_OK;
}
