#include "style/declare.h"

#include "style/inputs.h"
#include "style/param.h"
#include "style/source.h"
#include "style/value.h"

#include <string.h>

#define REFUSE(declaring, ...) FAIL((declaring)->error, CEL_ERROR_STYLE, __VA_ARGS__)

// A parameter of the stage that is compiled in.
static cel_status find_setting(Declaring *declaring, Span name, bool int_only, int *index) {
    const Stage *stage = declaring->stage;
    for (int i = 0; i < stage->param_count; i++) {
        *index = stage->params[i].param;
        cel_param_type type = declaring->style->params[*index].type;
        if (span_is(name, stage->params[i].name) &&
            (int_only ? type == CEL_PARAM_INT : param_types[type].compiled_in))
            return CEL_OK;
    }
    return REFUSE(declaring, "'%.*s' is not an %s parameter that the stage declares or uses",
                  SHOWN(name), int_only ? "int" : "int, bool or choice");
}

static cel_status read_radius(Declaring *declaring, Span text, Radius *radius) {
    *radius = (Radius){RADIUS_FIXED, 0};
    if (span_is(text, "reach")) {
        radius->kind = RADIUS_REACH;
        if (!has_width(declaring->style, declaring->stage))
            return REFUSE(declaring, "radius=reach needs a width; declare or use one");
    } else if (span_is(text, "step")) {
        radius->kind = RADIUS_STEP;
        if (declaring->stage->kind != STAGE_FLOOD)
            return REFUSE(declaring, "radius=step needs //!FLOOD");
    } else if (text.length && is_letter(text.start[0])) {
        radius->kind = RADIUS_PARAM;
        TRY(find_setting(declaring, text, true, &radius->value));
        const Param *param = &declaring->style->params[radius->value];
        if (param->min < 0 || param->max > MAX_RADIUS)
            return REFUSE(declaring, "%s is a radius; give it a range within 0..%d", param->key,
                          MAX_RADIUS);
    } else if (!read_whole(text, MAX_RADIUS, &radius->value)) {
        return REFUSE(declaring, "a radius is 0 to %d, an int parameter, reach or step, not '%.*s'",
                      MAX_RADIUS, SHOWN(text));
    }
    if (declaring->stage->kind == STAGE_MEAN && (radius->kind != RADIUS_FIXED || radius->value))
        return REFUSE(declaring, "a //!MEAN stage reads with no radius");
    return CEL_OK;
}

static cel_status read_plane(Declaring *declaring, Span word, char name[NAME_SIZE]) {
    if (!read_name(word, name))
        return REFUSE(declaring, "'%.*s' cannot name a plane: " NAME_RULE, SHOWN(word));
    return CEL_OK;
}

static cel_status read_input_option(Declaring *declaring, Span option, StageInput *input) {
    if (span_skip(&option, "radius=")) {
        bool is_pair = span_has(option, ',');
        Span x = take_until(&option, ',');
        TRY(read_radius(declaring, x, &input->radius_x));
        return read_radius(declaring, is_pair ? option : x, &input->radius_y);
    }
    if (span_skip(&option, "unless="))
        return read_plane(declaring, option, input->unless);
    if (span_skip(&option, "before="))
        return read_plane(declaring, option, input->before);
    if (span_skip(&option, "when="))
        return find_setting(declaring, option, false, &input->when);
    if (span_is(option, "or-zero")) {
        input->or_zero = true;
        return CEL_OK;
    }
    if (span_is(option, "int")) {
        input->whole = true;
        return CEL_OK;
    }
    if (span_skip(&option, "channels="))
        return read_whole(option, 4, &input->channels) && input->channels > 0
                   ? CEL_OK
                   : REFUSE(declaring, "a plane has 1 to 4 channels");
    if (!span_is(option, "optional") && !span_is(option, "or-skip"))
        return REFUSE(
            declaring,
            "unknown option '%.*s'; use radius=R, optional, or-skip, or-zero, unless=plane, "
            "before=stage, when=parameter, channels=N or int",
            SHOWN(option));
    if (input->without != WITHOUT_FAIL)
        return REFUSE(declaring, "give one of optional and or-skip");
    input->without = span_is(option, "optional") ? WITHOUT_DEFAULT : WITHOUT_SKIP;
    return CEL_OK;
}

static const StageInput *find_input(const Stage *stage, const char *plane) {
    for (int i = 0; i < stage->input_count; i++)
        if (strcmp(stage->inputs[i].plane, plane) == 0)
            return &stage->inputs[i];
    return NULL;
}

