#include "style/survey.h"

#include "style/tokens.h"
#include "style/value.h"

#include <math.h>
#include <stdlib.h>

enum { GUESSED_TRIPS = 4 };
// Code that goes past these is surveyed only so far.
enum { MAX_DEFINITIONS = 256, MAX_VARIABLES = 128, MAX_DEPTH = 64, MAX_STEPS = 2000000 };

// Whole numbers are held as doubles, and one that is not a constant as NaN. A variable that may be
// a constant all the same, though the survey cannot work it out, is OBSCURE.
#define OBSCURE INFINITY

typedef struct {
    const Token *name;
    double value;
} Variable;

typedef struct {
    const Token *name, *end;
} Definition;

typedef struct {
    const cel_style *style;
    const Stage *stage;
    Survey *survey;
    const Token *tokens, *end;
    bool *followed; // for each token, whether it was met as a call
    Definition definitions[MAX_DEFINITIONS];
    int definition_count;
    Variable variables[MAX_VARIABLES];
    int first_variable, variable_count; // those of the present function
    int depth, steps;
    cel_error *error;
} Walk;

// How some code is reached.
typedef struct {
    double times;
    bool guarded; // by a condition on constants, so perhaps not at all
} Path;

static const Token *after(const Walk *walk, const Token *token) {
    return token < walk->end ? walk->tokens + token->last + 1 : token;
}

// The first of `characters` outside brackets, or `end`.
static const Token *find(const Walk *walk, const Token *at, const Token *end,
                         const char *characters) {
    while (at < end && !token_among(at, characters))
        at = after(walk, at);
    return at < end ? at : end;
}

static const Token *closing(const Walk *walk, const Token *bracket) {
    return walk->tokens + bracket->last;
}

// ---- Names ----

// In code, hyphens and dots in names are underscores.
static bool spells(const Token *token, const char *name) {
    for (size_t i = 0; i < token->text.length; i++)
        if (token->text.start[i] != (name[i] == '-' || name[i] == '.' ? '_' : name[i]))
            return false;
    return name[token->text.length] == '\0';
}

static int input_named(const Walk *walk, const Token *name) {
    for (int i = 0; i < walk->stage->input_count; i++)
        if (spells(name, walk->stage->inputs[i].plane))
            return i;
    return -1;
}

static Variable *variable_named(Walk *walk, const Token *name) {
    for (int i = walk->variable_count - 1; i >= walk->first_variable; i--)
        if (tokens_match(walk->variables[i].name, name))
            return &walk->variables[i];
    return NULL;
}

static void bind(Walk *walk, const Token *name, double value) {
    if (walk->variable_count < MAX_VARIABLES)
        walk->variables[walk->variable_count++] = (Variable){name, value};
}

// Of macros, constants and functions.
static void list_definitions(Walk *walk) {
    for (const Token *at = walk->tokens;
         at < walk->end && walk->definition_count < MAX_DEFINITIONS;) {
        Definition found = {at, NULL};
        if (token_is(at, "#") && token_is(at + 1, "define"))
            found = (Definition){at + 2, after(walk, at)};
        else if (token_is(at + 1, "="))
            found.end = find(walk, at, walk->end, ",;}");
        else if (token_is(at + 1, "(") && token_is(after(walk, at + 1), "{"))
            found.end = after(walk, after(walk, at + 1));
        if (found.end)
            walk->definitions[walk->definition_count++] = found;
        at = at > walk->tokens && token_is(at - 1, "enum") ? at + 1 : after(walk, at);
    }
}

// The name in its one definition, and where that ends.
static const Token *definition_of(const Walk *walk, const Token *name, const Token **end) {
    const Token *found = NULL;
    int count = 0;
    for (int i = 0; i < walk->definition_count; i++)
        if (tokens_match(walk->definitions[i].name, name))
            found = walk->definitions[i].name, *end = walk->definitions[i].end, count++;
    return count == 1 ? found : NULL;
}

// ---- Constants ----

static double evaluate(Walk *walk, const Token *at, const Token *end);

// `at` is the `setting` of `setting(name)`, or a `count`.
static double parameter_constant(const Walk *walk, const Token *at) {
    for (int p = 0; p < walk->stage->param_count; p++) {
        const Param *param = &walk->style->params[walk->stage->params[p].param];
        if (!spells(at + 2, walk->stage->params[p].name))
            continue;
        if (token_is(at, "count") && param_types[param->type].is_list)
            return (double)param->value.count / param_types[param->type].item_size;
        if (token_is(at, "setting") && param->type == CEL_PARAM_INT)
            return param->value.values[0];
    }
    return NAN;
}

