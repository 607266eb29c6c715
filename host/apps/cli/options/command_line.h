// Command lines: one table of options drives both parsing and --help.
#ifndef CEL_CLI_OPTIONS_COMMAND_LINE_H
#define CEL_CLI_OPTIONS_COMMAND_LINE_H

#include "setup/diagnostics.h"
#include "setup/values.h"

enum { EXIT_USAGE = 2, MAX_OPTIONS = 96 };

// Stores `text` in `target` and returns NULL, or returns what it expected, such as "a number".
typedef const char *OptionParser(const char *text, void *target);

typedef struct {
    const char *name;  // "size"; or "output|o" to give it a letter as well
    const char *value; // "WxH" in the help; NULL if it takes none
    OptionParser *parse;
    void *target;
    const char *help;
} Option;

OptionParser parse_flag;     // bool
OptionParser parse_string;   // const char *
OptionParser parse_strings;  // StringList: the option may be repeated
OptionParser parse_int;      // int
OptionParser parse_count;    // int, 1 or more
OptionParser parse_float;    // float, finite
OptionParser parse_positive; // float, finite and over 0
OptionParser parse_vector;   // float[3], as X,Y,Z
OptionParser parse_size;     // Size, as 1920x1080, within CEL_MAX_SIZE

// The place of `text` in "a|b|c", in any letter case, or -1.
int read_choice(const char *text, const char *choices);

// Fill in the first three, add options, then parse.
typedef struct {
    const char *usage; // what follows "celfuse COMMAND"
    const char *about;
    int max_operands;
    Option options[MAX_OPTIONS];
    int option_count;
    char **operands;
    int operand_count;
    int exit_status; // to return when options_parse is false
} CommandLine;

// Copies the options. `heading` starts a section of the help; NULL continues the last one.
void options_add(CommandLine *line, const char *heading, const Option *options, int count);
// False if the command is over: the help or a complaint has been printed.
bool options_parse(CommandLine *line, int argc, char **argv);

// Like report_failure, for wrong usage.
int report_usage(const char *format, ...) PRINTF_LIKE(1, 2);

#endif
