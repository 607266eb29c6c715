// The declarations of parameters: PARAM, its help, and USES.
#include "style/declare.h"
#include "style/param.h"
#include "style/value.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

cel_status extend_sentence(char **sentence, Span more, cel_error *error) {
    Text text = {0};
    if (*sentence && **sentence)
        text_printf(&text, "%s%s", *sentence, more.length ? " " : "");
    text_append(&text, more.start, more.length);
    char *extended = NULL;
    TRY(text_finish(&text, &extended, error));
    free(*sentence);
    *sentence = extended;
    return CEL_OK;
}

// Hyphens and dots both become underscores in code.
static bool same_in_code(const char *a, const char *b) {
    for (; *a && *b; a++, b++)
        if (*a != *b && !(strchr("-.", *a) && strchr("-.", *b)))
            return false;
    return *a == *b;
}

static cel_status bind(Declaring *declaring, const char *name, int param) {
    Stage *stage = declaring->stage;
    for (int i = 0; i < stage->param_count; i++)
        if (same_in_code(stage->params[i].name, name))
            return FAIL(declaring->error, CEL_ERROR_STYLE, "the stage already has a parameter %s",
                        stage->params[i].name);
    if (stage->param_count == MAX_STAGE_PARAMS)
        return FAIL(declaring->error, CEL_ERROR_LIMIT,
                    "a stage has at most %d parameters; split it in two", MAX_STAGE_PARAMS);
    StageParam *bound = &stage->params[stage->param_count++];
    snprintf(bound->name, sizeof bound->name, "%s", name);
    bound->param = param;
    return CEL_OK;
}

// Adds a parameter with no type or value yet. `name` is "name", or a whole key.
static cel_status add_param(Declaring *declaring, Span name, Param **param) {
    cel_style *style = declaring->style;
    char group[NAME_SIZE], own[NAME_SIZE], key[KEY_SIZE];
    Span rest = name;
    Span first = span_has(name, '.') ? take_until(&rest, '.') : span_of(declaring->stage->name);
    if (!read_name(first, group) || !read_name(rest, own))
        return FAIL(declaring->error, CEL_ERROR_STYLE, "'%.*s' cannot name a parameter: " NAME_RULE,
                    SHOWN(name));
    snprintf(key, sizeof key, "%s.%s", group, own);
    if (strcmp(group, "style") == 0)
        return FAIL(declaring->error, CEL_ERROR_STYLE,
                    "%s would clash with the [style] section; choose another name", key);
    if (param_find(style, span_of(key)) != NO_PARAM)
        return FAIL(declaring->error, CEL_ERROR_STYLE,
                    "%s is declared twice in the style; declare it once, and write //!USES %s in "
                    "the other stages",
                    key, key);
    Param *grown = realloc(style->params, (size_t)(style->param_count + 1) * sizeof *grown);
    if (!grown)
        return FAIL_MEMORY(declaring->error);
    style->params = grown;
    *param = &grown[style->param_count++];
    **param =
        (Param){.min = -MAX_MAGNITUDE, .max = MAX_MAGNITUDE, .per = NO_PARAM, .help = strdup("")};
    memcpy((*param)->key, key, sizeof key);
    return (*param)->help ? CEL_OK : FAIL_MEMORY(declaring->error);
}

static cel_status read_choices(Param *param, Span list, cel_error *error) {
    Text text = {0};
    int count = 0;
    bool valid = span_ends_with(list, ")");
    list.length -= valid;
    do {
        char name[NAME_SIZE];
        valid = valid && read_name(take_until(&list, '|'), name);
        if (valid)
            text_printf(&text, "%s%s", count++ ? "|" : "", name);
    } while (valid && list.length);
    TRY(text_finish(&text, &param->choices, error));
    if (!valid)
        return FAIL(error, CEL_ERROR_STYLE, "write choice(a|b), with no spaces; " NAME_RULE);
    param->type = CEL_PARAM_CHOICE;
    param->min = 0;
    param->max = (float)(count - 1);
    return CEL_OK;
}

static cel_status read_type(Param *param, Span word, cel_error *error) {
    if (span_skip(&word, "choice(") || span_is(word, "choice"))
        return read_choices(param, word, error);
    Nearest nearest = {.word = word};
    for (int type = 0; type < PARAM_TYPES; type++) {
        nearest_offer(&nearest, param_types[type].name);
        if (!span_is(word, param_types[type].name))
            continue;
        param->type = (cel_param_type)type;
        if (type == CEL_PARAM_COLOR || type == CEL_PARAM_COLORS || type == CEL_PARAM_WIDTH ||
            type == CEL_PARAM_BOOL)
            param->min = 0;
        if (type == CEL_PARAM_WIDTH || type == CEL_PARAM_BOOL)
            param->max = type == CEL_PARAM_WIDTH ? MAX_LINE_WIDTH : 1;
        return CEL_OK;
    }
    return FAIL(error, CEL_ERROR_STYLE, "unknown type '%.*s'; the nearest is %s", SHOWN(word),
                nearest.best);
}