static double named_constant(Walk *walk, const Token *name) {
    const Survey *survey = walk->survey;
    const struct {
        const char *name;
        int value;
    } given[] = {{"REACH", survey->reach},
                 {"STEP", survey->step},
                 {"TAPS_X", survey->taps_x},
                 {"TAPS_Y", survey->taps_y}};
    const Variable *variable = variable_named(walk, name);
    for (int i = 0; i < COUNT_OF(given) && !variable; i++)
        if (token_is(name, given[i].name))
            return given[i].value;
    const Token *end = NULL, *defined = variable ? NULL : definition_of(walk, name, &end);
    if (!defined)
        return variable ? variable->value : NAN;
    if (token_is(defined + 1, "="))
        return evaluate(walk, defined + 2, end);
    // A macro with no brackets around it could mean anything beside another operator.
    bool closed = after(walk, defined + 1 + token_is(defined + 1, "-")) == end;
    return closed ? evaluate(walk, defined + 1, end) : NAN;
}

static double evaluate_operand(Walk *walk, const Token *at, const Token *end) {
    int number = 0;
    if (token_among(at, "+-"))
        return (token_is(at, "-") ? -1 : 1) * evaluate(walk, at + 1, end);
    if (token_is(at, "("))
        return after(walk, at) == end ? evaluate(walk, at + 1, end - 1) : NAN;
    if (end - at == 4 && token_is(at + 1, "("))
        return parameter_constant(walk, at);
    if (end - at > 1)
        return NAN;
    return token_is_name(at)                              ? named_constant(walk, at)
           : read_whole(at->text, MAX_MAGNITUDE, &number) ? (double)number
                                                          : NAN;
}

// The last of the operators that has an operand before it.
static const Token *last_operator(Walk *walk, const Token *at, const Token *end,
                                  const char *operators) {
    const Token *found = NULL;
    for (const Token *first = at; at < end; at = after(walk, at), walk->steps++)
        if (at > first && token_among(at, operators) && !token_among(at - 1, "+-*/%"))
            found = at;
    return found;
}

static double evaluate(Walk *walk, const Token *at, const Token *end) {
    if (at >= end || walk->depth >= MAX_DEPTH || walk->steps >= MAX_STEPS)
        return NAN;
    walk->depth++;
    const Token *sign = last_operator(walk, at, end, "+-");
    sign = sign ? sign : last_operator(walk, at, end, "*/%");
    double a = sign ? evaluate(walk, at, sign) : evaluate_operand(walk, at, end);
    double b = sign ? evaluate(walk, sign + 1, end) : 0;
    walk->depth--;
    char operation = sign ? sign->text.start[0] : '+';
    double value = operation == '+'   ? a + b
                   : operation == '-' ? a - b
                   : operation == '*' ? a * b
                   : operation == '/' ? trunc(a / b)
                                      : fmod(a, b);
    return fabs(value) <= MAX_MAGNITUDE ? value : NAN;
}

// Whether a condition may be on constants, and so rule code out for good.
static bool mentions_constants(Walk *walk, const Token *at, const Token *end) {
    for (; at < end; at++)
        if (token_is(at, "setting") || token_is(at, "is_set") || token_is(at, "chosen") ||
            token_is(at, "count") || (token_is_name(at) && !isnan(named_constant(walk, at))))
            return true;
    return false;
}

// ---- Statements ----

static cel_status follow(Walk *walk, const Token *at, const Token *end, Path path);

// `offsets` follows the plane's name and a bracket or a comma.
static cel_status note_read(Walk *walk, int input, const Token *offsets, const Token *end,
                            Path path) {
    const Token *comma = find(walk, offsets, end, ",");
    double dx = fabs(evaluate(walk, offsets, comma)), dy = fabs(evaluate(walk, comma + 1, end));
    int radius_x = walk->survey->inputs[input].radius_x;
    int radius_y = walk->survey->inputs[input].radius_y;
    walk->survey->inputs[input].reads += path.times;
    if (path.guarded || !(dx > radius_x || dy > radius_y))
        return CEL_OK;
    const char *plane = walk->stage->inputs[input].plane;
    return FAIL(
        walk->error, CEL_ERROR_STYLE,
        "%s:%d: this reads %s beyond its radius of %d,%d; write //!INPUT %s radius=%.0f,%.0f",
        walk->stage->path, offsets->line, plane, radius_x, radius_y, plane, fmax(dx, radius_x),
        fmax(dy, radius_y));
}

