#include "bench/peers/values.h"

#include "style/param.h"

#include <string.h>

static bool has_default_structure(const ClassicParams *params) {
    ClassicParams usual = classic_defaults();
    return !params->band_lut && params->outline_width == usual.outline_width &&
           params->crease_power == usual.crease_power && !params->tonemap_clip &&
           params->xray_palette_size == PEER_PALETTE_SIZE;
}

cel_status peer_params(const Workload *workload, PeerParams *params, cel_error *error) {
    ClassicParams classic;
    TRY(classic_from_style(workload->style, &classic, error));
    if (!workload->packed || workload->packed->absent)
        return FAIL(error, CEL_ERROR_ARGUMENT, "peers read only the packed frame, whole");
    if (!has_default_structure(&classic))
        return FAIL(error, CEL_ERROR_STYLE,
                    "peers need the default band.lut, outline.width, crease.power and "
                    "tonemap.curve, and four colours in xray.palette");
    *params = (PeerParams){.band_threshold = classic.band_threshold,
                           .specular_threshold = classic.specular_threshold,
                           .outline_threshold = classic.outline_threshold,
                           .outline_bend = classic.outline_bend,
                           .tint_strength = classic.tint_strength,
                           .crease_limit = classic.crease_limit,
                           .crease_strength = classic.crease_strength,
                           .rim_intensity = classic.rim_intensity,
                           .xray_bias = classic.xray_bias,
                           .xray_opacity = classic.xray_opacity,
                           .exposure = classic.tonemap_exposure};
    memcpy(params->band_shadow, classic.band_shadow, sizeof classic.band_shadow);
    memcpy(params->specular_color, classic.specular_color, sizeof classic.specular_color);
    memcpy(params->outline_color, classic.outline_color, sizeof classic.outline_color);
    for (int i = 0; i < PEER_PALETTE_SIZE; i++)
        memcpy(params->palette[i], classic.xray_palette[i], sizeof classic.xray_palette[i]);
    return CEL_OK;
}

static bool same_stages(const cel_style *a, const cel_style *b) {
    bool same = a->stage_count == b->stage_count && a->param_count == b->param_count;
    for (int i = 0; same && i < a->stage_count; i++)
        same = strcmp(a->stages[i].path, b->stages[i].path) == 0;
    return same;
}

static cel_status filter_floats(const Workload *workload, float *floats, cel_error *error) {
    if (!workload->packed)
        return FAIL(error, CEL_ERROR_ARGUMENT, "peers read only the packed frame");
    if (workload->strict)
        return FAIL(error, CEL_ERROR_ARGUMENT, "peers cannot match a strict picture bit for bit");
    for (int i = 0; i < workload->style->param_count; i++) {
        const Param *param = &workload->style->params[i];
        if (param->override_count > 0 ||
            (param->type != CEL_PARAM_FLOAT && !param_is_default(param)))
            return FAIL(error, CEL_ERROR_STYLE, "peers need the default %s", param->key);
        if (param->type == CEL_PARAM_FLOAT)
            *floats++ = param->value.values[0];
    }
    return CEL_OK;
}

cel_status peer_values(const Workload *workload, PeerValues *values, cel_error *error) {
    static const char *const styles[] = {"classic", "harris", "unsharp", "dog", "kuwahara"};
    for (int i = 0; i < COUNT_OF(styles); i++) {
        cel_style *built_in;
        TRY(cel_style_load(styles[i], &built_in, error));
        bool same = same_stages(workload->style, built_in);
        cel_style_destroy(&built_in);
        *values = (PeerValues){.style = styles[i]};
        if (same)
            return i == 0 ? peer_params(workload, &values->classic, error)
                          : filter_floats(workload, values->floats, error);
    }
    return FAIL(error, CEL_ERROR_STYLE,
                "it is written only for classic, harris, unsharp, dog and kuwahara");
}
