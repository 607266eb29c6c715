// A stage's own text, between macros that bind its planes and parameters to this kernel.
#include "generate/arguments.h"
#include "generate/emit.h"
#include "style/tokens.h"

#include <stdlib.h>
#include <string.h>

// The macros defined for one stage, to be undefined after it.
typedef struct {
    const Emitter *e;
    Text undefine;
} Scope;

// Starts "#define <prefix><name>"; the caller ends the line.
static void define(Scope *scope, const char *prefix, const char *name) {
    emit(scope->e, "#define %s%s", prefix, identifier(name).text);
    text_printf(&scope->undefine, "#undef %s%s\n", prefix, identifier(name).text);
}

// One of the numbers of an Extent.
static void define_extent(Scope *scope, const Node *node, const char *name, int value) {
    define(scope, "", name);
    if (node->elastic)
        emit(scope->e, " at->frame->arguments.%s_%s\n", identifier(node->name).text, name);
    else
        emit(scope->e, " %d\n", value);
}

// Like `define`, for a name of the stage's own choosing, which may be a macro that later stages
// need.
static void shadow(Scope *scope, const char *name) {
    emit(scope->e, "#pragma push_macro(\"%s\")\n#undef %s\n", identifier(name).text,
         identifier(name).text);
    define(scope, "", name);
    text_printf(&scope->undefine, "#pragma pop_macro(\"%s\")\n", identifier(name).text);
}

// The stage's own macros end with it, as their names may mean something else to later stages.
static void confine_macros(Scope *scope, const char *source) {
    Tokens tokens = {0};
    scope->undefine.failed |= tokens_read(source, &tokens, NULL) != CEL_OK;
    for (int i = 0; i + 2 < tokens.count; i++) {
        const Token *at = &tokens.items[i];
        if (!token_is(at, "#") || !token_is(at + 1, "define") || !token_is_name(at + 2))
            continue;
        Span name = at[2].text;
        text_printf(scope->e->out, "#pragma push_macro(\"%.*s\")\n", (int)name.length, name.start);
        text_printf(&scope->undefine, "#pragma pop_macro(\"%.*s\")\n", (int)name.length,
                    name.start);
    }
    free(tokens.items);
}

static void emit_value(const Emitter *e, int n, bool shared) {
    const Use *use = &e->kernel->uses[n];
    if (shared)
        emit(e, "at->%s_value", NAME(e, n));
    else if (use->source == SOURCE_COMPUTED && !use->local)
        emit(e, "$%s_stage(HERE)", NAME(e, n));
    else
        emit(e, "$read_%s(at->frame, at->place IMAGES)", NAME(e, n));
}

void emit_value_here(const Emitter *e, int n) {
    emit_value(e, n, e->kernel->uses[n].shared);
}

static void emit_absent_value(const Emitter *e, const StageInput *input) {
    int kind = input_find(input->plane);
    const char *value = kind >= 0 ? input_kinds[kind].absent : "0";
    if (input->channels == 1) {
        emit(e, "%s(every_lane(%s))", input->whole ? "to_ilane" : "", value);
        return;
    }
    emit(e, "%smake%d(%s", input->whole ? "i" : "", input->channels, value);
    for (int c = 1; c < input->channels; c++)
        emit(e, ", %s", value);
    emit(e, ")");
}

// Where an `or-zero` input is zero, so is the stage, whatever else it reads.
static void emit_lanes_that_matter(const Emitter *e, int reader) {
    const Read *source = sparse_source(e->plan, e->kernel, reader);
    if (!source || has_radius(source)) {
        emit(e, "everywhere(true)");
        return;
    }
    emit(e, "set_bits_%s(", type_of(node_of(e, source->node)));
    emit_value(e, source->node, false);
    emit(e, ") != 0");
}