// A function's or a macro's parameters are its only variables, and the last word of each.
static cel_status follow_call(Walk *walk, const Token *call, const Token *name, const Token *end,
                              Path path) {
    int first = walk->first_variable, count = walk->variable_count;
    const Token *argument = call + 2, *last = closing(walk, name + 1);
    for (const Token *parameter = name + 2; parameter < last;) {
        const Token *next = find(walk, argument, closing(walk, call + 1), ",");
        parameter = find(walk, parameter, last, ",") + 1;
        // Those bound so far must not hide the caller's.
        int bound = walk->variable_count;
        walk->variable_count = count;
        double value = evaluate(walk, argument, next);
        if (isnan(value) && mentions_constants(walk, argument, next))
            value = OBSCURE;
        walk->variable_count = bound;
        bind(walk, parameter - 2, value);
        argument = next + 1;
    }
    walk->first_variable = count;
    cel_status status = follow(walk, last + 1, end, path);
    walk->first_variable = first;
    walk->variable_count = count;
    return status;
}

// A macro that is given a plane's name may read it any number of times.
static void note_planes_handed_over(Walk *walk, const Token *at, const Token *end) {
    for (const Token *next; at < end; at = next + 1) {
        next = find(walk, at, end, ",");
        int input = next == at + 1 ? input_named(walk, at) : -1;
        if (input >= 0)
            walk->survey->inputs[input].reads = INFINITY;
    }
}

// `at` is a name before a bracket.
static cel_status note_call(Walk *walk, const Token *at, Path path) {
    const Token *last = closing(walk, at + 1), *end = NULL;
    int input = input_named(walk, at), other = last > at + 3 ? input_named(walk, at + 2) : -1;
    const Token *defined = input < 0 ? definition_of(walk, at, &end) : NULL;
    bool is_macro = defined ? defined > walk->tokens && token_is(defined - 1, "define")
                            : token_is(at, "palette") || token_is(at, "from_palette");
    walk->followed[at - walk->tokens] = true;
    walk->survey->skips |= token_is(at, "some") || token_is(at, "none") || token_is(at, "every");
    if (defined && token_is(defined + 1, "("))
        TRY(follow_call(walk, at, defined, end, path));
    else
        walk->survey->operations += path.times;
    if (is_macro) // it may repeat an argument
        path.times *= 2;
    if (is_macro && defined)
        note_planes_handed_over(walk, at + 2, last);
    if (input >= 0)
        TRY(note_read(walk, input, at + 2, last, path));
    if (other >= 0 && !defined && (token_is(at, "changes") || token_is(at, "nearby")))
        TRY(note_read(walk, other, at + 4, last, path));
    return follow(walk, at + 2, last, path);
}

static const Token *statement_end(Walk *walk, const Token *at, const Token *end) {
    while (at < end && !token_among(at, ";{"))
        at = after(walk, at);
    return at < end ? after(walk, at) : end;
}

// The trips of `for (int i = FIRST; i < LIMIT; i += STEP)` and its kin, or NaN.
static double count_trips(Walk *walk, const Token *open, double *first, double *step) {
    const Token *last = closing(walk, open), *name = open + 2;
    const Token *test = find(walk, open + 1, last, ";") + 1, *next = find(walk, test, last, ";");
    if (last - next < 4 || test - name < 4 || !token_is(name + 1, "=") ||
        !tokens_match(test, name) || !token_among(test + 1, "<>"))
        return NAN;
    const Token *change = next + 1 + tokens_match(next + 1, name);
    bool reaches = token_is(test + 2, "=");
    *first = evaluate(walk, name + 2, test - 1);
    *step = token_is(change, "+") ? 1 : token_is(change, "-") ? -1 : NAN;
    *step *= token_is(change + 1, "=") ? evaluate(walk, change + 2, last) : 1;
    double span = (evaluate(walk, test + 2 + reaches, next) - *first) / *step;
    return isfinite(span) ? fmax(reaches ? floor(span) + 1 : ceil(span), 0) : NAN;
}

static bool may_leave_early(const Token *at, const Token *end) {
    while (at < end && !token_is(at, "break") && !token_is(at, "return"))
        at++;
    return at < end;
}

// The first trip and the last stand for all.
static cel_status follow_loop(Walk *walk, const Token *open, const Token *end, Path path) {
    double first = NAN, step = NAN, trips = count_trips(walk, open, &first, &step);
    int count = walk->variable_count, passes = isnan(trips) ? 1 : (int)fmin(trips, 2);
    path.times *= isnan(trips) ? GUESSED_TRIPS : trips / fmax(passes, 1);
    for (int pass = 0; pass < passes; pass++) {
        bind(walk, open + 1 + !token_among(open + 2, "=;)"), first + pass * (trips - 1) * step);
        TRY(follow(walk, after(walk, open), end, path));
        bool recounts = count < MAX_VARIABLES && !isfinite(walk->variables[count].value);
        path.guarded |= recounts || may_leave_early(open, end);
        walk->variable_count = count;
    }
    return CEL_OK;
}