// A plane has the channels that its writer gave it. One that only a frame brings has those that
// its first reader asked for.
static cel_status settle_type(Declaring *declaring, StageInput *input) {
    int kind = input_find(input->plane), channels = kind >= 0 ? input_kinds[kind].channels : 0;
    bool written_whole = false;
    for (const Stage *earlier = declaring->style->stages; earlier < declaring->stage; earlier++) {
        const StageInput *read = find_input(earlier, input->plane);
        channels = read ? read->channels : channels;
        if (strcmp(earlier->output, input->plane) == 0) {
            channels = CEL_FORMAT_CHANNELS(earlier->output_format);
            written_whole = CEL_FORMAT_COMPONENT(earlier->output_format) == CEL_UINT32;
        }
    }
    if (channels && input->channels && channels != input->channels)
        return REFUSE(declaring, "%s has %d channels here, not %d", input->plane, channels,
                      input->channels);
    input->channels = channels ? channels : input->channels ? input->channels : 1;
    if (input->whole && !written_whole && input->channels > 1)
        return REFUSE(declaring, "%s has %d channels, and int is for one", input->plane,
                      input->channels);
    input->whole |= written_whole;
    return CEL_OK;
}

static cel_status declare_input(Declaring *declaring, Span rest) {
    Stage *stage = declaring->stage;
    StageInput input = {.when = NO_PARAM};
    TRY(read_plane(declaring, take_word(&rest), input.plane));
    if (find_input(stage, input.plane))
        return REFUSE(declaring, "%s is an input twice; keep one line", input.plane);
    if (stage->input_count == MAX_STAGE_INPUTS)
        return FAIL(declaring->error, CEL_ERROR_LIMIT,
                    "a stage has at most %d inputs; split it in two", MAX_STAGE_INPUTS);
    while (rest.length)
        TRY(read_input_option(declaring, take_word(&rest), &input));
    TRY(settle_type(declaring, &input));
    stage->inputs[stage->input_count++] = input;
    return CEL_OK;
}

static cel_status declare_output(Declaring *declaring, Span rest) {
    Stage *stage = declaring->stage;
    if (stage->output[0])
        return REFUSE(declaring, "a stage has one output; write a second stage");
    TRY(read_plane(declaring, take_word(&rest), stage->output));
    stage->is_rgba = span_is(rest, "rgba");
    Span count = stage->is_rgba ? span_of("half4") : rest;
    cel_component component = span_skip(&count, "byte")    ? CEL_UNORM8
                              : span_skip(&count, "half")  ? CEL_HALF
                              : span_skip(&count, "float") ? CEL_FLOAT
                              : span_skip(&count, "int")   ? CEL_UINT32
                                                           : 0;
    int channels = 1;
    if (!component || (count.length && !read_whole(count, 4, &channels)) || channels == 0)
        return REFUSE(declaring,
                      "'%.*s' is not a format; use byte, half, float or int, then 2 to 4 for more "
                      "channels; or rgba",
                      SHOWN(rest));
    stage->output_format = CEL_FORMAT(component, channels);
    if (stage->kind == STAGE_MEAN && component == CEL_UINT32)
        return REFUSE(declaring, "a mean is no whole number; use float");
    if (stage->kind != STAGE_FLOOD)
        return CEL_OK;
    const StageInput *own = find_input(stage, stage->output);
    if (!own)
        return REFUSE(declaring,
                      "a //!FLOOD stage reads what it writes; add //!INPUT %s radius=step",
                      stage->output);
    if (own->channels != channels)
        return REFUSE(declaring, "an earlier stage must write %s with %d channels too",
                      stage->output, channels);
    return CEL_OK;
}

static cel_status declare_description(Declaring *declaring, Span rest) {
    return extend_sentence(&declaring->stage->description, rest, declaring->error);
}

static cel_status declare_needs(Declaring *declaring, Span rest) {
    declaring->stage->needs_view = true;
    return span_is(rest, "view") ? CEL_OK : REFUSE(declaring, "write //!NEEDS view");
}

static cel_status declare_cost(Declaring *declaring, Span rest) {
    Stage *stage = declaring->stage;
    if (!read_whole(take_word(&rest), MAX_MAGNITUDE, &stage->cost))
        return REFUSE(declaring, "write //!COST n [parameter], with n up to %d", MAX_MAGNITUDE);
    return rest.length ? find_setting(declaring, rest, true, &stage->cost_param) : CEL_OK;
}

static cel_status expect_end(Declaring *declaring, Span rest) {
    return rest.length ? REFUSE(declaring, "remove '%.*s' after the keyword", SHOWN(rest)) : CEL_OK;
}

static cel_status declare_disabled(Declaring *declaring, Span rest) {
    TRY(expect_end(declaring, rest));
    Param *enabled = &declaring->style->params[declaring->stage->enabled];
    enabled->default_text[0] = '\0';
    TRY(extend_sentence(&enabled->default_text, span_of("false"), declaring->error));
    return target_set(declaring->style, &(Target){.param = enabled}, span_of("false"), NULL,
                      declaring->error);
}

static cel_status declare_dormant(Declaring *declaring, Span rest) {
    Stage *stage = declaring->stage;
    stage->dormant = true;
    while (rest.length) {
        Span name = take_word(&rest);
        StageParam *own = stage->params, *end = own + stage->param_count;
        while (own < end && !span_is(name, own->name))
            own++;
        if (own == end)
            return REFUSE(declaring, "'%.*s' is not a parameter that the stage declares or uses",
                          SHOWN(name));
        own->wakes = declaring->style->params[own->param].wakes = true;
    }
    return CEL_OK;
}