// The body of an accessor. Both kinds of read are held to the declared radius, so a faulty stage
// cannot leave its tile.
static void emit_accessor(const Emitter *e, int reader, const StageInput *input, const Read *read,
                          bool nearby) {
    emit(e, "(dx, dy) ");
    if (read->node == NO_NODE) {
        emit_absent_value(e, input);
        emit(e, "\n");
        return;
    }
    bool shared = reads_shared(e->plan, e->kernel, reader, read->node);
    emit(e, "%s(", input->whole && !node_of(e, read->node)->whole ? "whole_of" : "");
    if (has_radius(read) && nearby) {
        emit(e, "$nearby_%s(whole_offset(dx), whole_offset(dy), %d, %d, ", NAME(e, read->node),
             read->radius_x, read->radius_y);
        emit_lanes_that_matter(e, reader);
        emit(e, ", at->frame, at->place IMAGES)");
    } else if (has_radius(read)) {
        emit(e, "(dx) == 0 && (dy) == 0 ? ");
        emit_value(e, read->node, shared);
        emit(e, " : $read_%s(at->frame, moved(at->place, dx, dy, %d, %d) IMAGES)",
             NAME(e, read->node), read->radius_x, read->radius_y);
    } else {
        emit_value(e, read->node, shared);
    }
    emit(e, ")\n");
}

static void define_accessors(Scope *scope, int reader, const StageInput *input, const Read *read) {
    const Emitter *e = scope->e;
    define(scope, "HAS_", input->plane);
    emit(e, " %s\n", truth(e->plan, read->node != NO_NODE));
    define(scope, "CHANGES_", input->plane);
    if (read->node != NO_NODE && has_radius(read))
        emit(
            e,
            "(dx, dy) $changes_%s(moved(at->place, dx, dy, %d, %d), at->frame, at->place IMAGES)\n",
            NAME(e, read->node), read->radius_x, read->radius_y);
    else
        emit(e, "(dx, dy) every_ulane(0u)\n");
    shadow(scope, input->plane);
    emit_accessor(e, reader, input, read, false);
    define(scope, "NEARBY_", input->plane);
    emit_accessor(e, reader, input, read, true);
}

// Two arguments: a parameter's table of one kind, and the first channel of plane `n`.
static void emit_selection(const Emitter *e, const Node *reader, const char *key, OverrideKind kind,
                           int n) {
    emit(e, ", at->frame->tables + at->frame->arguments.%s_%s, %s(", key, override_suffixes[kind],
         node_of(e, n)->whole ? "to_lane" : "");
    emit_value(e, n, reads_shared(e->plan, e->kernel, (int)(reader - e->plan->graph.nodes), n));
    emit(e, "%s)", channel_of(node_of(e, n), 0));
}

// One float of a parameter, at index `stride * i + component`, with its overrides applied.
static void emit_component(const Emitter *e, const Node *node, const Param *param, int stride,
                           int component) {
    Identifier key = identifier(param->key);
    int selectors[BY_PLANE], row = 0;
    FOR_OVERRIDES(own, param, BY_PLANE) {
        emit(e, "painted(");
    }
    for (OverrideKind kind = 0; kind < BY_PLANE; kind++) {
        selectors[kind] =
            has_overrides(param, kind) ? node->reads[FIRST_OVERRIDE_READ + kind].node : NO_NODE;
        if (selectors[kind] != NO_NODE)
            emit(e, "overridden(");
    }
    emit(e, "every_lane(at->frame->arguments.%s_value[%d * (i) + %d])", key.text, stride,
         component);
    for (OverrideKind kind = 0; kind < BY_PLANE; kind++) {
        if (selectors[kind] == NO_NODE)
            continue;
        emit_selection(e, node, key.text, kind, selectors[kind]);
        emit(e, ", %d, %d * (i) + %d)", param->value.count, stride, component);
    }
    FOR_OVERRIDES(own, param, BY_PLANE) {
        emit_selection(e, node, key.text, BY_PLANE,
                       painted_node(&e->plan->graph, node, own->selector.name));
        emit(e, ", %d * (i) + %d)", stride, row++ * param->value.count + component);
    }
}

