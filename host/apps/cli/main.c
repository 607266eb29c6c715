#include "cli/commands/commands.h"
#include "cli/jobs/environment.h"
#include "cli/options/command_line.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int command_help(int argc, char **argv);

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} commands[] = {
    {"stylize", command_stylize, "turn a G-buffer, or a sequence of them, into pictures"},
    {"render", command_render, "rasterize a model or a built-in scene, and stylize it"},
    {"view", command_view, "look at a model or a G-buffer in a window, and tune the style"},
    {"info", command_info, "show what a G-buffer or a model holds, and what is assumed"},
    {"styles", command_styles, "list the styles, or one style's parameters"},
    {"devices", command_devices, "list the devices"},
    {"bench", command_bench, "time schedules against each other and the memory floor"},
    {"tune", command_tune, "find and store the fastest schedule for this device"},
    {"explain", command_explain, "print a plan as text, as a graph or as source"},
    {"help", command_help, "list the commands, or the options of one"},
};

static void print_help(FILE *stream) {
    fputs("celfuse turns G-buffers into cel-shaded pictures.\n\n"
          "Usage: celfuse COMMAND [OPTION...]\n\n",
          stream);
    for (int i = 0; i < COUNT_OF(commands); i++)
        fprintf(stream, "  %-9s %s\n", commands[i].name, commands[i].summary);
    fputs("\nFor example: celfuse stylize frame.exr -o toon.png\n"
          "'celfuse COMMAND --help' lists a command's options.\n",
          stream);
}

static int run_command(int argc, char **argv) {
    for (int i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(argv[0], commands[i].name) == 0)
            return commands[i].run(argc, argv);
    if (read_choice(argv[0], "--version|version") >= 0) {
        puts("celfuse " CEL_VERSION);
        return EXIT_SUCCESS;
    }
    if (read_choice(argv[0], "--help|-h") >= 0)
        return command_help(argc, argv);
    return report_usage("there is no command '%s'; see 'celfuse --help'", argv[0]);
}

static int command_help(int argc, char **argv) {
    if (argc > 1 && argv[1][0] != '-')
        return run_command(2, (char *[]){argv[1], "--help", NULL});
    print_help(stdout);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return EXIT_USAGE;
    }
    reserve_standard_streams();
    if (read_choice(argv[1], "stylize|render|view|devices|bench|tune|explain") >= 0)
        find_writable_cache();
    // PoCL would compile each kernel a second time, for the size of its work-groups. That gains
    // nothing for the single work-item that we give a CPU, so only the benchmarks wait for it.
    if (read_choice(argv[1], "bench|tune") < 0)
        setenv("POCL_WORK_GROUP_SPECIALIZATION", "0", 0);
    driver_filter_start();
    int status = run_command(argc - 1, argv + 1);
    // A write that failed earlier leaves nothing to flush, and only the stream's flag.
    int cause = fflush(stdout) != 0 ? errno : EIO;
    if (ferror(stdout) && status == EXIT_SUCCESS) {
        fprintf(stderr, "celfuse: cannot write to standard output: %s\n", strerror(cause));
        return EXIT_FAILURE;
    }
    return status;
}
