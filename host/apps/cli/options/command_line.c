#include "cli/options/command_line.h"

#include <getopt.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// ---- Values ----

int read_choice(const char *text, const char *choices) {
    for (int index = 0; *choices; index++) {
        size_t length = strcspn(choices, "|");
        if (strlen(text) == length && strncasecmp(text, choices, length) == 0)
            return index;
        choices += length + (choices[length] == '|');
    }
    return -1;
}

const char *parse_flag(const char *text, void *target) {
    (void)text;
    *(bool *)target = true;
    return NULL;
}

const char *parse_string(const char *text, void *target) {
    *(const char **)target = text;
    return NULL;
}

const char *parse_strings(const char *text, void *target) {
    StringList *list = target;
    if (list->count == MAX_STRINGS)
        return "at most 256 values";
    list->items[list->count++] = text;
    return NULL;
}

const char *parse_int(const char *text, void *target) {
    char *end = NULL;
    long long number = strtoll(text, &end, 10);
    if (end == text || *end || number < INT_MIN || number > INT_MAX)
        return "a whole number";
    *(int *)target = (int)number;
    return NULL;
}

const char *parse_count(const char *text, void *target) {
    return parse_int(text, target) || *(int *)target < 1 ? "a whole number from 1 up" : NULL;
}

const char *parse_float(const char *text, void *target) {
    return read_floats(text, target, 1) ? NULL : "a number such as 1.5";
}

const char *parse_positive(const char *text, void *target) {
    return parse_float(text, target) || *(float *)target <= 0 ? "a number over 0, such as 1.5"
                                                              : NULL;
}

const char *parse_vector(const char *text, void *target) {
    return read_floats(text, target, 3) ? NULL : "three numbers such as 1,0.5,-2";
}

const char *parse_size(const char *text, void *target) {
    char *end = NULL;
    long width = strtol(text, &end, 10);
    long height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    _Static_assert(CEL_MAX_SIZE == 32768, "the message states the limit");
    if (*end || width < 1 || height < 1 || width > CEL_MAX_SIZE || height > CEL_MAX_SIZE)
        return "a size such as 1920x1080, at most 32768 each way";
    *(Size *)target = (Size){(int)width, (int)height};
    return NULL;
}

// ---- Reports ----

int report_usage(const char *format, ...) {
    cel_error error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    error_set(&error, CEL_ERROR_ARGUMENT, "%s", error.message); // keeps it to one line
    report_failure(&error);
    return EXIT_USAGE;
}

// ---- Command lines ----

static void add_option(CommandLine *line, Option option) {
    if (line->option_count == MAX_OPTIONS)
        abort(); // a mistake in our tables, whatever the user typed
    line->options[line->option_count++] = option;
}

void options_add(CommandLine *line, const char *heading, const Option *options, int count) {
    if (heading)
        add_option(line, (Option){.help = heading});
    for (int i = 0; i < count; i++)
        add_option(line, options[i]);
}

static int name_length(const Option *option) {
    return (int)strcspn(option->name, "|");
}

static char letter_of(const Option *option) {
    const char *bar = option->name ? strchr(option->name, '|') : NULL;
    return bar ? bar[1] : '\0';
}

static void print_help(const CommandLine *line, const char *command) {
    printf("Usage: celfuse %s %s\n\n%s\n", command, line->usage, line->about);
    for (const Option *option = line->options; option < line->options + line->option_count;
         option++) {
        if (!option->name) {
            printf("\n%s:\n", option->help);
            continue;
        }
        int column = letter_of(option) ? printf("  -%c, ", letter_of(option)) : printf("  ");
        column += printf("--%.*s %s", name_length(option), option->name,
                         option->value ? option->value : "");
        printf("%*s %s\n", column < 28 ? 28 - column : 0, "", option->help);
    }
}

// getopt_long returns a letter, or FIRST_CODE plus the option's place in the command line's table.
enum { FIRST_CODE = 256, HELP_CODE = FIRST_CODE + MAX_OPTIONS };

typedef struct {
    struct option words[MAX_OPTIONS + 2];
    char names[MAX_OPTIONS][32];
    char letters[2 * MAX_OPTIONS + 3];
} GetoptTables;

static void fill_tables(const CommandLine *line, GetoptTables *tables) {
    struct option *word = tables->words;
    char *letters = stpcpy(tables->letters, ":h");
    for (int i = 0; i < line->option_count; i++) {
        const Option *option = &line->options[i];
        if (!option->name)
            continue;
        snprintf(tables->names[i], sizeof tables->names[i], "%.*s", name_length(option),
                 option->name);
        *word++ = (struct option){tables->names[i], option->value != NULL, NULL, FIRST_CODE + i};
        if (letter_of(option))
            letters += sprintf(letters, "%c%s", letter_of(option), option->value ? ":" : "");
    }
    *word = (struct option){"help", no_argument, NULL, HELP_CODE};
}

static const Option *option_of(const CommandLine *line, int code) {
    for (int i = 0; i < line->option_count; i++)
        if (code == FIRST_CODE + i || code == letter_of(&line->options[i]))
            return &line->options[i];
    return NULL;
}

static int take_option(const CommandLine *line, int code, char **argv) {
    const Option *option = option_of(line, code);
    if (code == ':')
        return report_usage("%s needs a value", argv[optind - 1]);
    if (!option && optopt > 0 && optopt < FIRST_CODE)
        return report_usage("%s has no option -%c; see 'celfuse %s --help'", argv[0], optopt,
                            argv[0]);
    if (!option)
        return report_usage("%s has no option %s; see 'celfuse %s --help'", argv[0],
                            argv[optind - 1], argv[0]);
    const char *expected = option->parse(optarg, option->target);
    if (expected)
        return report_usage("--%.*s takes %s, not '%s'", name_length(option), option->name,
                            expected, optarg ? optarg : "");
    return EXIT_SUCCESS;
}

bool options_parse(CommandLine *line, int argc, char **argv) {
    GetoptTables tables = {0};
    fill_tables(line, &tables);
    line->exit_status = EXIT_SUCCESS;
    for (int code; (code = getopt_long(argc, argv, tables.letters, tables.words, NULL)) != -1;) {
        if (code == 'h' || code == HELP_CODE) {
            print_help(line, argv[0]);
            return false;
        }
        if ((line->exit_status = take_option(line, code, argv)) != EXIT_SUCCESS)
            return false;
    }
    line->operands = argv + optind;
    line->operand_count = argc - optind;
    if (line->operand_count > line->max_operands)
        line->exit_status = report_usage("unexpected '%s'; usage: celfuse %s %s",
                                         line->operands[line->max_operands], argv[0], line->usage);
    return line->exit_status == EXIT_SUCCESS;
}
