// From OpenCL C to GLSL, word by word: for the stage language, and for what the generator and
// kernels/common write around it. No expression is changed. What is beyond that stays as it is, for
// the compiler to refuse.
#include "generate/emit.h"
#include "style/tokens.h"

#include <stdlib.h>
#include <string.h>

// Tokens from `first` up to `end`.
typedef struct {
    const Token *first, *end;
} Run;

// One step in the history of a macro. GLSL ES can neither paste tokens nor push macros, so that is
// done here.
typedef struct {
    Span name;
    const Token *directive; // its `#define` from then on, or NULL
    bool pushed;            // it only notes that definition, until it is popped
} Event;

typedef struct {
    Text *out;
    const Token *tokens, *first_foreign; // those before are GLSL already
    Event *events;
    int event_count, files;
    bool in_directive;
} Rewriter;

static void rewrite_run(Rewriter *r, Run run);

static void put(const Rewriter *r, Span text) {
    text_append(r->out, text.start, text.length);
}

static const char *end_of(const Token *token) {
    return token->text.start + token->text.length;
}

// The spaces and comments between a token and the one before.
static void put_gap(const Rewriter *r, const Token *token) {
    put(r, (Span){end_of(token - 1), (size_t)(token->text.start - end_of(token - 1))});
}

// A bracket's partner, or the end of a directive.
static const Token *last_of(const Rewriter *r, const Token *token) {
    return r->tokens + token->last;
}