// `int name = value` makes a constant, and any other change to a variable obscures one.
static void note_assignment(Walk *walk, const Token *at, const Token *end) {
    Variable *variable = variable_named(walk, at);
    bool twice = token_among(at + 1, "+-") && tokens_match(at + 1, at + 2);
    bool before =
        at - walk->tokens > 1 && token_among(at - 1, "+-") && tokens_match(at - 1, at - 2);
    bool assigned = token_is(at + 1, "=")
                        ? !token_is(at + 2, "=")
                        : token_among(at + 1, "+-*/%&|^") && token_is(at + 2, "=");
    if (assigned && token_is(at - 1, "int")) {
        double value = evaluate(walk, at + 2, find(walk, at, end, ",;"));
        bind(walk, at, isnan(value) ? OBSCURE : value);
    } else if (assigned && (token_is(at - 1, "bool") || token_is(at - 1, "float") ||
                            token_is(at - 1, "uint"))) {
        bind(walk, at, OBSCURE);
    } else if (variable && !isnan(variable->value) &&
               (assigned || twice || before || token_is(at - 1, "&"))) {
        variable->value = OBSCURE;
    }
}

static cel_status follow(Walk *walk, const Token *at, const Token *end, Path path) {
    if (walk->depth >= MAX_DEPTH)
        return CEL_OK;
    walk->depth++;
    int count = walk->variable_count;
    for (const Token *statement = at, *next; at < end && walk->steps++ < MAX_STEPS; at = next) {
        bool opens = token_is_name(at) && token_is(at + 1, "(") && closing(walk, at + 1) > at + 1;
        next = after(walk, opens ? at + 1 : at);
        if (opens && (token_is(at, "for") || token_is(at, "while"))) {
            next = statement_end(walk, next, end);
            TRY(follow_loop(walk, at + 1, next, path));
        } else if (opens) {
            TRY(note_call(walk, at, path));
        } else if (token_is(at, "#")) {
            path.guarded |= !token_is(at + 1, "pragma");
        } else if (token_is_name(at)) {
            note_assignment(walk, at, end);
        } else if (next > at + 1) {
            TRY(follow(walk, at + 1, next - 1, path));
        } else {
            walk->survey->operations += path.times * token_among(at, "+-*/<>&|?");
        }
        if (!path.guarded &&
            (token_is(at, "if") || token_is(at, "switch") || token_among(at, "?&|")))
            path.guarded = mentions_constants(walk, opens ? at : statement, next);
        statement = token_among(at, ";{") ? next : statement;
    }
    walk->variable_count = count;
    walk->depth--;
    return CEL_OK;
}

// Code that was not followed, such as a macro with no parameters, might run any number of times.
static void note_unfollowed_reads(Walk *walk) {
    for (const Token *at = walk->tokens; at < walk->end; at++) {
        if (!token_is(at + 1, "(") ||
            (walk->followed[at - walk->tokens] && walk->steps < MAX_STEPS))
            continue;
        int input = input_named(walk, token_is(at, "nearby") ? at + 2 : at);
        if (input >= 0)
            walk->survey->inputs[input].reads = INFINITY;
    }
}

static cel_status check_type(const Stage *stage, const Token *type, cel_error *error) {
    for (int i = 0; i < 8; i++)
        if (token_is(type, value_type(i % 4 + 1, i / 4)) && !token_is(type, output_type(stage)))
            return FAIL(error, CEL_ERROR_STYLE,
                        "%s:%d: the function gives %.*s, and by its //!OUTPUT line it must give %s",
                        stage->path, type->line, SHOWN(type->text), output_type(stage));
    return CEL_OK;
}

cel_status survey_stage(const cel_style *style, const Stage *stage, Survey *survey,
                        cel_error *error) {
    Tokens tokens;
    TRY(tokens_read(stage->source, &tokens, error));
    bool *followed = calloc((size_t)tokens.count + 1, sizeof *followed);
    if (!followed) {
        free(tokens.items);
        return FAIL_MEMORY(error);
    }
    Walk walk = {style,    stage,         survey, tokens.items, tokens.items + tokens.count,
                 followed, .error = error};
    list_definitions(&walk);
    const Token *end = NULL, *name = definition_of(&walk, &(Token){.text = span_of("stage")}, &end);
    cel_status status = name && name > tokens.items ? check_type(stage, name - 1, error) : CEL_OK;
    if (name && status == CEL_OK)
        status = follow(&walk, after(&walk, name + 1), end, (Path){1, false});
    note_unfollowed_reads(&walk);
    survey->operations = fmin(fmax(survey->operations, 1), MAX_MAGNITUDE);
    free(followed);
    free(tokens.items);
    return status;
}