// Reads "MIN..MAX". The lower end is copied, as a number would swallow the first dot.
static bool read_bounds(Span range, Param *param) {
    for (size_t i = 0; i + 1 < range.length && i < NAME_SIZE; i++) {
        if (range.start[i] != '.' || range.start[i + 1] != '.')
            continue;
        char low[NAME_SIZE] = "";
        memcpy(low, range.start, i);
        return read_number(span_of(low), &param->min) &&
               read_number(span_from(range, i + 2), &param->max) && param->min <= param->max;
    }
    return false;
}

static cel_status read_range(Param *param, Span range, cel_error *error) {
    if (param->type == CEL_PARAM_BOOL || param->type == CEL_PARAM_CHOICE || is_image(param))
        return FAIL(error, CEL_ERROR_STYLE, "a parameter of type %s has no range; remove it",
                    param_types[param->type].name);
    if (!read_bounds(range, param))
        return FAIL(error, CEL_ERROR_STYLE, "write range=MIN..MAX, not 'range=%.*s'", SHOWN(range));
    if (param->type == CEL_PARAM_WIDTH && (param->min != 0 || param->max > MAX_LINE_WIDTH))
        return FAIL(error, CEL_ERROR_STYLE, "a width's range is from 0 to at most %d pixels",
                    MAX_LINE_WIDTH);
    if (param->type == CEL_PARAM_INT && (param->min < -MAX_MAGNITUDE || param->max > MAX_MAGNITUDE))
        return FAIL(error, CEL_ERROR_STYLE, "an int's range lies within -%d..%d", MAX_MAGNITUDE,
                    MAX_MAGNITUDE);
    return CEL_OK;
}

static cel_status read_per(const Declaring *declaring, Param *param, Span name) {
    const Stage *stage = declaring->stage;
    for (int i = 0; i < stage->param_count; i++) {
        const Param *other = &declaring->style->params[stage->params[i].param];
        if (span_is(name, stage->params[i].name) && other != param &&
            param_types[other->type].is_list)
            param->per = stage->params[i].param;
    }
    if (param->per == NO_PARAM)
        return FAIL(declaring->error, CEL_ERROR_STYLE,
                    "per=%.*s must name a list that the stage declares above", SHOWN(name));
    return CEL_OK;
}

// Removes "range=MIN..MAX", "rising" and "per=LIST" from the end of `text`.
static cel_status take_rules(const Declaring *declaring, Param *param, Span *text) {
    for (;;) {
        Span word = *text;
        for (Span rest = *text; rest.length;)
            word = take_word(&rest);
        Span before = span_trim((Span){text->start, (size_t)(word.start - text->start)});
        if (span_skip(&word, "range="))
            TRY(read_range(param, word, declaring->error));
        else if (param_types[param->type].is_list && span_skip(&word, "per="))
            TRY(read_per(declaring, param, word));
        else if (param->type == CEL_PARAM_FLOATS && span_is(word, "rising"))
            param->rising = true;
        else
            return CEL_OK;
        *text = before;
    }
}

static cel_status define(Declaring *declaring, Param *param, Span rest) {
    TRY(read_type(param, take_word(&rest), declaring->error));
    TRY(take_rules(declaring, param, &rest));
    param->default_text = span_copy(rest);
    if (!param->default_text)
        return FAIL_MEMORY(declaring->error);
    return target_set(declaring->style, &(Target){.param = param}, span_of(param->default_text),
                      declaring->stage->path, declaring->error);
}

cel_status declare_param(Declaring *declaring, Span rest) {
    Span name = take_word(&rest);
    if (rest.length == 0)
        return FAIL(declaring->error, CEL_ERROR_STYLE, "write //!PARAM name type default");
    Param *param = NULL;
    TRY(add_param(declaring, name, &param));
    declaring->helped = declaring->style->param_count - 1;
    TRY(bind(declaring, span_has(name, '.') ? param->key : strchr(param->key, '.') + 1,
             declaring->helped));
    return define(declaring, param, rest);
}

cel_status declare_enabled(Declaring *declaring) {
    Param *param = NULL;
    TRY(add_param(declaring, span_of("enabled"), &param));
    declaring->stage->enabled = declaring->style->param_count - 1;
    TRY(extend_sentence(&param->help, span_of("Whether the stage runs."), declaring->error));
    return define(declaring, param, span_of("bool true"));
}

cel_status declare_help(Declaring *declaring, Span rest) {
    if (declaring->helped != NO_PARAM)
        return extend_sentence(&declaring->style->params[declaring->helped].help, rest,
                               declaring->error);
    if (rest.length == 0)
        return CEL_OK;
    return FAIL(declaring->error, CEL_ERROR_STYLE,
                "help text belongs under a //!PARAM; a keyword follows //! with no space");
}

cel_status declare_uses(Declaring *declaring, Span rest) {
    do {
        Span key = take_word(&rest);
        int param = param_find(declaring->style, key);
        if (param == NO_PARAM) {
            param_refuse_key(declaring->style, key, declaring->error);
            if (declaring->error)
                error_set(declaring->error, CEL_ERROR_STYLE,
                          "%s; or the style lacks the stage that declares it",
                          declaring->error->message);
            return CEL_ERROR_STYLE;
        }
        TRY(bind(declaring, declaring->style->params[param].key, param));
    } while (rest.length);
    return CEL_OK;
}