static bool is_listed(const Token *token, const char *words) {
    size_t length = token->text.length;
    for (const char *at = words; length && (at = strchr(at, *token->text.start)); at++)
        if ((at == words || at[-1] == ' ') && strncmp(at, token->text.start, length) == 0 &&
            (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

static bool starts(const Token *token, const char *words) {
    if (*token->text.start != *words)
        return false;
    for (Span rest = span_of(words); rest.length; token++)
        if (!tokens_match(token, &(Token){.text = take_word(&rest)}))
            return false;
    return true;
}

// ---- Macros ----

static Event *latest_event(const Rewriter *r, Span name, bool pushed) {
    for (Event *event = r->events + r->event_count; event-- > r->events;)
        if (event->pushed == pushed &&
            tokens_match(&(Token){.text = event->name}, &(Token){.text = name}))
            return event;
    return NULL;
}

static const Token *definition_of(const Rewriter *r, Span name) {
    const Event *event = latest_event(r, name, false);
    return event ? event->directive : NULL;
}

static bool pastes(const Rewriter *r, const Token *directive) {
    for (const Token *token = directive + 1; token < last_of(r, directive); token++)
        if (starts(token, "# #"))
            return token_is(directive + 3, "(");
    return false;
}

// What stands for `name` in a call whose bracket is `open`; the name itself if it is no parameter.
static Run argument_for(const Rewriter *r, const Token *name, const Token *directive,
                        const Token *open) {
    Run argument = {open + 1, open + 1};
    for (const Token *own = directive + 4; own < last_of(r, directive + 3); own += 2) {
        while (argument.end < last_of(r, open) && !token_is(argument.end, ","))
            argument.end = last_of(r, argument.end) + 1;
        if (tokens_match(own, name))
            return argument;
        argument.first = argument.end += argument.end < last_of(r, open);
    }
    return (Run){name, name + 1};
}

static void expand(Rewriter *r, const Token *directive, const Token *open) {
    const Token *body = last_of(r, directive + 3) + 1;
    for (const Token *token = body; token <= last_of(r, directive); token++) {
        if (token_is(token, "#"))
            continue;
        Run run = argument_for(r, token, directive, open);
        bool glued = token_is(token - 1, "#");
        if (!glued && token > body && token->text.start > end_of(token - 1))
            put(r, span_of(" "));
        if (glued || token_is(token + 1, "#") || run.first == token)
            put(r, run.first->text);
        else
            rewrite_run(r, run);
    }
}

static void write_directive(Rewriter *r, const Token *directive) {
    const Token *last = last_of(r, directive);
    if (directive < r->first_foreign) {
        put(r, (Span){directive->text.start, (size_t)(end_of(last) - directive->text.start)});
    } else if (!starts(directive, "# define") || !pastes(r, directive)) {
        put(r, directive->text);
        rewrite_run(r, (Run){directive + 1, last + 1});
    }
}

// `pragma` is the `#` of a push_macro or a pop_macro.
static void push_or_pop(Rewriter *r, const Token *pragma) {
    Span name = {pragma[4].text.start + 1, pragma[4].text.length - 2};
    if (token_is(pragma + 2, "push_macro")) {
        r->events[r->event_count] = (Event){name, definition_of(r, name), true};
        r->event_count++;
        return;
    }
    Event *pushed = latest_event(r, name, true);
    if (!pushed)
        return;
    r->events[r->event_count++] = (Event){name, pushed->directive, false};
    pushed->name = span_of("");
    text_printf(r->out, "#undef %.*s%s", (int)name.length, name.start,
                pushed->directive ? "\n" : "");
    if (pushed->directive)
        write_directive(r, pushed->directive);
}

static void rewrite_directive(Rewriter *r, const Token *directive) {
    int words = (int)(last_of(r, directive) - directive);
    bool defines = starts(directive, "# define");
    if (words >= 2 && (defines || starts(directive, "# undef")))
        r->events[r->event_count++] = (Event){directive[2].text, defines ? directive : NULL, false};
    if (words == 5 && token_is(directive + 1, "pragma") &&
        is_listed(directive + 2, "push_macro pop_macro") && directive[4].text.length > 2)
        push_or_pop(r, directive);
    else if (words == 3 && starts(directive, "# line"))
        text_printf(r->out, "#line %ld // %.*s",
                    ++r->files * (long)GLSL_FILE_LINES + strtol(directive[2].text.start, NULL, 10),
                    (int)directive[3].text.length, directive[3].text.start);
    else
        write_directive(r, directive);
}

// ---- Declarations ----

// `enum { A = 1, B }` becomes `const int A = 1, B = A + 1`.
static const Token *rewrite_enum(Rewriter *r, const Token *open) {
    const Token *close = last_of(r, open), *before = NULL;
    for (Run member = {open + 1, open + 1}; member.first < close; member.first = ++member.end) {
        while (member.end < close && !token_is(member.end, ","))
            member.end = last_of(r, member.end) + 1;
        put(r, span_of(before ? "," : "const int "));
        put_gap(r, member.first);
        rewrite_run(r, member);
        if (member.end == member.first + 1 && before)
            text_printf(r->out, " = %.*s + 1", (int)before->text.length, before->text.start);
        else if (member.end == member.first + 1)
            put(r, span_of(" = 0"));
        before = member.first;
    }
    put_gap(r, close);
    return close;
}

// `typedef struct {...} Name` becomes `struct Name {...}`.
static const Token *rewrite_struct(Rewriter *r, const Token *open) {
    const Token *name = last_of(r, open) + 1;
    text_printf(r->out, "struct %.*s ", (int)name->text.length, name->text.start);
    rewrite_run(r, (Run){open, name});
    return name;
}

// ---- Pointers ----

// The types that generated code passes by pointer, and GLSL by value.
static bool is_passed_whole(const Token *type) {
    size_t length = type->text.length, suffix = strlen("_Frame");
    Token end = {.text = {end_of(type) - suffix, suffix}};
    return token_is(type, "View") || (length > suffix && is_listed(&end, "_Frame _Pixel"));
}

// Returns the last token that it dealt with, or NULL if there is no pointer here.
static const Token *rewrite_pointer(const Rewriter *r, const Token *token) {
    static const struct {
        const char *words, *glsl;
        int count;
    } phrases[] = {{"at - > frame - >", "frame_", 6},
                   {"frame - >", "frame_", 3},
                   {"- >", ".", 2},
                   {"__global const float *", "int ", 4},
                   {"__local const float *", "int ", 4},
                   {"__global float *", "int ", 3},
                   {"__local float *", "int ", 3},
                   {"__global const uint *", "int ", 4},
                   {"__local const int *", "int ", 4},
                   {"__global uint *", "int ", 3},
                   {"__local int *", "int ", 3},
                   {"__global", "global_cells", 1},
                   {"__local", "local_cells", 1},
                   {"barrier (", "wait_for_group(", 2}};
    for (int i = 0; i < COUNT_OF(phrases); i++)
        if (starts(token, phrases[i].words) && !starts(token - 1, "- - >")) {
            put(r, span_of(phrases[i].glsl));
            return token + phrases[i].count - 1;
        }
    bool needless = token_is(token, "const")
                        ? is_passed_whole(token + 1)
                        : token_among(token, "*&") &&
                              (token_among(token - 1, "(,=") || is_passed_whole(token - 1));
    return needless ? token : NULL;
}

// ---- Runs ----

// Ordinary names in C, and keywords in GLSL.
static const char reserved[] =
    "active attribute buffer cast centroid class coherent common discard external filter fixed "
    "flat highp in inout input interface invariant layout lowp mediump namespace noperspective out "
    "output packed partition patch precise precision public readonly resource sample shared smooth "
    "subroutine superp template this uniform using varying writeonly";

// Returns the last token that it dealt with.
static const Token *rewrite_token(Rewriter *r, const Token *token) {
    if (token_is(token, "#") && last_of(r, token) > token) {
        r->in_directive = true;
        rewrite_directive(r, token);
        r->in_directive = false;
        return last_of(r, token);
    }
    if (token < r->first_foreign) {
        put(r, token->text);
        return token;
    }
    if (starts(token, "enum {") && last_of(r, token + 1) > token + 1)
        return rewrite_enum(r, token + 1);
    if (starts(token, "typedef struct {") && token_is_name(last_of(r, token + 2) + 1))
        return rewrite_struct(r, token + 2);
    const Token *last = rewrite_pointer(r, token);
    if (last)
        return last;
    bool is_call = token_is_name(token) && token_is(token + 1, "(");
    const Token *macro = is_call ? definition_of(r, token->text) : NULL;
    if (macro && pastes(r, macro) && last_of(r, token + 1) > token + 1) {
        expand(r, macro, token + 1);
        return last_of(r, token + 1);
    }
    put(r, token->text);
    if (token_is_name(token) && is_listed(token, reserved))
        put(r, span_of("_"));
    // Mesa loses count of brackets where one closes right after the name of a macro, as in f(line).
    if (!r->in_directive && token_is(token + 1, ")") && definition_of(r, token->text))
        put(r, span_of(" NOTHING"));
    return token;
}

static void rewrite_run(Rewriter *r, Run run) {
    for (const Token *token = run.first; token < run.end; token++) {
        if (token > run.first)
            put_gap(r, token);
        token = rewrite_token(r, token);
    }
}

cel_status rewrite_as_glsl(const char *source, size_t from, Text *out, cel_error *error) {
    Tokens tokens;
    TRY(tokens_read(source, &tokens, error));
    Rewriter r = {.out = out, .tokens = tokens.items, .first_foreign = tokens.items};
    while (r.first_foreign < tokens.items + tokens.count &&
           r.first_foreign->text.start < source + from)
        r.first_foreign++;
    r.events = malloc((size_t)tokens.count * sizeof *r.events);
    if (r.events)
        rewrite_run(&r, (Run){tokens.items, tokens.items + tokens.count});
    put(&r, span_of("\n"));
    out->failed |= !r.events;
    free(r.events);
    free(tokens.items);
    return CEL_OK;
}