static cel_status declare_wakes(Declaring *declaring, Span rest) {
    Stage *stage = declaring->stage;
    const Stage *stages = declaring->style->stages, *woken = stages;
    while (woken < stage && !span_is(rest, woken->name))
        woken++;
    if (woken == stage)
        return REFUSE(declaring, "the style has no earlier stage '%.*s' to wake", SHOWN(rest));
    if (stage->wakes != UNDECLARED)
        return REFUSE(declaring, "a stage wakes one other; keep one line");
    stage->wakes = (int)(woken - stages);
    return CEL_OK;
}

static cel_status declare_sidelong(Declaring *declaring, Span rest) {
    declaring->stage->sidelong = true;
    return expect_end(declaring, rest);
}

static cel_status declare_kind(Declaring *declaring, StageKind kind, Span rest) {
    if (declaring->stage->kind != STAGE_PIXEL)
        return REFUSE(declaring, "give one of //!FLOOD and //!MEAN");
    declaring->stage->kind = kind;
    return expect_end(declaring, rest);
}

static cel_status declare_flood(Declaring *declaring, Span rest) {
    return declare_kind(declaring, STAGE_FLOOD, rest);
}

static cel_status declare_mean(Declaring *declaring, Span rest) {
    return declare_kind(declaring, STAGE_MEAN, rest);
}

// Each pass needs the ones before it, so the order of lines in a header is free.
typedef enum { PASS_OWN, PASS_USES, PASS_INPUTS, PASS_OUTPUT } Pass;

static const struct {
    const char *keyword;
    Pass pass;
    cel_status (*declare)(Declaring *declaring, Span rest);
} declarations[] = {
    {"DESC", PASS_OWN, declare_description},   {"PARAM", PASS_OWN, declare_param},
    {"NEEDS", PASS_OWN, declare_needs},        {"DISABLED", PASS_OWN, declare_disabled},
    {"FLOOD", PASS_OWN, declare_flood},        {"MEAN", PASS_OWN, declare_mean},
    {"USES", PASS_USES, declare_uses},         {"INPUT", PASS_INPUTS, declare_input},
    {"COST", PASS_INPUTS, declare_cost},       {"OUTPUT", PASS_OUTPUT, declare_output},
    {"DORMANT", PASS_INPUTS, declare_dormant}, {"WAKES", PASS_OWN, declare_wakes},
    {"SIDELONG", PASS_OWN, declare_sidelong},
};

static cel_status read_declaration(Declaring *declaring, Span line, Pass pass) {
    if (line.length == 0 || is_space(line.start[0]))
        return pass == PASS_OWN ? declare_help(declaring, span_trim(line)) : CEL_OK;
    declaring->helped = NO_PARAM;
    Nearest nearest = {.word = take_word(&line)};
    for (int i = 0; i < COUNT_OF(declarations); i++)
        if (span_is(nearest.word, declarations[i].keyword))
            return declarations[i].pass == pass ? declarations[i].declare(declaring, line) : CEL_OK;
    for (int i = 0; i < COUNT_OF(declarations); i++)
        nearest_offer(&nearest, declarations[i].keyword);
    return REFUSE(declaring, "unknown declaration //!%.*s; the nearest is //!%s",
                  SHOWN(nearest.word), nearest.best);
}

static cel_status read_pass(Declaring *declaring, Pass pass) {
    const char *next = declaring->stage->source;
    for (int number = 1; *next; number++) {
        Span line = {next, strcspn(next, "\n")};
        next += line.length + (next[line.length] == '\n');
        line = span_trim(line);
        if (span_skip(&line, "//!"))
            TRY(at_line(read_declaration(declaring, line, pass), declaring->stage->path, number,
                        declaring->error));
    }
    return CEL_OK;
}

static cel_status begin_stage(Declaring *declaring) {
    Stage *stage = declaring->stage;
    stage->cost = stage->wakes = UNDECLARED;
    stage->cost_param = NO_PARAM;
    TRY(declare_description(declaring, span_of("")));
    TRY(at_line(declare_enabled(declaring), stage->path, 1, declaring->error));
    return read_pass(declaring, PASS_OWN);
}

static cel_status finish_stage(Declaring *declaring) {
    Stage *stage = declaring->stage;
    for (Pass pass = PASS_USES; pass <= PASS_OUTPUT; pass++)
        TRY(read_pass(declaring, pass));
    if (!stage->output[0])
        return REFUSE(declaring, "%s:1: the stage writes nothing; add //!OUTPUT plane format",
                      stage->path);
    return scan_stage_code(stage, declaring->error);
}

cel_status declare_stages(cel_style *style, cel_error *error) {
    // All parameters come first, as a stage may use those of a later one.
    for (int i = 0; i < style->stage_count; i++)
        TRY(begin_stage(&(Declaring){style, &style->stages[i], NO_PARAM, error}));
    for (int i = 0; i < style->stage_count; i++)
        TRY(finish_stage(&(Declaring){style, &style->stages[i], NO_PARAM, error}));
    return CEL_OK;
}
