#include "style/param.h"

#include "style/value.h"

#include <stdlib.h>
#include <string.h>

int param_find(const cel_style *style, Span key) {
    for (int i = 0; i < style->param_count; i++)
        if (span_is(key, style->params[i].key))
            return i;
    return NO_PARAM;
}

void param_refuse_key(const cel_style *style, Span key, cel_error *error) {
    Nearest nearest = {.word = key};
    for (int i = 0; i < style->param_count; i++)
        nearest_offer(&nearest, style->params[i].key);
    error_set(error, CEL_ERROR_STYLE, "unknown key '%.*s' in style %s; the nearest is %s",
              SHOWN(key), style->name, nearest.best ? nearest.best : "none");
}

cel_status target_narrow(Target *target, Span text, cel_error *error) {
    const Param *param = target->param;
    if (param_types[param->type].compiled_in || is_image(param))
        return FAIL(error, CEL_ERROR_STYLE,
                    "%s cannot differ by object or material; set it for the whole style",
                    param->key);
    target->is_override = true;
    return selector_parse(text, &target->selector, error);
}

cel_status target_find(const cel_style *style, Span key, Target *target, cel_error *error) {
    bool is_override = span_has(key, '@');
    Span name = take_until(&key, '@');
    int index = param_find(style, name);
    if (index == NO_PARAM) {
        param_refuse_key(style, name, error);
        return CEL_ERROR_STYLE;
    }
    *target = (Target){.param = &style->params[index]};
    return is_override ? target_narrow(target, key, error) : CEL_OK;
}

// Where an override is, or belongs.
static int override_position(const Param *param, const Selector *selector) {
    int low = 0, high = param->override_count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (selector_compare(&param->overrides[middle].selector, selector) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Override *param_override(const Param *param, const Selector *selector) {
    int position = override_position(param, selector);
    Override *found = position < param->override_count ? &param->overrides[position] : NULL;
    return found && selector_compare(&found->selector, selector) == 0 ? found : NULL;
}

cel_status target_remove_override(const Target *target, cel_error *error) {
    Param *param = target->param;
    Override *slot = param_override(param, &target->selector);
    if (!slot)
        return FAIL(error, CEL_ERROR_STYLE, "%s has no override for %s to remove", param->key,
                    selector_text(&target->selector, true).text);
    value_free(&slot->value);
    memmove(slot, slot + 1,
            (size_t)(param->overrides + --param->override_count - slot) * sizeof *slot);
    return CEL_OK;
}

// Each frame asks, and a style may have thousands.
bool has_overrides(const Param *param, OverrideKind kind) {
    int low = 0, high = param->override_count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (param->overrides[middle].selector.kind == kind)
            return true;
        if (param->overrides[middle].selector.kind < kind)
            low = middle + 1;
        else
            high = middle;
    }
    return false;
}

bool style_has_overrides(const cel_style *style, OverrideKind kind) {
    for (int i = 0; i < style->param_count; i++)
        if (has_overrides(&style->params[i], kind))
            return true;
    return false;
}

static cel_status insert_override(const Target *target, const ParamValue *value, cel_error *error) {
    Param *param = target->param;
    if (!param->overrides || param->override_count == param->override_capacity) {
        int capacity = 2 * param->override_capacity + 4;
        Override *grown = realloc(param->overrides, (size_t)capacity * sizeof *grown);
        if (!grown)
            return FAIL_MEMORY(error);
        param->overrides = grown;
        param->override_capacity = capacity;
    }
    Override added = {.selector = target->selector};
    TRY(value_store(param, &added.value, value, error));
    int position = override_position(param, &target->selector);
    Override *slot = param->overrides + position;
    memmove(slot + 1, slot, (size_t)(param->override_count++ - position) * sizeof *slot);
    *slot = added;
    return CEL_OK;
}

static cel_status set_override(cel_style *style, const Target *target, const ParamValue *value,
                               cel_error *error) {
    Param *param = target->param;
    if (value->count != param->value.count)
        return FAIL(error, CEL_ERROR_STYLE, "%s has %d items, and an override needs as many",
                    param->key, param->value.count / param_types[param->type].item_size);
    Override *present = param_override(param, &target->selector);
    bool is_new_kind =
        target->selector.kind == BY_PLANE ? !present : !has_overrides(param, target->selector.kind);
    if (!present)
        TRY(insert_override(target, value, error));
    else if (value_equals(&present->value, value))
        return CEL_OK;
    else
        TRY(value_store(param, &present->value, value, error));
    style->structure_revision += is_new_kind || param->type == CEL_PARAM_WIDTH;
    style->table_revision++;
    return CEL_OK;
}

static cel_status set_numbers(cel_style *style, const Target *target, const ParamValue *value,
                              cel_error *error) {
    Param *param = target->param;
    TRY(value_check(param, value, error));
    if (target->is_override)
        return set_override(style, target, value, error);
    if (value_equals(&param->value, value))
        return CEL_OK;
    bool resized = value->count != param->value.count;
    if (resized && param->override_count > 0)
        return FAIL(error, CEL_ERROR_STYLE,
                    "%s has overrides of %d items; keep that length, or remove them first",
                    param->key, param->value.count / param_types[param->type].item_size);
    bool was_set = param->wakes && param_is_set(param);
    TRY(value_store(param, &param->value, value, error));
    style->structure_revision += param->wakes && was_set != param_is_set(param);
    style->structure_revision +=
        resized || param_types[param->type].compiled_in || param->type == CEL_PARAM_WIDTH;
    style->table_revision += param->override_count > 0;
    return CEL_OK;
}

// Takes over `value`.
static void set_image(cel_style *style, Param *param, ParamValue *value) {
    if (param->value.text && value_equals(&param->value, value)) {
        value_free(value);
        return;
    }
    style->structure_revision += !param->value.image.texels != !value->image.texels;
    style->table_revision++;
    value_free(&param->value);
    param->value = *value;
}

cel_status target_set(cel_style *style, const Target *target, Span text, const char *anchor,
                      cel_error *error) {
    ParamValue value;
    if (is_image(target->param)) {
        TRY(value_load_image(target->param, text, anchor, &value, error));
        set_image(style, target->param, &value);
        return CEL_OK;
    }
    TRY(value_parse(target->param, span_unquote(span_trim(text)), &value, error));
    return set_numbers(style, target, &value, error);
}

cel_status cel_style_set(cel_style *style, const char *key, const char *value, cel_error *error) {
    if (!style || !key || !value)
        return FAIL(error, CEL_ERROR_ARGUMENT, "cel_style_set needs a style, a key and a value");
    Target target;
    TRY(target_find(style, span_of(key), &target, error));
    return target_set(style, &target, span_of(value), NULL, error);
}

cel_status cel_style_set_floats(cel_style *style, const char *key, const float *values, int count,
                                cel_error *error) {
    if (!style || !key || !values)
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "cel_style_set_floats needs a style, a key and values");
    Target target;
    TRY(target_find(style, span_of(key), &target, error));
    if (is_image(target.param))
        return FAIL(error, CEL_ERROR_STYLE, "%s is an image; name it with cel_style_set",
                    target.param->key);
    bool is_grey = count == 1 && target.param->type == CEL_PARAM_COLOR;
    ParamValue value = {.count = is_grey ? 3 : count};
    for (int i = 0; i < value.count && i < COUNT_OF(value.values); i++)
        value.values[i] = values[is_grey ? 0 : i] + 0.0f; // no negative zero
    return set_numbers(style, &target, &value, error);
}