static void define_values(Scope *scope, const Node *node, const char *name, const Param *param) {
    const Emitter *e = scope->e;
    int stride = param_types[param->type].item_size;
    if (param_types[param->type].is_list) {
        define(scope, "COUNT_", name);
        emit(e, " %d\n", param->value.count / stride);
    }
    define(scope, "PARAM_", name);
    emit(e, "(i) %s(", stride == 3 ? "make3" : "");
    for (int c = 0; c < stride; c++) {
        emit(e, "%s", c ? ", " : "");
        if (param->value.count > 0)
            emit_component(e, node, param, stride, c);
        else
            emit(e, "every_lane(0.0f)");
    }
    emit(e, ")\n");
    if (param->type != CEL_PARAM_COLORS)
        return;
    define(scope, "PALETTE_", name);
    emit(e, "(entry) ");
    for (int i = param->value.count / stride - 1; i > 0; i--)
        emit(e, "pick3((entry) > %d.0f, PARAM_%s(%d), ", i, identifier(name).text, i);
    emit(e, "PARAM_%s(0)", identifier(name).text);
    for (int i = param->value.count / stride - 1; i > 0; i--)
        emit(e, ")");
    emit(e, "\n");
}

static void define_choices(Scope *scope, const char *name, const char *choices) {
    for (int index = 0; *choices; index++) {
        int length = (int)strcspn(choices, "|");
        Text macro = {0};
        text_printf(&macro, "%s_%.*s", name, length, choices);
        define(scope, "CHOICE_", macro.data ? macro.data : "");
        emit(scope->e, " %d\n", index);
        scope->undefine.failed |= macro.failed;
        text_free(&macro);
        choices += length + (choices[length] == '|');
    }
}

static void define_param(Scope *scope, const Node *node, const char *name, const Param *param) {
    const Emitter *e = scope->e;
    if (param->type <= CEL_PARAM_COLORS) {
        define_values(scope, node, name, param);
        return;
    }
    bool has_image = image_table_length(param) > 0;
    define(scope, "SETTING_", name);
    emit(e, " %d\n", is_image(param) ? has_image : (int)param->value.values[0]);
    if (param->type == CEL_PARAM_CHOICE)
        define_choices(scope, name, param->choices);
    if (!is_image(param))
        return;
    define(scope, "TABLE_", name);
    if (has_image)
        emit(e, " (at->frame->tables + at->frame->arguments.%s_table)\n",
             identifier(param->key).text);
    else
        emit(e, " at->frame->tables\n");
}

// The path goes into a string literal, where it must stay text.
static void emit_line_directive(Text *out, const char *path) {
    text_printf(out, "#line 1 \"");
    for (const char *c = path; *c; c++)
        text_printf(out, strchr("\"\\?", *c) || (unsigned char)*c < ' ' ? "\\%03o" : "%c",
                    (unsigned char)*c);
    text_printf(out, "\"\n");
}

void emit_stage(const Emitter *e, int n) {
    const Node *node = node_of(e, n);
    const Stage *stage = node->stage;
    Scope scope = {.e = e};
    confine_macros(&scope, stage->source);
    for (int i = 0; i < stage->input_count; i++)
        define_accessors(&scope, n, &stage->inputs[i], &node->reads[i]);
    for (int p = 0; p < stage->param_count; p++)
        define_param(&scope, node, stage->params[p].name,
                     &e->plan->graph.style->params[stage->params[p].param]);
    if (node->extent.reach)
        define_extent(&scope, node, "REACH", node->extent.reach);
    if (stage->kind == STAGE_FLOOD) {
        define_extent(&scope, node, "TAPS_X", node->extent.round.taps_x);
        define_extent(&scope, node, "TAPS_Y", node->extent.round.taps_y);
        define_extent(&scope, node, "STEP", node->extent.round.step);
    }
    // The same file may appear more than once in a program.
    for (int f = 0; f < stage->function_count; f++) {
        shadow(&scope, stage->functions[f]);
        emit(e, " $%s_%s\n", NAME(e, n), stage->functions[f]);
    }
    emit_line_directive(e->out, stage->path);
    text_printf(e->out, "%s\n\n", stage->source);
    emit_own_line_numbers(e->out);
    text_printf(e->out, "%s\n", scope.undefine.data ? scope.undefine.data : "");
    e->out->failed |= scope.undefine.failed;
    text_free(&scope.undefine);
}
