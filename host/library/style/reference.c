#include "style/reference.h"

#include "style/source.h"
#include "style/value.h"

#include <string.h>

// Text that stays text in a cell of a Markdown table.
static void print_cell(Text *text, const char *string) {
    bool in_code = false;
    for (const char *c = string; *c; c++) {
        in_code ^= *c == '`' && (in_code || strchr(c + 1, '`'));
        text_append(text, "\\", *c == '|' || (!in_code && strchr("<*[\\", *c)));
        text_append(text, c, 1);
    }
}

static void print_radius(Text *text, const cel_style *style, Radius radius) {
    if (radius.kind == RADIUS_FIXED)
        text_printf(text, "%d", radius.value);
    else if (radius.kind == RADIUS_PARAM)
        text_printf(text, "`%s`", style->params[radius.value].key);
    else
        text_printf(text, "%s", radius.kind == RADIUS_REACH ? "by width" : "by round");
}

static void print_input(Text *text, const cel_style *style, const StageInput *input) {
    text_printf(text, "`%s`", input->plane);
    size_t bare = text->length;
    Radius x = input->radius_x, y = input->radius_y;
    bool is_square = x.kind == y.kind && x.value == y.value;
    if (!is_square || x.kind != RADIUS_FIXED || x.value) {
        text_printf(text, " (radius ");
        print_radius(text, style, x);
        if (!is_square) {
            text_printf(text, " x ");
            print_radius(text, style, y);
        }
    }
    if (input->without != WITHOUT_FAIL)
        text_printf(text, "%s%s", text->length > bare ? ", " : " (",
                    input->without == WITHOUT_SKIP ? "or the stage is skipped" : "optional");
    if (input->whole)
        text_printf(text, "%swhole numbers", text->length > bare ? ", " : " (");
    if (input->unless[0])
        text_printf(text, "%sunless `%s`", text->length > bare ? ", " : " (", input->unless);
    if (input->before[0])
        text_printf(text, "%sfrom before `%s`", text->length > bare ? ", " : " (", input->before);
    if (input->when != NO_PARAM)
        text_printf(text, "%swith `%s`", text->length > bare ? ", " : " (",
                    style->params[input->when].key);
    text_append(text, ")", text->length > bare);
}

static void print_type(Text *text, const Param *param) {
    print_cell(text, param->choices ? param->choices : param_types[param->type].name);
    if (param->choices || param->type == CEL_PARAM_BOOL || param->max == MAX_MAGNITUDE)
        return;
    text_printf(text, " ");
    print_number(text, param->min);
    text_printf(text, "..");
    print_number(text, param->max);
    text_printf(text, "%s", param->type == CEL_PARAM_WIDTH ? "px" : "");
}

static void print_param(Text *text, const Param *param, bool defaults) {
    text_printf(text, "| `%s` | ", param->key);
    print_type(text, param);
    text_printf(text, " | ");
    print_cell(text, defaults ? param->default_text : param->value.text);
    text_printf(text, " | ");
    print_cell(text, param->help);
    text_printf(text, " |\n");
}

void reference_stage(Text *text, const cel_style *style, const Stage *stage, bool defaults) {
    print_cell(text, stage->description);
    text_printf(text, "\n\n");
    for (int i = 0; i < stage->input_count; i++) {
        text_printf(text, "%s", i ? ", " : "Reads ");
        print_input(text, style, &stage->inputs[i]);
    }
    text_printf(text, "%sWrites `%s`.%s\n\n", stage->input_count ? ". " : "", stage->output,
                stage->needs_view ? " Needs the camera." : "");
    text_printf(text, "| key | type | %s | meaning |\n|---|---|---|---|\n",
                defaults ? "default" : "value");
    // A stage's own parameters lie between its `enabled` and the next stage's.
    bool is_last = stage == &style->stages[style->stage_count - 1];
    for (int i = stage->enabled; i < (is_last ? style->param_count : stage[1].enabled); i++)
        print_param(text, &style->params[i], defaults);
}

cel_status cel_style_reference(const cel_style *style, char **text, cel_error *error) {
    if (!style || !text)
        return FAIL(error, CEL_ERROR_ARGUMENT,
                    "cel_style_reference needs a style and a place for the text");
    Text page = {0};
    text_printf(&page, "# ");
    print_cell(&page, style->name);
    text_printf(&page, "\n\n");
    print_cell(&page, style->description);
    text_printf(&page, "\n");
    for (int i = 0; i < style->stage_count; i++) {
        text_printf(&page, "\n## %s\n\n", style->stages[i].name);
        reference_stage(&page, style, &style->stages[i], false);
    }
    return text_finish(&page, text, error);
}
