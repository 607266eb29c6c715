// The planes that a style can read, whatever the frame, so that a loader may leave out the others.
#include "plan/graph.h"
#include "style/param.h"

#include <string.h>

static uint32_t input_bit(int input) {
    return input < 0 ? 0 : 1U << (input == INPUT_ALPHA ? INPUT_COLOR : input);
}

static bool can_run(const cel_style *style, const Stage *stage) {
    bool awake = !is_asleep(style, stage);
    for (const Stage *later = stage; later < style->stages + style->stage_count; later++)
        awake |= later->wakes == stage - style->stages;
    return awake && style->params[stage->enabled].value.values[0] != 0;
}

uint32_t cel_style_inputs(const cel_style *style, const char *show) {
    if (!style)
        return 0;
    uint32_t inputs = show ? input_bit(input_find(show)) : 0;
    for (const Stage *stage = style->stages; stage < style->stages + style->stage_count; stage++)
        for (const StageInput *in = stage->inputs; in < stage->inputs + stage->input_count; in++)
            if (can_run(style, stage) &&
                (in->when == NO_PARAM || style->params[in->when].value.values[0] != 0))
                inputs |= input_bit(input_find(in->plane)) | input_bit(input_find(in->unless));
    for (const Param *param = style->params; param < style->params + style->param_count; param++)
        for (int i = 0; i < param->override_count; i++) {
            const Selector *selector = &param->overrides[i].selector;
            inputs |= input_bit(selector->kind == BY_PLANE          ? input_find(selector->name)
                                : selects_materials(selector->kind) ? INPUT_MATERIAL
                                                                    : INPUT_ID);
        }
    return inputs;
}

// Whether the stage is the first to read a plane that neither a stage nor a known input provides.
static bool introduces(const cel_style *style, const Stage *reader, const char *plane) {
    for (const Stage *stage = style->stages; stage < reader; stage++) {
        if (strcmp(stage->output, plane) == 0)
            return false;
        for (const StageInput *in = stage->inputs; in < stage->inputs + stage->input_count; in++)
            if (strcmp(in->plane, plane) == 0)
                return false;
    }
    return input_find(plane) < 0;
}

// Whether the override is the first to follow a plane that nothing else reads or provides.
static bool paints_anew(const cel_style *style, const Override *override) {
    const char *plane = override->selector.name;
    for (const Param *param = style->params; param < style->params + style->param_count; param++)
        FOR_OVERRIDES(own, param, BY_PLANE) {
            if (strcmp(own->selector.name, plane) == 0)
                return own == override &&
                       introduces(style, style->stages + style->stage_count, plane);
        }
    return false;
}

bool cel_style_named_input(const cel_style *style, int index, cel_named_input *input) {
    if (!style || !input)
        return false;
    for (const Stage *stage = style->stages; stage < style->stages + style->stage_count; stage++)
        for (const StageInput *in = stage->inputs; in < stage->inputs + stage->input_count; in++)
            if (introduces(style, stage, in->plane) && index-- == 0) {
                *input = (cel_named_input){in->plane, in->channels, in->whole};
                return true;
            }
    for (const Param *param = style->params; param < style->params + style->param_count; param++)
        FOR_OVERRIDES(own, param, BY_PLANE) {
            if (paints_anew(style, own) && index-- == 0) {
                *input = (cel_named_input){own->selector.name, 1, false};
                return true;
            }
        }
    return false;
}
