#include "style/check.h"

#include "style/param.h"
#include "style/value.h"

static Text *next_fault(Text *faults) {
    text_append(faults, ". ", faults->length ? 2 : 0);
    return faults;
}

static bool falls(const ParamValue *value) {
    for (int i = 1; i < value->count; i++)
        if (value->values[i] < value->values[i - 1])
            return true;
    return false;
}

static void check_order(const Param *param, Text *faults) {
    const ParamValue *value = &param->value;
    for (int i = 0; i < param->override_count && !falls(value); i++)
        value = &param->overrides[i].value;
    if (falls(value))
        text_printf(next_fault(faults), "%s falls in '%s'; list it from low to high", param->key,
                    value->text);
}

static int item_count(const Param *param) {
    return param->value.count / param_types[param->type].item_size;
}

static void check_length(const Param *param, const Param *leader, Text *faults) {
    if (item_count(param) != item_count(leader) &&
        (!param_is_default(param) || param->override_count > 0))
        text_printf(next_fault(faults), "%s is unused: it needs as many items as %s, %d and not %d",
                    param->key, leader->key, item_count(leader), item_count(param));
}

static void check_plane(const cel_style *style, OverrideKind kind, Text *faults) {
    const char *plane = override_kind_names[kind];
    for (const Param *param = style->params; param < style->params + style->param_count; param++)
        for (int i = 0; i < param->override_count; i++)
            if (param->overrides[i].kind == kind) {
                text_printf(next_fault(faults), "%s@%s%d is unused: the frame lacks the %s plane",
                            param->key, plane, param->overrides[i].index, plane);
                return;
            }
}

static cel_status report(Text *faults, cel_error *error) {
    cel_status status = faults->length ? FAIL(error, CEL_ERROR_STYLE, "%s", faults->data) : CEL_OK;
    text_free(faults);
    return status;
}

cel_status style_check_lists(const cel_style *style, cel_error *error) {
    Text faults = {0};
    for (const Param *param = style->params; param < style->params + style->param_count; param++) {
        if (param->rising)
            check_order(param, &faults);
        if (param->per != NO_PARAM)
            check_length(param, &style->params[param->per], &faults);
    }
    return report(&faults, error);
}

cel_status style_check_overrides(const cel_style *style, const cel_frame *frame, cel_error *error) {
    Text faults = {0};
    if (frame->id.memory == CEL_MEMORY_NONE)
        check_plane(style, BY_ID, &faults);
    if (frame->material.memory == CEL_MEMORY_NONE)
        check_plane(style, BY_MATERIAL, &faults);
    return report(&faults, error);
}
