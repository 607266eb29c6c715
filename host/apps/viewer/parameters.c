// Changing the style's parameters with the arrow keys.
#include "viewer/viewer.h"

enum { MOST_VALUES = 256 };

// A new style may have fewer parameters than the last.
static cel_status chosen_parameter(Viewer *viewer, cel_param_info *info, cel_error *error) {
    viewer->shows_text = viewer->shows_parameters = true;
    TRY(viewer_settle(viewer, error));
    if (!cel_style_param(viewer->effect.style, viewer->parameter, info))
        viewer->parameter = 0;
    if (!cel_style_param(viewer->effect.style, viewer->parameter, info))
        return FAIL(error, CEL_ERROR_STYLE, "this style has no parameters");
    viewer->component = viewer->component <= info->count ? viewer->component : 0;
    return CEL_OK;
}

cel_status next_parameter(Viewer *viewer, int step, cel_error *error) {
    cel_param_info info;
    TRY(chosen_parameter(viewer, &info, error));
    int count = 1;
    while (cel_style_param(viewer->effect.style, count, &info))
        count++;
    viewer->parameter = ring_step(viewer->parameter, step, count);
    viewer->component = 0;
    return CEL_OK;
}

cel_status next_component(Viewer *viewer, int step, cel_error *error) {
    cel_param_info info;
    TRY(chosen_parameter(viewer, &info, error));
    viewer->component = info.count > 1 ? ring_step(viewer->component, step, info.count + 1) : 0;
    return CEL_OK;
}

// Hands the edited value on to the pipeline.
static cel_status apply(Viewer *viewer, cel_error *error) {
    Effect *effect = &viewer->effect;
    cel_param_info info;
    TRY(chosen_parameter(viewer, &info, error));
    viewer_say(viewer, "%s = %s", info.key, info.text);
    // A VRM's own values are in the pipeline, and only a new one is rid of them.
    if (cel_style_has(effect->style, "mtoon.shade"))
        return viewer_switch(viewer, effect->show, effect->schedule, error);
    viewer->stale = true;
    return cel_style_set(cel_pipeline_style(effect->pipeline), info.key, info.text, error);
}

// Steps are round numbers: about a tenth of the value, but not less than 0.01.
static float nudge(const cel_param_info *info, float value, int step, double fineness) {
    double size = fmax(fabsf(value) * (step < 0 ? 0.999 : 1.001), 0.1);
    double power = pow(10, floor(log10(size) + 1e-9));
    double unit = fineness * (size < 3 * power ? power / 10 : power / 2);
    return glm_clamp((float)((round(value / unit) + step) * unit), info->min, info->max);
}

static int count_choices(const char *choices) {
    int count = 1;
    for (; *choices; choices++)
        count += *choices == '|';
    return count;
}

static float step_value(const cel_param_info *info, float value, int step, double fineness) {
    switch (info->type) {
    case CEL_PARAM_BOOL:
        return 1 - value;
    case CEL_PARAM_CHOICE:
        return (float)ring_step((int)value, step, count_choices(info->choices));
    case CEL_PARAM_INT:
        return glm_clamp(value + (float)step, info->min, info->max);
    default:
        return nudge(info, value, step, fineness);
    }
}

// Of a width, only the units in use move together; with none in use, the pixels.
static bool moves(const Viewer *viewer, const cel_param_info *info, int index) {
    if (viewer->component > 0)
        return index == viewer->component - 1;
    return info->type != CEL_PARAM_WIDTH || info->values[index] > 0 ||
           (index == 0 && info->values[1] == 0 && info->values[2] == 0);
}

static cel_status adjust(Viewer *viewer, int step, double fineness, cel_error *error) {
    cel_param_info info;
    TRY(chosen_parameter(viewer, &info, error));
    if (info.type == CEL_PARAM_LUT || info.type == CEL_PARAM_IMAGE || info.count > MOST_VALUES)
        return FAIL(error, CEL_ERROR_STYLE, "set %s in a style file, or with --set", info.key);
    float values[MOST_VALUES];
    for (int i = 0; i < info.count; i++)
        values[i] = moves(viewer, &info, i) ? step_value(&info, info.values[i], step, fineness)
                                            : info.values[i];
    TRY(cel_style_set_floats(viewer->effect.style, info.key, values, info.count, error));
    return apply(viewer, error);
}

cel_status adjust_parameter(Viewer *viewer, int step, cel_error *error) {
    return adjust(viewer, step, 1, error);
}

cel_status adjust_finely(Viewer *viewer, int step, cel_error *error) {
    return adjust(viewer, step, 0.1, error);
}

cel_status restore_parameter(Viewer *viewer, int step, cel_error *error) {
    (void)step;
    cel_param_info info;
    TRY(chosen_parameter(viewer, &info, error));
    cel_style_param(viewer->effect.loaded, viewer->parameter, &info);
    TRY(cel_style_set(viewer->effect.style, info.key, info.text, error));
    return apply(viewer, error);
}