static void free_overrides(Param *param) {
    for (int i = 0; i < param->override_count; i++)
        value_free(&param->overrides[i].value);
    free(param->overrides);
    param->overrides = NULL;
    param->override_count = param->override_capacity = 0;
}

void cel_style_clear_overrides(cel_style *style) {
    bool changed = false;
    for (int i = 0; style && i < style->param_count; i++) {
        changed |= style->params[i].override_count > 0;
        free_overrides(&style->params[i]);
    }
    if (changed) {
        style->structure_revision++;
        style->table_revision++;
    }
}

bool param_is_default(const Param *param) {
    Span declared = span_of(param->default_text);
    if (is_image(param))
        return span_is(declared, param->value.text);
    ParamValue value;
    return value_parse(param, declared, &value, NULL) == CEL_OK &&
           value_equals(&value, &param->value);
}

bool param_is_set(const Param *param) {
    return param->override_count > 0 || !param_is_default(param);
}

bool is_asleep(const cel_style *style, const Stage *stage) {
    for (const StageParam *own = stage->params; own < stage->params + stage->param_count; own++)
        if (own->wakes && param_is_set(&style->params[own->param]))
            return false;
    return stage->dormant;
}

cel_status param_copy(Param *param, const Param *from, cel_error *error) {
    *param = (Param){.type = from->type,
                     .min = from->min,
                     .max = from->max,
                     .rising = from->rising,
                     .wakes = from->wakes,
                     .per = from->per};
    memcpy(param->key, from->key, sizeof param->key);
    param->help = strdup(from->help);
    param->default_text = strdup(from->default_text);
    param->choices = from->choices ? strdup(from->choices) : NULL;
    if (!param->help || !param->default_text || (from->choices && !param->choices))
        return FAIL_MEMORY(error);
    TRY(value_copy(param, &param->value, &from->value, error));
    for (int i = 0; i < from->override_count; i++) {
        const Override *override = &from->overrides[i];
        Target target = {param, true, override->selector};
        TRY(insert_override(&target, &override->value, error));
    }
    return CEL_OK;
}

void param_free(Param *param) {
    free_overrides(param);
    value_free(&param->value);
    free(param->help);
    free(param->default_text);
    free(param->choices);
}
